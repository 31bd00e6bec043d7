/** Games that version 1 of the player left in local storage, each as `jigsvg:PUZZLE@PLACE:cut` and `…:state`. */

import * as local from "./local.ts";
import type { Place } from "./place.ts";

export interface FormerGame {
  /** The name of its puzzle. */
  puzzle: string;
  /** The whole save, with its cut. */
  save: string;
  state: string;
  remove(): void;
}

/** The games of any puzzle at `place`. If something has come or gone above it since, those of its page follow. */
export function formerGames({ formerName, isOnlyCopy }: Place): FormerGame[] {
  const stems = local.keys().flatMap((key) => /^jigsvg:(.*):cut$/s.exec(key)?.[1] ?? []);
  const ending = `@${formerName}`;
  const exact = stems.filter((stem) => stem.endsWith(ending));
  const moved = stems.filter(
    (stem) => isOnlyCopy && !exact.includes(stem) && uncounted(stem).endsWith(uncounted(ending)),
  );
  return [
    ...exact.flatMap((stem) => read(stem, stem.slice(0, -ending.length))),
    ...moved.flatMap((stem) => read(stem, uncounted(stem).slice(0, -uncounted(ending).length))),
  ];
}

function uncounted(name: string): string {
  return name.replace(/#-?\d+(>|$)/g, "#$1");
}

function read(stem: string, puzzle: string): FormerGame | [] {
  const keys = [`jigsvg:${stem}:cut`, `jigsvg:${stem}:state`];
  const [head, tail] = keys.map(local.read);
  // The tail ends with the brace that closes the save.
  return head && tail
    ? { puzzle, save: head + tail, state: tail.slice(0, -1), remove: () => keys.forEach(local.remove) }
    : [];
}
