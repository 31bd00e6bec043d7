/** Decides when to autosave, keeps the game in sync with other tabs, and shows a notice if saving fails. */

import type { Engine } from "#wasm";
import { make } from "../dom.ts";
import type { Translate } from "../words.ts";
import type { Autosave } from "./autosave.ts";
import type { Progress } from "./database.ts";

/** The delay in milliseconds between a move and its autosave, which lets the move be painted first. */
const DELAY_MS = 40;

/** Callbacks that supply the data for an autosave. */
export interface SaveSource {
  /** Returns the game engine, updated with the clock's current time. */
  engine(): Engine;
  /** Returns the shortest time in which a person has finished the puzzle, in milliseconds. */
  best(): number | undefined;
}

export class Saver {
  readonly notice = make("p", { class: "notice", role: "status" });
  readonly #autosave: Autosave;
  readonly #source: SaveSource;
  readonly #say: Translate;
  readonly #signal: AbortSignal;
  #tabs: BroadcastChannel | undefined;
  #isStarted = false;
  #timer: number | undefined;
  /** Whether anything worth saving has happened since the game was loaded. */
  #isPlayed = false;
  /** The JSON of the progress that was last saved successfully, used to skip identical saves. Empty if unknown. */
  #stored = "";

  constructor(autosave: Autosave, source: SaveSource, say: Translate, signal: AbortSignal) {
    [this.#autosave, this.#source, this.#say, this.#signal] = [autosave, source, say, signal];
  }

  /**
   * Enables autosaving, and calls `follow` whenever another tab saves newer progress. Nothing is written before this
   * call, since a write could replace a saved game that is still being read.
   */
  start(follow: (progress: Progress) => void): void {
    const signal = this.#signal;
    const syncState = async () => {
      const progress = await this.#autosave.changedElsewhere();
      if (progress && !signal.aborted && this.#timer === undefined && !this.#getsMovesOf(progress)) follow(progress);
    };
    const leave = () => void this.#save(true);
    addEventListener("pagehide", leave, { signal });
    // Save when the page is hidden. When it is shown again, check for saves that it missed while it was frozen.
    document.addEventListener("visibilitychange", () => (document.hidden ? leave() : syncState()), { signal });
    this.#tabs = openChannel();
    this.#tabs?.addEventListener("message", ({ data }) => data === this.#autosave.key && syncState());
    signal.addEventListener("abort", () => {
      leave();
      this.#tabs?.close();
    });
    this.#isStarted = true;
    if (this.#isPlayed) this.saveSoon();
  }

  saveSoon(): void {
    this.#isPlayed = true;
    clearTimeout(this.#timer);
    if (this.#isStarted) this.#timer = window.setTimeout(() => this.#save(false), DELAY_MS);
  }

  /**
   * Cancels any pending save and marks the game as unchanged. Called after the table is laid out, so that a page that
   * is only viewed stores nothing.
   */
  markClean(): void {
    clearTimeout(this.#timer);
    [this.#isPlayed, this.#timer, this.#stored] = [false, undefined, ""];
  }

  /**
   * Returns whether this tab exchanges moves with the tab that saved `progress`, over the page's own channel. Following
   * the save as well would cancel a drag, close the result, and forget the order of the moves.
   */
  #getsMovesOf(progress: Progress): boolean {
    const { shared, sequence } = this.#source.engine().status();
    return shared || (progress.shared === true && (progress.sequence ?? 0) <= sequence);
  }

  async #save(isLeaving: boolean): Promise<void> {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    if (!this.#isPlayed) return;
    const engine = this.#source.engine();
    const { solved, milliseconds, moves, hints, guided, trayDismissed, sequence, shared } = engine.status();
    const game = solved
      ? { result: { milliseconds, moves, hints, guided } }
      : { state: engine.state(), past: engine.recentPast() };
    const pieces = engine.tray();
    const tray = pieces ? [...pieces] : trayDismissed ? false : undefined;
    const progress: Progress = { ...game, tray, sequence, shared, best: this.#source.best() };
    const json = JSON.stringify(progress);
    if (json === this.#stored) return;
    this.#stored = "";
    const isSaved = await this.#autosave.write(progress, () => engine.save(), isLeaving);
    this.notice.textContent = isSaved ? "" : this.#say("notSaving");
    if (!isSaved || this.#signal.aborted) return;
    this.#stored = json;
    // oxlint-disable-next-line unicorn/require-post-message-target-origin -- a channel has no target
    this.#tabs?.postMessage(this.#autosave.key);
  }
}

/**
 * Loads saved progress into `engine`, and returns false if the save cannot be read. An unreadable save does not prevent
 * play, and stays in storage until the first move.
 */
export function restore(engine: Engine, { state, result, tray, past, sequence = 0 }: Progress): boolean {
  try {
    if (result) engine.setFinished(JSON.stringify(result));
    else engine.setState(state ?? "");
    engine.setTray(tray ? Uint32Array.from(tray) : undefined, tray === false);
    engine.continueAfter(sequence);
    if (past) engine.setRecentPast(past);
    return true;
  } catch {
    return false;
  }
}

function openChannel(): BroadcastChannel | undefined {
  try {
    return new BroadcastChannel("jigsvg");
  } catch {
    // Firefox refuses to create a `BroadcastChannel` when storage is blocked.
    return undefined;
  }
}
