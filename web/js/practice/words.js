import { one } from "../dom.js";

/** @typedef {(name: string, blanks?: Record<string, string | number>) => string} Say */

/**
 * A page keeps its sentences in a template.
 * @param {HTMLElement} page
 */
export function wordsOf(page) {
  /** @type {HTMLTemplateElement} */
  const { content } = one(page, "template[data-words]");
  /** @type {Say} */
  const say = (name, blanks = {}) =>
    (one(content, `[data-say="${name}"]`).textContent ?? "").replace(/\{(\w+)\}/g, (_, key) => String(blanks[key]));
  return { say, content };
}
