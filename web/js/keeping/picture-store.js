// The pictures that a reader gave to their maps. A link has no room for them, and nor has `localStorage`.

const STORE = "pictures";

/**
 * Makes the device hold just these pictures for a page. It rejects if storage is full or blocked.
 * @param {string} place
 * @param {string[]} ids
 * @param {Map<string, Blob>} blobs By id, for those that may be new.
 */
export function storePictures(place, ids, blobs) {
  return inStore("readwrite", (store) => {
    const asked = store.getAllKeys(IDBKeyRange.bound([place], [place, []]));
    asked.onsuccess = () => {
      const held = /** @type {[string, string][]} */ (asked.result).map(([, id]) => id);
      for (const id of held) if (!ids.includes(id)) store.delete([place, id]);
      for (const [id, blob] of blobs) if (ids.includes(id) && !held.includes(id)) store.put(blob, [place, id]);
    };
    return asked;
  });
}

/**
 * @param {string} place
 * @param {string} id
 * @returns {Promise<Blob | undefined>}
 */
export function storedPicture(place, id) {
  return inStore("readonly", (store) => store.get([place, id])).catch(() => undefined);
}

/**
 * @template T
 * @param {IDBTransactionMode} mode
 * @param {(store: IDBObjectStore) => IDBRequest<T>} work
 * @returns {Promise<T>}
 */
async function inStore(mode, work) {
  /** @type {IDBDatabase} */
  const database = await new Promise((resolve, reject) => {
    const opening = indexedDB.open("eyeline-kept");
    opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
    opening.onsuccess = () => resolve(opening.result);
    opening.onerror = () => reject(opening.error);
  });
  return new Promise((resolve, reject) => {
    const transaction = database.transaction(STORE, mode);
    const request = work(transaction.objectStore(STORE));
    transaction.oncomplete = () => resolve(request.result);
    transaction.onabort = () => reject(transaction.error);
    database.close();
  });
}
