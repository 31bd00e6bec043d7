/**
 * A bitmap cache that holds a painting at one scale as a grid of square cells, like the tiles of a web map.
 *
 * A cell is painted when it first comes into view, and after that only where it is out of date. Drawing from the cache
 * only copies cells, so it costs the same for 20 pieces as for 20,000.
 */

import type { Rect } from "#wasm";
import { centreOf, distance, inflated, intersection, overlap, roundedOut, union } from "../geometry.ts";
import { type Context, type View, clipped, free, newContext, toCanvas, toTable } from "./canvas.ts";

/** Content on the table that a `CellCache` can paint and cache. */
export interface Paintable {
  /** The bounding box of everything that there is to paint, in table coordinates. */
  readonly extent: Rect;
  /** Whether painting covers every pixel, so that the cache's canvases need no alpha channel. */
  readonly opaque: boolean;
  /** Returns how many canvas pixels an object's painting, such as its shadow, can extend beyond its bounding box. */
  overdraw(view: View): number;
  /** Paints every object whose bounding box overlaps `area`, which is in table coordinates. */
  paint(context: Context, view: View, area: Rect): void;
}

interface Cell {
  context: Context;
  /** The rectangle that the cell covers, in the cache's pixel coordinates. */
  box: Rect;
  /** The part of the cell that needs repainting, in the cache's pixel coordinates. Undefined if it is up to date. */
  stale: Rect | undefined;
}

export class CellCache {
  /** The transform from table coordinates to the cache's pixel coordinates. Both have the same origin. */
  readonly view: View;
  readonly #content: Paintable;
  readonly #cellSize: number;
  readonly #overdraw: number;
  readonly #cells = new Map<string, Cell>();

  constructor(content: Paintable, { scale, ratio }: Pick<View, "scale" | "ratio">, cellSize: number) {
    this.view = { scale, ratio, x: 0, y: 0 };
    [this.#content, this.#cellSize, this.#overdraw] = [content, cellSize, content.overdraw(this.view)];
  }

  /** Marks `area`, in table coordinates, as needing a repaint. Without an area, marks the whole cache. */
  invalidate(area?: Rect): void {
    const touched = area && this.#touchedBy(area);
    for (const cell of this.#cells.values()) {
      const part = intersection(cell.box, touched ?? cell.box);
      if (part) cell.stale = union(cell.stale, part);
    }
  }

  /**
   * Copies the cached cells to `area` of the screen, stretching them if `view` has a different scale. For a cell that
   * was never painted, calls `fallback` with the cell's screen area, or paints the cell now if there is no fallback.
   */
  draw(screen: Context, view: View, area: Rect, fallback?: (area: Rect) => void): void {
    clipped(screen, area, () => {
      for (const box of this.#boxesIn(view, area)) {
        if (!fallback || this.#cells.has(cellKey(box))) {
          this.#copy(screen, view, box);
          continue;
        }
        const missing = intersection(this.#onScreen(box, view), area);
        if (missing) fallback(missing);
      }
    });
  }

  /**
   * Paints and draws the cells that are missing in `area` of the screen, from the centre outwards, until `deadline`, a
   * `performance.now()` time. Returns true if no cells are still missing.
   */
  fill(screen: Context, view: View, area: Rect, deadline: number): boolean {
    const fromMiddle = (box: Rect) => distance(centreOf(this.#onScreen(box, view)), centreOf(area));
    const missing = this.#boxesIn(view, area).filter((box) => !this.#cells.has(cellKey(box)));
    missing.sort((a, b) => fromMiddle(b) - fromMiddle(a));
    while (missing.length > 0) {
      this.#copy(screen, view, missing.pop()!);
      if (performance.now() > deadline) break;
    }
    return missing.length === 0;
  }

  /** Evicts the cached cells that lie well outside `area` of the screen. */
  evictFarCells(view: View, area: Rect): void {
    const near = inflated(area, 2 * this.#cellSize);
    for (const [name, { box, context }] of this.#cells) {
      if (overlap(this.#onScreen(box, view), near)) continue;
      free(context);
      this.#cells.delete(name);
    }
  }

  free(): void {
    for (const { context } of this.#cells.values()) free(context);
    this.#cells.clear();
  }

  #copy(screen: Context, view: View, box: Rect): void {
    const { x, y, width, height } = this.#onScreen(box, view);
    screen.drawImage(this.#painted(box).canvas, x, y, width, height);
  }

  #painted(box: Rect): Context {
    const cell = this.#cells.get(cellKey(box)) ?? {
      context: newContext(box.width, box.height, this.#content),
      box,
      stale: box,
    };
    this.#cells.set(cellKey(box), cell);
    const { context, stale } = cell;
    if (stale) {
      const inCell = { ...stale, x: stale.x - box.x, y: stale.y - box.y };
      const area = toTable(inflated(stale, this.#overdraw), this.view);
      context.lineJoin = "round";
      clipped(context, inCell, () => this.#content.paint(context, { ...this.view, x: -box.x, y: -box.y }, area));
      cell.stale = undefined;
    }
    return context;
  }

  /**
   * Returns the rectangles, in the cache's pixel coordinates, of the cells that are visible in `area` of the screen.
   */
  #boxesIn(view: View, area: Rect): Rect[] {
    const size = this.#cellSize;
    // Shrink the area slightly, or a floating-point error could include a row of cells that are not visible.
    const shown = toCanvas(toTable(inflated(area, -0.01), view), this.view);
    const wanted = intersection(shown, this.#touchedBy(this.#content.extent));
    if (!wanted) return [];
    const boxes = [];
    for (let y = Math.floor(wanted.y / size) * size; y < wanted.y + wanted.height; y += size)
      for (let x = Math.floor(wanted.x / size) * size; x < wanted.x + wanted.width; x += size)
        boxes.push({ x, y, width: size, height: size });
    return boxes;
  }

  #touchedBy(area: Rect): Rect {
    return roundedOut(inflated(toCanvas(area, this.view), this.#overdraw));
  }

  /** Returns a cell's rectangle on the screen, rounded to whole pixels so that no gaps show between stretched cells. */
  #onScreen(box: Rect, view: View): Rect {
    const stretch = view.scale / this.view.scale;
    const [x, right] = [box.x, box.x + box.width].map((at) => Math.round(at * stretch + view.x)) as [number, number];
    const [y, bottom] = [box.y, box.y + box.height].map((at) => Math.round(at * stretch + view.y)) as [number, number];
    return { x, y, width: right - x, height: bottom - y };
  }
}

function cellKey({ x, y }: Rect): string {
  return `${x},${y}`;
}
