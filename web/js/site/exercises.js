// Replies to a learner's answers. The build marked the choices, and the engine marks the tasks.

import { all, one } from "../dom.js";

/** @import { Judgement } from "../types.js" */
/** @import { SceneElement } from "../widget/element.js" */

/**
 * @param {HTMLElement} step
 * @param {() => void} finish
 */
export function markPrediction(step, finish) {
  const choices = one(step, ".choices");
  for (const choice of all(choices, "details")) {
    one(choice, "summary").addEventListener("click", () => {
      if (choices.classList.contains("answered")) return;
      choices.classList.add("answered");
      choice.classList.add("picked");
      showAnswer(step, true);
      requestAnimationFrame(() => choice.scrollIntoView({ block: "nearest" }));
      finish();
    });
  }
}

/**
 * @param {HTMLElement} step
 * @param {() => void} finish
 */
export function markTask(step, finish) {
  const feedback = one(step, ".feedback");
  let shown = "";
  step.addEventListener("eyeline-change", (event) => {
    /** @type {Judgement | null} */
    const task = event instanceof CustomEvent ? event.detail.task : null;
    const name = task?.met ? "success" : task?.too_many ? "too-many" : `mistake-${task?.mistake}`;
    if (name === shown) return;
    shown = name;
    const reply = step.querySelector(`template[data-reply="${name}"]`);
    feedback.replaceChildren(reply instanceof HTMLTemplateElement ? reply.content.cloneNode(true) : "");
    if (task?.met) finish();
    feedback.firstElementChild?.scrollIntoView({ block: "nearest" });
  });
  one(step, ".solve").addEventListener("click", () => showAnswer(step, false));
}

/**
 * @param {HTMLElement} step
 * @param {boolean} isFresh
 */
function showAnswer(step, isFresh) {
  /** @type {SceneElement} */
  const scene = one(step, "eyeline-scene");
  scene.showFrame(JSON.parse(one(step, "script[data-answer]").textContent ?? ""), isFresh);
}
