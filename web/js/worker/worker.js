// Runs Python off the page's thread. The first message starts it, and each later one is a request.

import { reasonOf } from "../dom.js";
import { startPython } from "./python.js";

/** @import { WorkerMessage } from "../types.js" */

/** @param {WorkerMessage} message */
const tell = (message) => self.postMessage(message);

self.onmessage = async ({ data: { root, manifest } }) => {
  try {
    const handle = await startPython(root, manifest, (loaded, total) => tell({ kind: "progress", loaded, total }));
    self.onmessage = ({ data: { id, request } }) => tell({ kind: "reply", id, text: answer(handle, request) });
    tell({ kind: "ready" });
  } catch (error) {
    tell({ kind: "failed", reason: lastLine(error) });
  }
};

/**
 * @param {(request: string) => string} handle
 * @param {string} request
 */
function answer(handle, request) {
  try {
    return handle(request);
  } catch (error) {
    console.error(error);
    return JSON.stringify({ error: `Eyeline has a bug, and nothing was changed. ${lastLine(error)}` });
  }
}

/**
 * A Python error's message is its whole traceback.
 * @param {unknown} error
 */
function lastLine(error) {
  return reasonOf(error).trim().split("\n").at(-1) ?? "";
}
