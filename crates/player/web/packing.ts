/** Putting the game's WebAssembly into the script of a puzzle file. The build does this, and so does the element. */

import { gzipSync } from "fflate";
import { toBase85 } from "./base85.ts";

/** `template` is `file.ts`, bundled. */
export function packedInto(template: string, wasm: Uint8Array): string {
  const gzipped = gzipSync(wasm, { level: 9, mem: 12, mtime: 0 });
  return template.replace("PACKED_GAME", toBase85(gzipped));
}
