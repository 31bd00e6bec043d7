/** The interfaces that connect the local player to a multiplayer game. */

import type { Engine } from "#wasm";
import type { Move } from "./api.ts";
import type { Shell } from "./page/shell.ts";
import type { Play } from "./state/play.ts";
import type { Translate } from "./words.ts";

/**
 * The local player's membership of a multiplayer game, in which every move is sent out and comes back to all players in
 * the same order. Such a game is not saved in the browser.
 */
export interface Seat {
  /** The id that is attached to the local player's moves. */
  player: string;
  /**
   * The connection to the relay server that puts all players' moves in order. Absent with the `shared` attribute, where
   * the host page's script exchanges and orders the moves itself.
   */
  relay?: Relay;
}

export interface Relay {
  isHost: boolean;
  /** Connects the relay's client to the game. Called once, after the player's interface has been laid out. */
  attach(table: RelayContext): void;
  send(move: Move): void;
}

/** The parts of the running player that a relay's client uses to update the game and the interface. */
export interface RelayContext {
  play: Play;
  shell: Shell;
  say: Translate;
  /** A signal that aborts when the player is closed. */
  signal: AbortSignal;
  /** Applies a move from the relay, made after `time` milliseconds of play. Returns false if it no longer applies. */
  receive(move: Move, time: number): boolean;
  /** Runs `action` on the engine for a remote change other than a move. Sets the clock to `time` ms, if given. */
  applyChange(action: (engine: Engine) => void, time?: number): void;
  /** Cancels the local player's drag, and returns the held regions to where they were picked up. */
  interrupt(): void;
}

/** Returns a random 128-bit id, as text, that is in practice unique among players. */
export function randomId(): string {
  return Array.from(crypto.getRandomValues(new Uint32Array(4)), (part) => part.toString(36).padStart(7, "0")).join("");
}
