// What the benchmarks that run in a page share.

const ROUNDS = 9;

/** @param {string} path */
export const load = (path) => import(new URL(path, location.href).href);

/**
 * Runs a call from timing.py in Pyodide, with the site's own wheel.
 * @param {string} timing The source of timing.py.
 * @param {string} call
 */
export async function inPython(timing, call) {
  const manifest = await (await fetch("engine/manifest.json")).json();
  const { loadPyodide } = await load(`${manifest.runtime}pyodide.js`);
  const { default: createPyodideModule } = await load(`${manifest.runtime}pyodide.asm.js`);
  const pyodide = await loadPyodide({ indexURL: manifest.runtime, createPyodideModule });
  pyodide.unpackArchive(await (await fetch(manifest.wheels[0])).arrayBuffer(), "wheel");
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
