// The practice page of one rule system: endless puzzles at a level, or a class's set.

import { resolveLinks } from "../addresses.js";
import { one, reasonOf } from "../dom.js";
import { engine } from "../engine.js";
import { made } from "../making.js";
import { followEngine } from "../widget/engine-notice.js";
import { tr } from "../words.js";
import { fetchPuzzle, runPuzzle, stepOf } from "./puzzle.js";
import { addAnswers, answers } from "./record.js";
import { firstAnswers, nameOf, showDots, showResults, titleOf } from "./set-view.js";
import { hashOf, inAddress, newSeed, offerClassSet } from "./sets.js";
import { score, showStandings } from "./standings.js";

/** @import { Puzzle } from "./puzzle.js" */
/** @import { PuzzleSet } from "./sets.js" */

const MOST_HISTORY = 500;

class Practice {
  /** Counts what has been asked for, so that a slow puzzle cannot replace a later one. */
  #turn = 0;
  /** @type {{ right: boolean }[]} */
  #run = [];
  #shown = 0;
  /** @type {Set<string>} Any other answer to a set may be an earlier learner's. */
  #answeredHere = new Set();
  /** @type {Promise<Puzzle> | undefined} Made while the learner reads the reply to the last. */
  #ahead;
  #onward = () => {};

  /**
   * @param {HTMLElement} page
   * @param {AbortSignal} signal
   */
  constructor(page, signal) {
    signal.addEventListener("abort", () => this.#turn++);
    this.page = page;
    this.player = one(page, ".playing");
    this.pointers = /** @type {HTMLTemplateElement} */ (one(page, "template.pointers")).content;
    one(page, ".next").addEventListener("click", () => this.#onward());
  }

  /** @param {boolean} isMove Whether the reader has just come from another view of this page. */
  follow(isMove) {
    const asked = inAddress(this.page);
    this.#turn++;
    this.#clear();
    one(this.page, ".choosing").hidden = Boolean(asked);
    this.player.hidden = !asked;
    if (!asked) {
      showStandings(this.page);
      if (isMove) one(this.page, ".choosing h1").focus();
      return;
    }
    const { set, isFixed, number } = asked;
    one(this.player, "h1").textContent = isFixed ? titleOf(set) : tr("Level {difficulty}", { difficulty: set.level });
    one(this.player, "header nav").hidden = !isFixed;
    one(this.player, ".tally").textContent = "";
    if (isFixed) return this.#showOfSet(set, number);
    [this.#run, this.#shown, this.#ahead] = [[], 0, undefined];
    this.#showEndless(set);
  }

  #clear() {
    this.player.querySelector(".step")?.remove();
    one(this.player, ".making").textContent = "";
    for (const part of [".results", ".earlier", ".pager", ":scope > .notice"]) one(this.page, part).hidden = true;
  }

  /**
   * Null if it failed, or is no longer wanted.
   * @param {Promise<Puzzle>} coming
   */
  async #awaited(coming) {
    const turn = ++this.#turn;
    this.#clear();
    one(this.player, ".making").textContent = tr("Making a puzzle…");
    try {
      const puzzle = await coming;
      return turn === this.#turn ? puzzle : null;
    } catch (error) {
      const notice = one(this.page, ":scope > .notice");
      if (turn === this.#turn) Object.assign(notice, { textContent: reasonOf(error), hidden: false });
      return null;
    } finally {
      if (turn === this.#turn) one(this.player, ".making").textContent = "";
    }
  }

  /** @param {PuzzleSet} set */
  async #showEndless(set) {
    const fetch = () => {
      const history = answers(set.rules).slice(-MOST_HISTORY);
      return fetchPuzzle(
        { ...set, seed: newSeed(12) },
        1,
        history.map((each) => [each.mistake, each.right]),
      );
    };
    const coming = this.#ahead ?? fetch();
    this.#ahead = undefined;
    const puzzle = await this.#awaited(coming);
    if (!puzzle) return;
    this.#onward = () => this.#showEndless(set);
    this.#present(puzzle, tr("Puzzle {number}", { number: ++this.#shown }), tr("Next puzzle"), {
      answered: (answer) => {
        this.#run.push(answer);
        one(this.player, ".tally").textContent = tr("{right} of {tried} right", score(this.#run));
        return addAnswers([answer]);
      },
      finished: () => {
        this.#ahead ??= fetch();
        // If it fails, that is told when it is wanted.
        this.#ahead.catch(() => {});
      },
    });
  }

  /**
   * @param {PuzzleSet} asked
   * @param {number} number One past the last is the page of results.
   */
  async #showOfSet(asked, number) {
    const isOver = number === asked.count + 1;
    const puzzle = await this.#awaited(fetchPuzzle(asked, isOver ? asked.count : number));
    if (!puzzle) return;
    const { set } = puzzle;
    one(this.player, "h1").textContent = titleOf(set);
    showDots(one(this.player, ".dots"), set, number);
    one(this.player, ".earlier").hidden = !firstAnswers(set)[number - 1] || this.#answeredHere.has(hashOf(set, number));
    if (isOver) return showResults(one(this.player, ".results"), set, (mistake) => this.#pointer(mistake));
    const isLast = number === set.count;
    this.#onward = () => location.assign(hashOf(set, number + 1));
    const onward = isLast ? tr("See how you did") : tr("Next puzzle");
    this.#present(puzzle, tr("Puzzle {number} of {total}", { number, total: set.count }), onward, {
      answered: (answer) => {
        if (firstAnswers(set)[number - 1]) return true;
        this.#answeredHere.add(hashOf(set, number));
        const isSaved = addAnswers([{ ...answer, set: nameOf(set), number }]);
        showDots(one(this.player, ".dots"), set, number);
        return isSaved;
      },
      // The engine keeps it.
      finished: () => isLast || engine.ask({ part: "puzzles", op: "puzzle", set, number: number + 1 }).catch(() => {}),
    });
  }

