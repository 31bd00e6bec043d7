/** Decides which stored game belongs to a picture that is cut in the browser. */

import { type GameIdentity, slotOf } from "../game/saving/identity.ts";
import type { SaveLocation } from "../game/saving/place.ts";

/** The largest difference in any colour channel, out of 255, at which two thumbnails count as the same picture. */
const COLOUR_TOLERANCE = 6;

export interface PictureGame {
  /** The URLs with which the key begins, as `puzzleKey` writes them: the picture's, and then any mask's. */
  urls: [picture: string, mask: string];
  /** The result of `puzzleKey`, followed by the picture's size and the mask's hash. */
  puzzle: string;
  /** A hash of the picture's file. */
  file: string;
  /** Reads the picture's thumbnail, which has to wait for its decoding. */
  thumbnail(): Promise<number[]>;
}

/**
 * Returns the identity of a picture's game. A separate game is stored for each picture that a URL has served.
 *
 * A picture that has no game under its URL takes that of the same file at the same path, since a signed URL changes on
 * every visit. The game of another element on the page is never taken.
 */
export function pictureIdentity(
  { urls, puzzle, file, thumbnail }: PictureGame,
  place: SaveLocation,
): Required<GameIdentity> {
  const slot = slotOf(puzzle, place);
  const prefix = keyStart(urls[0].replace(/[?#].*/s, ""));
  const [key, claimed] = [slot + file, (place.otherUrls ?? []).map((url) => keyStart(`${url},`))];
  const afterUrls = key.slice(keyStart(urls.join()).length);
  const isMoved = (other: string) =>
    urls[0] !== "" &&
    /^[?#,]/.test(other.slice(prefix.length)) &&
    other.endsWith(afterUrls) &&
    !claimed.some((start) => other.startsWith(start));
  return {
    key,
    prefix: urls[0] ? prefix : slot,
    picture: { file },
    async choose(entries) {
      const own = entries.filter(({ game }) => game.key.startsWith(slot));
      // A server may send one picture in several formats, so compare thumbnails too. Finished games are excluded, as
      // they are not worth the risk of a false match.
      const [same, unfinished] = [own.find(({ game }) => game.file === file), own.filter(({ game }) => game.state)];
      const colours = !same && unfinished.length > 0 ? await thumbnail() : [];
      const entry =
        same ??
        unfinished.find(({ game }) => looksAlike(game.thumbnail, colours)) ??
        entries.find(({ game }) => isMoved(game.key));
      return entry && { entry, how: "continue" };
    },
  };
}

/** Returns the start of the key of a game whose `puzzle` starts with `text`. */
function keyStart(text: string): string {
  return JSON.stringify([text]).slice(0, -2);
}

function looksAlike(a: number[] | undefined, b: number[]): boolean {
  return a?.length === b.length && a.every((level, index) => Math.abs(level - b[index]!) <= COLOUR_TOLERANCE);
}
