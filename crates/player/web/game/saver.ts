/** Deciding when to save, and telling the player if that fails. */

import type { Engine } from "#wasm";
import type { Autosave } from "./autosave.ts";
import { make } from "./dom.ts";
import type { Say } from "./words.ts";

/** Saving waits this long after a move, so that the move is on screen first. */
const DELAY_MS = 40;

export class Saver {
  readonly notice = make("p", { class: "notice", role: "status" });
  /** Called when another tab has saved this game. */
  onChangedElsewhere: () => void = () => {};
  readonly #autosave: Autosave;
  readonly #engine: () => Engine;
  readonly #say: Say;
  #timer = 0;
  /** Whether anything has happened that is worth saving. */
  #dirty = false;

  constructor(autosave: Autosave, engine: () => Engine, say: Say, signal: AbortSignal) {
    [this.#autosave, this.#engine, this.#say] = [autosave, engine, say];
    const leave = () => {
      if (autosave.changedElsewhere) this.markClean();
      this.#save();
    };
    const catchUp = () => autosave.changedElsewhere && this.onChangedElsewhere();
    addEventListener("pagehide", leave, { signal });
    addEventListener("storage", catchUp, { signal });
    // A page that was frozen has missed what was stored meanwhile.
    document.addEventListener("visibilitychange", () => (document.hidden ? leave() : catchUp()), { signal });
    signal.addEventListener("abort", leave);
  }

  /** Loads the saved game, if there is one. */
  resume(engine: Engine): void {
    try {
      const save = this.#autosave.read();
      if (save) engine.load(save);
    } catch {
      // A save that cannot be read is no reason not to play. It stays until the first move.
    }
  }

  saveSoon(): void {
    this.#dirty = true;
    clearTimeout(this.#timer);
    this.#timer = window.setTimeout(() => this.#save(), DELAY_MS);
  }

  /** Laying the table out is nothing to save, so a page that is only looked at stores nothing. */
  markClean(): void {
    this.#dirty = false;
  }

  #save(): void {
    clearTimeout(this.#timer);
    if (!this.#dirty) return;
    const engine = this.#engine();
    const saved = this.#autosave.write(() => engine.saveHead(), engine.saveTail());
    this.notice.textContent = saved ? "" : this.#say("notSaving");
  }
}
