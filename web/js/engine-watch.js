// Tells a worker that has hung, or died without a word, from one that has slow work.

const LEAST_SECONDS = 30;
const MOST_SECONDS = 900;
/** Far slower than a cheap phone reads a scene or a map. */
const BYTES_A_SECOND = 20_000;
const MARGIN = 4;

/** It counts ticks and not the clock, so a laptop's sleep or a frozen tab is not taken for silence. */
export class Watch {
  #silence = 0;
  /** The longest silence that ended well, which shows how slow this scene is on this device. */
  #longest = 0;

  heard() {
    this.#longest = Math.max(this.#longest, this.#silence);
    this.#silence = 0;
  }

  /**
   * To be called each second while requests wait. A second try is given longer.
   * @param {{ bytes: number, isRetry: boolean }[]} waiting
   */
  hasHung(waiting) {
    const bytes = waiting.reduce((sum, request) => sum + request.bytes, 0);
    const usual = Math.max(LEAST_SECONDS + bytes / BYTES_A_SECOND, this.#longest * MARGIN);
    const patience = usual * (waiting.some((request) => request.isRetry) ? MARGIN : 1);
    return ++this.#silence > Math.min(patience, MOST_SECONDS);
  }

  reset() {
    this.#silence = 0;
  }
}
