// Takes and restores a snapshot of Python, with Eyeline installed. This is a private API of the pinned Pyodide.

/** @import { Boot, Pyodide } from "./boot.js" */
/**
 * Pyodide's file system is outside Python's memory, so the installed files are kept beside it.
 * @typedef {{ memory: Uint8Array<ArrayBuffer>, paths: string[], files: Uint8Array<ArrayBuffer>[] }} Snapshot
 */

export const TAKING = { _makeSnapshot: true };

/**
 * The JavaScript objects that micropip holds, which a snapshot can only name.
 * @param {Pyodide} api
 * @returns {Record<string, unknown>}
 */
function heldByMicropip({ public_api: pyodide, install, loadBinaryFile }) {
  return { pyodide, loadPackage: pyodide.loadPackage, install, loadBinaryFile };
}

/**
 * @param {Pyodide} pyodide
 * @returns {Snapshot | undefined}
 */
export function takeSnapshot(pyodide) {
  const { FS, loadedPackages, _api } = pyodide;
  const held = Object.entries(heldByMicropip(_api));
  /** @param {unknown} object */
  function serializer(object) {
    const [name] = held.find(([, each]) => each === object) ?? [];
    if (!name) throw new Error("Python holds an object that could not be restored."); // not shown
    return name;
  }
  /** @type {(path: string) => string[]} */
  const filesIn = (path) =>
    FS.isDir(FS.stat(path).mode)
      ? FS.readdir(path).flatMap((/** @type {string} */ name) =>
          /^\.\.?$/.test(name) ? [] : filesIn(`${path}/${name}`),
        )
      : [path];
  try {
    // Pyodide insists that this is empty. micropip goes by the files.
    for (const name of Object.keys(loadedPackages)) delete loadedPackages[name];
    const paths = filesIn(_api.sitePackages);
    return { memory: pyodide.makeMemorySnapshot({ serializer }), paths, files: paths.map((path) => FS.readFile(path)) };
  } catch (error) {
    console.warn(error);
  }
}

/**
 * @param {Snapshot} snapshot
 * @param {Boot} boot
 */
export async function restoreSnapshot({ memory, paths, files }, boot) {
  /** @type {Pyodide} */
  let api;
  const _snapshotDeserializer = (/** @type {string} */ name) => heldByMicropip(api)[name];
  const pyodide = await boot({ _loadSnapshot: memory, _snapshotDeserializer }, (early) => {
    api = early;
  });
  for (const [index, path] of paths.entries()) {
    pyodide.FS.mkdirTree(pyodide.PATH.dirname(path));
    pyodide.FS.writeFile(path, files[index]);
  }
  // Eyeline seeds its own dice, but a plugin may not.
  pyodide.pyimport("random").seed();
  return pyodide;
}
