/** From an element's attributes to a game. */

import attributes from "#attributes";
import { translationOf } from "#wasm";
import { causeOf } from "../game/page/events.ts";
import { loadPicture } from "../game/paint/picture.ts";
import { connectEarly } from "../game/saving/database.ts";
import { type Place, everywhere, namedPlace, placeOf } from "../game/saving/place.ts";
import { savedFromFile } from "../game/saving/starting-point.ts";
import { randomId } from "../game/seat.ts";
import { startWasm } from "../payload.ts";
import { type Loaded, type Request, cutOrResume, withMaker } from "./cutting.ts";
import { type Download, download, isPage, refusePage, textOf, truncated } from "./download.ts";
import { recipe } from "./recipe.ts";
import { join } from "./table/client.ts";

const OWN_ATTRIBUTES = ["src", "table", "shared", "save-key", "mask", "choices", "poster"];
export const ATTRIBUTES = [...OWN_ATTRIBUTES, ...attributes.map(({ name }) => name)];
const SHAPING_THE_GAME = attributes.filter(({ shapesGame }) => shapesGame).map(({ name }) => name);
const FOR_CUTTING = attributes.filter(({ fitsAFile }) => !fitsAFile).map(({ name }) => name);

export async function load(element: HTMLElement, choose: Request["choose"], signal: AbortSignal): Promise<Loaded> {
  const table = element.getAttribute("table");
  if (table) return loadTable(element, resolve(table), signal);
  const loaded = await loadSource(element, choose, signal);
  return element.hasAttribute("shared") ? { ...loaded, seat: { player: randomId().slice(0, 10) } } : loaded;
}

/** The puzzle of a relay's table, as it stands now. The rules are the relay's, and the look may be the page's. */
async function loadTable(element: HTMLElement, link: URL, signal: AbortSignal): Promise<Loaded> {
  const url = new URL(link.origin + link.pathname.replace(/\/$/, ""));
  const file = await download(new URL(`${url.href}/puzzle.svg`), "table's puzzle", signal).catch((cause: unknown) => {
    throw new Error(`${causeOf(cause)}. A relay lets in other origins with --origin`, { cause });
  });
  const options = await readOptions(element, signal);
  warnUnused(element, ["src", "save-key", "mask", "choices", "board", ...FOR_CUTTING], "the table has its own puzzle");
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

async function loadSource(element: HTMLElement, choose: Request["choose"], signal: AbortSignal): Promise<Loaded> {
  const attribute = (name: string) => element.getAttribute(name) || undefined;
  const [src, maskHref, key] = [resolve(attribute("src") ?? ""), attribute("mask"), attribute("save-key")];
  const ownPlace = () => (key ? namedPlace(key) : placeOf(element, copiesOf(element)));
  const place = element.hasAttribute("shared") ? undefined : ownPlace();
  connectEarly();
  const file = await download(src, "file", signal);
  const options = await readOptions(element, signal);
  const lang = options.get("lang");
  if (lang && !options.has("strings") && (startWasm(), !translationOf(lang)))
    console.warn(`jig-svg: the player has no "${lang}", and speaks English; give it the attribute strings`);
  const puzzle = readPuzzle(file, options, place);
  if (puzzle) {
    warnUnused(element, ["mask", "choices", ...FOR_CUTTING], "src is a puzzle file, which is cut already");
    return puzzle;
  }

  const choices = readChoices(attribute("choices"));
  const outdone = choices.length > 0 ? ["pieces", "grid"] : [];
  warnUnused(element, outdone, "choices gives the number of pieces");
  for (const name of outdone) options.delete(name);
  if (!maskHref) warnUnused(element, ["mode", "invert", "fit"], "there is no mask");

  const mask = maskHref ? await download(resolve(maskHref), "mask", signal) : undefined;
  // A blob's address does not last, and a save-key is given so that the address may change.
  const hasLastingAddress = src.protocol.startsWith("http") && !key;
  const recipeFor = (given: Map<string, string>) => {
    const shaping = new Map([...given].filter(([name]) => SHAPING_THE_GAME.includes(name)));
    return hasLastingAddress ? recipe(src.href, maskHref, shaping) : recipe("", undefined, shaping);
  };
  return cutOrResume({ options, picture: file, mask, recipeFor, place, choices, choose });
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

/** The elements that ask for the same puzzle as this one, itself included. */
function copiesOf(element: Element): Element[] {
  const names = ["src", "save-key", "mask", "choices", ...SHAPING_THE_GAME];
  const isCopy = (other: Element) => names.every((name) => other.getAttribute(name) === element.getAttribute(name));
  return everywhere(element.localName).filter(isCopy);
}

/** The text of each option that is set. An empty attribute is not, unless it is a switch or a list. */
async function readOptions(element: HTMLElement, signal: AbortSignal): Promise<Map<string, string>> {
  const options = new Map<string, string>();
  for (const { name, isSwitch, isList, isFile } of attributes) {
    const value = isSwitch && element.hasAttribute(name) ? "true" : element.getAttribute(name);
    if (value === null || (value === "" && !isList)) continue;
    const isUrl = isFile && !value.trimStart().startsWith("{");
    const file = isUrl ? await download(resolve(value), name, signal) : undefined;
    if (file) refusePage(file);
    options.set(name, file ? textOf(file.bytes) : value);
  }
  return options;
}

function resolve(href: string): URL {
  return new URL(href, document.baseURI);
}

/** The game in a puzzle file, or nothing if the file is a picture. The engine tells which by its metadata. */
function readPuzzle(
  { name, url, markup }: Download,
  options: Map<string, string>,
  place: Place | undefined,
): Loaded | undefined {
  // A picture need not be held to the limits on a puzzle's XML.
  if (!markup?.includes("jigsvg")) return undefined;
  startWasm();
  return withMaker(options, (maker) => {
    try {
      const stored = maker.read(markup);
      const engine = maker.takeEngine();
      return (
        stored &&
        engine && { engine, picture: loadPicture(stored, url.href), saved: place && savedFromFile(engine, place) }
      );
    } catch (cause) {
      // Any other page that holds a puzzle's text is still a page.
      if (isPage(markup) && !markup.includes("<metadata>")) return undefined;
      if (!markup.trimEnd().endsWith("</svg>") && !isPage(markup)) throw truncated(name, cause);
      throw new Error(`${name} cannot be played: ${causeOf(cause)}`, { cause });
    }
  });
}
