/** jigsvg's commands as functions. Their options are the commands' flags, and their work is off the event loop. */

import type * as Options from "./generated/options.js";
import type * as Results from "./generated/results.js";
import { call, run } from "./native.js";
import type { Input, Path } from "./values.js";

export type { ErrorCode, JigsvgError } from "./errors.js";
export * from "./generated/functions.js";
export type * from "./generated/options.js";
export type * from "./generated/results.js";
export type * from "./values.js";

/** A puzzle that has been cut. */
export interface Puzzle extends Omit<Results.CutResult, "output"> {
  /** The text of the puzzle's file. */
  svg: string;
  /** Writes the file, or a page if `path` ends in `.html`, whole or not at all. */
  save(path: Path): Promise<void>;
}

/** A picture that has been drawn. */
export interface Picture extends Results.Remarks {
  /** The bytes of the picture's file. */
  bytes: Uint8Array<ArrayBuffer>;
  /** Writes the file, whole or not at all. */
  save(path: Path): Promise<void>;
}

/** Makes a puzzle from a picture. */
export async function cut(picture: Input, options: Options.CutOptions = {}): Promise<Puzzle> {
  const { result, file } = await call<Results.CutResult>({ function: "cut", arguments: [picture], options });
  const svg = Buffer.from(file).toString();
  const save = async (path: Path) => void (await run("upgrade", [svg], { output: path, limit: options.limit }));
  return { ...result, svg, save };
}

/** Writes a poster, a print, cut lines, outlines, or pieces for a game engine. Cut lines and outlines need no puzzle. */
export function exportPuzzle(puzzle: Input | null, options: Options.ExportOptions): Promise<Results.Export> {
  return run("export", [puzzle], options);
}

/** Draws an SVG or any other picture as a PNG. */
export function render(
  file: Input,
  options: Options.RenderOptions = {},
): Promise<Picture & Omit<Results.RenderResult, "output">> {
  return draw("render", [file], options, "png");
}

/** Shows a picture through a mask, as a PNG or as an SVG. */
export function mask(picture: Input, through: Input, options: Options.MaskOptions = {}): Promise<Picture> {
  return draw("mask", [picture, through], options, options?.format ?? "png");
}

/** Compares two pictures or SVGs pixel by pixel. For two folders, call it as `diff<FolderDifference>`. */
export function diff<Result extends Results.Difference | Results.FolderDifference = Results.Difference>(
  a: Input,
  b: Input,
  options: Options.DiffOptions = {},
): Promise<Result & Results.Remarks> {
  return run("diff", [a, b], options);
}

async function draw<Result>(name: string, inputs: Input[], options: object, ending: string) {
  const { result, file } = await call<Result & Results.Remarks>({ function: name, arguments: inputs, options });
  const bytes = file as Uint8Array<ArrayBuffer>;
  return { ...result, bytes, save: async (path: Path) => void (await run("save", [bytes, path, ending], {})) };
}
