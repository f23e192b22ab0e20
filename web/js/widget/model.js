import { engine } from "../engine.js";
import { tr } from "../words.js";
import { History } from "./history.js";
import { Previews } from "./previews.js";
import { askAbout } from "./sources.js";

/** @import { Frame, Gesture, Reply, Sketch, Source } from "../types.js" */

/**
 * @typedef {object} Display
 * @property {(request: Record<string, unknown>, blobs?: Blob[]) => Promise<Reply>} ask
 * @property {(source: Source) => void} opened
 * @property {(frame: Frame) => void} draw
 * @property {(sketch: Sketch) => void} sketch
 * @property {(frame: Frame, cause: "open" | "edit", spoken: string) => void} changed
 * @property {(error: unknown) => void} complain
 * @property {() => boolean} isShown
 * @property {(isBusy: boolean) => void} busy
 */

/** Widgets take turns at slow work, because the engine keeps only a few unfinished frames. */
let refining = Promise.resolve();

/** One widget's current frame, and the queue of changes that wait for the engine. */
export class Model {
  /** @type {Frame | undefined} */
  frame;
  /** @type {History | undefined} */
  history;
  waiting = 0;
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  #previews = new Previews({
    ask: async (request) => (await this.#ask(request)).frame,
    show: (sketch) => this.display.sketch(sketch),
    isReady: () => !this.waiting && engine.status === "ready",
  });
  #runs = 0;
  /** Counts fresh starts, so that a reply about an earlier scene is dropped. */
  #beginnings = 0;

  /** @param {Display} display */
  constructor(display) {
    this.display = display;
  }

  /**
   * Makes a frame the one that reset goes back to.
   * @param {Frame} frame
   * @param {string} [spoken] For a screen reader, before the verdict.
   */
  begin(frame, spoken) {
    this.history = new History(frame);
    this.#runs = 0;
    this.#beginnings++;
    this.#settle(frame, spoken, "open");
  }

  /**
   * Goes to a frame that needs no engine, as a step that can be undone.
   * @param {Frame} frame
   * @param {string} [spoken]
   */
  jump(frame, spoken) {
    return this.#edit(async () => {
      this.history?.push(frame);
      this.#settle(frame, spoken);
    });
  }

  /** @param {number} steps */
  travel(steps) {
    return this.#edit(async () => {
      const frame = this.frame?.hasUndo !== false && this.history?.go(steps);
      if (frame) this.#settle(frame, steps < 0 ? tr("Undone.") : tr("Redone."));
    });
  }

  /**
   * Resolves to whether it opened.
   * @param {() => Promise<Source>} source
   * @param {boolean} isFresh Whether it replaces the history too.
   */
  open(source, isFresh) {
    return this.#edit(async () => {
      if (isFresh) this.frame = undefined;
      const given = await source();
      const { frame } = await this.#opened(given);
      this.display.opened(given);
      if (isFresh || !this.history) return this.begin(frame);
      this.history.first = frame;
      this.history.push(frame);
      this.#settle(frame);
    });
  }

  /**
   * For a program, which is told of a fault in place of the reader.
   * @param {Source} source
   */
  replace(source) {
    return this.#whenReady(async () => this.begin((await this.#opened(source)).frame));
  }

  /** @param {Gesture} gesture */
  commit(gesture) {
    return this.#edit(async () => {
      const beginnings = this.#beginnings;
      const { frame } = await this.#ask({ op: "gesture", gesture });
      if (beginnings !== this.#beginnings) return;
      const isNewView = gesture.type !== "tap" && gesture.type !== "key" && frame.fragment !== this.frame?.fragment;
      const { position, script } = frame.state;
      if (isNewView || position !== this.frame?.state.position || script !== this.frame.state.script)
        this.history?.push(frame);
      this.#settle(frame, frame.spoken);
    });
  }

  /** @param {Gesture | null} gesture Null takes the preview back. */
  preview(gesture) {
    this.#previews.want(gesture);
    if (gesture) return engine.wake();
    if (this.frame) this.display.draw(this.frame);
    this.refine();
  }

  /** A pointer that came to rest while the engine was busy or starting still gets its preview. */
  resumePreview() {
    this.#previews.want(this.#previews.wanted);
  }

  /** @param {object} step */
  run(step) {
    return this.#whenReady(async () => {
      const { frame, record } = await this.#ask({ op: "run", step, number: this.#runs + 1 });
      this.#runs++;
      this.history?.push(frame);
      this.#settle(frame, frame.spoken);
      return record;
    });
  }

  /**
   * @param {"text" | "picture"} op
   * @param {boolean} isPlain Whether it must be as the engine writes it, where the playground has the author's own.
   */
  export(op, isPlain = false) {
    return this.#whenReady(async () => (await this.#ask({ op, isPlain })).text);
  }

  verdict() {
    return this.#whenReady(async () => (await this.#ask({ op: "verdict" })).record);
  }

  /** Resolves once every change made so far is in the frame. */
  settled() {
    return this.#enqueue(async () => this.frame);
  }

  /**
   * Takes its place in the queue at once, but gives up if the engine fails.
   * @template T
   * @param {() => Promise<T>} work
   */
  async #whenReady(work) {
    const ready = engine.ready();
    const [, result] = await Promise.all([ready, this.#enqueue(() => ready.then(work))]);
    return result;
  }

  /** @param {Source} source */
  #opened(source) {
    return askAbout(source, { op: "open" }, this.display.ask);
  }

  /** @param {object} request */
  async #ask(request) {
    if (!this.frame) throw new Error(tr("No scene is open."));
    const known = new Map(this.frame.layers.map(([, key, markup]) => [key, markup]));
    const reply = await this.display.ask({ ...request, state: this.frame.state, have: [...known.keys()] });
    for (const layer of reply.frame?.layers ?? []) layer[2] ??= known.get(layer[1]) ?? "";
    return reply;
  }

  /** Has the engine finish the frame a slice at a time, for as long as the reader asks nothing else of it. */
  refine() {
    if (engine.status === "idle") return;
    const isWanted = () =>
      this.frame?.isUnfinished && this.display.isShown() && !this.waiting && !this.#previews.wanted;
    refining = refining.then(async () => {
      while (this.frame && isWanted()) await this.#refineOnce(this.frame);
    });
  }

  /** @param {Frame} frame */
  async #refineOnce(frame) {
    try {
      const { layers: fresh, parts, isUnfinished } = (await this.#ask({ op: "refine" })).frame;
      const layers = frame.layers.map((old) => fresh.find(([name]) => name === old[0]) ?? old);
      const isNew = parts.margin !== frame.parts.margin || layers.some(([, key], n) => key !== frame.layers[n]?.[1]);
      Object.assign(frame, { layers, isUnfinished, parts: { ...frame.parts, ...parts } });
      if (isNew && frame === this.frame && !this.waiting && !this.#previews.wanted)
        this.display.sketch({ ...frame, parts });
    } catch (error) {
      frame.isUnfinished = false;
      this.display.complain(error);
    }
  }

  /**
   * @param {Frame} frame
   * @param {"open" | "edit"} cause
   */
  #settle(frame, spoken = "", cause = "edit") {
    this.frame = frame;
    this.display.draw(frame);
    this.display.changed(frame, cause, spoken);
  }

  /** @param {() => Promise<void>} work */
  #edit(work) {
    this.#previews.want(null);
    return this.#enqueue(work).then(
      () => true,
      (error) => {
        if (this.frame) this.display.draw(this.frame);
        this.display.complain(error);
        return false;
      },
    );
  }

  /**
   * @template T
   * @param {() => Promise<T>} work
   */
  #enqueue(work) {
    this.display.busy(++this.waiting > 0);
    const result = this.#queue.then(work).finally(() => {
      this.display.busy(--this.waiting > 0);
      this.resumePreview();
      this.refine();
    });
    this.#queue = result.catch(() => {});
    return result;
  }
}
