/**
 * Games on their way into the database.
 *
 * A page that is closing cannot wait for IndexedDB, so it leaves its game in local storage, which is written at once.
 * The next puzzle that opens on the site moves it over. Where the database cannot be written, the game stays here.
 */

import * as database from "./database.ts";
import type { Entry } from "./database.ts";
import * as local from "./local.ts";

const PREFIX = "jigsvg:journal:";

/** Tells whether the entry is now stored. */
export function write(entry: Entry): boolean {
  return local.write(PREFIX + entry.game.key, JSON.stringify(entry));
}

/** Removes a game's entry, unless that is newer than the one that the database now has. */
export function clear({ game }: Entry): void {
  const journalled = local.readJson<Entry>(PREFIX + game.key)?.game;
  if (journalled && journalled.savedAt <= game.savedAt) local.remove(PREFIX + game.key);
}

export function entries(): Entry[] {
  const all = local.keys().flatMap((key) => (key.startsWith(PREFIX) && local.readJson<Entry>(key)) || []);
  return all.filter(({ game }) => game?.version === 1);
}

export async function moveOver(): Promise<void> {
  for (const entry of entries()) {
    const { key, savedAt } = entry.game;
    const stored = (await database.gamesStartingWith(key)).find((game) => game.key === key);
    if (!stored || stored.savedAt < savedAt) await database.put(entry);
    clear(entry);
  }
}
