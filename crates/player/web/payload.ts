/**
 * The two WebAssembly modules in the npm package: its own, and the one for the files that it saves.
 *
 * They share most of their code. Zstandard looks back far enough to see that, and gzip does not.
 */

import packed from "#packed";
import template from "#player-template";
import { decompress } from "fzstd";
import { packedInto } from "./packing.ts";
import { fromBase64, instantiate } from "./wasm.ts";

let game: Uint8Array | undefined;
let script: string | undefined;

export function startWasm(): void {
  if (game) return;
  // The first four bytes give the length of the package's own module.
  const both = decompress(fromBase64(packed));
  const end = 4 + new DataView(both.buffer, both.byteOffset).getUint32(0);
  instantiate(both.subarray(4, end));
  game = both.slice(end);
}

/** The script that a puzzle file carries. */
export function playerScript(): string {
  startWasm();
  return (script ??= packedInto(template, game!));
}
