/**
 * An element that our own markup is known to hold.
 * @template {Element} [T=HTMLElement]
 * @param {ParentNode} parent
 * @param {string} selector
 * @returns {T}
 */
export function one(parent, selector) {
  const found = parent.querySelector(selector);
  if (!found) throw new Error(`Nothing matches ${selector}`);
  return /** @type {T} */ (found);
}

/**
 * @param {ParentNode} parent
 * @param {string} selector
 */
export function all(parent, selector) {
  return /** @type {HTMLElement[]} */ ([...parent.querySelectorAll(selector)]);
}

/**
 * The innermost element on an event's path that matches, looking inside shadow roots too.
 * @param {Event} event
 * @param {string} selector
 */
export function hit(event, selector) {
  const found = event.composedPath().find((node) => node instanceof Element && node.matches(selector));
  return /** @type {HTMLElement | undefined} */ (found);
}

/** @param {unknown} error */
export function reasonOf(error) {
  return error instanceof Error ? error.message : String(error);
}
