/** Starting the WebAssembly that is packed into the script. */

import packed from "#packed";
import { initSync } from "#wasm";
import { gunzipSync } from "fflate";

let started = false;

/** It does not wait, since a browser would use the pause to lay out and draw a table that is about to be replaced. */
export function startWasm(): void {
  if (started) return;
  const text = atob(packed);
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  try {
    initSync({ module: gunzipSync(bytes) });
  } catch (cause) {
    throw new Error("WebAssembly cannot start; a content security policy must allow 'wasm-unsafe-eval'", { cause });
  }
  started = true;
}
