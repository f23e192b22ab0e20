import { all, one } from "../dom.js";
import { morph } from "./morph.js";

/** @import { Frame, Sketch, Tool } from "../types.js" */
/** @import { History } from "./history.js" */

/** Everything in a widget but the map. */
export class Panel {
  /** @type {Tool[]} */
  #tools = [];
  #toolName = "";
  /** @type {Map<Element, string>} */
  #shown = new Map();

  /** @param {ShadowRoot} shadow */
  constructor(shadow) {
    this.shadow = shadow;
  }

  get tool() {
    return this.#tools.find(({ name }) => name === this.#toolName) ?? this.#tools[0];
  }

  /** @param {Pick<Sketch, "parts" | "isRough">} sketch */
  sketch({ parts, isRough }) {
    one(this.shadow, ".widget").toggleAttribute("data-rough", Boolean(isRough));
    one(this.shadow, ".widget").classList.toggle("previewing", !("margin" in parts));
    for (const part of all(this.shadow, "[data-part]")) {
      const html = parts[part.dataset.part ?? ""];
      // Fields are always redone, because the reader may have changed them.
      if (html === undefined || (html === this.#shown.get(part) && !part.querySelector("input, select"))) continue;
      this.#shown.set(part, html);
      morph(part, html);
    }
  }

  /**
   * @param {Frame} frame
   * @param {History | undefined} history
   */
  show(frame, history) {
    const { shadow } = this;
    this.sketch(frame);
    const { classList } = one(shadow, ".widget");
    classList.add("drawn");
    classList.toggle("free", frame.isFree);
    classList.toggle("about-fog", frame.isAboutFog);
    classList.toggle("mission", !frame.hasUndo);
    classList.toggle("locked", frame.isFrozen);
    classList.toggle("many-tools", frame.tools.length > 12);
    classList.toggle("needs-tools", !frame.isFree && frame.tools.some(({ name }) => name !== "move"));
    one(shadow, "#description").textContent = frame.description;
    one(shadow, ".spoken").textContent = frame.spoken;
    for (const outlet of all(shadow, ".shared")) outlet.replaceChildren();
    this.complain("");
    const enabled = { undo: history?.canUndo, redo: history?.canRedo, reset: frame !== history?.first };
    for (const name of ["undo", "redo"]) one(shadow, `[data-command=${name}]`).hidden = !frame.hasUndo;
    // Not `disabled`, which would drop the keyboard's focus after the last undo.
    for (const [name, is] of Object.entries(enabled)) one(shadow, `[data-command=${name}]`).ariaDisabled = String(!is);
    this.#tools = frame.tools;
    this.chooseTool(this.#toolName);
    one(shadow, ".holding").textContent = frame.held ? (frame.tools[0]?.prompt ?? "") : "";
  }

  /** @param {string} name */
  chooseTool(name) {
    this.#toolName = name;
    for (const button of all(this.shadow, "[data-tool]")) {
      button.ariaPressed = String(button.dataset.tool === this.tool?.name);
    }
    one(this.shadow, ".prompt").textContent = this.tool?.prompt ?? "";
  }

  toggleTools() {
    const isOpen = one(this.shadow, ".widget").classList.toggle("editing");
    one(this.shadow, "[data-command=tools]").ariaExpanded = String(isOpen);
    this.chooseTool("");
    if (isOpen) one(this.shadow, "[data-tool]").focus();
  }

  /** Takes away all that was shown, while another scene is on its way. */
  clear() {
    this.sketch({
      parts: { status: "", reasons: "", margin: "", rival: "", tips: "", games: "", inset: "", asides: "" },
    });
    one(this.shadow, "#description").textContent = "";
  }

  /** @param {string} message */
  complain(message) {
    Object.assign(one(this.shadow, ".problem"), { textContent: message, hidden: !message });
  }
}
