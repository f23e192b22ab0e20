// The site build writes built.js.
export const version: string;
/** What the site's pages put after `?v=` in the address of their script and styles. */
export const build: string;
/** Each file's path and size, and how to know it: by its SHA-256, or for a page, which a host may add to, by a stamp. */
export const files: [path: string, size: number, proof: string][];
