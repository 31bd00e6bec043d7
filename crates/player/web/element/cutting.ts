/** Cuts a picture into a puzzle in the browser, or resumes the saved game for that picture. */

import { requirePart } from "#payload";
import { type Engine, type Maker, hashOf } from "#wasm";
import type { Picture } from "../game/paint/picture.ts";
import type { PlayerOptions } from "../game/player.ts";
import { Autosave } from "../game/saving/autosave.ts";
import { type LegacySave, legacySaves } from "../game/saving/former.ts";
import type { SaveLocation } from "../game/saving/place.ts";
import type { Saved } from "../game/saving/starting-point.ts";
import type { Seat } from "../game/seat.ts";
import { type CutInputs, type CutSources, classifyOriginal, readInputs, setInputs } from "./cut-inputs.ts";
import type { DecodedImage } from "./decode.ts";
import { type Fingerprint, fingerprintOf } from "./fingerprint.ts";
import type { PieceCountOffer } from "./lobby.ts";
import { withMaker } from "./makers.ts";
import { type PictureGame, pictureIdentity } from "./picture-identity.ts";

/** A game that has been loaded and is ready to be shown. */
export interface LoadedGame {
  engine: Engine;
  picture: Picture;
  saved: Saved | undefined;
  seat?: Seat;
  /** Whether the puzzle was cut in this page, so that saving a file has to encode its tiles. */
  isCutHere?: boolean;
  identify?: PlayerOptions["identify"];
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

/**
 * Returns the game for `request`. As a rule, the picture is still decoding then, and the game has no id until its
 * `identify` is called. The picture's pixels are read sooner only if the cut or the choice of a stored game needs them.
 */
export async function cutOrResume(request: CutRequest): Promise<LoadedGame> {
  const read = await readInputs(request);
  let reading: Promise<Fingerprint> | undefined;
  const fingerprint = () => (reading ??= fingerprintOf(read));
  const identityFor = identitiesOf(request, read, fingerprint);
  try {
    const options = request.choices.length > 0 ? await chosenOptions(request, read, identityFor) : request.options;
    const [inputs, identity] = [{ ...read, options }, identityFor(options)];
    const former =
      request.place && (await legacySaveOf(inputs, request.puzzleKeyFor(options), request.place, fingerprint));
    const autosave = identity && new Autosave(identity);
    let found = await autosave?.find(former);
    // If the player picks a piece count that they have already solved, start a new game and keep only the best time.
    if (found?.result && request.choices.length > 0) found = { best: found.best };

    const engine = cut(inputs, inputs.isSteered ? await inputs.picture : undefined, found?.cut);
    return loadedGame(inputs, engine, autosave && { autosave, found: Promise.resolve(found) }, async () => {
      if (identity) identity.picture.thumbnail = (await fingerprint()).thumbnail;
      return fingerprint();
    });
  } catch (error) {
    // A picture that is damaged, or whose header misleads, is the real cause.
    await read.picture;
    throw error;
  }
}

function cut(inputs: CutInputs, picture: DecodedImage | undefined, save: string | undefined): Engine {
  return withInputs(inputs, picture, (maker) => {
    const engine = maker.cut(save);
    for (const note of maker.notes()) console.info(`jig-svg: ${note}`);
    return engine;
  });
}

type IdentityFor = (options: Map<string, string>) => ReturnType<typeof pictureIdentity> | undefined;

/** Returns a function that gives the identity of the picture's game with some options, if games are stored. */
function identitiesOf(
  { picture, mask, urls, puzzleKeyFor, place }: CutRequest,
  { framing: { size } }: CutInputs,
  fingerprint: () => Promise<Fingerprint>,
): IdentityFor {
  const [file, thumbnail] = [hashOf(picture.bytes), async () => (await fingerprint()).thumbnail];
  return (options) => {
    const puzzle = [puzzleKeyFor(options), size.width, size.height, mask ? hashOf(mask.bytes) : ""].join();
    return place && pictureIdentity({ urls, puzzle, file, thumbnail }, place);
  };
}

/** Asks the player to choose a piece count, and returns the request's options with `pieces` set to that count. */
async function chosenOptions(
  request: CutRequest,
  inputs: CutInputs,
  identityFor: IdentityFor,
): Promise<Map<string, string>> {
  const withCount = (pieces: number) => new Map([...request.options, ["pieces", String(pieces)]]);
  // A wrong mask or option is reported before the player has chosen.
  withInputs(inputs, undefined, () => {});
  const offer = async (pieces: number) => {
    const identity = identityFor(withCount(pieces));
    return { pieces, stored: identity && (await new Autosave(identity).find(undefined)) };
  };
  return withCount(await request.choose(await inputs.picture, await Promise.all(request.choices.map(offer))));
}

/**
 * Returns any save from jigsvg's first release that belongs to the current puzzle. Such a save identifies its picture
 * only by a hash of canvas pixels, which browsers' privacy settings can alter. An unfinished game is therefore also
 * accepted if its key (which includes the picture's URL) and picture size match. A finished game needs a matching hash,
 * or else a new picture at the same URL would open already solved.
 */
async function legacySaveOf(
  inputs: CutInputs,
  puzzleKey: string,
  place: SaveLocation,
  fingerprint: () => Promise<Fingerprint>,
): Promise<LegacySave | undefined> {
  const saves = legacySaves(place).filter(({ puzzle }) => puzzle === puzzleKey || /^[0-9a-f]{16}$/.test(puzzle));
  if (saves.length === 0) return undefined;
  const [{ hash }, { width, height }] = [await fingerprint(), inputs.framing.size];
  return saves.find(({ puzzle, save, state }) => {
    const isFinished = state.split('"pose"').length === 2;
    const hasSize = save.includes(`"picture":{"height":${height},"width":${width}}`);
    return (
      (puzzle === puzzleKey && hasSize && !isFinished) ||
      withInputs(inputs, undefined, (maker) => maker.recognises(save, hash))
    );
  });
}

/** Returns the game of `engine`, whose `identify` waits for `fingerprint`. */
function loadedGame(
  inputs: CutInputs,
  engine: Engine,
  saved: Saved | undefined,
  fingerprint: () => Promise<Fingerprint>,
): LoadedGame {
  // The page can call `forFile` and `recut` only once the game has its id, and so once these two are known.
  let [image, hash]: [DecodedImage?, bigint?] = [];
  const picture: Picture = {
    loaded: inputs.picture.then((decoded) => ({ parts: [{ image: (image = decoded) }] })),
    forFile(played) {
      requirePart("steering");
      return withInputs({ ...inputs, isSteered: true }, image, (maker) => {
        classifyOriginal(maker, image!);
        const { urls, boxes } = maker.artwork(played.save());
        // A downloaded puzzle file is opened from another location, so its link to the picture must be absolute.
        return { urls: boxes.length > 0 ? urls : urls.map((link) => new URL(link, document.baseURI).href), boxes };
      });
    },
  };
  picture.loaded.catch(() => {});
  const identify = async (signal: AbortSignal) => {
    hash = (await fingerprint()).hash;
    if (!signal.aborted) engine.identify(hash);
  };
  const recut = (save: string): LoadedGame | undefined =>
    withInputs(inputs, image, (maker) => {
      if (!saved || !maker.recognises(save, hash!)) return undefined;
      saved.autosave.forgetCut();
      const again = maker.cut(save);
      again.identify(hash!);
      return { engine: again, picture, saved: { ...saved, found: Promise.resolve(undefined) }, recut, isCutHere: true };
    });
  // Only a traced cut can need `recut`, since versions of jigsvg and browsers differ only in how they trace.
  const isTraced = inputs.mask ?? inputs.shapes ?? inputs.figures.find(({ pixels }) => pixels);
  return { engine, picture, saved, identify, isCutHere: true, ...(isTraced && { recut }) };
}

function withInputs<Made>(inputs: CutInputs, picture: DecodedImage | undefined, make: (maker: Maker) => Made): Made {
  return withMaker(inputs, (maker) => {
    setInputs(maker, inputs, picture);
    return make(maker);
  });
}
