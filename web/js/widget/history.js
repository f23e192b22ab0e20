/** @import { Frame } from "../types.js" */

const MOST_FRAMES = 200;

/** Undo and redo. It keeps whole frames, so it works with no engine. */
export class History {
  /** @param {Frame} first */
  constructor(first) {
    this.first = first;
    this.frames = [first];
    this.index = 0;
  }

  get canUndo() {
    return this.index > 0;
  }

  get canRedo() {
    return this.index < this.frames.length - 1;
  }

  /** @param {Frame} frame */
  push(frame) {
    this.frames = [...this.frames.slice(0, this.index + 1), frame].slice(-MOST_FRAMES);
    this.index = this.frames.length - 1;
  }

  /** @param {number} steps */
  go(steps) {
    const frame = this.frames[this.index + steps];
    if (frame) this.index += steps;
    return frame;
  }
}
