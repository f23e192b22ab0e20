/**
 * Goes to another of the site's pages. A click keeps the engine, where setting the address would start it again.
 * @param {string} href
 */
export function goTo(href) {
  const link = document.body.appendChild(Object.assign(document.createElement("a"), { href, hidden: true }));
  link.click();
  link.remove();
}
