// Times rot.js, and Eyeline in Pyodide, in one page.

import { inPython, load, typical } from "./in_page.js";

/**
 * @typedef {object} Job
 * @property {[number, number][][]} maps
 * @property {number} radius
 * @property {string} timing The source of timing.py.
 */

/** @param {Job} job */
export async function measure({ maps, radius, timing }) {
  const eyeline = await inPython(timing, `time_eyeline(${JSON.stringify(maps)}, ${radius})`);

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
  return { eyeline, peer: { seen: work(), ms: typical(work) / maps.length } };
}
