// Starts Pyodide, and has micropip install Eyeline's wheel.

/** @import { Manifest } from "../types.js" */

/**
 * @param {string} root
 * @param {Manifest} manifest
 * @param {(loaded: number, total: number) => void} report
 * @returns {Promise<(request: string) => string>}
 */
export async function startPython(root, manifest, report) {
  const total = Object.values(manifest.sizes).reduce((sum, size) => sum + size);
  let loaded = 0;
  const downloads = Object.entries(manifest.sizes).map(async ([path, size]) => {
    const content = await download(root + path, size, (bytes) => {
      loaded += bytes;
      report(loaded, total);
    });
    return /** @type {const} */ ([new URL(root + path).href, content]);
  });
  const indexURL = root + manifest.runtime;
  const [{ loadPyodide }, { default: createPyodideModule }, files] = await Promise.all([
    script(`${indexURL}pyodide.js`),
    script(`${indexURL}pyodide.asm.js`),
    Promise.all(downloads).then((entries) => new Map(entries)),
  ]);

  // Pyodide only logs a failed download and then waits for ever, so it is handed files that have already arrived.
  self.fetch = async (resource) => {
    const content = files.get(resource instanceof Request ? resource.url : String(resource));
    return new Response(content, { status: content ? 200 : 404, headers: { "Content-Type": "application/wasm" } });
  };
  const pyodide = await Promise.race([wasmFailure(), loadPyodide({ indexURL, createPyodideModule })]);
  report(total, total);
  await pyodide.loadPackage(root + manifest.micropip, { messageCallback: () => {} });
  const wheel = `/tmp/${fileName(manifest.wheel)}`;
  pyodide.FS.writeFile(wheel, new Uint8Array(await (await fetch(root + manifest.wheel)).arrayBuffer()));
  await pyodide.pyimport("micropip").install(`emfs:${wheel}`);
  files.clear();
  return pyodide.pyimport("eyeline.bridge").handle;
}

/**
 * @param {string} url
 * @param {number} size
 * @param {(bytes: number) => void} count
 */
async function download(url, size, count) {
  const name = fileName(url);
  const lost = () => {
    throw new Error(`${name} could not be downloaded. The network may be down, or a filter may block it.`);
  };
  const response = await fetch(url).catch(lost);
  if (!response.ok || !response.body) throw new Error(`The server answered ${response.status} for ${name}.`);
  const reader = response.body.getReader();
  const chunks = [];
  for (let read = await reader.read().catch(lost); !read.done; read = await reader.read().catch(lost)) {
    chunks.push(read.value);
    count(read.value.length);
  }
  const content = new Blob(chunks);
  if (content.size === size) return content;
  // Refreshes the browser's cache, so that a retry does not get the same bad copy.
  await fetch(url, { cache: "reload" }).catch(() => {});
  throw new Error(`${name} arrived damaged. A filter may have replaced it.`);
}

/** @param {string} url */
function script(url) {
  return import(url).catch(() => {
    throw new Error(`${fileName(url)} could not be loaded.`);
  });
}

/** Rejects if the browser refuses the WebAssembly, which Pyodide would also only log. */
function wasmFailure() {
  const instantiate = WebAssembly.instantiateStreaming;
  return new Promise((_, reject) => {
    WebAssembly.instantiateStreaming = (source, imports) =>
      instantiate(source, imports).catch((error) => {
        reject(new Error(`The browser could not run the WebAssembly (${error.message.slice(0, 160)}).`));
        throw error;
      });
  });
}

/** @param {string} path */
function fileName(path) {
  return path.slice(path.lastIndexOf("/") + 1);
}
