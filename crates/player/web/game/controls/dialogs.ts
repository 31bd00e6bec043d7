/** The player's dialogs: the result, the help, the pause screen, the restart confirmation and the failure message. */

import type { Rect } from "#wasm";
import { scaleToFit } from "../geometry.ts";
import type { Shell } from "../page/shell.ts";
import type { Clock } from "../state/clock.ts";
import type { Store } from "../state/store.ts";
import { type Translate, type StringName, duration, sentence } from "../words.ts";
import { Card } from "./card.ts";

/** The result dialog's width when it is beside the picture, and the margin around the dialog, in CSS pixels. */
const RESULT = { width: 250, gap: 12 };

interface DialogsDeps {
  store: Store;
  shell: Shell;
  clock: Clock;
  say: Translate;
  /** Restarts the game. Undefined for a guest at a shared table, who may not restart it. */
  restart: (() => void) | undefined;
  fit(): void;
  /** Returns to the screen for choosing the number of pieces. Undefined if the puzzle offers no such choice. */
  choose: (() => void) | undefined;
}

export class Dialogs {
  /** The shortest time in which a person has finished this puzzle, in milliseconds. */
  best: number | undefined;
  /** False if a script finished the game with `solve()`, in which case the result dialog shows no time. */
  isHuman = true;
  readonly #deps: DialogsDeps;
  readonly #card: Card;

  constructor(deps: DialogsDeps) {
    [this.#deps, this.#card] = [deps, new Card(deps.shell)];
  }

  close(): void {
    this.#card.close();
    this.#setPaused(false);
  }

  /** Opens the dialog that shows the finished game's result, and returns its text for screen readers. */
  showResult(): string {
    const { store, clock, say, fit, restart, choose } = this.#deps;
    const [{ text, pieces }, { moves, hints }] = [store.about, store.state.status];
    const isTimed = this.isHuman && store.has("clock");
    const lines = [
      text.message ?? say("solved"),
      isTimed ? say("summary", { pieces, time: duration(clock.milliseconds), moves }) : "",
      this.isHuman && hints > 0 ? say("hints", { hints }) : "",
      isTimed && this.best !== undefined && this.best < clock.milliseconds
        ? say("best", { time: duration(this.best) })
        : "",
      text.credit ?? "",
    ];
    const choices = [
      ...(restart ? [{ label: say("restart"), action: () => this.askRestart(() => this.showResult()) }] : []),
      ...(choose ? [{ label: say("choose"), action: choose }] : []),
      { label: say("close"), action: fit },
    ];
    this.#card.show({ kind: "result", lines, choices });
    fit();
    return lines.filter(Boolean).join(" ");
  }

  /**
   * Positions the result dialog below the picture, or beside it if that lets the picture be larger. Returns the part of
   * the stage that remains free, in CSS pixels, or undefined if the result dialog is not open.
   */
  areaBesideResult(): Rect | undefined {
    const [card, { shell, store }] = [this.#card.element, this.#deps];
    if (!card?.classList.contains("result")) return undefined;
    const { width, height } = shell;
    const { picture } = store.about;
    card.classList.remove("beside");
    const above = { x: 0, y: 0, width, height: Math.max(1, height - card.offsetHeight - RESULT.gap) };
    const left = { x: 0, y: 0, width: width - RESULT.width - RESULT.gap, height };
    const isBeside = scaleToFit(picture, left) > scaleToFit(picture, above);
    card.classList.toggle("beside", isBeside);
    return isBeside ? left : above;
  }

  askRestart(cancelled: () => void = this.#deps.fit): void {
    const { store, say, restart } = this.#deps;
    const cancel = { label: say("cancel"), action: () => store.state.status.solved && cancelled() };
    this.#card.show({
      kind: "question",
      lines: [say("confirmRestart")],
      choices: [{ label: say("restart"), action: () => restart?.() }, cancel],
    });
  }

  showHelp(): void {
    const { store, say } = this.#deps;
    const { rules, look } = store.about;
    const hasKeys = matchMedia("(any-hover: hover)").matches || this.#deps.shell.element.matches(".keyboard");
    const topics: [StringName, boolean][] = [
      ["helpMove", true],
      ["helpBoard", rules.board !== "free"],
      ["helpTurn", rules.turns > 1],
      ["helpTray", store.has("tray")],
      ["helpView", look.view !== "fixed"],
      ["helpSelect", hasKeys],
      ["keys", hasKeys],
      ["helpHint", hasKeys && store.has("hint")],
      ["helpUndo", hasKeys && store.has("undo")],
    ];
    const lines = topics.filter(([, applies]) => applies).map(([word]) => say(word));
    this.#card.show({ kind: "help", lines: [say("help"), ...lines], choices: [{ label: say("close") }] });
  }

  togglePause(): void {
    const { store, shell, say } = this.#deps;
    const resume = () => {
      this.close();
      shell.focus();
    };
    if (store.state.paused) return resume();
    this.#card.show({ kind: "pause", lines: [say("paused")], choices: [{ label: say("resume"), action: resume }] });
    this.#setPaused(true);
  }

  showFailure({ message }: Error, heading: "loadFailed" | "save"): void {
    const { say } = this.#deps;
    this.close();
    this.#card.show({
      kind: "question",
      lines: [say(heading), sentence(message)],
      choices: [{ label: say("close") }],
    });
  }

  #setPaused(paused: boolean): void {
    const { store, shell, clock } = this.#deps;
    if (paused === store.state.paused) return;
    clock.pause(paused);
    shell.playArea.classList.toggle("paused", paused);
    store.set({ paused });
  }
}
