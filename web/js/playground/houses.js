// Tells the files of house rules among those that a reader drops, by the scenes that name them.

import { manifest } from "../built.js";

const NAMING = /\bhouse["']?\s*[=:]\s*(?:"([^"\n]+)"|'([^'\n]+)')/gi;

/**
 * @param {File[]} files
 * @param {string} text The editor's, which may be waiting for its house rules.
 */
export async function housesAmong(files, text) {
  const texts = await Promise.all(files.map(startOf));
  const named = [text, ...texts].flatMap((each) => [...each.matchAll(NAMING)]);
  const names = named.map(([, double, single]) => (double ?? single ?? "").trim().replace(/.*[/\\]/, ""));
  // A copy, since a browser cannot read a dropped file once it has been saved again.
  const copy = async (/** @type {File} */ file) => new File([await head(file).arrayBuffer()], file.name);
  return Promise.all(files.filter(({ name }) => names.includes(name)).map(copy));
}

/** @param {File} file */
const head = (file) => file.slice(0, manifest.largestFile + 1);

/**
 * Without the zero bytes of UTF-16. The widget reports a file that cannot be read.
 * @param {File} file
 */
async function startOf(file) {
  const text = await head(file)
    .text()
    .catch(() => "");
  return text.replaceAll("\0", "");
}
