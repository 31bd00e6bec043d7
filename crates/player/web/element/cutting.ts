/** Cuts a picture into a puzzle in the browser, or resumes the saved game for that picture. */

import { type Engine, type Maker, hashOf } from "#wasm";
import type { Picture } from "../game/paint/picture.ts";
import { Autosave } from "../game/saving/autosave.ts";
import { type LegacySave, legacySaves } from "../game/saving/former.ts";
import type { SaveLocation } from "../game/saving/place.ts";
import type { Saved } from "../game/saving/starting-point.ts";
import type { Seat } from "../game/seat.ts";
import { type CutInputs, type CutSources, classifyOriginal, readInputs, setInputs } from "./cut-inputs.ts";
import type { DecodedImage } from "./decode.ts";
import type { PieceCountOffer } from "./lobby.ts";
import { newMaker, withMaker } from "./makers.ts";
import { type PictureGame, pictureIdentity } from "./picture-identity.ts";
import { thumbnailOf } from "./thumbnail.ts";

/** A game that has been loaded and is ready to be shown. */
export interface LoadedGame {
  engine: Engine;
  picture: Picture;
  saved: Saved | undefined;
  seat?: Seat;
  /**
   * Reloads the puzzle with the cut stored in `save`. This resumes a game whose cut differs because another version of
   * jigsvg made it from the same picture and options. Returns `undefined` if the save is of a different puzzle.
   */
  recut?: (save: string) => LoadedGame | undefined;
}

export interface CutRequest extends CutSources {
  /** The URLs that are part of the key of a saved game. They are empty if they may change. */
  urls: PictureGame["urls"];
  /** Returns the key that identifies saved games of this picture with the given options, as built by `puzzleKey`. */
  puzzleKeyFor(options: Map<string, string>): string;
  /**
   * The puzzle's location in the page, under which its game is saved. It is `undefined` for a multiplayer game, which
   * is not saved.
   */
  place: SaveLocation | undefined;
  /** The piece counts that the player can choose from. If the list is not empty, `choose` is called to pick one. */
  choices: number[];
  choose(picture: DecodedImage, offers: PieceCountOffer[]): Promise<number>;
}

export async function cutOrResume(request: CutRequest): Promise<LoadedGame> {
  const read = await readInputs(request);
  const options = request.choices.length > 0 ? await chosenOptions(request, read) : request.options;
  const inputs = { ...read, options };
  const maker = newMaker(inputs);
  try {
    const pixels = setInputs(maker, inputs);
    if (!request.place) return loadedGame(inputs, maker.cut(undefined), undefined);
    const autosave = autosaveFor(request, request.place, options, pixels);
    const former = legacySaves(request.place).find((game) =>
      belongsToPuzzle(game, maker, request.puzzleKeyFor(options), pixels),
    );
    let found = await autosave.find(former);
    // If the player picks a piece count that they have already solved, start a new game and keep only the best time.
    if (found?.result && request.choices.length > 0) found = { best: found.best };
    return loadedGame(inputs, maker.cut(found?.cut), { autosave, found: Promise.resolve(found) });
  } finally {
    for (const note of maker.notes()) console.info(`jig-svg: ${note}`);
    maker.free();
  }
}

/** Asks the player to choose a piece count, and returns the request's options with `pieces` set to that count. */
async function chosenOptions(request: CutRequest, inputs: CutInputs): Promise<Map<string, string>> {
  const withCount = (pieces: number) => new Map([...request.options, ["pieces", String(pieces)]]);
  const pixels = withMaker(inputs, (maker) => setInputs(maker, inputs));
  const offer = async (pieces: number) => ({
    pieces,
    stored: request.place && (await autosaveFor(request, request.place, withCount(pieces), pixels).find(undefined)),
  });
  return withCount(await request.choose(inputs.picture, await Promise.all(request.choices.map(offer))));
}

function autosaveFor(
  { picture, mask, urls, puzzleKeyFor }: CutRequest,
  place: SaveLocation,
  options: Map<string, string>,
  pixels: ImageData,
): Autosave {
  const puzzle = [puzzleKeyFor(options), pixels.width, pixels.height, mask ? hashOf(mask.bytes) : ""].join();
  const [file, thumbnail] = [hashOf(picture.bytes), thumbnailOf(pixels)];
  return new Autosave(pictureIdentity({ urls, puzzle, file, thumbnail }, place));
}

/**
 * Returns whether a save from jigsvg's first release belongs to the current puzzle. Such a save identifies its picture
 * only by a hash of canvas pixels, which browsers' privacy settings can alter. An unfinished game is therefore also
 * accepted if its key (which includes the picture's URL) and picture size match. A finished game needs a matching hash,
 * or else a new picture at the same URL would open already solved.
 */
function belongsToPuzzle(
  { puzzle, save, state }: LegacySave,
  maker: Maker,
  puzzleKey: string,
  size: ImageData,
): boolean {
  const isNamedById = /^[0-9a-f]{16}$/.test(puzzle);
  if (puzzle !== puzzleKey && !isNamedById) return false;
  const isFinished = state.split('"pose"').length === 2;
  const hasSize = save.includes(`"picture":{"height":${size.height},"width":${size.width}}`);
  return (puzzle === puzzleKey && hasSize && !isFinished) || maker.recognises(save);
}

function loadedGame(inputs: CutInputs, engine: Engine, saved: Saved | undefined): LoadedGame {
  const picture: Picture = {
    loaded: Promise.resolve({ parts: [{ image: inputs.picture }] }),
    forFile: (played) =>
      withPicture(inputs, (maker) => {
        classifyOriginal(maker, inputs.picture);
        const { urls, boxes } = maker.artwork(played);
        // A downloaded puzzle file is opened from another location, so its link to the picture must be absolute.
        return { urls: boxes.length > 0 ? urls : urls.map((link) => new URL(link, document.baseURI).href), boxes };
      }),
  };
  const recut = (save: string) =>
    withPicture(inputs, (maker) => {
      if (!maker.recognises(save)) return undefined;
      saved?.autosave.forgetCut();
      return loadedGame(inputs, maker.cut(save), saved && { ...saved, found: Promise.resolve(undefined) });
    });
  // Only a traced cut can need `recut`, since versions of jigsvg and browsers differ only in how they trace.
  const isTraced = inputs.mask ?? inputs.shapes ?? inputs.figures.find(({ pixels }) => pixels);
  return isTraced && saved ? { engine, picture, saved, recut } : { engine, picture, saved };
}

function withPicture<Made>(inputs: CutInputs, make: (maker: Maker) => Made): Made {
  return withMaker(inputs, (maker) => {
    setInputs(maker, inputs);
    return make(maker);
  });
}
