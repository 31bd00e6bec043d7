/** Creates a `Maker` that can make a given cut. Only a steered or sized cut loads the large steering code. */

import { Maker } from "#wasm";

export type Steering = typeof import("./steering/included.ts");

/** The options that need the steering code whenever they are set. */
const STEERING_OPTIONS = ["shapes", "figure", "figures", "word", "keep", "size"];

/** Returns the bindings for steered cuts if `options` need them, and otherwise `undefined`. */
export async function loadSteering(options: Map<string, string>): Promise<Steering | undefined> {
  const followsColours = options.get("cells")?.trim().toLowerCase() === "picture";
  if (!followsColours && !STEERING_OPTIONS.some((name) => options.has(name))) return undefined;
  return import("#steering").catch((cause: unknown) => {
    throw new Error("jigsvg.steering.js did not load; serve it beside jigsvg.js, or use jigsvg.script.js", { cause });
  });
}

/** The options of a cut, and the bindings that it needs beyond the usual ones. */
export interface CutSettings {
  /** The value of each option that is set, by the option's name. */
  options: Map<string, string>;
  steering?: Steering | undefined;
}

/** Creates a `Maker` with the given settings. The caller must free it. */
export function newMaker({ options, steering }: CutSettings): Maker {
  const maker = new (steering?.Maker ?? Maker)();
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
