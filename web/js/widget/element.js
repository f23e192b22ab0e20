import { one } from "../dom.js";
import { engine } from "../engine.js";
import { listenToControls } from "./commands.js";
import { showEngine } from "./engine-notice.js";
import { listenToHandles } from "./handles.js";
import { MapView } from "./map.js";
import { fileSource, Model, urlSource } from "./model.js";
import { Panel } from "./panel.js";
import { listenToPointers } from "./pointer.js";
import { attachShell } from "./shell.js";

/** @import { Frame, Gesture, Point } from "../types.js" */

// A page whose widgets are never scrolled to downloads no Python.
const onceSeen = new IntersectionObserver((entries) => {
  if (engine.status === "idle" && entries.some((entry) => entry.isIntersecting)) engine.start();
  for (const { target, isIntersecting } of entries) if (isIntersecting) target.dispatchEvent(new Event("eyeline-seen"));
});

/** `<eyeline-scene>`. Its public attributes and methods are in docs/widget.md. */
export class SceneElement extends HTMLElement {
  static observedAttributes = ["src", "side"];

  #shadow = attachShell(this);
  #map = new MapView(this.#shadow);
  #panel = new Panel(this.#shadow);
  #model = new Model({
    draw: (frame) => this.#draw(frame),
    sketch: (sketch) => {
      this.#map.show(sketch);
      this.#panel.sketch(sketch);
    },
    changed: (frame) => this.#changed(frame),
    isShown: () => this.getClientRects().length > 0,
    busy: (isBusy) => one(this.#shadow, ".widget").toggleAttribute("data-busy", isBusy),
    complain: (message) => {
      this.#showOpening(!this.#model.frame);
      this.#panel.complain(message);
    },
  });
  #hasBegun = false;
  /** @type {AbortController | undefined} */
  #connection;

  constructor() {
    super();
    /** @param {Gesture} gesture */
    const commit = (gesture) => this.#commit(gesture);
    /** @param {Gesture | null} gesture */
    const preview = (gesture) => this.#model.preview(gesture);
    listenToPointers(this.#map, { tool: () => this.#panel.tool, preview, commit });
    listenToHandles(one(this.#shadow, ".inset"), { preview, commit });
    listenToControls(this.#shadow, {
      model: this.#model,
      map: this.#map,
      panel: this.#panel,
      commit,
      openFile: (file) => this.#open(() => fileSource(file, file.name), false),
    });
    this.addEventListener("eyeline-seen", () => this.#model.refine());
    for (const type of ["pointerover", "pointerleave"]) {
      this.#map.surface.addEventListener(type, (event) => this.#announce("eyeline-point", this.#map.termsAt(event)));
    }
  }

  connectedCallback() {
    this.#connection = new AbortController();
    const { signal } = this.#connection;
    engine.addEventListener("change", () => this.#showEngine(), { signal });
    window.addEventListener("hashchange", () => this.#openAddress(), { signal });
    onceSeen.observe(this);
    if (!this.#hasBegun) {
      this.#hasBegun = true;
      // A lesson keeps the side view with the map, beside its text.
      if (this.getAttribute("layout") === "lesson") one(this.#shadow, ".views").after(one(this.#shadow, ".inset"));
      if (this.hasAttribute("photo")) {
        import("./photo.js").then(({ offerPhoto }) => offerPhoto(one(this.#shadow, ".photo"), this.#map));
      }
      const drawn = takeFrame(this, ":scope > script[data-frame]");
      this.querySelector(":scope > .still")?.remove();
      if (drawn) this.#model.begin(drawn);
      else this.#openSrc();
      this.#openAddress();
    }
    this.#showEngine();
  }

  disconnectedCallback() {
    this.#connection?.abort();
    onceSeen.unobserve(this);
  }

  /**
   * @param {string} name
   * @param {string | null} old
   * @param {string | null} value
   */
  attributeChangedCallback(name, old, value) {
    if (!this.#hasBegun || old === value) return;
    if (name === "src") this.#openSrc();
    else this.#commit({ type: "side", side: value || null });
  }

  /**
   * Runs one step, shows it, and gives the record that `eyeline check --json` would.
   * @param {object} step
   */
  run(step) {
    return this.#model.run(step);
  }

  /**
   * For the site's own pages: shows a frame that the build made.
   * @param {Frame} frame
   * @param {boolean} isFresh Whether reset comes back to it.
   */
  showFrame(frame, isFresh) {
    if (isFresh) this.#model.begin(frame);
    else this.#model.jump(frame);
    this.#model.refine();
  }

  /** @param {string} [term] What to light on the map. With none, the light goes out. */
  light(term) {
    this.#map.lightTerm(term);
  }

  /** @param {Gesture} gesture */
  #commit(gesture) {
    // A map that awaits a prediction takes no edits, so none must queue for the engine.
    if (this.#model.frame?.isFrozen && (gesture.type === "tap" || engine.status !== "ready")) return;
    this.#model.commit(gesture);
    const point = /** @type {Point[] | undefined} */ (gesture.points)?.[0];
    if (engine.status !== "ready" && gesture.type === "tap" && point) this.#map.markPending(point);
    this.#showEngine();
  }

  #openSrc() {
    const src = this.getAttribute("src");
    if (src) this.#open(() => urlSource(src), true);
  }

  #openAddress() {
    const link = location.hash.slice(1);
    if (!this.hasAttribute("address") || !link.includes("scene=") || link === this.#model.frame?.fragment) return;
    this.#open(async () => ({ link }), false);
  }

  /**
   * @param {() => Promise<object>} source
   * @param {boolean} isFresh
   */
  #open(source, isFresh) {
    if (isFresh || engine.status !== "ready") {
      this.#map.clear();
      this.#panel.clear();
      this.#showOpening(true);
    }
    this.#model.open(async () => ({ ...(await source()), side: this.getAttribute("side") || null }), isFresh);
  }

  /** @param {boolean} isOpening */
  #showOpening(isOpening) {
    one(this.#shadow, ".widget").classList.toggle("opening", isOpening);
  }

  /** @param {Frame} frame */
  #draw(frame) {
    this.#map.show(frame);
    this.#panel.show(frame, this.#model.history);
  }

  /** @param {Frame} frame */
  #changed(frame) {
    this.#showOpening(false);
    const kept = this.#model.history;
    const isUntouched = frame === kept?.first && kept.frames.length === 1;
    if (this.hasAttribute("address") && this.isConnected && !isUntouched) {
      history.replaceState(history.state, "", `#${frame.fragment}`);
    }
    this.#announce("eyeline-change", { task: frame.task });
  }

  #showEngine() {
    this.dataset.engine = engine.status;
    showEngine(one(this.#shadow, ".engine"), this.#model.waiting > 0);
  }

  /**
   * @param {string} type
   * @param {unknown} detail
   */
  #announce(type, detail) {
    this.dispatchEvent(new CustomEvent(type, { bubbles: true, detail }));
  }
}

/**
 * Reads a frame that the build made, and takes it out of the page, because it holds all that fog hides.
 * @param {Element} parent
 * @param {string} selector
 * @returns {Frame | undefined}
 */
export function takeFrame(parent, selector) {
  const script = parent.querySelector(selector);
  script?.remove();
  return script ? JSON.parse(script.textContent ?? "") : undefined;
}

if (!customElements.get("eyeline-scene")) customElements.define("eyeline-scene", SceneElement);
