/**
 * Reads legacy saves, which version 1 of the player wrote to local storage under the keys `jigsvg:PUZZLE@PLACE:cut` and
 * `jigsvg:PUZZLE@PLACE:state`.
 */

import * as local from "./local.ts";
import type { SaveLocation } from "./place.ts";

export interface LegacySave {
  /** The identifier of the puzzle to which the legacy save belongs. */
  puzzle: string;
  /** The complete save as JSON, including the cut. */
  save: string;
  state: string;
  remove(): void;
}

/**
 * Returns the saves that an older release stored at the given page location, for any puzzle. If `isOnlyCopy`, also
 * appends the saves from other positions on the same page, since adding or removing an earlier puzzle or frame changes
 * a puzzle's position.
 */
export function legacySaves({ formerName, isOnlyCopy }: SaveLocation): LegacySave[] {
  const stems = local.keys().flatMap((key) => /^jigsvg:(.*):cut$/s.exec(key)?.[1] ?? []);
  const ending = `@${formerName}`;
  const exact = stems.filter((stem) => stem.endsWith(ending));
  const moved = stems.filter(
    (stem) => isOnlyCopy && !exact.includes(stem) && withoutIndices(stem).endsWith(withoutIndices(ending)),
  );
  return [
    ...exact.flatMap((stem) => read(stem, stem.slice(0, -ending.length))),
    ...moved.flatMap((stem) => read(stem, withoutIndices(stem).slice(0, -withoutIndices(ending).length))),
  ];
}

function withoutIndices(name: string): string {
  return name.replace(/#-?\d+(>|$)/g, "#$1");
}

function read(stem: string, puzzle: string): LegacySave | [] {
  const keys = [`jigsvg:${stem}:cut`, `jigsvg:${stem}:state`];
  const [head, tail] = keys.map(local.read);
  // `tail` is the game state followed by the closing brace of the whole save, so drop that brace for `state`.
  return head && tail
    ? { puzzle, save: head + tail, state: tail.slice(0, -1), remove: () => keys.forEach(local.remove) }
    : [];
}
