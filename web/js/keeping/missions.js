// Keeps a half-played mission, and offers to carry on with it. Any other task is a move or two.

import { one, reasonOf } from "../dom.js";
import { made } from "../making.js";
import { WORKINGS } from "../widget/hosting.js";
import { tr } from "../words.js";
import { guard } from "./leaving.js";
import { Shelf } from "./shelf.js";

/** @import { Frame } from "../types.js" */
/** @import { SceneElement } from "../widget/element.js" */

const shelf = new Shelf("missions");

export const forgetMissions = () => shelf.remove(() => true);

/**
 * @param {HTMLElement} step
 * @param {Frame} first
 */
export function keepMission(step, first) {
  /** @type {SceneElement} */
  const scene = one(step, "eyeline-scene");
  const widget = scene[WORKINGS];
  // A mission that has been rewritten, or a release with another kind of state, has another title.
  const title = `${step.id} ${checksum(JSON.stringify(first.state))}`;
  const isThis = (/** @type {{ title: string }} */ work) => work.title === title;
  const button = made("button", { type: "button", className: "button" }, tr("Carry on where you left off"));
  const kept = shelf.works.find(isThis)?.text ?? "";
  const offer = made("p", { hidden: !kept }, button);
  const warning = made("p", { className: "unsaved", role: "alert" });
  let isUnderWay = false;

  function follow() {
    const { state } = widget.frame ?? first;
    const isOver = state.progress.ending !== null;
    const wasUnderWay = isUnderWay;
    isUnderWay = state.script !== first.state.script && !isOver;
    const text = JSON.stringify(state);
    if (isUnderWay) shelf.put({ title, text }, isThis);
    else if (wasUnderWay || isOver) shelf.remove(isThis);
    // A stray move must not cost the earlier game, so the offer stands until this one has got as far.
    offer.hidden ||= isOver || (isUnderWay && text.length >= kept.length);
    const words =
      isUnderWay && !shelf.isSaved ? tr("This browser will not keep the mission if you close the page.") : "";
    if (warning.textContent !== words) warning.textContent = words;
    warning.hidden = !words;
  }

  button.addEventListener("click", async () => {
    try {
      const { frame } = await widget.ask({ op: "gesture", gesture: { type: "show" }, state: JSON.parse(kept) });
      offer.hidden = true;
      widget.showFrame(frame, false, tr("The mission is as you left it."));
      one(scene.shadowRoot ?? scene, ".map").focus({ preventScroll: true });
    } catch (error) {
      Object.assign(warning, { textContent: reasonOf(error), hidden: false });
    }
  });
  one(step, ".feedback").before(offer, warning);
  step.addEventListener("eyeline-change", follow);
  guard(step, () => step.isConnected && isUnderWay && !shelf.isSaved);
  follow();
}

/** @param {string} text */
function checksum(text) {
  let sum = 0;
  for (let index = 0; index < text.length; index++) sum = (Math.imul(sum, 31) + text.charCodeAt(index)) >>> 0;
  return sum.toString(36);
}
