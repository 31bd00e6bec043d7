/* Generated from the Rust types by `cargo xtask types`. */

import { run } from "../native.js";
import type { Input, Words } from "../values.js";
import type * as Options from "./options.js";
import type * as Results from "./results.js";

/** Finish a puzzle by ordinary moves. */
export function solve(puzzle: Input, options: Options.SolveOptions = {}): Promise<Results.GameState> {
  return run("solve", [puzzle], options);
}

/** Apply recorded moves to a puzzle. */
export function replay(puzzle: Input, moves: Input, options: Options.ReplayOptions = {}): Promise<Results.GameState> {
  return run("replay", [puzzle, moves], options);
}

/** Write the same game with the current player. */
export function upgrade(puzzle: Input, options: Options.UpgradeOptions = {}): Promise<Results.GameState> {
  return run("upgrade", [puzzle], options);
}

/** Prove a puzzle file right, or name what is wrong. */
export function verify(puzzle: Input, options: Options.VerifyOptions = {}): Promise<Results.Verification> {
  return run("verify", [puzzle], options);
}

/** Find what a reader would see is wrong in an SVG, or check chosen elements. */
export function check(file: Input, options: Options.CheckOptions = {}): Promise<Results.Verdict> {
  return run("check", [file], options);
}

/** List an SVG's elements: where each lies, how much of it shows, and its colour. */
export function inspect(file: Input, options: Options.InspectOptions = {}): Promise<Results.Inspection> {
  return run("inspect", [file], options);
}

/** Measure how much of a picture or an element is painted. */
export function coverage(file: Input, options: Options.CoverageOptions = {}): Promise<Results.Coverage> {
  return run("coverage", [file], options);
}

/** Gather a project's failed snapshots and checks into one HTML page. */
export function review(options: Options.ReviewOptions = {}): Promise<Results.ReviewResult> {
  return run("review", [], options);
}

/** Make the new pictures of failed snapshots the accepted ones. */
export function accept(names: Words | null = null, options: Options.AcceptOptions = {}): Promise<Results.AcceptResult> {
  return run("accept", [names], options);
}

/** Drop the new pictures of failed snapshots, and keep the accepted ones. */
export function reject(names: Words | null = null, options: Options.RejectOptions = {}): Promise<Results.RejectResult> {
  return run("reject", [names], options);
}

/** Test two pictures, or two elements of an SVG, for pixel collision. */
export function collide(a: Input, b: Input | null = null, options: Options.CollideOptions = {}): Promise<Results.Collision> {
  return run("collide", [a, b], options);
}
