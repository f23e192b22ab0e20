// Times visibility-polygon, and Eyeline in Pyodide, in one page.

import { inPython, load, typical } from "./in_page.js";

/** @typedef {[number, number]} Point */

/** @param {{ walls: Point[][], eyes: Point[], timing: string }} job */
export async function measure({ walls, eyes, timing }) {
  const eyeline = await inPython(timing, `time_light(${JSON.stringify(walls)}, ${JSON.stringify(eyes)})`);
  /** @type {typeof import("visibility-polygon")} */
  const { breakIntersections, compute } = await load("peer.js");
  const start = performance.now();
  const segments = breakIntersections(walls);
  const first = performance.now() - start;
  const work = () => eyes.map((eye) => compute(eye, segments));
  const total = work().reduce((sum, corners) => sum + area(corners), 0);
  return { eyeline, peer: { first, area: total / eyes.length, ms: typical(work) / eyes.length } };
}

/** @param {Point[]} corners */
function area(corners) {
  const twice = corners.reduce((sum, [x, y], index) => {
    const [lastX, lastY] = corners.at(index - 1) ?? [x, y];
    return sum + lastX * y - lastY * x;
  }, 0);
  return Math.abs(twice) / 2;
}
