import { hit } from "../dom.js";
import { SceneElement } from "../widget/element.js";
import { WORKINGS } from "../widget/hosting.js";

/**
 * Pointing at a term lights it on the map.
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
        lit?.[WORKINGS].light();
        const term = hit(event, "[data-points]");
        const scene = term?.closest("eyeline-scene");
        lit = scene instanceof SceneElement ? scene : undefined;
        lit?.[WORKINGS].light(term?.dataset.points);
      },
      true,
    );
  }
}
