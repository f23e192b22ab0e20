// Gives a scene's pictures their addresses. The engine's markup holds only their names.

import { all } from "../dom.js";

/** @import { MapView } from "./map.js" */

const WAITING = "image[data-picture]";

/** @type {WeakMap<Blob, string>} */
const addresses = new WeakMap();
/** @type {Set<string>} */
const failed = new Set();
/** @type {Set<string>} */
const loaded = new Set();

/**
 * Keeps all the pictures in a widget filled in, those beside the map too.
 * @param {ShadowRoot} shadow
 * @param {MapView} map
 * @returns {() => void} To be called when a picture's source has changed.
 */
export function watchPictures(shadow, map) {
  const fill = () => {
    for (const image of all(shadow, WAITING)) void show(image, map);
  };
  new MutationObserver(fill).observe(shadow, { childList: true, subtree: true });
  return fill;
}

/**
 * An SVG file from the engine, with each picture that can be had written into it.
 * @param {string} svg
 * @param {MapView} map
 */
export async function withPictures(svg, map) {
  let whole = svg;
  for (const [start, escaped = ""] of new Map(
    [...svg.matchAll(/<image data-picture="([^"]*)"/g)].map((m) => [m[0], m[1]]),
  )) {
    const name = escaped
      .replaceAll("&quot;", '"')
      .replaceAll("&lt;", "<")
      .replaceAll("&gt;", ">")
      .replaceAll("&amp;", "&");
    const source = sourceOf(name, map);
    const blob = typeof source === "string" ? await fetched(source) : source;
    if (!blob) continue;
    whole = whole.replaceAll(start, `<image href="${await asData(blob, name)}"`);
    whole = whole.replaceAll(`<g data-stand-in="${escaped}">`, '<g display="none">');
  }
  const isMissing = /<image data-picture=[^>]*class="e-picture"/.test(whole);
  return isMissing ? whole : whole.replace(' data-backdrop="" visibility="hidden">', ">");
}

/**
 * @param {Element} image
 * @param {MapView} map
 */
async function show(image, map) {
  const name = image.getAttribute("data-picture") ?? "";
  const source = sourceOf(name, map);
  const address = source instanceof Blob ? await addressOf(source, name) : source;
  if (source !== sourceOf(name, map) || address === (image.getAttribute("href") ?? undefined)) return;
  // The plain ground shows until the picture is there, and a browser's sign for a broken one never does.
  const backdrop = image.closest("[data-backdrop]");
  const standIn = image.matches("[data-stand-in] + *") ? image.previousElementSibling : null;
  const hide = () => {
    standIn?.removeAttribute("display");
    image.removeAttribute("href");
    backdrop?.setAttribute("visibility", "hidden");
  };
  if (!address || failed.has(address)) return hide();
  // A token is drawn afresh at each move, and its stand-in must not flash.
  if (loaded.has(address)) standIn?.setAttribute("display", "none");
  Object.assign(image, {
    onload: () => {
      loaded.add(address);
      standIn?.setAttribute("display", "none");
      backdrop?.removeAttribute("visibility");
    },
    onerror: () => {
      failed.add(address);
      console.warn(`Eyeline cannot show the picture "${name}", so the map is drawn without it.`);
      hide();
    },
  });
  image.setAttribute("href", address);
}

/**
 * @param {string} name
 * @param {MapView} map
 */
function sourceOf(name, map) {
  const path = name.split("/").map(encodeURIComponent).join("/");
  // A browser does not say which folder a dropped file came from.
  const elsewhere = map.base ? new URL(path, map.base).href : map.given.get(name.replace(/.*\//, ""));
  return map.given.get(name) ?? map.built.get(name) ?? elsewhere;
}

/**
 * An SVG at a blob's address could be opened as a page of this origin, so it gets a data address.
 * @param {Blob} blob
 * @param {string} name
 */
async function addressOf(blob, name) {
  const address =
    addresses.get(blob) ?? (isSvg(name) ? await asData(blob, name) : URL.createObjectURL(typed(blob, name)));
  addresses.set(blob, address);
  return address;
}

/** @param {string} name */
const isSvg = (name) => /\.svg$/i.test(name);

/**
 * A browser tells the other formats apart by their content.
 * @param {Blob} blob
 * @param {string} name
 */
function typed(blob, name) {
  const kind = isSvg(name) ? "svg+xml" : name.replace(/.*\./, "").toLowerCase().replace("jpg", "jpeg");
  return blob.slice(0, blob.size, `image/${kind}`);
}

/**
 * @param {Blob} blob
 * @param {string} name
 * @returns {Promise<string>}
 */
function asData(blob, name) {
  return new Promise((resolve) => {
    const reader = new FileReader();
    reader.onloadend = () => resolve(String(reader.result ?? ""));
    reader.readAsDataURL(typed(blob, name));
  });
}

/** @param {string} address */
async function fetched(address) {
  const response = await fetch(address).catch(() => undefined);
  return response?.ok ? response.blob() : undefined;
}
