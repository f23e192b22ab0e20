// Connects a widget's buttons, fields and keys to what they do.

import { all, hit, one, reasonOf } from "../dom.js";
import { engine, root } from "../engine.js";
import { copyPicture, copyText, save } from "./sharing.js";

/** @import { Gesture } from "../types.js" */
/** @import { MapView } from "./map.js" */
/** @import { Model } from "./model.js" */
/** @import { Panel } from "./panel.js" */

/**
 * @typedef {object} Widget
 * @property {Model} model
 * @property {MapView} map
 * @property {Panel} panel
 * @property {(gesture: Gesture) => void} commit
 * @property {(file: File) => void} openFile
 */

const ZOOM_STEP = 1.7;
/** @type {Record<string, string>} */
const KEYS = {
  ArrowUp: "up",
  ArrowDown: "down",
  ArrowLeft: "left",
  ArrowRight: "right",
  Enter: "enter",
  " ": "enter",
  Escape: "escape",
};

/**
 * @param {ShadowRoot} shadow
 * @param {Widget} widget
 */
export function listenToControls(shadow, widget) {
  const { model, map, panel, commit } = widget;
  const commands = commandsOf(shadow, widget);

  shadow.addEventListener("click", async (event) => {
    const button = hit(event, "button");
    if (!button || !shadow.contains(button) || button.ariaDisabled === "true") return;
    const { command, tool, step, actions, viewer } = button.dataset;
    if (tool) panel.chooseTool(tool);
    else if (step) commit({ type: "step", number: Number(step) });
    else if (viewer !== undefined) commit({ type: "viewer", viewer });
    else if (actions) commit({ type: "actions", actions: JSON.parse(actions) });
    else if (!command) commit({ type: "control", name: button.getAttribute("name"), value: "" });
    else await Promise.resolve(commands[command]?.()).catch((error) => panel.complain(reasonOf(error)));
    if (tool && model.frame?.state.tool) commit({ type: "show" });
  });

  shadow.addEventListener("input", ({ target }) => {
    if (!(target instanceof HTMLInputElement)) return;
    target.toggleAttribute("data-typing", true);
    if (target.type === "range") model.preview({ type: "step", number: target.valueAsNumber });
  });
  // A slider that is let go where it began makes no change, so its preview must be taken back.
  one(shadow, ".steps").addEventListener("pointerup", ({ target }) => {
    if (target instanceof HTMLInputElement) setTimeout(() => model.waiting || model.preview(null));
  });
  shadow.addEventListener("change", ({ target }) => {
    if (!(target instanceof HTMLInputElement || target instanceof HTMLSelectElement)) return;
    target.removeAttribute("data-typing");
    if (target instanceof HTMLInputElement && target.files?.[0]) {
      widget.openFile(target.files[0]);
      target.value = "";
    } else if (target.type === "range") {
      commit({ type: "step", number: Number(target.value) });
    } else if (target.name) {
      const isTick = target instanceof HTMLInputElement && target.type === "checkbox";
      commit({ type: "control", name: target.name, value: isTick ? String(target.checked) : target.value });
    }
  });

  one(shadow, ".widget").addEventListener("keydown", (event) => {
    const isShortcut = event.ctrlKey || event.metaKey;
    const letter = event.key.toLowerCase();
    if (isShortcut && (letter === "z" || letter === "y") && !hit(event, "input, textarea")) {
      model.travel(letter === "y" || event.shiftKey ? 1 : -1);
    } else if (event.target !== map.surface || isShortcut || event.altKey) {
      return;
    } else if (KEYS[event.key]) {
      commit({ type: "key", key: KEYS[event.key], tool: panel.tool?.name });
    } else if ("+=-".includes(event.key)) {
      commands[event.key === "-" ? "zoom-out" : "zoom-in"]?.();
    } else {
      return;
    }
    event.preventDefault();
  });

  // A tap counts as pointing, for screens with no hover.
  for (const list of all(shadow, ".reasons, .rival")) {
    for (const type of ["pointerover", "focusin", "click"]) {
      list.addEventListener(type, (event) => map.lightMarks(hit(event, "li")?.dataset.lights));
    }
    list.addEventListener("focusout", () => map.light([]));
    list.addEventListener("pointerleave", (event) => event.pointerType === "touch" || map.light([]));
  }
}

/**
 * @param {ShadowRoot} shadow
 * @param {Widget} widget
 * @returns {Record<string, () => unknown>}
 */
function commandsOf(shadow, { model, map, panel }) {
  const [linkOutlet, outlet] = [one(shadow, ".shared"), one(shadow, "details .shared")];
  const title = () => model.frame?.title ?? "";
  return {
    undo: () => model.travel(-1),
    redo: () => model.travel(1),
    reset: () => model.history && model.jump(model.history.first),
    retry: () => engine.start(),
    tools: () => panel.toggleTools(),
    open: () => one(shadow, ".more [type=file]").click(),
    "zoom-in": () => {
      if (map.camera.isZoomed) map.camera.zoom(ZOOM_STEP);
      else map.closeIn(ZOOM_STEP);
    },
    "zoom-out": () => map.camera.zoom(1 / ZOOM_STEP),
    "copy-link": async () => {
      const frame = await model.settled();
      const page = shadow.host.matches("[address=page]") ? location.href.split("#")[0] : `${root}${frame?.sandbox}`;
      if (frame) await copyText(`${page}#${frame.fragment}`, "Link", linkOutlet);
    },
    "copy-text": async () => copyText(await model.export("text"), "Scene text", outlet),
    "copy-picture": () => copyPicture(model.export("picture"), title(), outlet),
    "save-text": async () => save(await model.export("text"), title(), "toml"),
    "save-picture": async () => save(await model.export("picture"), title(), "svg"),
  };
}
