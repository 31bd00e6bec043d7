/** Decides which stored game belongs to a puzzle. */

import type { Entry, StoredGame } from "./database.ts";
import type { SaveLocation } from "./place.ts";

/** The rules by which one puzzle on a page finds and stores its game. */
export interface GameIdentity {
  /** The database key for a game that has not been stored yet. */
  key: string;
  /** The prefix of the key of every game that may belong to the puzzle. */
  prefix: string;
  /** Identifies the picture of a game that was cut in the browser. Such a game is stored with its cut. */
  picture?: Pick<StoredGame, "file" | "thumbnail">;
  /** Returns the entry to resume, from those whose keys have the prefix, which are given newest first. */
  choose(entries: Entry[]): Adoption | undefined | Promise<Adoption | undefined>;
}

export interface Adoption {
  entry: Entry;
  /** Whether the game continues under the entry's key, moves to the puzzle's own key, or is copied there. */
  how: "continue" | "move" | "copy";
}

/** Returns the start of the keys of the games of `puzzle` at the page location `place`. */
export function slotOf(puzzle: string, place: SaveLocation): string {
  return JSON.stringify([puzzle, place.name]);
}

/**
 * Returns the identity of a game of a puzzle file.
 *
 * Versions of one puzzle, such as its translations, have the same id, so the key also has the file's URL. A file that
 * has no game under its URL may have been renamed. It takes the game of a URL that is no longer on the page.
 */
export function fileIdentity(puzzle: string, place: SaveLocation): GameIdentity {
  const prefix = slotOf(puzzle, place);
  // A data URL can be megabytes long.
  const keyFor = (url = "") => prefix + url.slice(0, 2000);
  const [key, claimed] = [keyFor(place.url), (place.otherUrls ?? []).map((url) => keyFor(url))];
  const withoutQuery = (whole: string) => whole.slice(prefix.length).split("?")[0];
  const choose = (entries: Entry[]): Adoption | undefined => {
    const own = entries.find(({ game }) => game.key === key);
    if (own) return { entry: own, how: "continue" };
    const free = entries.filter(({ game }) => !claimed.includes(game.key));
    const entry = free.find(({ game }) => withoutQuery(game.key) === withoutQuery(key)) ?? free[0];
    // A key with no URL was shared by all the versions, each of which may still want its game.
    return entry && { entry, how: entry.game.key === prefix && claimed.length > 0 ? "copy" : "move" };
  };
  return { key, prefix, choose };
}
