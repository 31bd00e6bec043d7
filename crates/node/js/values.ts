/** The types of the values that functions and options take. */

import type { Area } from "./generated/results.js";

/** The path of a file or a folder. */
export type Path = string | URL;

/** An input file: a path, the file's bytes, the file's text (if it starts with `<`), or a puzzle returned by `cut`. */
export type Input = Path | Uint8Array | ArrayBuffer | { readonly svg: string };

/** A JSON input: either a file to read, or the parsed object. */
export type JsonInput = Input | Record<string, string>;

/** A rectangle, either as an `Area` object or as `[x, y, width, height]`. */
export type AreaLike = Area | readonly [number, number, number, number];

/** The value of an option that maps names to strings or numbers. */
export type Pairs = Record<string, string | number>;

/** A single value, or an array of values. */
export type Some<Value> = Value | readonly Value[];

/** A single string, or an array of strings. */
export type Words = Some<string>;
