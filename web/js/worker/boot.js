// Starts Pyodide itself, from files that we fetch for it.

/** @import { Files } from "./files.js" */

// Pyodide is handed its files, so their address only has to be one that it will ask for.
const SHELF = "https://shelf.invalid/";

/**
 * @param {Files} files
 * @param {Promise<Blob>} wasm
 * @param {Promise<Uint8Array<ArrayBuffer>>} library
 */
export async function boot(files, wasm, library) {
  const { runtime, lock } = files.setup.manifest;
  // Pyodide refuses a classic worker, which it knows by this. It needs only `import()`, and that works in both kinds.
  Object.assign(self, { importScripts: undefined });
  // Pyodide only logs a failed download and then waits for ever. This also mends a server's wrong type for `.wasm`.
  self.fetch = async (resource) => {
    const content = { [`${SHELF}pyodide.asm.wasm`]: wasm, [`${SHELF}python_stdlib.zip`]: library }[String(resource)];
    const headers = { "Content-Type": "application/wasm" };
    return new Response(await content?.catch(() => new Promise(() => {})), { status: content ? 200 : 404, headers });
  };
  const loading = Promise.all([files.module(`${runtime}pyodide.js`), files.module(`${runtime}pyodide.asm.js`)]).then(
    ([{ loadPyodide }, { default: createPyodideModule }]) =>
      Promise.race([wasmFailure(), loadPyodide({ indexURL: SHELF, lockFileContents: lock, createPyodideModule })]),
  );
  const [pyodide] = await Promise.all([loading, wasm, library]);
  return pyodide;
}

/** Rejects if the browser refuses the WebAssembly, which Pyodide would also only log. */
function wasmFailure() {
  const instantiate = WebAssembly.instantiateStreaming;
  return new Promise((_, reject) => {
    WebAssembly.instantiateStreaming = (source, imports) =>
      instantiate(source, imports).catch((error) => {
        const cause = /security policy|CSP/i.test(error.message)
          ? "This page's content security policy needs 'wasm-unsafe-eval' in script-src."
          : `The browser could not run the WebAssembly (${error.message.slice(0, 160)}).`;
        reject(new Error(cause));
        throw error;
      });
  });
}
