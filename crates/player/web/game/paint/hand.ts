/** What is held. It is painted once, lifted, on a sheet of its own, so that a drag only copies it. */

import type { Rect } from "#wasm";
import { type Matrix, inflated, overlap, product, roundedOut, transformed, union } from "../geometry.ts";
import type { Region } from "../state/store.ts";
import { type Context, type View, toCanvas } from "./canvas.ts";
import type { Cardboard } from "./cardboard.ts";
import { Sheet, type Subject } from "./sheet.ts";

const CELL = 256;

export class Hand {
  readonly #held: readonly Region[];
  readonly #cardboard: Cardboard;
  readonly #seams: boolean;
  readonly #colour: string | undefined;
  /** The regions as they are now turned. `name` tells which turn and scale that was. */
  #painted: { name: string; subject: Subject; sheet: Sheet } | undefined;

  /** With a `colour`, it is the hand of another player, and is outlined in that. */
  constructor(held: readonly Region[], cardboard: Cardboard, seams: boolean, colour?: string) {
    [this.#held, this.#cardboard, this.#seams, this.#colour] = [held, cardboard, seams, colour];
  }

  /** The part of the screen that it covers under `motion`. */
  box(view: View, motion: Matrix): Rect {
    const { subject } = this.#turned(view, motion);
    return roundedOut(inflated(toCanvas(subject.extent, shifted(view, motion)), subject.reach(view)));
  }

  draw(screen: Context, view: View, area: Rect, motion: Matrix): void {
    const { sheet } = this.#turned(view, motion);
    sheet.keepNear(shifted(view, motion), area);
    sheet.draw(screen, shifted(view, motion), area);
  }

  free(): void {
    this.#painted?.sheet.free();
  }

  #turned(view: View, [a, b, c, d]: Matrix): { subject: Subject; sheet: Sheet } {
    const name = [a, b, view.scale].join();
    if (this.#painted?.name === name) return this.#painted;
    this.free();
    const turn: Matrix = [a, b, c, d, 0, 0];
    const regions = this.#held.map((region): Region => ({
      ...region,
      matrix: [...product(turn, region.matrix)],
      bounds: transformed(region.bounds, turn),
    }));
    const subject: Subject = {
      extent: regions.map(({ bounds }) => bounds).reduce(union),
      opaque: false,
      reach: (at) => this.#cardboard.reach(at, true),
      paint: (context, at, area) => {
        const near = regions.filter(({ bounds }) => overlap(bounds, area));
        this.#cardboard.paint(context, at, area, near, { lifted: true, seams: this.#seams });
        this.#cardboard.markHint(context, at, near);
        const stroke = this.#colour;
        if (stroke)
          for (const region of near)
            this.#cardboard.mark(context, at, this.#cardboard.outline(region), region.matrix, { stroke, width: 3 });
      },
    };
    this.#painted = { name, subject, sheet: new Sheet(subject, view, CELL) };
    return this.#painted;
  }
}

/** The view moved by the translation of `motion`, in whole pixels so that the copy stays sharp. */
function shifted(view: View, [, , , , dx, dy]: Matrix): View {
  return { ...view, x: view.x + Math.round(dx * view.scale), y: view.y + Math.round(dy * view.scale) };
}
