/** Helpers that read what the player has saved in the browser's storage. */

import type { Page } from "@playwright/test";

interface StoredGame {
  key: string;
  state?: string;
  result?: { milliseconds: number; moves: number };
}

/** Returns every record in the object store `name` of jigsvg's IndexedDB database. */
export function stored<Name extends "games" | "cuts">(page: Page, name: Name) {
  return page.evaluate(async (store) => {
    const done = <Value>(request: IDBRequest<Value>) =>
      new Promise<Value>((resolve) => (request.onsuccess = () => resolve(request.result)));
    const database = await done(indexedDB.open("jigsvg"));
    return done(database.transaction(store).objectStore(store).getAll()).finally(() => database.close());
  }, name) as Promise<(Name extends "games" ? StoredGame : string)[]>;
}

export function localKeys(page: Page): Promise<string[]> {
  return page.evaluate(() => Object.keys(localStorage));
}
