/**
 * Keeps the work in the browser, so that a reload loses nothing.
 *
 * The choices are in session storage, where each tab has its own, and the latest are also in local storage for the next
 * visit. Pictures are too large for either, and are in IndexedDB. Each function throws if storage is blocked or full.
 */

import type { CutChoices, Design } from "./design.ts";

const NAME = "jigsvg-maker";

/** The number of pictures that are kept, since other tabs may need earlier ones. */
const KEPT_PICTURES = 4;

export interface StoredWork {
  version: 1;
  design: Design;
  /** The last choices that could be cut. */
  working: CutChoices | undefined;
}

interface StoredPicture {
  name: string;
  /** Safari's private windows cannot store a blob. */
  bytes: ArrayBuffer;
}

export function storedWork(): StoredWork | undefined {
  const work = JSON.parse(sessionStorage.getItem(NAME) ?? localStorage.getItem(NAME) ?? "null") as StoredWork | null;
  return work?.version === 1 ? work : undefined;
}

export function storeWork(work: StoredWork): void {
  const text = JSON.stringify(work);
  for (const storage of [sessionStorage, localStorage]) storage.setItem(NAME, text);
}

/** Returns a new id for a picture. Later ids sort after earlier ones. */
export function newPictureId(): string {
  return `${Date.now()}-${Math.random().toString(36).slice(2)}`;
}

export async function storePicture(id: string, file: File): Promise<void> {
  const picture: StoredPicture = { name: file.name, bytes: await file.arrayBuffer() };
  await transact("readwrite", (pictures) => {
    const keys = pictures.getAllKeys();
    keys.addEventListener("success", () => {
      for (const key of keys.result.filter((other) => other !== id).slice(0, 1 - KEPT_PICTURES)) pictures.delete(key);
    });
    return pictures.put(picture, id);
  });
}

export async function storedPicture(id: string): Promise<File | undefined> {
  const picture = await transact<StoredPicture | undefined>("readonly", (pictures) => pictures.get(id));
  return picture && new File([picture.bytes], picture.name);
}

export async function forgetAll(): Promise<void> {
  for (const storage of [sessionStorage, localStorage]) storage.removeItem(NAME);
  await transact("readwrite", (pictures) => pictures.clear());
}

function transact<Result>(
  mode: IDBTransactionMode,
  ask: (pictures: IDBObjectStore) => IDBRequest<Result>,
): Promise<Result> {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open(NAME, 1);
    opening.addEventListener("upgradeneeded", () => opening.result.createObjectStore("pictures"));
    opening.addEventListener("error", () => reject(opening.error));
    opening.addEventListener("success", () => {
      const transaction = opening.result.transaction("pictures", mode);
      const request = ask(transaction.objectStore("pictures"));
      transaction.addEventListener("complete", () => resolve(request.result));
      transaction.addEventListener("abort", () => reject(transaction.error));
      opening.result.close();
    });
  });
}
