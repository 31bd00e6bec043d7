/** Starting the WebAssembly that is packed into the script. */

import { initSync } from "#wasm";

/** It does not wait, since a browser would use the pause to lay out and draw a table that is about to be replaced. */
export function instantiate(module: Uint8Array): void {
  try {
    initSync({ module });
  } catch (cause) {
    throw new Error("WebAssembly cannot start; a content security policy must allow 'wasm-unsafe-eval'", { cause });
  }
}

export function fromBase64(base64: string): Uint8Array {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  return bytes;
}
