/** Telling the others where this player points, and what they hold. */

import { type Point, centreOf, transformed } from "../../game/geometry.ts";
import type { Attachment } from "../../game/seat.ts";
import type { Connection } from "./connection.ts";

/** The least time between two reports of the pointer. */
export const POINTER_MS = 80;

export class Presence {
  readonly #table: Attachment;
  readonly #connection: Connection;
  #at: Point | undefined;
  #isResting = true;
  #hasMoved = false;
  /** The hold that the relay knows of. */
  #told = "";

  constructor(table: Attachment, connection: Connection) {
    [this.#table, this.#connection] = [table, connection];
    const { play, shell, signal } = table;
    for (const type of ["pointerdown", "pointermove"] as const)
      shell.playArea.addEventListener(type, (event) => this.#point(play.camera.toTable(shell.locate(event))), {
        signal,
      });
    play.store.follow(({ before }) => {
      const { held, motion } = play.store.state;
      // A drop is sent later in this task, and must reach the relay while its regions are still held.
      if (held !== before.held || motion !== before.motion) queueMicrotask(() => this.#tellHold());
      if (!held[0] || (motion === before.motion && held === before.held)) return;
      const byKeyboard = shell.element.classList.contains("keyboard") || !this.#at;
      this.#point(byKeyboard ? centreOf(transformed(held[0].bounds, motion)) : this.#at!);
    });
  }

  /** The relay has ended the hold, after a move, a pause or a new connection. A drag that goes on asks for it again. */
  forgetHold(): void {
    this.#told = "";
  }

  #tellHold(): void {
    const pieces = this.#table.play.store.state.held.map(({ key }) => key);
    if (pieces.join() !== this.#told) this.#connection.send({ type: "hold", pieces });
    this.#told = pieces.join();
  }

  #point(at: Point): void {
    [this.#at, this.#hasMoved] = [at, true];
    if (this.#isResting) this.#tellPointer();
  }

  #tellPointer(): void {
    this.#isResting = !this.#hasMoved;
    if (!this.#hasMoved || !this.#at) return;
    this.#hasMoved = false;
    const { held, motion } = this.#table.play.store.state;
    const [x, y] = [Math.round(this.#at.x), Math.round(this.#at.y)];
    this.#connection.send({ type: "pointer", x, y, ...(held.length > 0 && { motion }) });
    setTimeout(() => this.#tellPointer(), POINTER_MS);
  }
}
