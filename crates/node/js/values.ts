/** The types of the values that functions and options take. */

import type { Area } from "./generated/results.js";

/** The path of a file or a folder. */
export type Path = string | URL;

/** A file to read: its path, its bytes, its text if that starts with `<`, or a puzzle that has been cut. */
export type Input = Path | Uint8Array | ArrayBuffer | { readonly svg: string };

/** A JSON file to read, or the object that it would hold. */
export type JsonInput = Input | Record<string, string>;

/** A rectangle, also as `[x, y, width, height]`. */
export type AreaLike = Area | readonly [number, number, number, number];

/** Values by their names. */
export type Pairs = Record<string, string | number>;

/** One value, or a list of them. */
export type Some<Value> = Value | readonly Value[];

/** One word, or a list of them. */
export type Words = Some<string>;
