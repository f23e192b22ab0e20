// Replies to a learner's answers. The build marked the choices, and the engine marks the tasks.

import { all, one } from "../dom.js";
import { takeFrame, WORKINGS } from "../widget/hosting.js";

/** @import { Frame } from "../types.js" */
/** @import { SceneElement } from "../widget/element.js" */

/**
 * @param {HTMLElement} step
 * @param {() => void} finish
 */
export function markPrediction(step, finish) {
  const choices = one(step, ".choices");
  const answer = takeFrame(step, "script[data-answer]");
  for (const choice of all(choices, "details")) {
    one(choice, "summary").addEventListener("click", () => {
      if (choices.classList.contains("answered")) return;
      choices.classList.add("answered");
      choice.classList.add("picked");
      showAnswer(step, answer, true, one(choice, ".reply").textContent?.replace(/\s+/g, " "));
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
  const answer = takeFrame(step, "script[data-answer]");
  one(step, ".unscripted").remove();
  const first = /** @type {SceneElement} */ (one(step, "eyeline-scene"))[WORKINGS].frame;
  if (first && step.dataset.kind === "mission")
    import("../keeping/missions.js").then((late) => late.keepMission(step, first));
  let shown = "";
  step.addEventListener("eyeline-change", ({ target }) => {
    const { task, verdict } = /** @type {SceneElement} */ (target)[WORKINGS].frame ?? {};
    const latest = `${task?.reply} ${task?.unmet}`;
    if (latest === shown) return;
    shown = latest;
    const reply = step.querySelector(`template[data-reply="${task?.reply}"]`);
    feedback.replaceChildren(reply instanceof HTMLTemplateElement ? reply.content.cloneNode(true) : "");
    // The map has just said its verdict, so a screen reader need not hear it twice.
    const ariaHidden = String(task?.unmet === verdict?.text);
    Object.assign(feedback.querySelector(".unmet") ?? {}, { textContent: task?.unmet, ariaHidden });
    if (task?.met) finish();
    feedback.firstElementChild?.scrollIntoView({ block: "nearest" });
  });
  one(step, ".solve").addEventListener("click", () => showAnswer(step, answer, false));
}

/**
 * @param {HTMLElement} step
 * @param {Frame | undefined} answer
 * @param {boolean} isFresh
 * @param {string} [spoken]
 */
function showAnswer(step, answer, isFresh, spoken) {
  /** @type {SceneElement} */
  const scene = one(step, "eyeline-scene");
  if (answer) scene[WORKINGS].showFrame(answer, isFresh, spoken);
}
