/**
 * A journal in local storage for saved games that have not reached IndexedDB yet.
 *
 * A closing page cannot wait for IndexedDB, so it writes its game to local storage, which is synchronous. The next
 * puzzle that opens on the site moves the game into IndexedDB. If IndexedDB cannot be written, the game stays in the
 * journal.
 */

import * as database from "./database.ts";
import type { Entry } from "./database.ts";
import * as local from "./local.ts";

const PREFIX = "jigsvg:journal:";

/**
 * Writes a saved game to local storage, where it waits to be moved into IndexedDB. Returns false if local storage is
 * blocked or full.
 */
export function write(entry: Entry): boolean {
  return local.write(PREFIX + entry.game.key, JSON.stringify(entry));
}

/** Removes the temporary copy of `game` from local storage, unless that copy was saved later than `game`. */
export function clear({ game }: Entry): void {
  const journalled = local.readJson<Entry>(PREFIX + game.key)?.game;
  if (journalled && journalled.savedAt <= game.savedAt) local.remove(PREFIX + game.key);
}

export function entries(): Entry[] {
  const all = local.keys().flatMap((key) => (key.startsWith(PREFIX) && local.readJson<Entry>(key)) || []);
  return all.filter(({ game }) => game?.version === 1);
}

export async function flushToDatabase(): Promise<void> {
  for (const entry of entries()) {
    const { key, savedAt } = entry.game;
    const stored = (await database.gamesStartingWith(key)).find((game) => game.key === key);
    if (!stored || stored.savedAt < savedAt) await database.put(entry);
    clear(entry);
  }
}
