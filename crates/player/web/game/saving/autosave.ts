/** Finds and writes the autosave of one game in the browser's storage. */

import * as database from "./database.ts";
import type { Entry, Progress, StoredGame } from "./database.ts";
import type { LegacySave } from "./former.ts";
import * as journal from "./journal.ts";
import type { SaveLocation } from "./place.ts";

/** The largest difference in any colour channel, out of 255, at which two thumbnails count as the same picture. */
const COLOUR_TOLERANCE = 6;

/** Identifies a picture, to distinguish it from a different picture that is later served at the same URL. */
export interface PictureFingerprint {
  /** A hash of the picture's file. */
  file: string;
  thumbnail: number[];
}

export interface FoundGame extends Progress {
  /** A full save that includes the cut, needed to resume a game that was cut in the browser. */
  cut?: string | undefined;
  /** Whether the game was found in the legacy storage of an older player version, and has yet to be migrated. */
  isFormer?: boolean;
}

export class Autosave {
  key: string;
  readonly #slot: string;
  readonly #fingerprint: PictureFingerprint | undefined;
  /**
   * Whether the cut still has to be written to storage. Only a game that was cut in the browser stores its cut, since a
   * puzzle file already contains one.
   */
  #lacksCut = true;
  #former: LegacySave | undefined;
  #savedAt = 0;

  /**
   * Creates the autosave for the puzzle identified by `puzzle` at the page location `place`. A separate game is stored
   * for each picture that has been shown there, and `fingerprint` identifies the current picture.
   */
  constructor(puzzle: string, place: SaveLocation, fingerprint?: PictureFingerprint) {
    this.#slot = JSON.stringify([puzzle, place.name]);
    this.#fingerprint = fingerprint;
    this.key = this.#slot + (fingerprint?.file ?? "");
  }

  /**
   * Returns the stored game to resume, or undefined if there is none. `former` is a save in an older release's format.
   * It takes priority, and is deleted once its game has been saved in the current format.
   */
  async find(former: LegacySave | undefined): Promise<FoundGame | undefined> {
    await journal.flushToDatabase().catch(() => {});
    this.#former = former;
    if (former) return { state: former.state, cut: former.save, isFormer: true };
    const entries = await this.#entries();
    // Fall back to comparing thumbnails, since a server may send one picture in several formats. Finished games are
    // excluded, as they are not worth the risk of a false match.
    const entry =
      entries.find(({ game }) => game.file === this.#fingerprint?.file) ??
      entries.find(({ game }) => game.state && looksAlike(game.thumbnail, this.#fingerprint?.thumbnail));
    if (!entry) return undefined;
    [this.key, this.#savedAt] = [entry.game.key, entry.game.savedAt];
    const stored = this.#fingerprint && (await database.cutOf(this.key).catch(() => undefined));
    this.#lacksCut = entry.cut !== undefined || !stored;
    return { ...entry.game, cut: entry.cut ?? stored };
  }

  /** Returns the stored game if another tab has saved it more recently than this tab, and otherwise undefined. */
  async changedElsewhere(): Promise<Progress | undefined> {
    const game = (await this.#entries()).find((entry) => entry.game.key === this.key)?.game;
    if (!game || game.savedAt <= this.#savedAt) return undefined;
    this.#savedAt = game.savedAt;
    this.#lacksCut ||= game.result !== undefined;
    return game;
  }

  /** Makes the next save store the cut again. Call this when the game is about to continue with a different cut. */
  forgetCut(): void {
    this.#lacksCut = true;
  }

  /**
   * Saves `progress`, and resolves to whether it was stored. If `isLeaving`, the page may close before IndexedDB
   * finishes, so the game is first written to local storage. `cut` is called only if the cut must be stored too.
   */
  async write(progress: Progress, cut: () => string, isLeaving: boolean): Promise<boolean> {
    // Give each save a later timestamp than the last, even if the computer's clock has been put back.
    const savedAt = (this.#savedAt = Math.max(Date.now(), this.#savedAt + 1));
    const game: StoredGame = { version: 1, key: this.key, savedAt, ...this.#fingerprint, ...progress };
    if (progress.result) Object.assign(game, { finishedAt: savedAt, thumbnail: undefined });
    this.#lacksCut ||= progress.result !== undefined;
    const entry = { game, cut: this.#fingerprint && progress.state && this.#lacksCut ? cut() : undefined };
    const isJournalled = isLeaving && journal.write(entry);
    if (isJournalled) this.#removeFormer();
    try {
      await database.put(entry);
      if (savedAt === this.#savedAt) this.#lacksCut = progress.result !== undefined;
      journal.clear(entry);
    } catch {
      if (!isJournalled && savedAt === this.#savedAt && !journal.write(entry)) return false;
    }
    this.#removeFormer();
    return true;
  }

  #removeFormer(): void {
    this.#former?.remove();
    this.#former = undefined;
  }

  /** Returns the games stored for this puzzle and page location, from IndexedDB and local storage, newest first. */
  async #entries(): Promise<Entry[]> {
    const stored = await database.gamesStartingWith(this.#slot).catch(() => []);
    const journalled = journal.entries().filter(({ game }) => game.key.startsWith(this.#slot));
    const all = [...stored.filter(({ version }) => version === 1).map((game) => ({ game })), ...journalled];
    return all.toSorted((a, b) => b.game.savedAt - a.game.savedAt);
  }
}

function looksAlike(a: number[] | undefined, b: number[] | undefined): boolean {
  return !!a && a.length === b?.length && a.every((level, index) => Math.abs(level - b[index]!) <= COLOUR_TOLERANCE);
}
