/** Reports the local player's pointer position and held regions to the relay, for the other players to see. */

import { type Point, centreOf, transformed } from "../../game/geometry.ts";
import type { RelayContext } from "../../game/seat.ts";
import type { Connection } from "./connection.ts";

/** The minimum time between two pointer updates sent to the relay. */
export const POINTER_MS = 80;

export class Presence {
  readonly #table: RelayContext;
  readonly #connection: Connection;
  #at: Point | undefined;
  #isIdle = true;
  #hasMoved = false;
  /** The keys of the held regions as last sent to the relay, joined by commas. */
  #sentHold = "";

  constructor(table: RelayContext, connection: Connection) {
    [this.#table, this.#connection] = [table, connection];
    const { play, shell, signal } = table;
    for (const type of ["pointerdown", "pointermove"] as const)
      shell.playArea.addEventListener(type, (event) => this.#point(play.camera.toTable(shell.locate(event))), {
        signal,
      });
    play.store.follow(({ before }) => {
      const { held, motion } = play.store.state;
      // Defer the hold update: a drop's move is sent later in this task, and must reach the relay while its regions are
      // still held.
      if (held !== before.held || motion !== before.motion) queueMicrotask(() => this.#sendHold());
      if (!held[0] || (motion === before.motion && held === before.held)) return;
      const byKeyboard = shell.element.classList.contains("keyboard") || !this.#at;
      this.#point(byKeyboard ? centreOf(transformed(held[0].bounds, motion)) : this.#at!);
    });
  }

  /**
   * Records that the relay has released this player's held regions, as it does after a move, an idle timeout or a
   * reconnection. A drag that continues then requests them again.
   */
  forgetHold(): void {
    this.#sentHold = "";
  }

  #sendHold(): void {
    const pieces = this.#table.play.store.state.held.map(({ key }) => key);
    if (pieces.join() !== this.#sentHold) this.#connection.send({ type: "hold", pieces });
    this.#sentHold = pieces.join();
  }

  #point(at: Point): void {
    [this.#at, this.#hasMoved] = [at, true];
    if (this.#isIdle) this.#sendPointer();
  }

  #sendPointer(): void {
    this.#isIdle = !this.#hasMoved;
    if (!this.#hasMoved || !this.#at) return;
    this.#hasMoved = false;
    const { held, motion } = this.#table.play.store.state;
    const [x, y] = [Math.round(this.#at.x), Math.round(this.#at.y)];
    this.#connection.send({ type: "pointer", x, y, ...(held.length > 0 && { motion }) });
    setTimeout(() => this.#sendPointer(), POINTER_MS);
  }
}
