/**
 * Draws the table's scene at any zoom from cached bitmaps.
 *
 * One cache holds the whole table at the scale that fits the screen, and is always available as a fallback. During a
 * zoom, the existing caches are stretched. Once the zoom stops, a cache at the new scale is filled, a few cells per
 * frame.
 */

import type { Rect } from "#wasm";
import type { Context, View } from "./canvas.ts";
import { CellCache, type Paintable } from "./cell-cache.ts";

/**
 * The side lengths of cache cells in canvas pixels: `whole` for the whole-table cache, and from `least` to `most` for a
 * zoomed cache. A zoomed cell is about `pieces` pieces wide, few enough to paint within a frame during a gesture.
 */
const CELL = { whole: 512, most: 256, least: 64, pieces: 8 };

/**
 * A bitmap cache painted at a higher zoom level is discarded once the view has zoomed out from that level by this
 * factor or more, since the cache then covers too little of the screen.
 */
const MAX_DOWNSCALE = 3;

export class SceneCache {
  readonly #scene: Paintable;
  readonly #side: number;
  readonly #whole: CellCache;
  /** The bitmap caches for the last two zoom levels, most recent first. */
  #zoomed: CellCache[] = [];

  /**
   * Creates the caches for `scene`. `side` is a piece's side in table units, and `whole` the view that fits the table.
   */
  constructor(scene: Paintable, side: number, whole: Pick<View, "scale" | "ratio">) {
    [this.#scene, this.#side] = [scene, side];
    this.#whole = new CellCache(scene, whole, CELL.whole);
  }

  /**
   * Returns whether the cached bitmap of the whole table can be reused after a resize. `scale` is the new scale at
   * which the table fits the screen, and must be within a factor of √2 of the bitmap's scale.
   */
  suits(scale: number): boolean {
    return Math.abs(Math.log2(scale / this.#whole.view.scale)) < 0.5;
  }

  invalidate(area?: Rect): void {
    for (const cache of [this.#whole, ...this.#zoomed]) cache.invalidate(area);
  }

  /**
   * Chooses which zoomed caches to keep for `view`, and adds one at the view's scale if needed. No cache is added while
   * the view is `moving`, since it would be out of date at once.
   */
  choose(view: View, moving: boolean): void {
    if (view.scale === this.#whole.view.scale) return this.#keep([]);
    const useful = this.#zoomed.filter((cache) => cache.view.scale < MAX_DOWNSCALE * view.scale);
    if (moving || useful[0]?.view.scale === view.scale) return this.#keep(useful);
    const size = Math.min(CELL.most, CELL.least * Math.ceil((CELL.pieces * this.#side * view.scale) / CELL.least));
    this.#keep([new CellCache(this.#scene, view, size), ...useful.slice(0, 1)]);
  }

  /** Draws `area` of the screen from the most recent zoomed cache, falling back to older caches for missing cells. */
  draw(screen: Context, view: View, area: Rect): void {
    const drawFrom = (index: number, part: Rect): void => {
      const cache = this.#zoomed[index];
      if (cache) cache.draw(screen, view, part, (missing) => drawFrom(index + 1, missing));
      else this.#whole.draw(screen, view, part);
    };
    drawFrom(0, area);
  }

  /**
   * Paints the cells in `area` of the screen that are missing at the current zoom, until `deadline`, a
   * `performance.now()` time. Returns true if no cells remain to be painted.
   */
  sharpen(screen: Context, view: View, area: Rect, deadline: number): boolean {
    const [cache] = this.#zoomed;
    if (cache?.view.scale !== view.scale) return true;
    cache.evictFarCells(view, area);
    const isSharp = cache.fill(screen, view, area, deadline);
    if (isSharp) this.#keep([cache]);
    return isSharp;
  }

  free(): void {
    this.#whole.free();
    this.#keep([]);
  }

  #keep(caches: CellCache[]): void {
    for (const cache of this.#zoomed) if (!caches.includes(cache)) cache.free();
    this.#zoomed = caches;
  }
}
