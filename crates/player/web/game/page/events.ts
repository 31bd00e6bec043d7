/** Dispatches puzzle events to the page, and posts them to the parent page if the puzzle is in a frame. */

import type { PuzzleInfo } from "#wasm";
import type { PuzzleDetail, PuzzleEvents } from "../api.ts";

type GameEvent = Exclude<keyof PuzzleEvents, "jigsvg:error">;

/** Sends the events of one puzzle's game to the page. */
export class GameEvents {
  readonly #target: Element;
  readonly #about: PuzzleInfo;

  constructor(target: Element, about: PuzzleInfo) {
    [this.#target, this.#about] = [target, about];
  }

  /** Sends an event that concerns `pieces`, which are all the pieces by default. `more` has its further details. */
  send<Type extends GameEvent>(
    type: Type,
    pieces = Array.from({ length: this.#about.pieces }, (_, piece) => piece),
    more?: Omit<PuzzleEvents[Type], keyof PuzzleDetail>,
  ): void {
    const { id, names } = this.#about;
    const named = names.length > 0 && { names: pieces.map((piece) => names[piece]) };
    emit(this.#target, type, { puzzle: id, pieces, ...named, ...more });
  }
}

function emit(target: Element, type: keyof PuzzleEvents, detail: object): void {
  target.dispatchEvent(new CustomEvent(type, { detail, bubbles: true, composed: true }));
  // Post to any origin: a sandboxed frame cannot know its parent's origin, and the event's details are not secret.
  if (parent !== window) parent.postMessage({ type, detail }, "*");
}

export function errorMessage(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function announceError(target: Element, error: unknown): void {
  emit(target, "jigsvg:error", { message: errorMessage(error) });
}
