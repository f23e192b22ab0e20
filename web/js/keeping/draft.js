// A text that a page stores at each key, with the line that says when it cannot.

import { recall, remember, unsaved } from "../site/storage.js";
import { guard } from "./leaving.js";

/** @type {Map<string, string>} */
const taken = new Map();

export class Draft {
  #key;
  #notice;
  #isWork;

  /**
   * @param {string} key
   * @param {HTMLElement} notice
   * @param {(text: string) => boolean} isWork Whether losing such a text would matter.
   */
  constructor(key, notice, isWork) {
    this.#key = key;
    this.#notice = notice;
    this.#isWork = isWork;
    this.#show();
  }

  get text() {
    return recall(this.#key) ?? "";
  }

  set text(text) {
    remember(this.#key, text);
    this.#show();
  }

  /** The reader has taken it away as a file or a link, so the browser need not ask about it. */
  markTaken() {
    taken.set(this.#key, this.text);
  }

  #show() {
    this.#notice.hidden = !unsaved.has(this.#key);
    const isAtRisk = () => unsaved.has(this.#key) && this.text !== taken.get(this.#key) && this.#isWork(this.text);
    guard(this.#key, isAtRisk);
  }
}
