import { all, hit } from "../dom.js";
import { SceneElement } from "../widget/element.js";

/**
 * Pointing at a term lights it on the map, and pointing at the map lights its terms.
 * @param {Document | ShadowRoot} page
 */
export function linkTermsToMaps(page) {
  /** @type {SceneElement | undefined} */
  let lit;
  for (const type of ["pointerover", "focusin"]) {
    // In the capture phase, so that a finding's own marks are lit after these go out.
    page.addEventListener(
      type,
      (event) => {
        lit?.light();
        const term = hit(event, "[data-points]");
        const scene = term?.closest("eyeline-scene");
        lit = scene instanceof SceneElement ? scene : undefined;
        lit?.light(term?.dataset.points);
      },
      true,
    );
  }
  page.addEventListener("eyeline-point", (event) => {
    if (!(event instanceof CustomEvent && event.target instanceof SceneElement)) return;
    for (const term of all(event.target, "[data-points]")) {
      term.classList.toggle("lit", event.detail.includes(term.dataset.points));
    }
  });
}
