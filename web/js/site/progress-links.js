// Shows the reader's progress on the pages that list lessons.

import { all, one } from "../dom.js";
import { tr, trn } from "../words.js";
import { doneSteps } from "./progress.js";

/** Marks each link to a lesson with how far the reader has got, and points it at the first step left. */
export function showProgress() {
  for (const link of all(document, "a[data-progress]")) {
    const steps = link.dataset.steps?.split(" ") ?? [];
    const done = doneSteps({ course: link.dataset.course, lesson: link.dataset.progress });
    const left = steps.filter((step) => !done.includes(step));
    const label = link.querySelector(".progress");
    if (!label || left.length === steps.length || !(link instanceof HTMLAnchorElement)) continue;
    link.classList.toggle("done", left.length === 0);
    label.textContent = left.length
      ? trn(["{done} of {count} step done", "{done} of {count} steps done"], steps.length, {
          done: steps.length - left.length,
        })
      : tr("Done");
    link.style.setProperty("--share", `${100 - (100 * left.length) / steps.length}%`);
    link.hash = left[0] ?? "";
  }
  for (const map of all(document, ".course-map")) showWayOn(map);
}

/**
 * The way on is the last lesson that is under way, or else the one after the last that is done.
 * @param {HTMLElement} map
 */
function showWayOn(map) {
  const lessons = all(map, "a[data-progress]");
  const left = lessons.filter((link) => !link.classList.contains("done"));
  const latest = lessons.findLastIndex((link) => link.style.getPropertyValue("--share"));
  const next = left.find((link) => lessons.indexOf(link) >= latest) ?? left[0];
  next?.setAttribute("aria-current", "step");
  if (latest < 0) return;
  const resume = one(map, "[data-resume]");
  Object.assign(resume, {
    hidden: !next,
    textContent: tr("Carry on: {lesson}", { lesson: next?.title ?? "" }),
    href: next?.getAttribute("href"),
  });
  one(map, ".tally").textContent = trn(
    ["{done} of {count} lesson done.", "{done} of {count} lessons done."],
    lessons.length,
    { done: lessons.length - left.length },
  );
}
