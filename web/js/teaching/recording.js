// A lesson that is being recorded. Its stored form is in docs/presenting.md.

import { engine } from "../engine.js";
import { Draft } from "../keeping/draft.js";

/** @import { Frame } from "../types.js" */
/**
 * A step has the widget's `state` in place of the last three until the engine has read it.
 * @typedef {{ title: string, text: string, notes: string, asks: boolean, state?: Frame["state"], verdict?: string | null, scene?: object, view?: object }} Step
 */

export class Recording {
  title = "";
  /** @type {Step[]} */
  steps = [];
  #draft;

  /**
   * @param {string} rules Each system has its own.
   * @param {HTMLElement} notice Shown while it cannot be stored.
   */
  constructor(rules, notice) {
    this.rules = rules;
    this.notice = notice;
    this.key = `eyeline.recording.${rules}`;
    this.#draft = new Draft(this.key, notice, (text) => parsed(text).steps.length > 0);
    this.read();
  }

  read() {
    const { title, steps } = parsed(this.#draft.text);
    Object.assign(this, { title, steps });
  }

  keep() {
    this.#draft.text = JSON.stringify(this.#data);
  }

  markTaken() {
    this.#draft.markTaken();
  }

  /** Has the engine read each step that is waiting for it. */
  async complete() {
    const waiting = () => this.steps.find(({ state }) => state);
    for (let step = waiting(); step; step = waiting()) {
      const { state } = step;
      const snapshot = await engine.ask({ part: "classroom", op: "snapshot", state });
      // An edit that was on its way may have arrived meanwhile.
      if (step.state !== state) continue;
      Object.assign(step, snapshot, { state: undefined });
      // Once the page is left, a later visit may have recorded more.
      if (this.notice.isConnected) this.keep();
    }
  }

  /** @returns {Promise<{ text: string, fragment: string }>} */
  async written() {
    await this.complete();
    return engine.ask({ part: "classroom", op: "lesson", draft: this.#data });
  }

  get #data() {
    return { format: 1, rules: this.rules, title: this.title, steps: this.steps };
  }
}

/**
 * @param {string} text
 * @returns {{ title: string, steps: Step[] }}
 */
function parsed(text) {
  try {
    const { title = "", steps } = JSON.parse(text);
    if (Array.isArray(steps)) return { title, steps };
  } catch {
    // Nothing has been recorded.
  }
  return { title: "", steps: [] };
}
