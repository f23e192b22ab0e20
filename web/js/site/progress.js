// Which steps of which lessons are done. The stored form is in docs/lessons.md.

import { all, one } from "../dom.js";
import { tr, trn } from "../words.js";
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

/** Marks each link to a lesson with how far the reader has got, and points it at the first step left. */
export function showProgress() {
  for (const link of all(document, "a[data-progress]")) {
    const steps = link.dataset.steps?.split(" ") ?? [];
    const done = doneSteps({ course: link.dataset.course, lesson: link.dataset.progress });
    const left = steps.filter((step) => !done.includes(step));
    const label = link.querySelector(".progress");
    if (!label || left.length === steps.length || !(link instanceof HTMLAnchorElement)) continue;
    link.classList.toggle("done", left.length === 0);
    label.textContent = left.length
      ? trn(["{done} of {count} step done", "{done} of {count} steps done"], steps.length, {
          done: steps.length - left.length,
        })
      : tr("Done");
    link.style.setProperty("--share", `${100 - (100 * left.length) / steps.length}%`);
    link.hash = left[0] ?? "";
  }
  for (const map of all(document, ".course-map")) showWayOn(map);
}

/**
 * The way on is the last lesson that is under way, or else the one after the last that is done.
 * @param {HTMLElement} map
 */
function showWayOn(map) {
  const lessons = all(map, "a[data-progress]");
  const left = lessons.filter((link) => !link.classList.contains("done"));
  const latest = lessons.findLastIndex((link) => link.style.getPropertyValue("--share"));
  const next = left.find((link) => lessons.indexOf(link) >= latest) ?? left[0];
  next?.setAttribute("aria-current", "step");
  if (latest < 0) return;
  const resume = one(map, "[data-resume]");
  Object.assign(resume, {
    hidden: !next,
    textContent: tr("Carry on: {lesson}", { lesson: next?.title ?? "" }),
    href: next?.getAttribute("href"),
  });
  one(map, ".tally").textContent = trn(
    ["{done} of {count} lesson done.", "{done} of {count} lessons done."],
    lessons.length,
    { done: lessons.length - left.length },
  );
}
