// Turns positions in a sandbox into a lesson. The draft's stored form is in docs/presenting.md.

import { pageUrl } from "../addresses.js";
import { all, hit, one, reasonOf } from "../dom.js";
import { engine } from "../engine.js";
import { goTo } from "../going.js";
import { recall, remember } from "../site/storage.js";
import { WORKINGS } from "../widget/element.js";
import { copyText, save } from "../widget/sharing.js";
import { tr } from "../words.js";

/** @import { SceneElement } from "../widget/element.js" */
/** @typedef {{ title: string, text: string, notes: string, asks: boolean, verdict: string | null, scene: object, view: object }} Step */
/** @typedef {{ format: number, rules: string, title: string, steps: Step[] }} Draft */

const KEY = "eyeline.recording.";
const MOST_STEPS = 100;

/**
 * Gives a function that opens the draft for a rule system. Each has its own.
 * @param {HTMLElement} panel
 * @param {SceneElement} scene
 */
export function runRecorder(panel, scene) {
  let draft = read("");
  const [list, outcome] = [one(panel, "ol"), one(panel, ".outcome")];
  /** @type {HTMLInputElement} */
  const title = one(panel, "[name=lesson]");
  /** @type {{ index: number, steps: Step[], title?: string } | undefined} */
  let removed;

  function keep() {
    one(panel, ".unsaved").hidden = remember(KEY + draft.rules, JSON.stringify(draft));
  }

  function show() {
    /** @type {HTMLTemplateElement} */
    const template = one(panel, "template");
    const items = draft.steps.map((step, index) => {
      const item = /** @type {HTMLElement} */ (one(template.content, "li").cloneNode(true));
      one(item, "legend").textContent = tr("Step {number}", { number: index + 1 });
      one(item, ".verdict").textContent = step.verdict;
      for (const name of /** @type {const} */ (["title", "text", "notes"])) {
        Object.assign(one(item, `[name=${name}]`), { value: step[name] });
      }
      Object.assign(one(item, "[name=asks]"), { checked: step.asks, disabled: !step.verdict });
      one(item, "[data-do=earlier]").hidden = index === 0;
      return item;
    });
    list.replaceChildren(...items);
    title.value = draft.title;
    one(panel, ".finish").hidden = !items.length;
    one(panel, "[data-do=undo]").hidden = !removed;
    return items;
  }

  /** @returns {Promise<{ text: string, fragment: string }>} */
  const written = () => engine.ask({ part: "classroom", op: "lesson", draft });
  /** @type {Record<string, (index: number) => unknown>} */
  const commands = {
    add: async () => {
      if (draft.steps.length >= MOST_STEPS) {
        throw new Error(tr("A lesson has at most {most} steps.", { most: MOST_STEPS }));
      }
      // Waits for any edit that is on its way.
      await scene.verdict();
      /** @type {Pick<Step, "scene" | "view" | "verdict">} */
      const snapshot = await engine.ask({ part: "classroom", op: "snapshot", state: scene[WORKINGS].frame?.state });
      draft.steps.push({ ...snapshot, title: "", text: "", notes: "", asks: false });
      show().at(-1)?.querySelector("input")?.focus();
    },
    look: async (index) => {
      const { scene: position, view } = /** @type {Step} */ (draft.steps[index]);
      await scene.open(JSON.stringify({ format: 1, rules: draft.rules, ...position, view }));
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
    },
    save: async () => save((await written()).text, draft.title || "lesson", "toml"),
    link: async () => copyText(`${pageUrl("lesson/")}#${(await written()).fragment}`, tr("Link"), outcome),
    handout: async () => {
      /** @type {{ fragment: string }} */
      const { fragment } = await engine.ask({ part: "classroom", op: "handout", link: (await written()).fragment });
      await copyText(`${pageUrl("lesson/")}#${fragment}`, tr("Link"), outcome);
    },
    present: async () => goTo(`${pageUrl("lesson/")}?present#${(await written()).fragment}`),
  };

  /** @param {Event} event */
  const indexOf = (event) => all(list, "li").findIndex((item) => event.composedPath().includes(item));

  /** @type {Set<string>} */
  const pending = new Set();
  panel.addEventListener("click", async (event) => {
    const name = hit(event, "[data-do]")?.dataset.do;
    // While the engine starts, the focus is still on the button, and each space of a heading would press it again.
    if (!name || pending.has(name)) return;
    pending.add(name);
    outcome.textContent = name === "add" ? tr("Adding the step…") : "";
    try {
      await commands[name]?.(indexOf(event));
      if (name === "add") outcome.replaceChildren();
      keep();
    } catch (error) {
      outcome.textContent = reasonOf(error);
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
    keep();
  });
  // Otherwise this tab's next key press would wipe out what was recorded in another.
  const follow = (/** @type {StorageEvent} */ { key }) => {
    if (!panel.isConnected) return removeEventListener("storage", follow);
    if (key !== KEY + draft.rules) return;
    draft = read(draft.rules);
    show();
  };
  addEventListener("storage", follow);
  /** @param {string} rules */
  return (rules) => {
    draft = read(rules);
    removed = undefined;
    panel.hidden = false;
    if (show().length) panel.setAttribute("open", "");
  };
}

/**
 * @param {string} rules
 * @returns {Draft}
 */
function read(rules) {
  const fresh = { format: 1, rules, title: "", steps: [] };
  try {
    const saved = JSON.parse(recall(KEY + rules) ?? "");
    return Array.isArray(saved.steps) ? { ...fresh, ...saved } : fresh;
  } catch {
    return fresh;
  }
}
