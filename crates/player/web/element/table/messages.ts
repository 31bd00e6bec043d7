/** What a relay and a player say to each other. `docs/formats.md` describes each message. */

import type { Move } from "../../game/api.ts";
import type { Matrix } from "../../game/geometry.ts";

/** The version of these messages. */
export const VERSION = 1;

export interface Person {
  id: string;
  /** Empty until they give one. */
  name: string;
  /** From 1. It gives their colour. */
  number: number;
  host: boolean;
  /** A piece of each region that they hold. */
  holds: number[];
}

/** A place on the table, and how far what is held has moved. */
export interface Pointing {
  x: number;
  y: number;
  motion?: Matrix;
}

export interface Welcome {
  type: "welcome";
  version: number;
  you: string;
  host: boolean;
  state: { clock: { milliseconds: number } };
  players: Person[];
}

export interface Refusal {
  type: "refused";
  reason: string;
  message: string;
  move?: Move;
}

export type Incoming =
  | Welcome
  | Refusal
  | { type: "player"; player: Person }
  | { type: "left"; id: string }
  | { type: "pointers"; pointers: (Pointing & { id: string })[] }
  | { type: "move"; move: Move; time: number }
  | { type: "alive" };

export type Outgoing =
  | { type: "name"; name: string }
  | ({ type: "pointer" } & Pointing)
  | { type: "hold"; pieces: number[] }
  | { type: "move"; move: Move };
