// Starts Pyodide itself, from files that we fetch for it.

import { tr } from "../words.js";

/** @import { Files } from "./files.js" */
// Its types come with the runtime, which is not in the repository.
/** @typedef {any} Pyodide */
/**
 * `withApi` is given Pyodide's private API before Python starts.
 * @typedef {(options: object, withApi?: (api: Pyodide) => void) => Promise<Pyodide>} Boot
 */

// Pyodide is handed its files, so their address only has to be one that it will ask for.
const SHELF = "https://shelf.invalid/";

/**
 * @param {Files} files
 * @param {Promise<Uint8Array<ArrayBuffer>>} wasm
 * @param {Promise<Uint8Array<ArrayBuffer>>} library
 * @returns {Boot}
 */
export function booter(files, wasm, library) {
  const { runtime, lock } = files.manifest;
  // Pyodide refuses a classic worker, which it knows by this. It needs only `import()`, and that works in both kinds.
  Object.assign(self, { importScripts: undefined });
  // Pyodide only logs a failed download and then waits for ever. This also mends a server's wrong type for `.wasm`.
  self.fetch = async (resource) => {
    const content = { [`${SHELF}pyodide.asm.wasm`]: wasm, [`${SHELF}python_stdlib.zip`]: library }[String(resource)];
    const headers = { "Content-Type": "application/wasm" };
    return new Response(await content?.catch(() => new Promise(() => {})), { status: content ? 200 : 404, headers });
  };
  const refusal = wasmFailure();
  const modules = Promise.all([files.module(`${runtime}pyodide.js`), files.module(`${runtime}pyodide.asm.js`)]);
  const arrival = Promise.all([modules, wasm, library]);
  arrival.catch(() => {}); // It is reported by a boot, which may come later.
  return async (options, withApi) => {
    const loading = modules.then(([{ loadPyodide }, { default: create }]) => {
      const createPyodideModule = (/** @type {Pyodide} */ settings) => {
        withApi?.(settings.API);
        return create(settings);
      };
      return loadPyodide({ indexURL: SHELF, lockFileContents: lock, createPyodideModule, ...options });
    });
    const [pyodide] = await Promise.all([Promise.race([refusal, loading]), arrival]);
    return pyodide;
  };
}

/** Rejects if the browser refuses the WebAssembly, which Pyodide would also only log. */
function wasmFailure() {
  const instantiate = WebAssembly.instantiateStreaming;
  return new Promise((_, reject) => {
    WebAssembly.instantiateStreaming = (source, imports) =>
      instantiate(source, imports).catch((error) => {
        const cause = /security policy|CSP/i.test(error.message)
          ? tr("This page's content security policy needs {source} in {directive}.", {
              source: "'wasm-unsafe-eval'",
              directive: "script-src",
            })
          : tr("The browser could not run the WebAssembly ({reason}).", { reason: error.message.slice(0, 160) });
        reject(new Error(cause));
        throw error;
      });
  });
}
