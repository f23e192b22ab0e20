// Which steps of which lessons are done. The stored form is in docs/lessons.md.

import { all } from "../dom.js";
import { recall, remember } from "./storage.js";

const FORMAT = 1;
const key = () => `eyeline.progress.${document.body.dataset.course}`;

/** @returns {{ format: number, done: Record<string, unknown> }} */
function read() {
  try {
    const saved = JSON.parse(recall(key()) ?? "");
    return { format: FORMAT, ...saved, done: { ...saved.done } };
  } catch {
    return { format: FORMAT, done: {} };
  }
}

/**
 * @param {string} lesson
 * @returns {string[]}
 */
export function doneSteps(lesson) {
  const steps = read().done[lesson];
  return Array.isArray(steps) ? steps : [];
}

/**
 * @param {string} lesson
 * @param {string} step
 * @returns {boolean} Whether it was saved.
 */
export function markDone(lesson, step) {
  // Read afresh, so that two tabs do not undo each other.
  const progress = read();
  progress.done[lesson] = [...new Set([...doneSteps(lesson), step])];
  return remember(key(), JSON.stringify(progress));
}

/** Marks each link to a lesson with how far the reader has got, and points it at the first step left. */
export function showProgress() {
  for (const link of all(document, "a[data-progress]")) {
    const steps = link.dataset.steps?.split(" ") ?? [];
    const done = doneSteps(link.dataset.progress ?? "");
    const left = steps.filter((step) => !done.includes(step));
    const label = link.querySelector(".progress");
    if (!label || left.length === steps.length || !(link instanceof HTMLAnchorElement)) continue;
    link.classList.toggle("done", left.length === 0);
    label.textContent = left.length ? `${steps.length - left.length} of ${steps.length} steps done` : "Done";
    link.hash = left[0] ?? "";
  }
}
