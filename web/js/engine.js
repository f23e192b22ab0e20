// The page's one Python engine. Every widget shares it, and it outlives a move to another lesson.

import { manifest, root } from "./built.js";
import { reasonOf } from "./dom.js";
import { isPacked, spawn } from "./engine-worker.js";
import { runScript } from "./scripts.js";

/** @import { PageMessage, Reply, WorkerMessage } from "./types.js" */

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
  /** What the page's content security policy last refused us. */
  #refusal = "";
  /** @type {Map<number, { message: PageMessage, resolve: (reply: Reply) => void }>} */
  #waiting = new Map();

  /** Starts the engine, unless it has been tried already. */
  wake() {
    if (this.status === "idle") this.start();
  }

  /** Starts the engine, or starts it again after a failure. */
  async start() {
    if (this.status === "loading" || this.status === "ready") return;
    if (this.status === "idle") addEventListener("securitypolicyviolation", (event) => this.#noteRefusal(event));
    this.loaded = this.total = 0;
    this.#become("loading");
    try {
      this.#worker = await spawn();
    } catch (error) {
      return this.#fail(reasonOf(error));
    }
    this.#worker.onmessage = (event) => this.#receive(event.data);
    this.#worker.onerror = (event) => this.#fail(event.message || "Its script could not be loaded.");
    this.#post({ kind: "start", setup: { root, manifest, isPacked } });
  }

  /**
   * A request waits through a failure, and is answered after a retry. A refusal is an error with a `line`.
   * @template {object} [R=Reply]
   * @param {Record<string, unknown> & { part?: string }} request
   * @param {Blob[]} blobs
   * @returns {Promise<R>}
   */
  async ask(request, blobs = []) {
    this.wake();
    const id = ++this.#lastId;
    /** @type {PageMessage} */
    const message = {
      kind: "request",
      id,
      request: JSON.stringify({ root: "./", ...request }),
      blobs,
      part: request.part,
    };
    /** @type {Reply} */
    const reply = await new Promise((resolve) => {
      this.#waiting.set(id, { message, resolve });
      if (this.status === "ready") this.#post(message);
    });
    if (reply.error) throw Object.assign(new Error(reply.error), { line: reply.line, wanted: reply.wanted });
    return /** @type {R} */ (reply);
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
    } else if (message.kind === "want") {
      runScript(message.script)
        .catch(() => null)
        .then((packed) => this.#post({ kind: "packed", script: message.script, packed }));
    } else if (message.kind === "ready") {
      for (const waiting of this.#waiting.values()) this.#post(waiting.message);
      this.#become("ready");
    } else {
      this.#fail(message.reason);
    }
  }

  /** @param {PageMessage} message */
  #post(message) {
    this.#worker?.postMessage(message);
  }

  /**
   * The browser's own error does not say that the policy was the cause.
   * @param {SecurityPolicyViolationEvent} event
   */
  #noteRefusal({ blockedURI, effectiveDirective, disposition }) {
    const { origin } = new URL(root);
    if (disposition !== "enforce" || !(blockedURI === "blob" || blockedURI.startsWith(origin))) return;
    const source = blockedURI === "blob" ? "blob:" : origin;
    this.#refusal = `This page's content security policy needs ${source} in ${effectiveDirective}.`;
    if (this.status === "failed") this.#fail("");
  }

  /** @param {string} reason */
  #fail(reason) {
    if (this.#worker) this.#worker.onmessage = this.#worker.onerror = null;
    this.#worker?.terminate();
    this.reason = this.#refusal || reason;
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

export const engine = new Engine();
