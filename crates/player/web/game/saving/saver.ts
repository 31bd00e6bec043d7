/** Deciding when to save, keeping in step with other tabs, and telling the player if saving fails. */

import type { Engine } from "#wasm";
import { make } from "../dom.ts";
import type { Say } from "../words.ts";
import type { Autosave } from "./autosave.ts";
import type { Progress } from "./database.ts";

/** Saving waits this long after a move, so that the move is on screen first. */
const DELAY_MS = 40;

/** What there is to save. */
export interface Source {
  /** With the clock's time in it. */
  engine(): Engine;
  /** What the player keeps beside the game. */
  own(): Pick<Progress, "tray" | "best">;
}

export class Saver {
  readonly notice = make("p", { class: "notice", role: "status" });
  readonly #autosave: Autosave;
  readonly #source: Source;
  readonly #say: Say;
  readonly #signal: AbortSignal;
  #tabs: BroadcastChannel | undefined;
  #isStarted = false;
  #timer: number | undefined;
  /** Whether anything has happened that is worth saving. */
  #isPlayed = false;
  /** The progress that is known to be stored, as JSON. */
  #stored = "";

  constructor(autosave: Autosave, source: Source, say: Say, signal: AbortSignal) {
    [this.#autosave, this.#source, this.#say, this.#signal] = [autosave, source, say, signal];
  }

  /** Nothing is written before this, since it could replace a game that is still being read. */
  start(follow: (progress: Progress) => void): void {
    const signal = this.#signal;
    const catchUp = async () => {
      const progress = await this.#autosave.changedElsewhere();
      if (progress && !signal.aborted && this.#timer === undefined) follow(progress);
    };
    const leave = () => void this.#save(true);
    addEventListener("pagehide", leave, { signal });
    // A page that was frozen has missed what was stored meanwhile.
    document.addEventListener("visibilitychange", () => (document.hidden ? leave() : catchUp()), { signal });
    this.#tabs = openChannel();
    this.#tabs?.addEventListener("message", ({ data }) => data === this.#autosave.key && catchUp());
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

  /** Laying the table out is nothing to save, so a page that is only looked at stores nothing. */
  markClean(): void {
    clearTimeout(this.#timer);
    [this.#isPlayed, this.#timer, this.#stored] = [false, undefined, ""];
  }

  async #save(isLeaving: boolean): Promise<void> {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    if (!this.#isPlayed) return;
    const engine = this.#source.engine();
    const { solved, milliseconds, moves, hints, guided } = engine.status();
    const game = solved ? { result: { milliseconds, moves, hints, guided } } : { state: engine.state() };
    const progress = { ...game, ...this.#source.own() };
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

/** Takes up a stored game. One that cannot be read is no reason not to play, and stays until the first move. */
export function restore(engine: Engine, { state, result }: Progress): boolean {
  try {
    if (result) engine.setFinished(JSON.stringify(result));
    else engine.setState(state ?? "");
    return true;
  } catch {
    return false;
  }
}

function openChannel(): BroadcastChannel | undefined {
  try {
    return new BroadcastChannel("jigsvg");
  } catch {
    // Firefox refuses one where storage is blocked.
    return undefined;
  }
}
