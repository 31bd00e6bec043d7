/** Starting the WebAssembly that is packed into the script. */

import packed from "#packed";
import init from "#wasm";

let started: Promise<void> | undefined;

export function startWasm(): Promise<void> {
  return (started ??= start());
}

export function gunzip(bytes: Uint8Array<ArrayBuffer>): Promise<ArrayBuffer> {
  const stream = new Response(bytes).body!.pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream).arrayBuffer();
}

async function start(): Promise<void> {
  const text = atob(packed);
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  try {
    await init({ module_or_path: await gunzip(bytes) });
  } catch (cause) {
    throw new Error("WebAssembly cannot start; a content security policy must allow 'wasm-unsafe-eval'", { cause });
  }
}
