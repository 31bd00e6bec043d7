/* Generated from the Rust types by `cargo xtask types`. */

import type { Move } from "../../../game/api.ts";
import type { Matrix } from "../../../game/geometry.ts";

/**
 * A message that the relay sends to players.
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
       * A human-readable explanation of the refusal, in English.
       */
      message: string;
      move?: Move;
      /**
       * The machine-readable cause of the refusal.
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
 * A message that a player sends to the relay.
 */
export type Request =
  | {
      name: string;
      type: "name";
    }
  | (Pointer & {
      type: "pointer";
    })
  | {
      pieces: number[];
      type: "hold";
    }
  | {
      move: Move;
      type: "move";
    };

/**
 * A player's public state, which is sent to everyone at the table.
 */
export interface Player {
  /**
   * One piece of each region that the player holds.
   */
  holds: number[];
  host: boolean;
  id: string;
  /**
   * The player's display name, which is empty until the player sets one.
   */
  name: string;
  /**
   * The player's number at the table, starting at 1. It determines the player's colour.
   */
  number: number;
}
/**
 * A pointer's position in table coordinates, and the transform by which the regions that it drags
 * have moved.
 */
export interface PlayerPointer {
  id: string;
  motion?: Matrix;
  x: number;
  y: number;
}
/**
 * A pointer's position in table coordinates, and the transform by which the regions that it drags
 * have moved.
 */
export interface Pointer {
  motion?: Matrix;
  x: number;
  y: number;
}
