/** @import { Frame } from "../types.js" */

const MOST_FRAMES = 200;

/** Cuts JSON after each string and at even steps within a long one, so that like frames have like pieces. */
const PIECE = /.{1,500}?(?:"[,:]"|$)|.{500}/gs;

/** Undo and redo. It keeps whole frames, so it works with no engine, but holds what they have in common only once. */
export class History {
  /** @type {Map<string, string>} The pieces of the frame that was last put away. */
  #pieces = new Map();

  /** @param {Frame} first */
  constructor(first) {
    this.first = first;
    /** @type {(Frame | string[])[]} */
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
    this.#putAway();
    this.frames = [...this.frames.slice(0, this.index + 1), frame].slice(-MOST_FRAMES);
    this.index = this.frames.length - 1;
  }

  /** @param {number} steps */
  go(steps) {
    const kept = this.frames[this.index + steps];
    if (!kept) return undefined;
    this.#putAway();
    this.index += steps;
    /** @type {Frame} */
    const frame = Array.isArray(kept) ? JSON.parse(kept.join("")) : kept;
    this.frames[this.index] = frame;
    return frame;
  }

  #putAway() {
    const frame = this.frames[this.index];
    if (frame === this.first) return;
    const cut = JSON.stringify(frame).match(PIECE) ?? [];
    // Copied, because a slice keeps the whole of its string alive, and at two bytes a letter if any of it needs that.
    const pieces = cut.map((piece) => this.#pieces.get(piece) ?? JSON.parse(JSON.stringify(piece)));
    this.#pieces = new Map(pieces.map((piece) => [piece, piece]));
    this.frames[this.index] = pieces;
  }
}
