/** Cutting a picture in the page, or resuming the game that was begun on it. */

import { type Engine, Maker, hashOf } from "#wasm";
import type { Picture } from "../game/paint/picture.ts";
import { Autosave } from "../game/saving/autosave.ts";
import { type FormerGame, formerGames } from "../game/saving/former.ts";
import type { Place } from "../game/saving/place.ts";
import type { Saved } from "../game/saving/starting-point.ts";
import type { Seat } from "../game/seat.ts";
import { startWasm } from "../payload.ts";
import { bytesOf, pixelsOf, rowsOf } from "../sprites/pixels.ts";
import { type Decoded, decode } from "./decode.ts";
import type { Download } from "./download.ts";
import type { Offer } from "./lobby.ts";
import { thumbnailOf } from "./thumbnail.ts";

/** A game that is ready to be shown. */
export interface Loaded {
  engine: Engine;
  picture: Picture;
  saved: Saved | undefined;
  seat?: Seat;
  /** This puzzle again with the cut in `save`, if that is its own as another version cut it. */
  recut?: (save: string) => Loaded | undefined;
}

export interface Request {
  /** The text of each option that is set. */
  options: Map<string, string>;
  picture: Download;
  mask: Download | undefined;
  /** What these options ask for, as `recipe` spells it. */
  recipeFor(options: Map<string, string>): string;
  /** Where its game is kept. A shared one is not. */
  place: Place | undefined;
  /** The numbers of pieces on offer. With any, `choose` is asked which. */
  choices: number[];
  choose(picture: Decoded, offers: Offer[]): Promise<number>;
}

interface Materials {
  options: Map<string, string>;
  picture: Decoded;
  mask: Decoded | undefined;
}

export async function cutOrResume(request: Request): Promise<Loaded> {
  const decoding = [decode(request.picture), request.mask && decode(request.mask)] as const;
  // Another thread decodes while this one unpacks the engine.
  const [picture, mask] = await Promise.all([...decoding, Promise.resolve().then(startWasm)]);
  const options =
    request.choices.length > 0
      ? await chosenOptions(request, { options: request.options, picture, mask })
      : request.options;
  const materials = { options, picture, mask };
  const maker = newMaker(options);
  try {
    const pixels = setPicture(maker, materials, request.mask?.name);
    if (!request.place) return loaded(materials, maker.cut(undefined), undefined);
    const autosave = autosaveFor(request, request.place, options, pixels);
    const former = formerGames(request.place).find((game) => isOwn(game, maker, request.recipeFor(options), pixels));
    let found = await autosave.find(former);
    // Whoever chooses a finished puzzle wants to play it again.
    if (found?.result && request.choices.length > 0) found = { best: found.best };
    return loaded(materials, maker.cut(found?.cut), { autosave, found: Promise.resolve(found) });
  } finally {
    maker.free();
  }
}

/** The options, with the number of pieces that the player chooses. */
async function chosenOptions(request: Request, materials: Materials): Promise<Map<string, string>> {
  const withCount = (pieces: number) => new Map([...request.options, ["pieces", String(pieces)]]);
  const pixels = withMaker(request.options, (maker) => setPicture(maker, materials, request.mask?.name));
  const offer = async (pieces: number) => ({
    pieces,
    stored: request.place && (await autosaveFor(request, request.place, withCount(pieces), pixels).find(undefined)),
  });
  return withCount(await request.choose(materials.picture, await Promise.all(request.choices.map(offer))));
}

function autosaveFor(
  { picture, mask, recipeFor }: Request,
  place: Place,
  options: Map<string, string>,
  pixels: ImageData,
): Autosave {
  const likeness = { file: hashOf(picture.bytes), thumbnail: thumbnailOf(pixels) };
  return new Autosave(
    [recipeFor(options), pixels.width, pixels.height, mask ? hashOf(mask.bytes) : ""].join(),
    place,
    likeness,
  );
}

/** Runs `make` with a maker that has these options. */
export function withMaker<Made>(options: Map<string, string>, make: (maker: Maker) => Made): Made {
  const maker = newMaker(options);
  try {
    return make(maker);
  } finally {
    maker.free();
  }
}

/** The caller frees it. */
function newMaker(options: Map<string, string>): Maker {
  const maker = new Maker();
  for (const [name, value] of options) maker.set(name, value);
  return maker;
}

/**
 * A former game knows its picture only by a hash of canvas pixels, which privacy settings disturb. So one in progress
 * is also taken on the word of its address and its size. A finished one is not, or a new picture would open solved.
 */
function isOwn({ puzzle, save, state }: FormerGame, maker: Maker, recipe: string, size: ImageData): boolean {
  const isNamedById = /^[0-9a-f]{16}$/.test(puzzle);
  if (puzzle !== recipe && !isNamedById) return false;
  const isFinished = state.split('"pose"').length === 2;
  const hasSize = save.includes(`"picture":{"height":${size.height},"width":${size.width}}`);
  return (puzzle === recipe && hasSize && !isFinished) || maker.recognises(save);
}

function loaded(materials: Materials, engine: Engine, saved: Saved | undefined): Loaded {
  const picture: Picture = {
    loaded: Promise.resolve({ parts: [{ image: materials.picture }] }),
    forFile: (played) =>
      withPicture(materials, (maker) => {
        judgeOriginal(maker, materials.picture);
        const { urls, boxes } = maker.artwork(played);
        // A file that is downloaded lies elsewhere, so its link must not be relative.
        return { urls: boxes.length > 0 ? urls : urls.map((link) => new URL(link, document.baseURI).href), boxes };
      }),
  };
  const recut = (save: string) =>
    withPicture(materials, (maker) => {
      if (!maker.recognises(save)) return undefined;
      saved?.autosave.forgetCut();
      return loaded(materials, maker.cut(save), saved && { ...saved, found: Promise.resolve(undefined) });
    });
  // Versions differ only in how they trace a mask.
  return materials.mask && saved ? { engine, picture, saved, recut } : { engine, picture, saved };
}

function withPicture<Made>(materials: Materials, make: (maker: Maker) => Made): Made {
  return withMaker(materials.options, (maker) => {
    setPicture(maker, materials);
    return make(maker);
  });
}

/** Gives the picture's pixels, at the size that is cut. */
function setPicture(maker: Maker, { picture, mask }: Materials, maskName = "the mask"): ImageData {
  try {
    if (mask) setMask(maker, mask, picture);
  } catch (cause) {
    throw new Error(`${maskName} cannot be used: ${(cause as Error).message}`, { cause });
  }
  const { width, height } = maker.pictureSize(picture.width, picture.height);
  const pixels = pixelsOf(picture, width, height);
  maker.setPicture(bytesOf(pixels), width, height);
  return pixels;
}

function setMask(maker: Maker, mask: Decoded, picture: Decoded): void {
  const { width, height } = mask instanceof ImageBitmap ? mask : maker.maskSize(mask.width, mask.height);
  maker.setMask(bytesOf(pixelsOf(mask, width, height)), width, height, picture.width, picture.height);
}

/** An SVG is drawn sharp at any size. Shrinking blurs pixels, so the original chooses the kind of tile. */
function judgeOriginal(maker: Maker, picture: Decoded): void {
  if (!(picture instanceof ImageBitmap)) return;
  const wanted = maker.rowsToJudge(picture.width, picture.height);
  if (wanted) maker.judgeOriginal(bytesOf(rowsOf(picture, wanted.rows, wanted.width)), picture.width, picture.height);
}
