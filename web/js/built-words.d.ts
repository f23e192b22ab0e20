// The site build writes built-words.js.

/** A digit for each count up to 199, which picks its form. Past that, only the last two digits matter. */
export const plurals: string;
export const code: string;
export const direction: string;
