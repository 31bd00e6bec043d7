/** Helpers for decoding and instantiating the WebAssembly that is embedded in the script. */

/**
 * Instantiates the WebAssembly `module` with the `initSync` of its bindings. This is synchronous so that the browser
 * does not first lay out and paint the static SVG, which the interactive puzzle is about to replace.
 */
export function instantiate(initSync: (input: { module: Uint8Array }) => unknown, module: Uint8Array): void {
  try {
    initSync({ module });
  } catch (cause) {
    throw new Error("WebAssembly cannot start; a content security policy must allow 'wasm-unsafe-eval'", { cause });
  }
}

export function fromBase64(base64: string): Uint8Array {
  // Browsers from 2025 on decode ten times as fast as the loop below.
  const native = (Uint8Array as { fromBase64?(text: string): Uint8Array }).fromBase64;
  if (native) return native(base64);
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  return bytes;
}
