/** Putting the game's WebAssembly into the script of a puzzle file. The build does this, and so does the element. */

import { gzipSync, strFromU8 } from "fflate";

/** `template` is `file.ts`, bundled. */
export function packedInto(template: string, wasm: Uint8Array): string {
  const gzipped = gzipSync(wasm, { level: 9, mem: 12, mtime: 0 });
  return template.replace("PACKED_GAME", btoa(strFromU8(gzipped, true)));
}
