// Gives the room the position that is on the screen.

import { pageUrl, stepHash } from "../addresses.js";
import { one, reasonOf, setHtml } from "../dom.js";
import { engine } from "../engine.js";
import { escaped, tr } from "../words.js";

/** @import { Slide } from "./deck.js" */

const ONLY_HERE = tr(
  "Only this computer can open this address. To share the site with the room, run {command}, or put it on the web.",
);
const MARKUP = `
<div class="code" role="status">${escaped(tr("Making the code…"))}</div>
<form method="dialog">
  <h2>${escaped(tr("Take this with you"))}</h2>
  <p class="changed">${escaped(tr("Point your camera at the code, and this position opens in a sandbox."))}</p>
  <p class="written">${escaped(tr("Point your camera at the code, and this step opens."))}</p>
  <p><a target="_blank"></a></p>
  <p class="notice tone-warn">${escaped(ONLY_HERE).replace("{command}", "<code>eyeline serve --host</code>")}</p>
  <button class="button" autofocus>${escaped(tr("Close"))}</button>
</form>`;

/**
 * @param {HTMLElement} lesson
 * @param {Slide} slide
 */
export async function showCode(lesson, slide) {
  // A piece that has just been dropped is on the screen before it is in the frame.
  const frame = engine.status === "ready" ? await slide.widget.settled() : slide.widget.frame;
  if (lesson.querySelector("dialog")) return;
  const isInCourse = !location.hash.startsWith("#lesson=");
  const isAsWritten = [slide.first, slide.answer].some((written) => written?.fragment === frame?.fragment);
  // A step's own address makes a coarser code, which reads from further away. A question or a task has no other.
  const isStep = !frame?.isFree || (isAsWritten && isInCourse && !slide.isRevealed);
  const url = new URL(
    isStep ? location.pathname + stepHash(slide.section.id) : `${pageUrl(`sandbox/${frame.rules}/`)}#${frame.fragment}`,
    location.href,
  );
  const dialog = lesson.appendChild(document.createElement("dialog"));
  setHtml(dialog, MARKUP);
  dialog.ariaLabel = tr("QR code");
  one(dialog, isStep ? ".changed" : ".written").remove();
  Object.assign(one(dialog, "a"), { href: url.href, textContent: url.host + url.pathname });
  one(dialog, ".notice").hidden = !/^(|localhost|127\..*|\[::1\])$/.test(url.hostname);
  dialog.addEventListener("close", () => dialog.remove());
  dialog.showModal();
  try {
    await engine.ready();
    /** @type {{ picture: string }} */
    const { picture } = await engine.ask({ part: "classroom", op: "qr", address: url.href });
    setHtml(one(dialog, ".code"), picture);
  } catch (error) {
    one(dialog, ".code").textContent = reasonOf(error);
  }
}
