/**
 * Unpacks the two WebAssembly modules in the npm package: the module that the package runs, and the game-only module
 * that it embeds in the puzzle files that it saves.
 *
 * The modules share most of their code, so they are compressed together with Zstandard, whose window is large enough to
 * find the repetition. gzip's window is not.
 */

import packed from "#packed";
import template from "#player-template";
import { decompress } from "fzstd";
import { packedInto } from "./packing.ts";
import { fromBase64, instantiate } from "./wasm.ts";

let gameModule: Uint8Array | undefined;
let script: string | undefined;

export function startWasm(): void {
  if (gameModule) return;
  // The first four bytes hold the length of the module that the package runs. The game-only module follows that one.
  const both = decompress(fromBase64(packed));
  const end = 4 + new DataView(both.buffer, both.byteOffset).getUint32(0);
  instantiate(both.subarray(4, end));
  gameModule = both.slice(end);
}

/** Returns the script to embed in a puzzle file, including its WebAssembly. The result is cached. */
export function playerScript(): string {
  startWasm();
  return (script ??= packedInto(template, gameModule!));
}
