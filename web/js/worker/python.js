// Starts Pyodide, and has micropip install Eyeline's wheels.

import { boot } from "./boot.js";

/** @import { Files } from "./files.js" */
/** @typedef {(request: string, blobs: Blob[], part?: string) => Promise<string>} Handler */

/**
 * @param {Files} files
 * @param {(loaded: number, total: number) => void} report
 * @returns {Promise<Handler>}
 */
export async function startPython(files, report) {
  const { manifest } = files.setup;
  const wasm = `${manifest.runtime}pyodide.asm.wasm`;
  const paths = [wasm, manifest.library, ...manifest.wheels];
  const total = paths.reduce((sum, path) => sum + (manifest.files[path]?.size ?? 0), 0);
  let loaded = 0;
  /** @param {number} bytes */
  const count = (bytes) => {
    loaded += bytes;
    report(loaded, total);
  };
  const wheels = Promise.all(manifest.wheels.map((path) => files.archive(path, count)));
  const library = files.archive(manifest.library, count).then(({ content }) => content);
  const [pyodide] = await Promise.all([boot(files, files.get(wasm, count), library), wheels]);

  /** @param {{ name: string, content: Uint8Array }[]} archives */
  async function install(archives) {
    for (const { name, content } of archives) pyodide.FS.writeFile(`/tmp/${name}`, content);
    const addresses = archives.map(({ name }) => `emfs:/tmp/${name}`);
    await pyodide.runPythonAsync(`import micropip\nawait micropip.install(${JSON.stringify(addresses)}, deps=False)`);
    for (const { name } of archives) pyodide.FS.unlink(`/tmp/${name}`);
  }

  await install(await wheels);
  const { handle } = pyodide.pyimport("eyeline.bridge");
  /** @type {Map<string, Promise<unknown>>} */
  const parts = new Map();
  return async (request, blobs, part) => {
    if (part) {
      // A failure is not remembered, so the next request tries again.
      const earlier = parts.get(part) ?? Promise.reject();
      parts.set(
        part,
        earlier.catch(() => Promise.all((manifest.parts[part] ?? []).map((path) => files.archive(path))).then(install)),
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
