/** Embeds the game's WebAssembly in the script of a puzzle file. Both the build and `<jig-svg>` use this module. */

import { gzipSync } from "fflate";
import { toBase85 } from "./base85.ts";

/**
 * Returns the script `template` (the bundled `file.ts`) with its placeholder replaced by `wasm`, gzipped and
 * Base85-encoded.
 */
export function packedInto(template: string, wasm: Uint8Array): string {
  const gzipped = gzipSync(wasm, { level: 9, mem: 12, mtime: 0 });
  return template.replace("PACKED_GAME", toBase85(gzipped));
}
