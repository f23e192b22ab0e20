// The page's one Python engine. Every widget shares it, and it outlives a move to another lesson.

import { manifest } from "./built.js";
import { reasonOf } from "./dom.js";

/** @import { Reply, WorkerMessage } from "./types.js" */

export const root = new URL("../", import.meta.url).href;

// Pyodide can stall without an error, so a long silence counts as a failure.
const PATIENCE_MS = 60_000;

class Engine extends EventTarget {
  /** @type {"idle" | "loading" | "ready" | "failed"} */
  status = "idle";
  loaded = 0;
  total = 0;
  reason = "";
  /** @type {Worker | undefined} */
  #worker;
  #watchdog = 0;
  #lastId = 0;
  /** @type {Map<number, { request: string, resolve: (reply: Reply) => void }>} */
  #waiting = new Map();

  /** Starts the engine, or starts it again after a failure. */
  start() {
    if (this.status === "loading" || this.status === "ready") return;
    this.loaded = this.total = 0;
    this.#become("loading");
    try {
      this.#worker = spawn();
    } catch (error) {
      this.#fail(`The browser refused to run it (${reasonOf(error)}).`);
      return;
    }
    this.#worker.onmessage = (event) => this.#receive(event.data);
    this.#worker.onerror = (event) => this.#fail(event.message || "Its script could not be loaded.");
    this.#worker.postMessage({ root, manifest });
  }

  /**
   * A request waits through a failure, and is answered after a retry.
   * @param {object} request
   * @returns {Promise<Reply>}
   */
  async ask(request) {
    if (this.status === "idle") this.start();
    const id = ++this.#lastId;
    const text = JSON.stringify({ root, ...request });
    /** @type {Reply} */
    const reply = await new Promise((resolve) => {
      this.#waiting.set(id, { request: text, resolve });
      if (this.status === "ready") this.#worker?.postMessage({ id, request: text });
    });
    if (reply.error) throw new Error(reply.error);
    return reply;
  }

  /** Starts the engine, and rejects if it cannot. */
  async ready() {
    this.start();
    while (this.status === "loading") {
      await new Promise((resolve) => this.addEventListener("change", resolve, { once: true }));
    }
    if (this.status === "failed") throw new Error(`The rules engine could not start. ${this.reason}`);
  }

  /** @param {WorkerMessage} message */
  #receive(message) {
    if (message.kind === "reply") {
      this.#waiting.get(message.id)?.resolve(JSON.parse(message.text));
      this.#waiting.delete(message.id);
    } else if (message.kind === "progress") {
      this.loaded = message.loaded;
      this.total = message.total;
      this.#become("loading");
    } else if (message.kind === "ready") {
      for (const [id, { request }] of this.#waiting) this.#worker?.postMessage({ id, request });
      this.#become("ready");
    } else {
      this.#fail(message.reason);
    }
  }

  /** @param {string} reason */
  #fail(reason) {
    if (this.#worker) this.#worker.onmessage = this.#worker.onerror = null;
    this.#worker?.terminate();
    this.reason = reason;
    this.#become("failed");
  }

  /** @param {Engine["status"]} status */
  #become(status) {
    this.status = status;
    clearTimeout(this.#watchdog);
    if (status === "loading") {
      this.#watchdog = setTimeout(() => this.#fail("Nothing arrived for a minute."), PATIENCE_MS);
    }
    this.dispatchEvent(new Event("change"));
  }
}

function spawn() {
  const script = new URL("worker/worker.js", import.meta.url);
  if (script.origin === window.origin) return new Worker(script, { type: "module" });
  // A worker must have the page's origin, but it may import from another.
  const stub = new Blob([`import ${JSON.stringify(script.href)};`], { type: "text/javascript" });
  return new Worker(URL.createObjectURL(stub), { type: "module" });
}

export const engine = new Engine();
