// Carries the unit that the mouse is holding along a route, through the widget's own pointer handling.

/** @returns {Promise<number>} */
const nextFrame = () => new Promise(requestAnimationFrame);

/** @param {number[][]} route Points on the screen. */
export async function measure(route) {
  const shadow = document.querySelector("eyeline-scene")?.shadowRoot;
  const map = shadow?.querySelector(".map");
  if (!shadow || !map) throw new Error("There is no widget.");
  const points = route.map(([clientX, clientY]) => ({ clientX, clientY, pointerId: 1, bubbles: true }));
  /** @param {Node} node */
  const changeOf = (node) =>
    new Promise((resolve) => {
      const observer = new MutationObserver(() => resolve(observer.disconnect()));
      observer.observe(node, { childList: true, subtree: true });
    });
  const pieces = map.querySelector(".pieces .layers") ?? map;

  const frames = [];
  for (let last = await nextFrame(), count = 0; count < 30; count++) {
    const now = await nextFrame();
    frames.push(now - last);
    last = now;
  }

  // One move at a time: from the pointer's event to the new picture in the DOM.
  const updates = [];
  for (const point of points) {
    await nextFrame();
    const start = performance.now();
    map.dispatchEvent(new PointerEvent("pointermove", point));
    await changeOf(pieces);
    updates.push(performance.now() - start);
  }

  // A new move on every frame, without waiting. Frames that the browser drops count against the widget.
  let redraws = 0;
  new MutationObserver(() => redraws++).observe(pieces, { childList: true, subtree: true });
  const start = await nextFrame();
  for (const point of points) {
    map.dispatchEvent(new PointerEvent("pointermove", point));
    await nextFrame();
  }
  const frame = frames.toSorted((a, b) => a - b)[frames.length >> 1] ?? 0;
  const fresh = Math.min(1, redraws / ((performance.now() - start) / frame));

  const dropped = performance.now();
  map.dispatchEvent(new PointerEvent("pointerup", points[10]));
  await new Promise((resolve) => shadow.host.addEventListener("eyeline-change", resolve, { once: true }));
  return { frames, updates, fresh, drop: performance.now() - dropped };
}
