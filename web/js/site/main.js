import "../widget/element.js";
import { runLesson } from "./lesson.js";
import { keepEngineAcrossPages } from "./navigation.js";
import { showProgress } from "./progress.js";
import { linkTermsToMaps } from "./terms.js";
import { offerThemes } from "./theme.js";

/** @param {AbortSignal} signal Aborts when the reader leaves the page. */
function enter(signal) {
  const lesson = document.querySelector("[data-lesson]");
  if (lesson instanceof HTMLElement) runLesson(lesson, signal);
  const playground = document.querySelector("[data-playground]");
  if (playground instanceof HTMLElement) {
    import("../playground/page.js").then(({ runPlayground }) => signal.aborted || runPlayground(playground, signal));
  }
  showProgress();
  offerThemes();
}

document.documentElement.classList.add("scripted");
linkTermsToMaps();
keepEngineAcrossPages(enter);
