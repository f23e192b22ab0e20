// Opens the files that a reader drops on a widget, or picks.

import { fileSource } from "./sources.js";

/** @import { Source } from "../types.js" */
/** @import { MapView } from "./map.js" */

/**
 * @typedef {object} Opener
 * @property {(source: Source) => Promise<boolean>} open As a step that can be undone. False if it was refused, and said so.
 * @property {(message: string) => void} complain
 * @property {HTMLElement} outlet An empty box under the verdict, for a report.
 * @property {MapView} map
 * @property {string} rules Those of the scene on show.
 */

/**
 * @param {File[]} files
 * @param {Opener} widget
 */
export async function openFiles([file], widget) {
  if (file) await widget.open(fileSource(file, file.name));
}
