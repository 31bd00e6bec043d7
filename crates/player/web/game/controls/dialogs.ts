/** What the cards say: the result, the help, the pause, the question before starting again, and a failure. */

import type { Rect } from "#wasm";
import { scaleToFit } from "../geometry.ts";
import type { Shell } from "../page/shell.ts";
import type { Clock } from "../state/clock.ts";
import type { Store } from "../state/store.ts";
import { type Say, type Word, duration, sentence } from "../words.ts";
import { Card } from "./card.ts";

/** In pixels: the result's width when it stands beside the picture, and the space around it. */
const RESULT = { width: 250, gap: 12 };

interface Parts {
  store: Store;
  shell: Shell;
  clock: Clock;
  say: Say;
  /** A guest at another's table has none. */
  restart: (() => void) | undefined;
  fit(): void;
  /** Goes back to choosing the number of pieces, if there is such a choice. */
  choose: (() => void) | undefined;
}

export class Dialogs {
  /** The shortest time in which a player has finished. */
  best: number | undefined;
  /** False once `solve()` has finished the game, which then has no time to boast of. */
  isHuman = true;
  readonly #parts: Parts;
  readonly #card: Card;

  constructor(parts: Parts) {
    [this.#parts, this.#card] = [parts, new Card(parts.shell)];
  }

  close(): void {
    this.#card.close();
    this.#setPaused(false);
  }

  /** Gives what it says. */
  showResult(): string {
    const { store, clock, say, fit, restart, choose } = this.#parts;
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

  /** Puts the result's card below the picture, or beside it where that costs the picture less, and gives what is left. */
  besideResult(): Rect | undefined {
    const [card, { shell, store }] = [this.#card.element, this.#parts];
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

  askRestart(cancelled: () => void = this.#parts.fit): void {
    const { store, say, restart } = this.#parts;
    const cancel = { label: say("cancel"), action: () => store.state.status.solved && cancelled() };
    this.#card.show({
      kind: "question",
      lines: [say("confirmRestart")],
      choices: [{ label: say("restart"), action: () => restart?.() }, cancel],
    });
  }

  showHelp(): void {
    const { store, say } = this.#parts;
    const { rules, look } = store.about;
    const hasKeys = matchMedia("(any-hover: hover)").matches || this.#parts.shell.element.matches(".keyboard");
    const topics: [Word, boolean][] = [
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
    const { store, shell, say } = this.#parts;
    const resume = () => {
      this.close();
      shell.focus();
    };
    if (store.state.paused) return resume();
    this.#card.show({ kind: "pause", lines: [say("paused")], choices: [{ label: say("resume"), action: resume }] });
    this.#setPaused(true);
  }

  showFailure({ message }: Error): void {
    const { say } = this.#parts;
    this.close();
    this.#card.show({
      kind: "question",
      lines: [say("loadFailed"), sentence(message)],
      choices: [{ label: say("close") }],
    });
  }

  #setPaused(paused: boolean): void {
    const { store, shell, clock } = this.#parts;
    if (paused === store.state.paused) return;
    clock.pause(paused);
    shell.playArea.classList.toggle("paused", paused);
    store.set({ paused });
  }
}
