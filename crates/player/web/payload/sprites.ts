/** The entry point of the module build's part for sprites, which has its own WebAssembly. */

import packed from "#packed";
import { initSync } from "#wasm";
import { decompress } from "fzstd";
import { fromBase64, instantiate } from "../wasm.ts";

export { NativeCollider, NativeMask, NativeSprite } from "#wasm";

instantiate(initSync, decompress(fromBase64(packed)));
