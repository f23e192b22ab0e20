import { all } from "../dom.js";
import { tr } from "../words.js";
import { answers } from "./record.js";

/** @import { Answer } from "./progress-file.js" */

const STANDINGS = { sound: tr("✓ Sound"), returning: tr("To work on"), begun: tr("Right so far") };

/** @param {Pick<Answer, "right">[]} some */
export const score = (some) => ({ right: some.filter((each) => each.right).length, tried: some.length });

/**
 * Fills in each table of mistakes.
 * @param {HTMLElement} page
 */
export function showStandings(page) {
  for (const table of all(page, "table[data-rules]")) {
    const given = answers(table.dataset.rules);
    for (const row of all(table, "[data-mistake]")) {
      const own = given.filter((each) => each.mistake === row.dataset.mistake);
      const [count, standing] = all(row, "td");
      if (!own.length || !count || !standing) continue;
      const streak = own.length - 1 - own.findLastIndex((each) => !each.right);
      const name = streak >= Number(table.dataset.streak) ? "sound" : streak < own.length ? "returning" : "begun";
      row.dataset.standing = name;
      count.textContent = tr("{right} of {tried}", score(own));
      standing.textContent = STANDINGS[name];
    }
  }
}
