// The site build writes built.js.
import type { Manifest } from "./types.js";

/** The site's address, ending in a slash. */
export const root: string;
export const manifest: Manifest;
export const styles: string;
