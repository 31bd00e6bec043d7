/** How a player sits at a game that others play too. */

import type { Engine } from "#wasm";
import type { Move } from "./api.ts";
import type { Shell } from "./page/shell.ts";
import type { Play } from "./state/play.ts";
import type { Say } from "./words.ts";

/** A place at a game whose moves all come back in one order. Such a game is not saved in the browser. */
export interface Seat {
  /** The id that this player's moves bear. */
  player: string;
  /** Without a relay, the page's own channel gives the order. */
  relay?: Relay;
}

export interface Relay {
  isHost: boolean;
  /** Called once, when the player has been laid out. */
  attach(table: Attachment): void;
  send(move: Move): void;
}

/** What a relay's client gets of the player. */
export interface Attachment {
  play: Play;
  shell: Shell;
  say: Say;
  /** Aborts when the player is closed. */
  signal: AbortSignal;
  /** Makes a move from elsewhere, which came when this many milliseconds had been played. Tells whether it applied. */
  receive(move: Move, time: number): boolean;
  /** Takes in any other change to the game. With a `time`, it sets the clock too. */
  absorb(action: (engine: Engine) => void, time?: number): void;
  /** Puts back whatever this player holds. */
  interrupt(): void;
}

/** An id that no other player will have. */
export function randomId(): string {
  return Array.from(crypto.getRandomValues(new Uint32Array(4)), (part) => part.toString(36).padStart(7, "0")).join("");
}
