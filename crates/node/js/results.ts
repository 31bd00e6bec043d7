/** What functions give. Each is the JSON of the command with the same name. */

import type { Area } from "./values.js";

export type ErrorCode =
  | "Read"
  | "Write"
  | "Limit"
  | "UnsupportedFormat"
  | "Corrupt"
  | "LinkedPicture"
  | "Strict"
  | "NoElement"
  | "InvalidValue"
  | "TooManyPieces"
  | "OpaqueMask"
  | "BadShape"
  | "NotAPuzzle"
  | "DamagedPuzzle"
  | "NewerPuzzle"
  | "Internal";

/** What every function throws. */
export interface JigsvgError extends Error {
  code: ErrorCode;
}

/** Something that may be drawn otherwise than in a browser. */
export interface Warning {
  file: string;
  kind: string;
  line: number | null;
  message: string;
}

export interface Drawn {
  warnings: Warning[];
}

export interface Size {
  width: number;
  height: number;
}

/** Lengths are in millimetres. A field is null unless an output has it. */
export interface Export extends Drawn {
  size: Size | null;
  neck: { width: number; piece: number; x: number; y: number } | null;
  dpi: number | null;
}

export interface Verification extends Drawn {
  ok: boolean;
  pieces: number;
  findings: { check: string; pieces: number[]; place: Area | null; message: string }[];
}

export interface Coverage extends Drawn {
  ok: boolean;
  /** The mean alpha, from 0 to 1. */
  coverage: number;
  opaque: number;
  partial: number;
  empty: number;
  painted: Area | null;
  measured: Area;
}

export interface InspectedElement {
  tag: string;
  id: string | null;
  class: string | null;
  text: string | null;
  line: number;
  used_on: number | null;
  box: Area | null;
  /** The share of it inside the picture and its clips, from 0 to 1. */
  inside: number;
  /** The share of it that shows, from 0 to 1. */
  visible: number;
  colour: string | null;
  contrast: number | null;
}

export interface Inspection extends Drawn {
  elements: InspectedElement[];
}

export interface Finding {
  check: "clear" | "inside" | "visible" | "colour" | "contrast";
  /** The one at fault comes first. */
  elements: InspectedElement[];
  message: string;
}

export interface Verdict extends Drawn {
  ok: boolean;
  file: string;
  checked: number;
  findings: Finding[];
}

export interface ChangedElement {
  area: Area;
  change: "changed" | "added" | "removed";
  tag: string;
  id: string | null;
  text: string | null;
  was: string | null;
  line: number;
  name: string;
}

/** How two files differ. */
export interface Difference {
  matches: boolean;
  pixels: number;
  levels: number;
  sizes: [[number, number], [number, number]];
  areas: Area[];
  undrawn: string[];
  elements: ChangedElement[];
}

/** How two folders differ. */
export interface FolderDifference {
  matches: boolean;
  pixels: number;
  added: string[];
  removed: string[];
  changed: string[];
  same: number;
  unreadable: { name: string; cause: string }[];
  files: ({ name: string; status: "same" | "changed" | "added" | "removed" } & Partial<Difference>)[];
}

export interface Collision extends Drawn {
  hit: boolean;
  pixels: number;
  area: Area | null;
  first: [number, number] | null;
  separation: [number, number] | null;
}
