/** What functions and options take. */

/** The path of a file or a folder. */
export type Path = string | URL;

/** A file to read: its path, its bytes, or its text if that starts with `<`. */
export type Input = Path | Uint8Array | ArrayBuffer;

/** A rectangle of whole pixels. */
export interface Area {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** A rectangle, also as `[x, y, width, height]`. */
export type AreaLike = Area | readonly [number, number, number, number];

/** One value, or a list of them. */
export type Some<Value> = Value | readonly Value[];
