/** jigsvg's commands as functions. Their options are the commands' flags, and their work is off the event loop. */

import type * as Options from "./generated/options.js";
import { call } from "./native.js";
import type * as Results from "./results.js";
import type { Input, Path } from "./values.js";

export type * from "./generated/options.js";
export type * from "./results.js";
export type * from "./values.js";

/** A puzzle that has been cut. */
export interface Puzzle extends Results.Drawn, Results.Size {
  id: string;
  pieces: number;
  /** The text of its file. */
  svg: string;
  /** Writes the file, or a page if `path` ends in `.html`, whole or not at all. */
  save(path: Path): Promise<void>;
}

/** A picture that has been drawn. */
export interface Picture extends Results.Drawn {
  /** The bytes of its file. */
  bytes: Uint8Array<ArrayBuffer>;
  /** Writes the file, whole or not at all. */
  save(path: Path): Promise<void>;
}

/** Makes a puzzle from a picture. */
export async function cut(picture: Input, options: Options.CutOptions = {}): Promise<Puzzle> {
  const { result, output } = await call<Puzzle>({ command: "cut", inputs: [picture], options, capture: "svg" });
  const { id, pieces, width, height, warnings } = result;
  const svg = Buffer.from(output).toString();
  const save = (path: Path) => write("upgrade", [svg], { output: path, limit: options.limit });
  return { id, pieces, width, height, warnings, svg, save };
}

/** Proves a puzzle file right, or names what is wrong. */
export function verify(puzzle: Puzzle | Input, options: Options.VerifyOptions = {}): Promise<Results.Verification> {
  return run("verify", [fileOf(puzzle)], options);
}

/** Writes a poster, a print, cut lines, outlines, or pieces for a game engine. Cut lines and outlines need no puzzle. */
export function exportPuzzle(puzzle: Puzzle | Input | null, options: Options.ExportOptions): Promise<Results.Export> {
  return run("export", puzzle === null ? [] : [fileOf(puzzle)], options);
}

/** Draws an SVG or any other picture as a PNG. */
export function render(file: Puzzle | Input, options: Options.RenderOptions = {}): Promise<Picture & Results.Size> {
  return draw("render", [fileOf(file)], options, "png");
}

/** Shows a picture through a mask, as a PNG or as an SVG. */
export function mask(
  picture: Input,
  through: Input,
  { format = "png", ...options }: Options.MaskOptions & { format?: "png" | "svg" } = {},
): Promise<Picture> {
  return draw("mask", [picture, through], options, format);
}

/** Measures how much of a picture, or of some elements of an SVG, is painted. */
export function coverage(file: Input, options: Options.CoverageOptions = {}): Promise<Results.Coverage> {
  return run("coverage", [file], options);
}

/** Lists an SVG's elements: where each lies, how much of it shows, and its colour. */
export function inspect(svg: Input, options: Options.InspectOptions = {}): Promise<Results.Inspection> {
  return run("inspect", [svg], options);
}

/** Finds text that overlaps, is cut off or is covered, or judges chosen elements. */
export function check(svg: Input, options: Options.CheckOptions = {}): Promise<Results.Verdict> {
  return run("check", [svg], options);
}

/** Compares two pictures or SVGs pixel by pixel. For two folders, call it as `diff<FolderDifference>`. */
export function diff<Result extends Results.Difference | Results.FolderDifference = Results.Difference>(
  a: Input,
  b: Input,
  options: Options.DiffOptions = {},
): Promise<Result & Results.Drawn> {
  return run("diff", [a, b], options);
}

/** Tests two pictures for pixel collision. To test two elements of one SVG, give it twice, with `idA` and `idB`. */
export function collide(a: Input, b: Input, options: Options.CollideOptions = {}): Promise<Results.Collision> {
  return run("collide", [a, b], options);
}

async function run<Result>(command: string, inputs: unknown[], options: object): Promise<Result> {
  return (await call<Result>({ command, inputs, options })).result;
}

async function write(command: string, inputs: unknown[], options: object): Promise<void> {
  await call({ command, inputs, options });
}

async function draw<Result>(command: string, inputs: Input[], options: object, capture: string) {
  const { result, output } = await call<Result & Results.Drawn>({ command, inputs, options, capture });
  Reflect.deleteProperty(result, "output");
  const bytes = output as Uint8Array<ArrayBuffer>;
  return { ...result, bytes, save: (path: Path) => write("save", [bytes, path], { ending: capture }) };
}

function fileOf(puzzle: Puzzle | Input): Input {
  return (puzzle as Puzzle | undefined)?.svg ?? (puzzle as Input);
}