  /**
   * @param {Puzzle} puzzle
   * @param {string} kicker
   * @param {string} onward The button's words, once the puzzle is done.
   * @param {{ answered: (answer: import("./progress-file.js").Answer) => boolean, finished: () => unknown }} on
   */
  #present(puzzle, kicker, onward, on) {
    const [step, next, { rules, level }] = [stepOf(puzzle), one(this.page, ".next"), puzzle.set];
    let isAnswered = false;
    one(step, ".kicker").textContent = kicker;
    if (puzzle.isReturn) {
      const textContent = tr("This one comes back to something that you got wrong.");
      one(step, "h2").after(made("p", { className: "returning", textContent }));
    }
    one(this.player, ".making").after(step);
    one(this.player, ".pager").hidden = false;
    Object.assign(next, { className: "button next", textContent: tr("Skip") });
    /** @type {(mistake: string, right: boolean) => void} */
    const answered = (mistake, right) => {
      if (isAnswered) return;
      isAnswered = true;
      const isSaved = on.answered({ at: new Date().toISOString(), rules, level, mistake, right });
      one(this.player, ".unsaved").hidden = isSaved;
    };
    runPuzzle(
      step,
      puzzle,
      (mistake) => this.#pointer(mistake),
      answered,
      () => {
        Object.assign(next, { className: "button primary next", textContent: onward });
        on.finished();
      },
    );
    // The map shows its text only once it has drawn.
    requestAnimationFrame(() => {
      one(step, "h2").focus({ preventScroll: true });
      scrollTo(0, matchMedia("(width < 800px)").matches ? this.player.offsetTop : 0);
    });
  }

  /** @param {string} mistake */
  #pointer(mistake) {
    const line = this.pointers.querySelector(`[data-mistake="${CSS.escape(mistake)}"]`) ?? made("p");
    const copy = document.importNode(line, true);
    resolveLinks(copy);
    return copy;
  }
}

/**
 * @param {HTMLElement} page
 * @param {AbortSignal} signal
 */
export function runPractice(page, signal) {
  const practice = new Practice(page, signal);
  offerClassSet(page, one(page, ".class-set"), signal);
  followEngine(one(page, ":scope > .engine"), signal);
  addEventListener("hashchange", () => practice.follow(true), { signal });
  engine.wake();
  practice.follow(false);
}
