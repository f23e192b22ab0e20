/** @param {ShadowRoot} shadow @param {unknown} model */
export function offerEmbedding(shadow, model) {
  return [shadow, model];
}
