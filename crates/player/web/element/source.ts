/** From an element's attributes to a game and the SVG that shows it. */

import { type Engine, Maker } from "#wasm";
import { Autosave, startingPoint } from "../game/autosave.ts";
import { bytesOf, pixelsOf } from "../sprites/pixels.ts";
import { startWasm } from "../wasm.ts";
import { type Decoded, decode, download, markupOf } from "./download.ts";

/** The options of `jigsvg cut` that shape the game. */
const CUT_OPTIONS = [
  "pieces",
  "grid",
  "seed",
  "cells",
  "tabs",
  "tab-size",
  "jitter",
  "rotation",
  "snap",
  "layout",
  "max-size",
  "mode",
  "fit",
];
const OTHER_OPTIONS = ["tiles", "link", "id-prefix", "title", "description", "message", "credit", "lang"];
export const ATTRIBUTES = ["src", "save-key", "strings", "mask", "invert", ...CUT_OPTIONS, ...OTHER_OPTIONS];

export interface Loaded {
  root: SVGSVGElement;
  engine: Engine;
  autosave: Autosave;
}

export async function load(element: HTMLElement, place: string, signal: AbortSignal): Promise<Loaded> {
  const attribute = (name: string) => element.getAttribute(name) || undefined;
  const resolve = (href: string) => new URL(href, document.baseURI);
  const src = resolve(attribute("src") ?? "");
  // The request goes out first, so that unpacking the engine overlaps the wait for it.
  const [file] = await Promise.all([download(src, signal), Promise.resolve().then(startWasm)]);
  const autosaveOf = (puzzle: string) => new Autosave(puzzle, attribute("save-key") ?? place);
  const maker = new Maker();
  try {
    for (const name of [...CUT_OPTIONS, ...OTHER_OPTIONS].filter(attribute)) maker.set(name, attribute(name)!);
    const strings = attribute("strings");
    if (strings)
      maker.set(
        "strings",
        strings.trimStart().startsWith("{") ? strings : await (await download(resolve(strings), signal)).text(),
      );

    const text = await markupOf(file);
    // Even an optimised puzzle keeps a class or the data attribute, and must not be cut as a picture.
    if (text && /jigsvg-region|class=["']jigsvg["']|data-pieces=/.test(text)) {
      const root = parse(maker.read(text), src);
      const engine = maker.takeEngine()!;
      return { root, engine, autosave: autosaveOf(startingPoint(engine)) };
    }

    const picture = await decode(file);
    const mask = attribute("mask");
    maker.invert = element.hasAttribute("invert");
    if (mask) setMask(maker, await decode(await download(resolve(mask), signal)), picture);
    const [width = 1, height = 1] = maker.pictureSize(picture.width, picture.height);
    // A lasting address keys the save by the recipe and not the cut, so that it outlives a new cutter.
    // With a save-key, it is the address that may change.
    const recipe =
      src.protocol.startsWith("http") && !attribute("save-key")
        ? [src.href, mask, maker.invert, ...CUT_OPTIONS.map(attribute)].join()
        : undefined;
    const save = recipe && autosaveOf(recipe).read();
    const root = parse(maker.cut(bytesOf(pixelsOf(picture, width, height)), width, height, save), resolve(""));
    const engine = maker.takeEngine()!;
    return { root, engine, autosave: autosaveOf(recipe ?? JSON.parse(engine.about()).id) };
  } finally {
    maker.free();
  }
}

function setMask(maker: Maker, mask: Decoded, picture: Decoded): void {
  const [width = 1, height = 1] =
    mask instanceof ImageBitmap ? [mask.width, mask.height] : maker.maskSize(mask.width, mask.height);
  maker.setMask(bytesOf(pixelsOf(mask, width, height)), width, height, picture.width, picture.height);
}

/** `markup` was written by the engine, and holds nothing of the file's own. */
function parse(markup: string, base: URL): SVGSVGElement {
  // The root's style attribute would need an exception in a content security policy.
  const unstyled = markup.replace(/^(<svg[^>]*) style="[^"]*"/, "$1");
  // Chromium parses HTML three times as fast as XML.
  const root = new DOMParser().parseFromString(unstyled, "text/html").querySelector("svg")!;
  for (const linked of root.querySelectorAll("image:not([data-piece])")) {
    const href = linked.getAttribute("href") ?? "";
    if (URL.canParse(href, base)) linked.setAttribute("href", new URL(href, base).href);
  }
  return document.adoptNode(root);
}
