// The site build writes built.js.
import type { PageManifest } from "./types.js";

/** The site's address, ending in a slash. */
export const root: string;
export const manifest: PageManifest;
export const styles: string;
