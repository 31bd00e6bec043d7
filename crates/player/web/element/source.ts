/** Loads the game that the attributes of a `<jig-svg>` element describe. */

import declared from "#attributes";
import { translationOf } from "#wasm";
import { make } from "../game/dom.ts";
import { errorMessage } from "../game/page/events.ts";
import { loadPicture } from "../game/paint/picture.ts";
import { connectEarly } from "../game/saving/database.ts";
import { type SaveLocation, everywhere, namedLocation, locationOf } from "../game/saving/place.ts";
import { savedFromFile } from "../game/saving/starting-point.ts";
import { randomId } from "../game/seat.ts";
import { startWasm } from "#payload";
import { type CutRequest, type LoadedGame, cutOrResume } from "./cutting.ts";
import { type Download, download, isHtmlPage, rejectHtmlPage, textOf, truncated } from "./download.ts";
import { withMaker } from "./makers.ts";
import { puzzleKey } from "./puzzle-key.ts";
import { join } from "./table/client.ts";

/** The attributes that set an option. `figure` may hold URLs, so it is read here and not by the engine. */
const attributes = [
  ...declared,
  { name: "figure", isSwitch: false, isFile: false, isList: false, appliesToPuzzleFile: false, affectsGame: true },
];
const OWN_ATTRIBUTES = ["src", "table", "shared", "save-key", "mask", "choices", "poster"];
export const ATTRIBUTES = [...OWN_ATTRIBUTES, ...attributes.map(({ name }) => name)];
const GAME_ATTRIBUTES = attributes.filter(({ affectsGame }) => affectsGame).map(({ name }) => name);
const CUTTING_ONLY_ATTRIBUTES = attributes
  .filter(({ appliesToPuzzleFile }) => !appliesToPuzzleFile)
  .map(({ name }) => name);

export async function load(
  element: HTMLElement,
  cutting: Pick<CutRequest, "choose" | "trustsHeader">,
  signal: AbortSignal,
): Promise<LoadedGame> {
  const table = element.getAttribute("table");
  if (table) return loadTable(element, resolve(table), signal);
  const loaded = await loadSource(element, cutting, signal);
  return element.hasAttribute("shared") ? { ...loaded, seat: { player: randomId().slice(0, 10) } } : loaded;
}

/**
 * Downloads the puzzle of the multiplayer game (table) at `link`, and joins the game in its current state. The rules
 * come from the relay server, but `element`'s attributes may change the appearance.
 */
async function loadTable(element: HTMLElement, link: URL, signal: AbortSignal): Promise<LoadedGame> {
  const url = new URL(link.origin + link.pathname.replace(/\/$/, ""));
  const file = await download(new URL(`${url.href}/puzzle.svg`), "table's puzzle", signal).catch((cause: unknown) => {
    throw new Error(`${errorMessage(cause)}. A relay lets in other origins with --origin`, { cause });
  });
  const options = await readOptions(element, signal);
  warnUnused(
    element,
    ["src", "save-key", "mask", "choices", "board", ...CUTTING_ONLY_ATTRIBUTES],
    "the table has its own puzzle",
  );
  options.delete("board");
  const puzzle = readPuzzle(file, options, undefined);
  if (!puzzle) throw new Error(`${link.href} is no table; use a link that \`jigsvg serve\` has printed`);
  try {
    return { ...puzzle, seat: await join(url, puzzle.engine, signal) };
  } catch (error) {
    puzzle.engine.free();
    throw error;
  }
}

async function loadSource(
  element: HTMLElement,
  cutting: Pick<CutRequest, "choose" | "trustsHeader">,
  signal: AbortSignal,
): Promise<LoadedGame> {
  const attribute = (name: string) => element.getAttribute(name) || undefined;
  const [src, maskHref, key] = [resolve(attribute("src") ?? ""), attribute("mask"), attribute("save-key")];
  const ownPlace = () => (key ? namedLocation(key) : locationOf(element, copiesOf(element)));
  let place = element.hasAttribute("shared") ? undefined : ownPlace();
  connectEarly();
  // The WebAssembly is unpacked while the file is on its way.
  const [file] = await Promise.all([download(src, "file", signal), Promise.resolve().then(startWasm)]);
  // By now the rest of the page has been parsed, even if this element comes first.
  if (place && !key) place = { ...place, url: src.href, otherUrls: otherSources(element, src) };
  const options = await readOptions(element, signal);
  const lang = options.get("lang");
  if (lang && !options.has("strings") && !translationOf(lang))
    console.warn(`jig-svg: the player has no "${lang}", and speaks English; set the attribute strings`);
  const puzzle = readPuzzle(file, options, place);
  if (puzzle) {
    warnUnused(element, ["mask", "choices", ...CUTTING_ONLY_ATTRIBUTES], "src is a puzzle file, which is cut already");
    return puzzle;
  }

  const choices = readChoices(attribute("choices"));
  const overridden = choices.length > 0 ? ["pieces", "grid"] : [];
  warnUnused(element, overridden, "choices gives the number of pieces");
  for (const name of overridden) options.delete(name);
  if (options.has("shapes")) warnUnused(element, ["pieces", "grid", "cells", "tabs"], "the shapes are the pieces");
  if (!maskHref) warnUnused(element, ["mode", "invert", "fit"], "there is no mask");

  const mask = maskHref ? await download(resolve(maskHref), "mask", signal) : undefined;
  // Leave the URL out of the saved game's key if it may change: a blob URL is temporary, and `save-key` exists so that
  // the picture can move.
  const hasLastingAddress = src.protocol.startsWith("http") && !key;
  const urls: CutRequest["urls"] = hasLastingAddress ? [src.href, maskHref ?? ""] : ["", ""];
  const puzzleKeyFor = (given: Map<string, string>) =>
    puzzleKey(...urls, new Map([...given].filter(([name]) => GAME_ATTRIBUTES.includes(name))));
  const downloadFigure = (url: string) => download(resolve(url), "figure", signal);
  return cutOrResume({ options, picture: file, mask, downloadFigure, urls, puzzleKeyFor, place, choices, ...cutting });
}

