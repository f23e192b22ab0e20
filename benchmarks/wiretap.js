// Runs before a page's own scripts, and repeats what it and its engine tell each other as events on the window.

self.Worker = class extends Worker {
  /** @param {ConstructorParameters<typeof Worker>} given */
  constructor(...given) {
    super(...given);
    this.addEventListener("message", ({ data }) => self.dispatchEvent(new CustomEvent("heard", { detail: data })));
  }

  /**
   * @param {unknown} detail
   * @param {any} [options]
   */
  postMessage(detail, options) {
    self.dispatchEvent(new CustomEvent("sent", { detail }));
    super.postMessage(detail, options);
  }
};
