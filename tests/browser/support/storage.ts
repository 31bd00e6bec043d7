/** Helpers that read what the player and the maker have saved in the browser's storage. */

import type { Page } from "@playwright/test";

interface StoredGame {
  key: string;
  state?: string;
  result?: { milliseconds: number; moves: number };
}

/** Returns every record in the object store `name` of the player's IndexedDB database. */
export function stored<Name extends "games" | "cuts">(page: Page, name: Name) {
  return records<Name extends "games" ? StoredGame : string>(page, "jigsvg", name);
}

/** Returns every record in an object store of an IndexedDB database. Opening a missing database creates it. */
export function records<Item>(page: Page, databaseName: string, storeName: string): Promise<Item[]> {
  return page.evaluate(
    async ({ name, store }) => {
      const done = <Value>(request: IDBRequest<Value>) =>
        new Promise<Value>((resolve) => (request.onsuccess = () => resolve(request.result)));
      const database = await done(indexedDB.open(name));
      return done(database.transaction(store).objectStore(store).getAll()).finally(() => database.close());
    },
    { name: databaseName, store: storeName },
  );
}

export function localKeys(page: Page): Promise<string[]> {
  return page.evaluate(() => Object.keys(localStorage));
}
