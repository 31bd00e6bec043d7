/**
 * jigsvg's commands as async functions. Each function's options are the command's flags, and its work runs on a worker
 * thread, so the event loop is not blocked.
 */

import type * as Options from "./generated/options.js";
import type * as Results from "./generated/results.js";
import { call, run } from "./native.js";
import type { Input, Path } from "./values.js";

export type { ErrorCode, JigsvgError } from "./errors.js";
export * from "./generated/functions.js";
export type * from "./generated/options.js";
export type * from "./generated/results.js";
export type * from "./values.js";

/** The puzzle that `cut` returns, held in memory. */
export interface Puzzle extends Omit<Results.CutResult, "output"> {
  /** The contents of the puzzle's SVG file. */
  svg: string;
  /** Writes the puzzle to `path` atomically, as SVG, or as an HTML page if `path` ends in `.html`. */
  save(path: Path): Promise<void>;
}

/** The picture that `render` or `mask` returns, held in memory. */
export interface Picture extends Results.Remarks {
  /** The contents of the picture's PNG or SVG file. */
  bytes: Uint8Array<ArrayBuffer>;
  /** Writes the picture to `path` atomically. */
  save(path: Path): Promise<void>;
}

/** Cuts a picture into a jigsaw puzzle. */
export async function cut(picture: Input, options: Options.CutOptions = {}): Promise<Puzzle> {
  const { result, file } = await call<Results.CutResult>({ function: "cut", arguments: [picture], options });
  const svg = Buffer.from(file).toString();
  const save = async (path: Path) => void (await run("upgrade", [svg], { output: path, limit: options.limit }));
  return { ...result, svg, save };
}

/**
 * Exports a puzzle as a poster, a print, cut lines, piece outlines, or pieces for a game engine. `puzzle` may be `null`
 * for cut lines and outlines.
 */
export function exportPuzzle(puzzle: Input | null, options: Options.ExportOptions): Promise<Results.Export> {
  return run("export", [puzzle], options);
}

/** Renders an SVG, or a picture in any other supported format, as a PNG. */
export function render(
  file: Input,
  options: Options.RenderOptions = {},
): Promise<Picture & Omit<Results.RenderResult, "output">> {
  return draw("render", [file], options, "png");
}

/** Applies the mask `through` to a picture, and returns the masked picture as a PNG or an SVG. */
export function mask(picture: Input, through: Input, options: Options.MaskOptions = {}): Promise<Picture> {
  return draw("mask", [picture, through], options, options?.format ?? "png");
}

/** Compares two pictures or SVGs pixel by pixel. To compare two folders, call `diff<FolderDifference>`. */
export function diff<Result extends Results.Difference | Results.FolderDifference = Results.Difference>(
  a: Input,
  b: Input,
  options: Options.DiffOptions = {},
): Promise<Result & Results.Remarks> {
  return run("diff", [a, b], options);
}

/**
 * Calls the addon function `name`, which makes a picture file with the extension `ending`, and returns that picture.
 */
async function draw<Result>(name: string, inputs: Input[], options: object, ending: string) {
  const { result, file } = await call<Result & Results.Remarks>({ function: name, arguments: inputs, options });
  const bytes = file as Uint8Array<ArrayBuffer>;
  return { ...result, bytes, save: async (path: Path) => void (await run("save", [bytes, path, ending], {})) };
}
