/** One game in the browser's storage: finding it, and keeping it. */

import * as database from "./database.ts";
import type { Entry, Progress, StoredGame } from "./database.ts";
import type { FormerGame } from "./former.ts";
import * as journal from "./journal.ts";
import type { Place } from "./place.ts";

/** Two thumbnails are of one picture if no colour differs by more than this. */
const SAME_COLOUR = 6;

/** What tells one picture from another that later takes its address. */
export interface Likeness {
  /** A hash of its file. */
  file: string;
  thumbnail: number[];
}

export interface Found extends Progress {
  /** A save that holds the cut, for a game that was cut in the browser. */
  cut?: string | undefined;
  /** Whether it is still where an earlier player left it. */
  isFormer?: boolean;
}

export class Autosave {
  key: string;
  readonly #slot: string;
  readonly #likeness: Likeness | undefined;
  /** A puzzle file brings its own cut, so only a game with a likeness stores one. */
  #lacksCut = true;
  #former: FormerGame | undefined;
  #savedAt = 0;

  /** A slot is one puzzle at one place. It holds a game for each picture that has been there. */
  constructor(puzzle: string, place: Place, likeness?: Likeness) {
    this.#slot = JSON.stringify([puzzle, place.name]);
    this.#likeness = likeness;
    this.key = this.#slot + (likeness?.file ?? "");
  }

  /** The game to resume. A `former` game was stored by an earlier player, and is removed once it is stored here. */
  async find(former: FormerGame | undefined): Promise<Found | undefined> {
    await journal.moveOver().catch(() => {});
    this.#former = former;
    if (former) return { state: former.state, cut: former.save, isFormer: true };
    const entries = await this.#entries();
    // A server may send one picture in several formats. A finished game is not worth the risk of a mistake.
    const entry =
      entries.find(({ game }) => game.file === this.#likeness?.file) ??
      entries.find(({ game }) => game.state && looksAlike(game.thumbnail, this.#likeness?.thumbnail));
    if (!entry) return undefined;
    [this.key, this.#savedAt] = [entry.game.key, entry.game.savedAt];
    const stored = this.#likeness && (await database.cutOf(this.key).catch(() => undefined));
    this.#lacksCut = entry.cut !== undefined || !stored;
    return { ...entry.game, cut: entry.cut ?? stored };
  }

  /** The game, if another tab has saved it since this one did. */
  async changedElsewhere(): Promise<Progress | undefined> {
    const game = (await this.#entries()).find((entry) => entry.game.key === this.key)?.game;
    if (!game || game.savedAt <= this.#savedAt) return undefined;
    this.#savedAt = game.savedAt;
    this.#lacksCut ||= game.result !== undefined;
    return game;
  }

  /** The game is about to go on with another cut. */
  forgetCut(): void {
    this.#lacksCut = true;
  }

  /** Tells whether the game is now stored. A page that `isLeaving` may be gone before the database has it. */
  async write(progress: Progress, cut: () => string, isLeaving: boolean): Promise<boolean> {
    // Each save is later than the last, even if the computer's clock has been put back.
    const savedAt = (this.#savedAt = Math.max(Date.now(), this.#savedAt + 1));
    const game: StoredGame = { version: 1, key: this.key, savedAt, ...this.#likeness, ...progress };
    if (progress.result) Object.assign(game, { finishedAt: savedAt, thumbnail: undefined });
    this.#lacksCut ||= progress.result !== undefined;
    const entry = { game, cut: this.#likeness && progress.state && this.#lacksCut ? cut() : undefined };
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

  /** The slot's games, the latest first. */
  async #entries(): Promise<Entry[]> {
    const stored = await database.gamesStartingWith(this.#slot).catch(() => []);
    const journalled = journal.entries().filter(({ game }) => game.key.startsWith(this.#slot));
    const all = [...stored.filter(({ version }) => version === 1).map((game) => ({ game })), ...journalled];
    return all.toSorted((a, b) => b.game.savedAt - a.game.savedAt);
  }
}

function looksAlike(a: number[] | undefined, b: number[] | undefined): boolean {
  return !!a && a.length === b?.length && a.every((level, index) => Math.abs(level - b[index]!) <= SAME_COLOUR);
}
