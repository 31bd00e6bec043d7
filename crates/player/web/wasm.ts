/** Helpers for decoding and instantiating the WebAssembly that is embedded in the script. */

import { initSync } from "#wasm";

/**
 * Instantiates the WebAssembly `module`. This is synchronous so that the browser does not first lay out and paint the
 * static SVG, which the interactive puzzle is about to replace.
 */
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
