// Starts Pyodide, and has micropip install Eyeline's wheels.

import { fileName } from "./files.js";

/** @import { Files } from "./files.js" */
/** @typedef {(request: string, blobs: Blob[], part?: string) => Promise<string>} Handler */

// Pyodide is handed files that have already arrived, so their address only has to be one that it will ask for.
const SHELF = "https://shelf.invalid/";

/**
 * @param {Files} files
 * @param {(loaded: number, total: number) => void} report
 * @returns {Promise<Handler>}
 */
export async function startPython(files, report) {
  const { manifest } = files.setup;
  const paths = [...manifest.runtimeFiles.filter((path) => !path.endsWith(".js")), ...manifest.wheels];
  const total = paths.reduce((sum, path) => sum + (manifest.files[path]?.size ?? 0), 0);
  let loaded = 0;
  const downloads = paths.map(async (path) => {
    const content = await files.get(path, (bytes) => {
      loaded += bytes;
      report(loaded, total);
    });
    return /** @type {const} */ ([SHELF + fileName(path), content]);
  });
  // Pyodide refuses a classic worker, which it knows by this. It needs only `import()`, and that works in both kinds.
  Object.assign(self, { importScripts: undefined });
  const [{ loadPyodide }, { default: createPyodideModule }, shelf] = await Promise.all([
    files.module(`${manifest.runtime}pyodide.js`),
    files.module(`${manifest.runtime}pyodide.asm.js`),
    Promise.all(downloads).then((entries) => new Map(entries)),
  ]);

  // Pyodide only logs a failed download and then waits for ever. This also mends a server's wrong type for `.wasm`.
  self.fetch = async (resource) => {
    const content = shelf.get(resource instanceof Request ? resource.url : String(resource));
    return new Response(content, { status: content ? 200 : 404, headers: { "Content-Type": "application/wasm" } });
  };
  const pyodide = await Promise.race([wasmFailure(), loadPyodide({ indexURL: SHELF, createPyodideModule })]);
  report(total, total);
  await pyodide.loadPackage(SHELF + fileName(manifest.micropip), { messageCallback: () => {} });

  /** @param {string[]} wheels */
  async function install(wheels) {
    const copies = wheels.map(async (path) => {
      const content = shelf.get(SHELF + fileName(path)) ?? (await files.get(path));
      pyodide.FS.writeFile(`/tmp/${fileName(path)}`, await bytesOf(content));
      return `emfs:/tmp/${fileName(path)}`;
    });
    await pyodide.pyimport("micropip").install.callKwargs(pyodide.toPy(await Promise.all(copies)), { deps: false });
  }

  await install(manifest.wheels);
  shelf.clear();
  const { handle } = pyodide.pyimport("eyeline.bridge");
  /** @type {Map<string, Promise<unknown>>} */
  const parts = new Map();
  return async (request, blobs, part) => {
    if (part) {
      // A failure is not remembered, so the next request tries again.
      const earlier = parts.get(part) ?? Promise.reject();
      parts.set(
        part,
        earlier.catch(() => install(manifest.parts[part] ?? [])),
      );
      await parts.get(part);
    }
    return blobs.length ? handle(request, await Promise.all(blobs.map(bytesOf))) : handle(request);
  };
}

/** @param {Blob} blob */
async function bytesOf(blob) {
  return new Uint8Array(await blob.arrayBuffer());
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
