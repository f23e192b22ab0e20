// Keeps the maps of a widget that has the page's address on the device too, since a closed tab takes its address with it.

import { fragment } from "../addresses.js";
import { manifest } from "../built.js";
import { WORKINGS } from "../widget/hosting.js";
import { tr } from "../words.js";
import { guard } from "./leaving.js";
import { MapsPanel } from "./maps-panel.js";
import { storedPicture, storePictures } from "./pictures.js";
import { Shelf } from "./shelf.js";

/** @import { Frame } from "../types.js" */
/** @import { SceneElement } from "../widget/element.js" */
/** @import { MapView } from "../widget/map.js" */
/** @import { Model } from "../widget/model.js" */

/** A browser that is only holding back changes to the address has given way by then, or soon will. */
const ADDRESS_PATIENCE_MS = 1500;

/**
 * What is on a map, whichever step or question is on show. Only the link of a scene with steps has a second field.
 * @param {Frame} frame
 */
const contentOf = ({ fragment, state }) => (fragment.includes("&") ? state.script : state.position);

export class MapKeeper {
  #place = location.pathname.replace(/index\.html$/, "");
  #shelf = new Shelf(this.#place);
  #panel;
  /** The link of the map on show. */
  #shown = "";
  /** The link of the work that the next edit takes the place of, if any. */
  #held = "";
  /** The last link that came by the address. */
  #linked = fragment();
  /** @type {Set<string>} The page's own map and those of links. They can be had again, so they are not kept. */
  #given = new Set();
  /** @type {Map<string, string>} The id of each picture, by its name. */
  #ids = new Map();
  /** @type {Map<string, Blob>} By id. */
  #blobs = new Map();
  #storedIds = "";
  /** @type {"saved" | "saving" | "refused"} */
  #pictures = "saved";
  #isAddressBehind = false;
  #timer = 0;

