/** The bindings for steered cuts, in the script build. Its one WebAssembly module has them already. */

export { Maker, figureSize, figureUrl } from "#wasm";
export { drawShapes } from "./shapes.ts";
