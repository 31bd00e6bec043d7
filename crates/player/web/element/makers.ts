/** Creates a `Maker` for a given cut. Only work on pixels needs the large steering code. */

import { Maker as SteeringMaker } from "#steering";
import { Maker } from "#wasm";

/** The options that need the steering code whenever they are set. */
const STEERING_OPTIONS = ["shapes", "figure", "figures", "word", "keep", "size"];

export function needsSteering(options: Map<string, string>): boolean {
  return options.get("cells")?.trim().toLowerCase() === "picture" || STEERING_OPTIONS.some((name) => options.has(name));
}

export interface CutSettings {
  /** The value of each option that is set, by the option's name. */
  options: Map<string, string>;
  /** Whether to use the steering code, which must have been loaded. */
  isSteered?: boolean;
}

/** Creates a `Maker` with the given settings. The caller must free it. */
export function newMaker({ options, isSteered }: CutSettings): Maker {
  const maker = new (isSteered ? SteeringMaker : Maker)();
  try {
    for (const [name, value] of options) if (name !== "figure") maker.set(name, value);
    return maker;
  } catch (error) {
    maker.free();
    throw error;
  }
}

/** Creates a `Maker` with the given settings, calls `make` with it, frees it, and returns the result of `make`. */
export function withMaker<Made>(settings: CutSettings, make: (maker: Maker) => Made): Made {
  const maker = newMaker(settings);
  try {
    return make(maker);
  } finally {
    maker.free();
  }
}