  /**
   * @param {SceneElement} scene
   * @param {Model} model
   * @param {MapView} map
   * @param {Frame | undefined} own The map that came with the page.
   */
  constructor(scene, model, map, own) {
    this.scene = scene;
    this.model = model;
    this.map = map;
    const shadow = /** @type {ShadowRoot} */ (scene.shadowRoot);
    this.#panel = new MapsPanel(shadow, {
      open: (link) => scene[WORKINGS].open({ link }),
      forget: () => {
        this.#shelf.remove(({ text }) => text !== this.#held);
        this.#storePictures();
      },
    });
    if (own) this.#given.add(contentOf(own));
    this.#storedIds = this.#wantedIds().join();
    guard(scene, () => scene[WORKINGS].hasWaitingEdits() || (scene.isConnected && this.#isOnlyHere));
    scene.addEventListener("eyeline-change", () => this.#follow());
    shadow.addEventListener("eyeline-pictures", () => this.#keep(false));
    const noteLink = () => {
      if (scene.isConnected) this.#linked = fragment();
      else removeEventListener("hashchange", noteLink);
    };
    addEventListener("hashchange", noteLink);
    this.#shelf.watch(scene, () => this.#show());
    this.#follow();
  }

  get #isOnlyHere() {
    const isInAddress = fragment() === this.#held;
    const isKept = (this.#shelf.isSaved || isInAddress) && !this.#isTooLarge;
    return Boolean(this.#held) && !(isKept && this.#pictures === "saved");
  }

  /** A file that is near the limit can pass it as a link, which would then be refused. */
  get #isTooLarge() {
    const { frame } = this.model;
    return frame !== undefined && contentOf(frame).length > manifest.largestFile;
  }

  #follow() {
    const { frame, history } = this.model;
    if (!frame || frame.fragment === this.#shown) return;
    this.#shown = frame.fragment;
    const isStart = frame === history?.first;
    if (isStart && (history.frames.length === 1 || frame.fragment === this.#linked)) {
      this.#given.add(contentOf(frame));
    }
    this.#isAddressBehind &&= fragment() !== this.#shown;
    this.#keep(isStart);
    this.#watchAddress();
  }

  /** @param {boolean} isStart Whether it is another map, and no edit of the last. */
  #keep(isStart) {
    const { frame } = this.model;
    if (!frame) return;
    const known = this.#shelf.works.find(({ text }) => text === frame.fragment);
    if (known && known.text !== this.#held) {
      this.#given.delete(contentOf(frame));
      for (const [name, id] of Object.entries(known.pictures ?? {})) this.#restore(name, id);
    }
    const pictures = this.#picturesOf(frame);
    const isWorthKeeping = known || !this.#given.has(contentOf(frame)) || Object.keys(pictures).length > 0;
    const replaced = known || isStart ? "" : this.#held;
    this.#held = isWorthKeeping ? frame.fragment : "";
    if (isWorthKeeping && JSON.stringify(known?.pictures) !== JSON.stringify(pictures)) {
      // Most maps keep the title that the page gave them, so it is their verdicts that tell them apart.
      const title = [frame.title, frame.verdict?.text].filter(Boolean).join(" · ");
      this.#shelf.put({ text: frame.fragment, title, pictures }, ({ text }) => text === replaced);
      this.#storePictures();
    }
    this.#show();
  }

  /**
   * @param {string} name
   * @param {string} id
   */
  async #restore(name, id) {
    this.#ids.set(name, id);
    this.map.given.delete(name);
    const blob = this.#blobs.get(id) ?? (await storedPicture(this.#place, id));
    if (!blob || this.#ids.get(name) !== id) return;
    this.#blobs.set(id, blob);
    this.map.setPicture(name, blob);
  }

  /**
   * The ids of the reader's pictures that a map names.
   * @param {Frame} frame
   */
  #picturesOf({ state }) {
    for (const [name, blob] of this.map.given) {
      if (this.#blobs.get(this.#ids.get(name) ?? "") === blob) continue;
      const id = crypto.getRandomValues(new Uint32Array(2)).join("-");
      this.#ids.set(name, id);
      this.#blobs.set(id, blob);
    }
    const isNamed = (/** @type {string} */ name) => state.script.includes(JSON.stringify(name).slice(1));
    return Object.fromEntries([...this.#ids].filter(([name]) => isNamed(name)));
  }

  #wantedIds() {
    return [...new Set(this.#shelf.works.flatMap(({ pictures }) => Object.values(pictures ?? {})))].sort();
  }

  async #storePictures() {
    const ids = this.#wantedIds();
    if (ids.join() === this.#storedIds) return;
    this.#storedIds = ids.join();
    this.#pictures = "saving";
    const isSaved = await storePictures(this.#place, ids, this.#blobs).then(
      () => this.#shelf.isSaved,
      () => false,
    );
    if (ids.join() !== this.#storedIds) return;
    this.#pictures = isSaved || !ids.length ? "saved" : "refused";
    this.#show();
  }

  #watchAddress() {
    clearTimeout(this.#timer);
    if (!this.#held || fragment() === this.#held || !this.scene.isConnected) return;
    this.#timer = setTimeout(() => {
      this.#isAddressBehind = fragment() !== this.#held;
      this.#show();
      this.#watchAddress();
    }, ADDRESS_PATIENCE_MS);
  }

  #show() {
    const earlier = this.#shelf.works.filter(({ text }) => text !== this.#held);
    this.#panel.show(earlier, this.#held ? this.#warning() : "");
  }

  #warning() {
    const { isSaved } = this.#shelf;
    if (this.#isTooLarge) return tr("This map is too large for a link. Save the scene before you leave.");
    if (this.#isAddressBehind) {
      return isSaved
        ? tr("The address cannot hold this map. After a reload, look for it among your earlier maps.")
        : tr("Neither the address nor this browser will keep this map. Save the scene before you leave.");
    }
    if (this.#pictures === "refused") {
      return tr("This browser will not keep the map's pictures. Save the scene, and open it with them next time.");
    }
    return isSaved ? "" : tr("This browser will not keep your map once the tab is closed. Copy its link, or save it.");
  }
}
