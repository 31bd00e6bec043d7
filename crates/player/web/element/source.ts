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
  /** This puzzle again with the cut in `save`, if that is its own as another version cut it. */
  recut?: (save: string) => Loaded | undefined;
}

export async function load(element: HTMLElement, placeOnPage: string, signal: AbortSignal): Promise<Loaded> {
  const attribute = (name: string) => element.getAttribute(name) || undefined;
  const resolve = (href: string) => new URL(href, document.baseURI);
  const src = resolve(attribute("src") ?? "");
  const place = attribute("save-key") ?? placeOnPage;
  // The request goes out first, so that unpacking the engine overlaps the wait for it.
  const [file] = await Promise.all([download(src, signal), Promise.resolve().then(startWasm)]);
  const options = new Map([...CUT_OPTIONS, ...OTHER_OPTIONS].filter(attribute).map((name) => [name, attribute(name)!]));
  const strings = attribute("strings");
  if (strings) {
    const isInline = strings.trimStart().startsWith("{");
    options.set("strings", isInline ? strings : await (await download(resolve(strings), signal)).text());
  }

  const text = await markupOf(file);
  // Even an optimised puzzle keeps a class or the data attribute, and must not be cut as a picture.
  if (text && /jigsvg-region|class=["']jigsvg["']|data-pieces=/.test(text)) {
    return withMaker(options, (maker) => {
      const root = parse(maker.read(text), src);
      const engine = maker.takeEngine()!;
      return { root, engine, autosave: new Autosave(startingPoint(engine), place) };
    });
  }

  const [maskHref, invert] = [attribute("mask"), element.hasAttribute("invert")];
  const picture = await decode(file);
  const mask = maskHref ? await decode(await download(resolve(maskHref), signal)) : undefined;
  // A lasting address keys the save by the recipe and not the cut, so that it outlives a new cutter.
  // With a save-key, it is the address that may change.
  const recipe =
    src.protocol.startsWith("http") && !attribute("save-key")
      ? [src.href, maskHref, invert, ...CUT_OPTIONS.map(attribute)].join()
      : undefined;
  return cutOrResume({ options, picture, mask, invert }, recipe, place);
}

/** What a puzzle is cut from. */
interface Materials {
  options: Map<string, string>;
  picture: Decoded;
  mask: Decoded | undefined;
  invert: boolean;
}

/** Versions differ only in how they trace a mask, so only a shaped puzzle looks for another's cut. */
function cutOrResume(materials: Materials, recipe: string | undefined, place: string): Loaded {
  const stored = (puzzle: string) => new Autosave(puzzle, place).read();
  const cut = (maker: Maker, save: string | undefined, known: string | undefined): Loaded => {
    const root = parse(maker.cut(save), new URL("", document.baseURI));
    const engine = maker.takeEngine()!;
    const puzzle: string = known ?? JSON.parse(engine.about()).id;
    const loaded = { root, engine, autosave: new Autosave(puzzle, place) };
    return materials.mask ? { ...loaded, recut: recutter(puzzle) } : loaded;
  };
  const recutter = (puzzle: string) => (save: string) =>
    withPicture(materials, (maker) => (maker.recognises(save) ? cut(maker, save, puzzle) : undefined));
  return withPicture(materials, (maker) => {
    const candidates = materials.mask ? Autosave.puzzlesAt(place) : [];
    const puzzle = recipe ?? candidates.find((candidate) => maker.recognises(stored(candidate) ?? ""));
    return cut(maker, puzzle && stored(puzzle), puzzle);
  });
}

function withMaker<Made>(options: Map<string, string>, make: (maker: Maker) => Made): Made {
  const maker = new Maker();
  try {
    for (const [name, value] of options) maker.set(name, value);
    return make(maker);
  } finally {
    maker.free();
  }
}

function withPicture<Made>({ options, picture, mask, invert }: Materials, make: (maker: Maker) => Made): Made {
  return withMaker(options, (maker) => {
    maker.invert = invert;
    if (mask) setMask(maker, mask, picture);
    const [width = 1, height = 1] = maker.pictureSize(picture.width, picture.height);
    maker.setPicture(bytesOf(pixelsOf(picture, width, height)), width, height);
    return make(maker);
  });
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
