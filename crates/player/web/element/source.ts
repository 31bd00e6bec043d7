/** From an element's attributes to a game and the SVG that shows it. */

import attributes from "#attributes";
import { type Engine, Maker } from "#wasm";
import { Autosave, startingPoint } from "../game/autosave.ts";
import { bytesOf, pixelsOf, rowsOf } from "../sprites/pixels.ts";
import { startWasm } from "../wasm.ts";
import { type Decoded, decode, download, markupOf } from "./download.ts";
import { recipe } from "./recipe.ts";

export const ATTRIBUTES = ["src", "save-key", "mask", ...attributes.map(({ name }) => name)];
const SHAPING_THE_GAME = attributes.filter(({ shapesGame }) => shapesGame).map(({ name }) => name);

export interface Loaded {
  root: SVGSVGElement;
  engine: Engine;
  autosave: Autosave;
  /** This puzzle again with the cut in `save`, if that is its own as another version cut it. */
  recut?: (save: string) => Loaded | undefined;
}

export async function load(element: HTMLElement, placeOnPage: string, signal: AbortSignal): Promise<Loaded> {
  const attribute = (name: string) => element.getAttribute(name) || undefined;
  const src = resolve(attribute("src") ?? "");
  const place = attribute("save-key") ?? placeOnPage;
  // The request goes out first, so that unpacking the engine overlaps the wait for it.
  const [file] = await Promise.all([download(src, signal), Promise.resolve().then(startWasm)]);
  const options = await readOptions(element, signal);

  const text = await markupOf(file);
  // Even an optimised puzzle keeps a class or the data attribute, and must not be cut as a picture.
  if (text && /jigsvg-region|class=["']jigsvg["']|data-pieces=/.test(text)) {
    return withMaker(options, (maker) => {
      const root = parse(maker.read(text), src);
      const engine = maker.takeEngine()!;
      return { root, engine, autosave: new Autosave(startingPoint(engine), place) };
    });
  }

  const maskHref = attribute("mask");
  const picture = await decode(file);
  const mask = maskHref ? await decode(await download(resolve(maskHref), signal)) : undefined;
  // A blob's address does not last, and a save-key is given so that the address may change.
  const hasLastingAddress = src.protocol.startsWith("http") && !attribute("save-key");
  const shaping = new Map([...options].filter(([name]) => SHAPING_THE_GAME.includes(name)));
  return cutOrResume({ options, picture, mask }, hasLastingAddress ? recipe(src, maskHref, shaping) : undefined, place);
}

/** The text of each option that is set. An empty attribute is not, unless it is a switch. */
async function readOptions(element: HTMLElement, signal: AbortSignal): Promise<Map<string, string>> {
  const options = new Map<string, string>();
  for (const { name, isSwitch, isFile } of attributes) {
    const value = isSwitch && element.hasAttribute(name) ? "true" : element.getAttribute(name);
    if (!value) continue;
    const isUrl = isFile && !value.trimStart().startsWith("{");
    options.set(name, isUrl ? await (await download(resolve(value), signal)).text() : value);
  }
  return options;
}

function resolve(href: string): URL {
  return new URL(href, document.baseURI);
}

/** What a puzzle is cut from. */
interface Materials {
  options: Map<string, string>;
  picture: Decoded;
  mask: Decoded | undefined;
}

/** Versions differ only in how they trace a mask, so only a shaped puzzle looks for another's cut. */
function cutOrResume(materials: Materials, key: string | undefined, place: string): Loaded {
  const stored = (puzzle: string) => new Autosave(puzzle, place).read();
  const cut = (maker: Maker, save: string | undefined, known: string | undefined): Loaded => {
    const root = parse(maker.cut(save), resolve(""));
    const engine = maker.takeEngine()!;
    const puzzle = known ?? engine.about().id;
    const loaded = { root, engine, autosave: new Autosave(puzzle, place) };
    return materials.mask ? { ...loaded, recut: recutter(puzzle) } : loaded;
  };
  const recutter = (puzzle: string) => (save: string) =>
    withPicture(materials, (maker) => (maker.recognises(save) ? cut(maker, save, puzzle) : undefined));
  return withPicture(materials, (maker) => {
    const candidates = materials.mask ? Autosave.puzzlesAt(place) : [];
    const puzzle = key ?? candidates.find((candidate) => maker.recognises(stored(candidate) ?? ""));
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

function withPicture<Made>({ options, picture, mask }: Materials, make: (maker: Maker) => Made): Made {
  return withMaker(options, (maker) => {
    if (mask) setMask(maker, mask, picture);
    setPicture(maker, picture);
    return make(maker);
  });
}

function setPicture(maker: Maker, picture: Decoded): void {
  const { width, height } = maker.pictureSize(picture.width, picture.height);
  maker.setPicture(bytesOf(pixelsOf(picture, width, height)), width, height);
  // An SVG is drawn sharp at any size. Shrinking blurs pixels, so the original chooses the kind of tile.
  if (!(picture instanceof ImageBitmap)) return;
  const wanted = maker.rowsToJudge(picture.width, picture.height);
  if (wanted) maker.judgeOriginal(bytesOf(rowsOf(picture, wanted.rows, wanted.width)), picture.width, picture.height);
}

function setMask(maker: Maker, mask: Decoded, picture: Decoded): void {
  const { width, height } = mask instanceof ImageBitmap ? mask : maker.maskSize(mask.width, mask.height);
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
