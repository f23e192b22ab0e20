import "../widget/element.js";
import { resolveLinks } from "../addresses.js";
import { fitFrame } from "./framing.js";
import { runLessonPage } from "./lesson.js";
import { keepEngineAcrossPages } from "./navigation.js";
import { showProgress } from "./progress.js";
import { linkTermsToMaps } from "./terms.js";
import { offerThemes } from "./theme.js";

/** @param {AbortSignal} signal Aborts when the reader leaves the page. */
function enter(signal) {
  const lesson = document.querySelector("[data-lesson]");
  if (lesson instanceof HTMLElement) runLessonPage(lesson, signal);
  const playground = document.querySelector("[data-playground]");
  if (playground instanceof HTMLElement) {
    import("../playground/page.js").then(({ runPlayground }) => signal.aborted || runPlayground(playground, signal));
  }
  showProgress();
  if (!document.documentElement.matches(".framed")) offerThemes();
}

document.documentElement.classList.add("scripted");
if (/^\?embed\b/.test(location.search)) {
  fitFrame();
  resolveLinks(document);
}
linkTermsToMaps(document);
keepEngineAcrossPages(enter);
