// What the benchmarks that run in a page share.

const ROUNDS = 9;

/** @param {string} path */
export const load = (path) => import(new URL(path, location.href).href);

/** @param {string} path */
async function archive(path) {
  const { body } = await fetch(path);
  return new Response(path.endsWith(".gzip") ? body?.pipeThrough(new DecompressionStream("gzip")) : body).arrayBuffer();
}

/**
 * Runs a call from timing.py in Pyodide, with the site's own wheel.
 * @param {string} timing The source of timing.py.
 * @param {string} call
 */
export async function inPython(timing, call) {
  const manifest = await (await fetch("engine/manifest.json")).json();
  const { loadPyodide } = await load(`${manifest.runtime}pyodide.js`);
  const { default: createPyodideModule } = await load(`${manifest.runtime}pyodide.asm.js`);
  const stdLibURL = URL.createObjectURL(new Blob([await archive(manifest.library)]));
  const options = { indexURL: manifest.runtime, lockFileContents: manifest.lock, stdLibURL, createPyodideModule };
  const pyodide = await loadPyodide(options);
  pyodide.unpackArchive(await archive(manifest.wheels[0]), "wheel");
  return JSON.parse(pyodide.runPython(`${timing}\njson.dumps(${call})`));
}

/** @param {() => unknown} work */
export function typical(work) {
  const times = Array.from({ length: ROUNDS }, () => {
    const start = performance.now();
    work();
    return performance.now() - start;
  });
  return times.sort((a, b) => a - b)[ROUNDS >> 1] ?? 0;
}
