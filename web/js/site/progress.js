// Which steps of which lessons are done. The stored form is in docs/lessons.md.

import { recall, remember } from "./storage.js";

/** @typedef {{ course?: string, lesson?: string }} Lesson */

const FORMAT = 1;
/** @param {Lesson} lesson */
export const progressKey = ({ course }) => `eyeline.progress.${course}`;

/**
 * @param {Lesson} lesson
 * @returns {{ format: number, done: Record<string, unknown> }}
 */
export function readProgress(lesson) {
  try {
    const saved = JSON.parse(recall(progressKey(lesson)) ?? "");
    return { format: FORMAT, ...saved, done: { ...saved.done } };
  } catch {
    return { format: FORMAT, done: {} };
  }
}

/**
 * @param {Lesson} lesson
 * @returns {string[]}
 */
export function doneSteps(lesson) {
  const steps = readProgress(lesson).done[lesson.lesson ?? ""];
  return Array.isArray(steps) ? steps : [];
}

/**
 * @param {Lesson} lesson
 * @param {string} step
 * @returns {boolean} Whether it was saved.
 */
export function markDone(lesson, step) {
  // Read afresh, so that two tabs do not undo each other.
  const progress = readProgress(lesson);
  progress.done[lesson.lesson ?? ""] = [...new Set([...doneSteps(lesson), step])];
  return remember(progressKey(lesson), JSON.stringify(progress));
}
