// Turns positions in a sandbox into a lesson.

import { pageUrl } from "../addresses.js";
import { all, hit, one, reasonOf } from "../dom.js";
import { engine } from "../engine.js";
import { goTo } from "../going.js";
import { WORKINGS } from "../widget/hosting.js";
import { copyText, save } from "../widget/sharing.js";
import { fileSource } from "../widget/sources.js";
import { tr } from "../words.js";
import { Recording } from "./recording.js";

/** @import { SceneElement } from "../widget/element.js" */
/** @import { Step } from "./recording.js" */

const MOST_STEPS = 100;

/**
 * Gives a function that opens the draft for a rule system. Each has its own.
 * @param {HTMLElement} panel
 * @param {SceneElement} scene
 */
export function runRecorder(panel, scene) {
  /** @type {Recording} */
  let draft;
  const [list, outcome] = [one(panel, "ol"), one(panel, ".outcome")];
  /** @type {HTMLInputElement} */
  const title = one(panel, "[name=lesson]");
  /** @type {{ index: number, steps: Step[], title?: string } | undefined} */
  let removed;

  function show() {
    /** @type {HTMLTemplateElement} */
    const template = one(panel, "template");
    const items = draft.steps.map((step, index) => {
      const item = /** @type {HTMLElement} */ (one(template.content, "li").cloneNode(true));
      one(item, "legend").textContent = tr("Step {number}", { number: index + 1 });
      for (const name of /** @type {const} */ (["title", "text", "notes"])) {
        Object.assign(one(item, `[name=${name}]`), { value: step[name] });
      }
      Object.assign(one(item, "[name=asks]"), { checked: step.asks });
      one(item, "[data-do=earlier]").hidden = index === 0;
      return item;
    });
    list.replaceChildren(...items);
    showVerdicts();
    title.value = draft.title;
    one(panel, ".finish").hidden = !items.length;
    one(panel, "[data-do=undo]").hidden = !removed;
    return items;
  }

  /** Leaves the fields alone, since one of them may be in use. */
  function showVerdicts() {
    all(list, "li").forEach((item, index) => {
      const { state, verdict = null } = draft.steps[index] ?? {};
      one(item, ".verdict").textContent = state ? tr("Waiting for the rules engine…") : verdict;
      one(item, "[name=asks]").toggleAttribute("disabled", !verdict);
    });
  }

  /** @param {unknown} error */
  const complain = (error) => outcome.replaceChildren(reasonOf(error));
  const complete = () => draft.complete().then(showVerdicts, complain);

  /**
   * @param {string} fragment
   * @param {boolean} isWhole
   */
  async function copyLink(fragment, isWhole) {
    await copyText(`${pageUrl("lesson/")}#${fragment}`, tr("Link"), outcome);
    if (isWhole) draft.markTaken();
  }

  /** @type {Record<string, (index: number) => unknown>} */
  const commands = {
    add: () => {
      if (draft.steps.length >= MOST_STEPS) {
        throw new Error(tr("A lesson has at most {most} steps.", { most: MOST_STEPS }));
      }
      // The step is there at once, so that nothing is typed into the air while the engine starts.
      /** @type {Step} */
      const step = { title: "", text: "", notes: "", asks: false, state: scene[WORKINGS].frame?.state };
      draft.steps.push(step);
      show().at(-1)?.querySelector("input")?.focus();
      // An edit may be on its way.
      const recording = draft;
      scene[WORKINGS].settled().then((frame) => {
        step.state = frame?.state;
        recording.complete().then(showVerdicts, complain);
      });
    },
    look: async (index) => {
      const step = draft.steps[index];
      await draft.complete();
      const text = JSON.stringify({ format: 1, rules: draft.rules, ...step?.scene, view: step?.view });
      // As a file is opened, so that Undo brings back the map that was there.
      await scene[WORKINGS].open(fileSource(new Blob([text]), ""));
      scene.scrollIntoView({ block: "nearest" });
    },
    earlier: (index) => {
      draft.steps.splice(index - 1, 0, ...draft.steps.splice(index, 1));
      show()[index - 1]?.querySelector("input")?.focus();
    },
    remove: (index) => {
      removed = { index, steps: draft.steps.splice(index, 1) };
      show();
      one(panel, "[data-do=undo]").focus();
    },
    clear: () => {
      removed = { index: 0, steps: draft.steps.splice(0), title: draft.title };
      draft.title = "";
      show();
      one(panel, "[data-do=undo]").focus();
    },
    undo: () => {
      const { index = 0, steps = [], title: old = "" } = removed ?? {};
      draft.steps.splice(index, 0, ...steps);
      draft.title ||= old;
      removed = undefined;
      show()[index]?.querySelector("input")?.focus();
      complete();
    },
    save: async () => {
      save((await draft.written()).text, draft.title || "lesson", "toml");
      draft.markTaken();
    },
    link: async () => copyLink((await draft.written()).fragment, true),
    handout: async () => {
      /** @type {{ fragment: string }} */
      const { fragment } = await engine.ask({
        part: "classroom",
        op: "handout",
        link: (await draft.written()).fragment,
      });
      await copyLink(fragment, false);
    },
    present: async () => goTo(`${pageUrl("lesson/")}?present#${(await draft.written()).fragment}`),
  };

  /** @param {Event} event */
  const indexOf = (event) => all(list, "li").findIndex((item) => event.composedPath().includes(item));

  /** @type {Set<string>} */
  const pending = new Set();
  panel.addEventListener("click", async (event) => {
    const name = hit(event, "[data-do]")?.dataset.do;
    // While the engine starts, a reader may well press it again.
    if (!name || pending.has(name)) return;
    pending.add(name);
    outcome.replaceChildren();
    try {
      await commands[name]?.(indexOf(event));
      if (panel.isConnected) draft.keep();
    } catch (error) {
      complain(error);
    }
    pending.delete(name);
  });
  panel.addEventListener("input", (event) => {
    const field = /** @type {HTMLInputElement} */ (event.target);
    if (field === title) draft.title = title.value;
    else
      Object.assign(draft.steps[indexOf(event)] ?? {}, {
        [field.name]: field.type === "checkbox" ? field.checked : field.value,
      });
    draft.keep();
  });
  // Otherwise this tab's next key press would wipe out what was recorded in another.
  const follow = (/** @type {StorageEvent} */ { key }) => {
    if (!panel.isConnected) return removeEventListener("storage", follow);
    if (key !== draft?.key) return;
    draft.read();
    show();
  };
  addEventListener("storage", follow);
  /** @param {string} rules */
  return (rules) => {
    draft = new Recording(rules, one(panel, ".unsaved"));
    removed = undefined;
    panel.hidden = false;
    if (show().length || draft.title) panel.setAttribute("open", "");
    complete();
  };
}
