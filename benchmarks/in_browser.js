// Times rot.js, and Eyeline in Pyodide, in one page.

/**
 * @typedef {object} Job
 * @property {[number, number][][]} maps
 * @property {number} radius
 * @property {number} rounds
 * @property {string} timing The source of timing.py.
 */

/** @param {Job} job */
export async function measure({ maps, radius, rounds, timing }) {
  /** @param {string} path */
  const load = (path) => import(new URL(path, location.href).href);
  const { manifest } = await load("js/built.js");
  const { loadPyodide } = await load(`${manifest.runtime}pyodide.js`);
  const { default: createPyodideModule } = await load(`${manifest.runtime}pyodide.asm.js`);
  const pyodide = await loadPyodide({ indexURL: manifest.runtime, createPyodideModule });
  pyodide.unpackArchive(await (await fetch(manifest.wheel)).arrayBuffer(), "wheel");
  const call = `import json; json.dumps(time_eyeline(${JSON.stringify(maps)}, ${radius}))`;
  const eyeline = JSON.parse(pyodide.runPython(`${timing}\n${call}`));

  /** @type {typeof import("rot-js")} */
  const { FOV } = await load("rot/index.js");
  // rot.js numbers hexes with doubled columns.
  const finders = maps.map((obstacles) => {
    const walls = new Set(obstacles.map(([q, r]) => (2 * q + r) * 1000 + r));
    return new FOV.PreciseShadowcasting((x, y) => !walls.has(x * 1000 + y), { topology: 6 });
  });
  function work() {
    let count = 0;
    for (const finder of finders) {
      /** @type {[number, number][]} */
      const seen = [];
      finder.compute(0, 0, radius, (x, y) => seen.push([x, y]));
      count += seen.length - 1;
    }
    return count / maps.length;
  }
  const seen = work();
  const times = Array.from({ length: rounds }, () => {
    const start = performance.now();
    work();
    return (performance.now() - start) / maps.length;
  });
  return { eyeline, peer: { seen, ms: times.sort((a, b) => a - b)[rounds >> 1] } };
}
