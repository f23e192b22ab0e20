// Has the browser ask before it unloads work that is nowhere else. A link within the site unloads nothing.

/** @type {Map<Element | string, () => boolean>} */
const guards = new Map();

/**
 * A guard outlives its element for as long as there is something to lose.
 * @param {Element | string} owner An element, or a key in storage. Each has one guard.
 * @param {() => boolean} isAtRisk
 */
export function guard(owner, isAtRisk) {
  for (const [old, isNeeded] of guards)
    if (old instanceof Element && !old.isConnected && !isNeeded()) guards.delete(old);
  guards.set(owner, isAtRisk);
}

export const wouldLoseWork = () => [...guards.values()].some((isAtRisk) => isAtRisk());

addEventListener("beforeunload", (event) => wouldLoseWork() && event.preventDefault());
