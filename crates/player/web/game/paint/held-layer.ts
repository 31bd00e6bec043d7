/** Draws the regions that a player holds. They are painted once, raised, into a cache, so a drag only copies pixels. */

import type { Rect } from "#wasm";
import { type Matrix, inflated, overlap, product, roundedOut, transformed, union } from "../geometry.ts";
import type { Region } from "../state/store.ts";
import { type Context, type View, toCanvas } from "./canvas.ts";
import type { Cardboard } from "./cardboard.ts";
import { CellCache, type Paintable } from "./cell-cache.ts";

const CELL_SIZE = 256;

export class HeldLayer {
  readonly #held: readonly Region[];
  readonly #cardboard: Cardboard;
  readonly #seams: boolean;
  readonly #colour: string | undefined;
  /** The cached painting of the held regions. `name` is the cache key, made of the rotation and the scale. */
  #painted: { name: string; content: Paintable; cache: CellCache } | undefined;

  /**
   * Creates a layer that draws the `held` regions. If another player holds them, `colour` is their outline's colour.
   */
  constructor(held: readonly Region[], cardboard: Cardboard, seams: boolean, colour?: string) {
    [this.#held, this.#cardboard, this.#seams, this.#colour] = [held, cardboard, seams, colour];
  }

  /** Returns the bounding box, in canvas pixels, of the held regions and their shadows after the transform `motion`. */
  box(view: View, motion: Matrix): Rect {
    const { content } = this.#cacheFor(view, motion);
    return roundedOut(inflated(toCanvas(content.extent, shifted(view, motion)), content.overdraw(view)));
  }

  draw(screen: Context, view: View, area: Rect, motion: Matrix): void {
    const { cache } = this.#cacheFor(view, motion);
    cache.evictFarCells(shifted(view, motion), area);
    cache.draw(screen, shifted(view, motion), area);
  }

  free(): void {
    this.#painted?.cache.free();
  }

  #cacheFor(view: View, [a, b, c, d]: Matrix): { content: Paintable; cache: CellCache } {
    const name = [a, b, view.scale].join();
    if (this.#painted?.name === name) return this.#painted;
    this.free();
    const turn: Matrix = [a, b, c, d, 0, 0];
    const regions = this.#held.map((region): Region => ({
      ...region,
      matrix: [...product(turn, region.matrix)],
      bounds: transformed(region.bounds, turn),
    }));
    const content: Paintable = {
      extent: regions.map(({ bounds }) => bounds).reduce(union),
      opaque: false,
      overdraw: (at) => this.#cardboard.overdraw(at, true),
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
    this.#painted = { name, content, cache: new CellCache(content, view, CELL_SIZE) };
    return this.#painted;
  }
}

/** Returns `view` offset by the matrix's translation, rounded to whole pixels so that copied bitmaps stay sharp. */
function shifted(view: View, [, , , , dx, dy]: Matrix): View {
  return { ...view, x: view.x + Math.round(dx * view.scale), y: view.y + Math.round(dy * view.scale) };
}
