import { made } from "./making.js";

/**
 * Goes to another of the site's pages. A click keeps the engine, where setting the address would start it again.
 * @param {string} href
 */
export function goTo(href) {
  const link = document.body.appendChild(made("a", { href, hidden: true }));
  link.click();
  link.remove();
}