function readChoices(text = ""): number[] {
  const words = text.split(/[\s,]+/).filter(Boolean);
  const wrong = words.find((word) => !/^[1-9]\d*$/.test(word));
  if (wrong)
    throw new Error(`the attribute choices is wrong: "${wrong}" is not a number of pieces; write it like "12 48 150"`);
  return [...new Set(words.map(Number))];
}

function warnUnused(element: Element, names: string[], cause: string): void {
  const isSet = (name: string) => element.getAttribute(name) || (name === "invert" && element.hasAttribute(name));
  for (const name of names.filter(isSet))
    console.warn(`jig-svg: the attribute ${name} does nothing here, since ${cause}`);
}

/** Returns the elements in the page whose attributes describe the same puzzle as `element`, including `element`. */
function copiesOf(element: Element): Element[] {
  const names = ["src", "save-key", "mask", "choices", ...GAME_ATTRIBUTES];
  const isCopy = (other: Element) => names.every((name) => other.getAttribute(name) === element.getAttribute(name));
  return everywhere(element.localName).filter(isCopy);
}

/** Returns the URLs other than `own` from which the page's other elements load their puzzles. */
function otherSources(element: Element, own: URL): string[] {
  const hrefs = everywhere(element.localName).flatMap((other) => other.getAttribute("src") || []);
  // A link resolves a URL as `resolve` does, but does not throw if another element's URL is invalid.
  return hrefs.map((href) => make("a", { href }).href).filter((url) => url !== own.href);
}

/**
 * Returns the value of each option that the element's attributes set, downloading any value that is given as a file's
 * URL. An empty attribute counts as unset, unless it is a boolean or a list.
 */
async function readOptions(element: HTMLElement, signal: AbortSignal): Promise<Map<string, string>> {
  const options = new Map<string, string>();
  for (const { name, isSwitch, isList, isFile } of attributes) {
    const value = isSwitch && element.hasAttribute(name) ? "true" : element.getAttribute(name);
    if (value === null || (value === "" && !isList)) continue;
    const isUrl = isFile && !value.trimStart().startsWith("{");
    const file = isUrl ? await download(resolve(value), name, signal) : undefined;
    if (file) rejectHtmlPage(file);
    options.set(name, file ? textOf(file.bytes) : value);
  }
  return options;
}

function resolve(href: string): URL {
  return new URL(href, document.baseURI);
}

/**
 * Loads the game from a downloaded puzzle file. Returns `undefined` if the file has no puzzle metadata, and so should
 * be treated as a picture.
 */
function readPuzzle(
  { name, url, markup }: Download,
  options: Map<string, string>,
  place: SaveLocation | undefined,
): LoadedGame | undefined {
  // Skip parsing a file that cannot be a puzzle, so that the limits on a puzzle's XML do not apply to an SVG picture.
  if (!markup?.includes("jigsvg")) return undefined;
  startWasm();
  return withMaker({ options }, (maker) => {
    try {
      const stored = maker.read(markup);
      const engine = maker.takeEngine();
      return (
        stored &&
        engine && { engine, picture: loadPicture(stored, url.href), saved: place && savedFromFile(engine, place) }
      );
    } catch (cause) {
      // An HTML page that mentions jigsvg but has no puzzle metadata is an ordinary page, not a damaged puzzle.
      if (isHtmlPage(markup) && !markup.includes("<metadata>")) return undefined;
      if (!markup.trimEnd().endsWith("</svg>") && !isHtmlPage(markup)) throw truncated(name, cause);
      throw new Error(`${name} cannot be played: ${errorMessage(cause)}`, { cause });
    }
  });
}
