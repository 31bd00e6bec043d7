/** Finds and writes the autosave of one game in the browser's storage. */

import * as database from "./database.ts";
import type { Entry, Progress, StoredGame } from "./database.ts";
import type { LegacySave } from "./former.ts";
import type { GameIdentity } from "./identity.ts";
import * as journal from "./journal.ts";

export interface FoundGame extends Progress {
  /** A full save that includes the cut, needed to resume a game that was cut in the browser. */
  cut?: string | undefined;
  /** Whether the game was found in the legacy storage of an older player version, and has yet to be migrated. */
  isFormer?: boolean;
}

export class Autosave {
  key: string;
  readonly #identity: GameIdentity;
  /**
   * Whether the cut still has to be written to storage. Only a game that was cut in the browser stores its cut, since a
   * puzzle file already contains one.
   */
  #lacksCut = true;
  /** Deletes the stored game that was resumed from another key. Called once the game is saved under this key. */
  #removeReplaced: (() => void) | undefined;
  #savedAt = 0;

  constructor(identity: GameIdentity) {
    [this.#identity, this.key] = [identity, identity.key];
  }

  /**
   * Returns the stored game to resume, or undefined if there is none. `former` is a save in an older release's format.
   * It takes priority, and is deleted once its game has been saved in the current format.
   */
  async find(former: LegacySave | undefined): Promise<FoundGame | undefined> {
    await journal.flushToDatabase().catch(() => {});
    this.#removeReplaced = former?.remove;
    if (former) return { state: former.state, cut: former.save, isFormer: true };
    const adoption = await this.#identity.choose(await this.#entries());
    if (!adoption) return undefined;
    const { entry, how } = adoption;
    this.#savedAt = entry.game.savedAt;
    if (how === "continue") this.key = entry.game.key;
    if (how === "move") this.#removeReplaced = () => remove(entry);
    const stored = this.#identity.picture && (await database.cutOf(this.key).catch(() => undefined));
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
    const game: StoredGame = { version: 1, key: this.key, savedAt, ...this.#identity.picture, ...progress };
    if (progress.result) Object.assign(game, { finishedAt: savedAt, thumbnail: undefined });
    this.#lacksCut ||= progress.result !== undefined;
    const entry = { game, cut: this.#identity.picture && progress.state && this.#lacksCut ? cut() : undefined };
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
    this.#removeReplaced?.();
    this.#removeReplaced = undefined;
  }

  /** Returns the games that may belong to this puzzle, from IndexedDB and local storage, newest first. */
  async #entries(): Promise<Entry[]> {
    const stored = await database.gamesStartingWith(this.#identity.prefix).catch(() => []);
    const journalled = journal.entries().filter(({ game }) => game.key.startsWith(this.#identity.prefix));
    const all = [...stored.filter(({ version }) => version === 1).map((game) => ({ game })), ...journalled];
    return all.toSorted((a, b) => b.game.savedAt - a.game.savedAt);
  }
}

function remove(entry: Entry): void {
  journal.clear(entry);
  database.remove(entry.game.key).catch(() => {});
}
