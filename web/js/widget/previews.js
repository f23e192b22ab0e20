// Shows what a gesture would do, while the pointer is still down.

/** @import { Gesture, Sketch } from "../types.js" */

/**
 * @typedef {object} Host
 * @property {(request: object) => Promise<Sketch>} ask
 * @property {(sketch: Sketch) => void} show
 * @property {() => boolean} isReady
 */

/** How long a drag may leave the panels behind, and how long the pointer must be still to be at rest. */
const REST_MS = 100;
/** If the map alone takes longer, there is no time to spare for the panels, and they wait for the pointer to rest. */
const BRISK_MS = 10;

export class Previews {
  /** @type {Gesture | null} */
  wanted = null;
  #isAsking = false;
  #panelsDue = 0;
  #rest = 0;

  /** @param {Host} host */
  constructor(host) {
    this.host = host;
  }

  /**
   * Only the newest gesture is sent, so a slow engine never falls behind the pointer.
   * @param {Gesture | null} gesture
   */
  want(gesture) {
    this.wanted = gesture;
    if (gesture) this.#ask(gesture, { isMoving: true, isMapOnly: gesture.type === "drag" });
  }

  /**
   * @param {Gesture} gesture
   * @param {{ isMoving: boolean, isMapOnly: boolean }} effort While it is moving, a rough answer will do.
   */
  async #ask(gesture, effort) {
    if (this.#isAsking || gesture !== this.wanted || !this.host.isReady()) return;
    this.#isAsking = true;
    const asked = performance.now();
    // A failure is reported when the gesture is committed.
    const sketch = await this.host.ask({ op: "preview", gesture, ...effort }).catch(() => null);
    this.#isAsking = false;
    const now = performance.now();
    if (!effort.isMapOnly) this.#panelsDue = now + REST_MS;
    // The next is asked first, so that the engine works on it while this one is drawn.
    if (this.wanted !== gesture) {
      this.want(this.wanted);
    } else if (now > this.#panelsDue && now - asked < BRISK_MS) {
      // The panels use what is left of the frame.
      this.#ask(gesture, { isMoving: true, isMapOnly: false });
    } else if (sketch?.isRough) {
      clearTimeout(this.#rest);
      this.#rest = setTimeout(() => this.#ask(gesture, { isMoving: false, isMapOnly: false }), REST_MS);
    }
    if (sketch && this.wanted) this.host.show(sketch);
  }
}
