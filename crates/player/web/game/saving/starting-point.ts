/** Finds the autosaved game that belongs to a puzzle file. */

import type { Engine } from "#wasm";
import { Autosave, type FoundGame } from "./autosave.ts";
import { legacySaves } from "./former.ts";
import { fileIdentity } from "./identity.ts";
import type { SaveLocation } from "./place.ts";

export interface Saved {
  autosave: Autosave;
  found: Promise<FoundGame | undefined>;
}

/**
 * Returns a puzzle file's autosave, and starts looking up its stored game. The storage key includes the file's move
 * count, so a file exported later in the same game has a separate autosave.
 */
export function savedFromFile(engine: Engine, place: SaveLocation): Saved {
  const puzzle = `${engine.about().id}.${engine.status().moves}`;
  const autosave = new Autosave(fileIdentity(puzzle, place));
  return { autosave, found: autosave.find(legacySaves(place).find((game) => game.puzzle === puzzle)) };
}
