// Shows a lesson one step at a time. Without this script the same page reads from top to bottom.

import { all, one } from "../dom.js";
import { markPrediction, markTask } from "./exercises.js";
import { doneSteps, markDone } from "./progress.js";

/**
 * @param {HTMLElement} lesson
 * @param {AbortSignal} signal
 */
export function runLesson(lesson, signal) {
  const key = lesson.dataset;
  const steps = all(lesson, ".step");
  const dots = all(lesson, ".dots a");
  const [back, next, onward] = [one(lesson, ".back"), one(lesson, ".next"), one(lesson, ".onward")];

  function showDots() {
    const done = doneSteps(key);
    steps.forEach((step, index) => {
      dots[index]?.classList.toggle("done", done.includes(step.id));
    });
  }

  /** @param {HTMLElement} step */
  function finish(step) {
    one(lesson, ".unsaved").hidden = markDone(key, step.id);
    showDots();
  }

  /** @param {boolean} isMove Whether the reader has just come from another step. */
  function show(isMove) {
    const found = steps.findIndex((step) => `#${step.id}` === location.hash);
    if (isMove && found < 0 && location.hash) return;
    const index = Math.max(found, 0);
    steps.forEach((step, place) => {
      step.hidden = place !== index;
      if (dots[place]) dots[place].ariaCurrent = place === index ? "step" : null;
    });
    aim(back, steps[index - 1]);
    aim(next, steps[index + 1]);
    onward.hidden = !next.hidden;
    const step = steps[index];
    if (step?.dataset.kind === "show") finish(step);
    if (step && isMove) one(step, "h2").focus({ preventScroll: true });
    // A phone has no room for the title as well as the map and the question.
    const isCramped = isMove && matchMedia("(width < 800px)").matches;
    scrollTo(0, isCramped ? one(lesson, ".dots").offsetTop : 0);
  }

  for (const step of steps) {
    if (step.dataset.kind === "predict") markPrediction(step, () => finish(step));
    if (step.querySelector(".feedback")) markTask(step, () => finish(step));
  }
  window.addEventListener("hashchange", () => show(true), { signal });
  showDots();
  show(false);
}

/**
 * @param {HTMLElement} link
 * @param {HTMLElement | undefined} step
 */
function aim(link, step) {
  link.hidden = !step;
  if (step) link.setAttribute("href", `#${step.id}`);
}
