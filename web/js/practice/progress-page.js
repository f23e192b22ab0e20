import { all, one } from "../dom.js";
import { showProgress } from "../site/progress.js";
import { save } from "../widget/sharing.js";
import { Refusal, readProgressFile, writeProgress } from "./progress-file.js";
import { answers, merge, wholeProgress } from "./record.js";
import { score, showStandings } from "./standings.js";
import { wordsOf } from "./words.js";

/**
 * @param {HTMLElement} page
 * @param {AbortSignal} signal
 */
export function runProgress(page, signal) {
  const { say } = wordsOf(page);
  const [outlet, alert] = [one(page, ".outlet"), one(page, ".notice")];
  /** @type {HTMLInputElement} */
  const picker = one(page, "[type=file]");

  function show() {
    showProgress();
    showStandings(page, say);
    const lessons = { done: all(page, "a[data-progress].done").length, count: all(page, "a[data-progress]").length };
    one(page, "[data-lessons]").textContent = say("lessons", lessons);
    one(page, "[data-puzzles]").textContent = say(answers().length ? "puzzles" : "no-puzzles", score(answers()));
    for (const line of all(page, "[data-levels]")) {
      const given = answers(line.dataset.levels);
      const levels = [...new Set(given.map((each) => each.level))].sort();
      const scores = levels.map((level) => ({ level, ...score(given.filter((each) => each.level === level)) }));
      line.textContent = scores.map((blanks) => say("at-level", blanks)).join(" ");
    }
    one(page, "time").textContent = new Date().toLocaleDateString(undefined, { dateStyle: "long" });
  }

  /**
   * @param {string} news
   * @param {string} trouble
   */
  function tell(news, trouble = "") {
    outlet.textContent = news;
    Object.assign(alert, { textContent: trouble, hidden: !trouble });
  }

  /** @param {File | undefined} file */
  async function restore(file) {
    if (!file) return;
    try {
      const { isSaved, ...added } = merge(await readProgressFile(file));
      tell(
        say(added.steps || added.answers ? "restored" : "nothing-new", { ...added, file: file.name }),
        isSaved ? "" : say("unsaved"),
      );
      show();
    } catch (error) {
      const { message, blanks } = error instanceof Refusal ? error : new Refusal("unreadable");
      tell("", say(message, { ...blanks, file: file.name }));
    }
  }

  one(page, "[value=save]").addEventListener("click", () => {
    // Swedish dates are written as ISO ones are, and this one is local.
    const stem = `eyeline-progress-${new Date().toLocaleDateString("sv")}`;
    save(writeProgress(wholeProgress(page.dataset.progressPage ?? "")), stem, "json");
    tell(say("saved", { file: `${stem}.json` }));
  });
  one(page, "[value=restore]").addEventListener("click", () => picker.click());
  one(page, "[value=print]").addEventListener("click", () => print());
  picker.addEventListener("change", async () => {
    await restore(picker.files?.[0]);
    picker.value = "";
  });
  page.addEventListener("dragover", (event) => event.preventDefault());
  page.addEventListener("drop", (event) => {
    event.preventDefault();
    restore(event.dataTransfer?.files[0]);
  });
  addEventListener("storage", show, { signal });
  show();
}
