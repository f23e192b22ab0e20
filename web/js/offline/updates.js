// Offers a new version of a saved site. Until the reader takes it, or closes every tab, the old one is used whole.

import { root } from "../built.js";
import { one, setHtml } from "../dom.js";
import { escaped, tr } from "../words.js";

const NEWS = escaped(tr("A new version of this site is ready. Your progress is kept."));
const MARKUP = `${NEWS} <button type="button" class="button">${escaped(tr("Update"))}</button>`;
let isWatching = false;

/** @param {AbortSignal} signal */
export async function offerUpdates(signal) {
  const registration = await navigator.serviceWorker.getRegistration(root);
  if (registration?.scope !== root) return;

  function offer() {
    if (!registration?.waiting || signal.aborted || document.querySelector(".update")) return;
    const notice = Object.assign(document.createElement("p"), { className: "update notice tone-open", role: "status" });
    setHtml(notice, MARKUP);
    one(notice, "button").addEventListener("click", () => registration.waiting?.postMessage("update"));
    one(document, ".masthead").after(notice);
  }

  const watch = () => registration.installing?.addEventListener("statechange", offer, { signal });
  registration.addEventListener("updatefound", watch, { signal });
  watch();
  offer();
  if (isWatching) return;
  isWatching = true;
  // Every tab goes over together, since the old files are gone.
  navigator.serviceWorker.addEventListener("controllerchange", () => location.reload());
  registration.update().catch(() => {});
}
