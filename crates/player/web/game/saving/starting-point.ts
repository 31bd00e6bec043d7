/** Finding the game of a puzzle file. */

import type { Engine } from "#wasm";
import { Autosave, type Found } from "./autosave.ts";
import { formerGames } from "./former.ts";
import type { Place } from "./place.ts";

export interface Saved {
  autosave: Autosave;
  found: Promise<Found | undefined>;
}

/** A file that was saved later in the same game is another starting point, and has a game of its own. */
export function savedFromFile(engine: Engine, place: Place): Saved {
  const puzzle = `${engine.about().id}.${engine.status().moves}`;
  const autosave = new Autosave(puzzle, place);
  return { autosave, found: autosave.find(formerGames(place).find((game) => game.puzzle === puzzle)) };
}
