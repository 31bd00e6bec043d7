/**
 * The payload of a script that works alone. It has two WebAssembly modules: one with all that the script runs, and the
 * game-only module for the puzzle files that it saves.
 *
 * The modules share most of their code, so they are compressed together with Zstandard, whose window is large enough to
 * find the repetition. gzip's window is not.
 */

import packed from "#packed";
import template from "#player-template";
import { NativeCollider, NativeMask, NativeSprite, initSync } from "#wasm";
import { decompress } from "fzstd";
import { packedInto } from "../packing.ts";
import { fromBase64, instantiate } from "../wasm.ts";

/** The code that play does not need: every cut that works on pixels, and the script of a saved file. */
export type Part = "steering" | "player";

export type SpriteBindings = typeof import("./sprites.ts");

let gameModule: Uint8Array | undefined;
let script: string | undefined;

export function startWasm(): void {
  if (gameModule) return;
  // The first four bytes hold the length of the module that the package runs. The game-only module follows that one.
  const both = decompress(fromBase64(packed));
  const end = 4 + new DataView(both.buffer, both.byteOffset).getUint32(0);
  instantiate(initSync, both.subarray(4, end));
  gameModule = both.slice(end);
}

/** Makes `part` ready for use. Rejects if it does not load. */
export async function loadPart(part: Part): Promise<void> {
  requirePart(part);
}

/** Makes `part` ready for use, for a caller that cannot wait. Throws if it does not load. */
export function requirePart(_part: Part): void {
  startWasm();
}

export async function loadSprites(): Promise<SpriteBindings> {
  startWasm();
  return { NativeCollider, NativeMask, NativeSprite };
}

/** Returns the script to embed in a puzzle file, including its WebAssembly. The result is cached. */
export function playerScript(): string {
  startWasm();
  return (script ??= packedInto(template, gameModule!));
}
