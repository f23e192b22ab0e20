// Runs before a page's own scripts, and repeats what it and its engine tell each other as events on the window.

/**
 * @param {string} type
 * @param {{ kind: string }} detail
 */
function repeat(type, detail) {
  if (detail.kind !== "ping" && detail.kind !== "pong") self.dispatchEvent(new CustomEvent(type, { detail }));
}

self.Worker = class extends Worker {
  /** @param {ConstructorParameters<typeof Worker>} given */
  constructor(...given) {
    super(...given);
    this.addEventListener("message", ({ data }) => repeat("heard", data));
  }

  /**
   * @param {any} detail
   * @param {any} [options]
   */
  postMessage(detail, options) {
    repeat("sent", detail);
    super.postMessage(detail, options);
  }
};
