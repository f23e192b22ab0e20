// The site build writes built.js.
import type { Manifest } from "./types.js";

export const manifest: Manifest;
export const styles: string;
