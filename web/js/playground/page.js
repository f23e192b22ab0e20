/**
 * @param {HTMLElement} page
 * @param {AbortSignal} signal Aborts when the reader leaves the page.
 */
export function runPlayground(page, signal) {
  page.toggleAttribute("data-running", !signal.aborted);
}
