// Helpers for the scripts that are loaded on demand. They are not in dom.js, which every lesson downloads.

import { code } from "./built-words.js";

/** @type {<K extends keyof HTMLElementTagNameMap>(tag: K, properties?: object, ...children: (Node | string)[]) => HTMLElementTagNameMap[K]} */
export const made = (tag, properties, ...children) => {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
};

/** The page's language, as the reader's own country writes it if their browser says. */
export function locale() {
  return navigator.languages.find((each) => each.startsWith(`${code}-`)) ?? code;
}
