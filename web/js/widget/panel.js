import { all, one } from "../dom.js";
import { morph } from "./morph.js";

/** @import { Frame, Tool } from "../types.js" */
/** @import { History } from "./history.js" */

/** Everything in a widget but the map. */
export class Panel {
  /** @type {Tool[]} */
  #tools = [];
  #toolName = "";

  /** @param {ShadowRoot} shadow */
  constructor(shadow) {
    this.shadow = shadow;
  }

  get tool() {
    return this.#tools.find(({ name }) => name === this.#toolName) ?? this.#tools[0];
  }

  /**
   * @param {Frame} frame
   * @param {History | undefined} history
   */
  show(frame, history) {
    const { shadow } = this;
    for (const part of all(shadow, "[data-part]")) morph(part, frame.parts[part.dataset.part ?? ""] ?? "");
    const { classList } = one(shadow, ".widget");
    classList.add("drawn");
    classList.toggle("free", frame.isFree);
    classList.toggle("locked", frame.tools.length === 0);
    classList.toggle("needs-tools", !frame.isFree && frame.tools.some(({ name }) => name !== "move"));
    one(shadow, "#description").textContent = frame.description;
    one(shadow, ".spoken").textContent = frame.spoken;
    one(shadow, ".shared").replaceChildren();
    this.complain("");
    const enabled = { undo: history?.canUndo, redo: history?.canRedo, reset: frame !== history?.first };
    // Not `disabled`, which would drop the keyboard's focus after the last undo.
    for (const [name, is] of Object.entries(enabled)) one(shadow, `[data-command=${name}]`).ariaDisabled = String(!is);
    this.#tools = frame.tools;
    this.chooseTool(this.#toolName);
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

  /** @param {string} message */
  complain(message) {
    Object.assign(one(this.shadow, ".problem"), { textContent: message, hidden: !message });
  }
}
