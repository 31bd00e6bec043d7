/**
 * The payload of the module build, with the same functions as `included.ts`. It has only the WebAssembly that play
 * needs. The other parts are modules beside it, which load when they are first used. A part that saving a file
 * needs exports only a percent-encoded string, so that the part can also be read without waiting.
 */

import packed from "#packed";
import { initSync as initSteering } from "#steering";
import { initSync } from "#wasm";
import { decompress } from "fzstd";
import { fromBase64, instantiate } from "../wasm.ts";
import type { Part, SpriteBindings } from "./included.ts";

interface PartFile {
  /** The paths are written out in full, so that a bundler finds them. */
  load(): Promise<{ default: string }>;
  url(): URL;
  start(text: string): void;
}

let script = "";

const FILES: Record<Part, PartFile> = {
  steering: {
    load: () => import("./jigsvg.steering.js"),
    url: () => new URL("./jigsvg.steering.js", import.meta.url),
    start: (text) => unpack(initSteering, text),
  },
  player: {
    load: () => import("./jigsvg.player.js"),
    url: () => new URL("./jigsvg.player.js", import.meta.url),
    start: (text) => (script = text),
  },
};

const started = new Set<Part | "core">();

export function startWasm(): void {
  if (!started.has("core")) unpack(initSync, packed);
  started.add("core");
}

export async function loadPart(part: Part): Promise<void> {
  // A browser never repeats an import that has failed, but `requirePart` then asks again.
  const module = await FILES[part].load().catch(() => undefined);
  requirePart(part, module?.default);
}

export function requirePart(part: Part, text?: string): void {
  if (!started.has(part)) FILES[part].start(decodeURIComponent(text ?? fetchAtOnce(part)));
  started.add(part);
}

export function loadSprites(): Promise<SpriteBindings> {
  return import("./jigsvg.sprites.js").catch((cause: unknown) => Promise.reject(notLoaded("sprites", cause)));
}

export function playerScript(): string {
  requirePart("player");
  return script;
}

/**
 * Returns the string that `part` exports. The request blocks, since `toSvg` returns its file at once. A bundler may
 * have minified the module, so the string is recognised by its length.
 */
function fetchAtOnce(part: Part): string {
  const { load, url } = FILES[part];
  // esbuild, which Vite's dev server may use too, leaves the URL alone and rewrites only the path of the import.
  const imported = /import\(["'`](.+?)["'`]/.exec(String(load))?.[1] ?? "";
  let cause;
  for (const path of ["", imported]) {
    try {
      const request = new XMLHttpRequest();
      request.open("GET", new URL(path, url()), false);
      request.send();
      return /["'`]([^"'`\n]{9999,})["'`]/.exec(request.responseText)![1]!;
    } catch (error) {
      cause ??= error;
    }
  }
  throw notLoaded(part, cause);
}

function notLoaded(part: string, cause: unknown): Error {
  const remedy = "check the connection, and serve the file beside jigsvg.js, or use jigsvg.script.js";
  return new Error(`the file jigsvg.${part}.js did not load; ${remedy}`, { cause });
}

function unpack(init: typeof initSync, base64: string): void {
  instantiate(init, decompress(fromBase64(base64)));
}
