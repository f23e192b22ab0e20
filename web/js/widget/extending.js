// For what is added to a widget on demand.

/**
 * Otherwise the widget would take the buttons and fields in a box for its own controls.
 * @param {Element} box
 */
export function keepControlsApart(box) {
  for (const type of ["click", "input", "change"]) box.addEventListener(type, (event) => event.stopPropagation());
}

/**
 * @param {ShadowRoot} shadow
 * @param {CSSStyleSheet} sheet
 */
export function addStyles({ adoptedStyleSheets }, sheet) {
  if (!adoptedStyleSheets.includes(sheet)) adoptedStyleSheets.push(sheet);
}
