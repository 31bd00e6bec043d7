/* Generated from the Rust types by `cargo xtask types`. */

import type { Move } from "../../../game/api.ts";
import type { Matrix } from "../../../game/geometry.ts";

/**
 * A message from the relay.
 */
export type Notice =
  | {
      host: boolean;
      players: Player[];
      state: {clock: {milliseconds: number}};
      type: "welcome";
      version: 1;
      you: string;
    }
  | {
      player: Player;
      type: "player";
    }
  | {
      id: string;
      type: "left";
    }
  | {
      pointers: PlayerPointer[];
      type: "pointers";
    }
  | {
      move: Move;
      time: number;
      type: "move";
    }
  | {
      /**
       * For people, in English.
       */
      message: string;
      move?: Move;
      /**
       * For programs.
       */
      reason: Reason;
      type: "refused";
    }
  | {
      type: "alive";
    };
/**
 * The kinds of [`Refusal`].
 */
export type Reason =
  "stale" | "illegal" | "held" | "host-only" | "storage" | "idle" | "malformed" | "too-large" | "flood" | "full";
/**
 * A message from a player.
 */
export type Request =
  | {
      name: string;
      type: "name";
    }
  | Pointer
  | {
      pieces: number[];
      type: "hold";
    }
  | {
      move: Move;
      type: "move";
    };

/**
 * A player as everyone sees them.
 */
export interface Player {
  /**
   * One piece of each region that the player holds.
   */
  holds: number[];
  host: boolean;
  id: string;
  /**
   * Empty until the player gives a name.
   */
  name: string;
  /**
   * Counts from 1, and chooses the player's colour.
   */
  number: number;
}
/**
 * A place on the table, and the matrix by which what is held there has moved.
 */
export interface PlayerPointer {
  id: string;
  motion?: Matrix;
  x: number;
  y: number;
}
/**
 * A place on the table, and the matrix by which what is held there has moved.
 */
export interface Pointer {
  motion?: Matrix;
  x: number;
  y: number;
}
