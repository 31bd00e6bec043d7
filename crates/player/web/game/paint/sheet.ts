/**
 * Something painted at one scale, and kept as a grid of square cells, as a web map keeps its tiles.
 *
 * A cell is painted when it first comes into view, and after that only where it is out of date. Showing the sheet
 * copies cells, so that costs the same for 20 pieces as for 20,000.
 */

import type { Rect } from "#wasm";
import { centreOf, distance, inflated, intersection, overlap, roundedOut, union } from "../geometry.ts";
import { type Context, type View, clipped, free, newContext, toCanvas, toTable } from "./canvas.ts";

/** What a sheet shows. */
export interface Subject {
  /** The part of the table outside which there is nothing to paint. */
  readonly extent: Rect;
  /** Whether it covers every pixel of a cell. */
  readonly opaque: boolean;
  /** How many pixels the painting of a thing can reach beyond its box. */
  reach(view: View): number;
  /** Paints everything whose box overlaps `area` of the table. */
  paint(context: Context, view: View, area: Rect): void;
}

interface Cell {
  context: Context;
  /** In the sheet's pixels, as is `stale`. */
  box: Rect;
  stale: Rect | undefined;
}

export class Sheet {
  /** The sheet's own pixels start at the table's origin. */
  readonly view: View;
  readonly #subject: Subject;
  readonly #cellSize: number;
  readonly #reach: number;
  readonly #cells = new Map<string, Cell>();

  constructor(subject: Subject, { scale, ratio }: Pick<View, "scale" | "ratio">, cellSize: number) {
    this.view = { scale, ratio, x: 0, y: 0 };
    [this.#subject, this.#cellSize, this.#reach] = [subject, cellSize, subject.reach(this.view)];
  }

  /** Notes that `area` of the table has changed, or without one all of it. */
  invalidate(area?: Rect): void {
    const touched = area && this.#touchedBy(area);
    for (const cell of this.#cells.values()) {
      const part = intersection(cell.box, touched ?? cell.box);
      if (part) cell.stale = union(cell.stale, part);
    }
  }

  /**
   * Shows the sheet in `area` of the screen, stretched if `view` has another scale.
   * A cell that was never painted is left to `standIn`, or without one is painted now.
   */
  draw(screen: Context, view: View, area: Rect, standIn?: (area: Rect) => void): void {
    clipped(screen, area, () => {
      for (const box of this.#boxesIn(view, area)) {
        if (!standIn || this.#cells.has(nameOf(box))) {
          this.#copy(screen, view, box);
          continue;
        }
        const missing = intersection(this.#onScreen(box, view), area);
        if (missing) standIn(missing);
      }
    });
  }

  /** Paints and shows the cells that `area` lacks, from its middle outwards, until `deadline`. Tells if that was all. */
  fill(screen: Context, view: View, area: Rect, deadline: number): boolean {
    const fromMiddle = (box: Rect) => distance(centreOf(this.#onScreen(box, view)), centreOf(area));
    const missing = this.#boxesIn(view, area).filter((box) => !this.#cells.has(nameOf(box)));
    missing.sort((a, b) => fromMiddle(b) - fromMiddle(a));
    while (missing.length > 0) {
      this.#copy(screen, view, missing.pop()!);
      if (performance.now() > deadline) break;
    }
    return missing.length === 0;
  }

  /** Frees the cells that are well outside `area` of the screen. */
  keepNear(view: View, area: Rect): void {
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
    const cell = this.#cells.get(nameOf(box)) ?? {
      context: newContext(box.width, box.height, this.#subject),
      box,
      stale: box,
    };
    this.#cells.set(nameOf(box), cell);
    const { context, stale } = cell;
    if (stale) {
      const inCell = { ...stale, x: stale.x - box.x, y: stale.y - box.y };
      const area = toTable(inflated(stale, this.#reach), this.view);
      context.lineJoin = "round";
      clipped(context, inCell, () => this.#subject.paint(context, { ...this.view, x: -box.x, y: -box.y }, area));
      cell.stale = undefined;
    }
    return context;
  }

  /** The boxes of the cells that show in `area` of the screen. */
  #boxesIn(view: View, area: Rect): Rect[] {
    const size = this.#cellSize;
    // Without the inset, an error in the last digit could bring in a row of cells that do not show.
    const shown = toCanvas(toTable(inflated(area, -0.01), view), this.view);
    const wanted = intersection(shown, this.#touchedBy(this.#subject.extent));
    if (!wanted) return [];
    const boxes = [];
    for (let y = Math.floor(wanted.y / size) * size; y < wanted.y + wanted.height; y += size)
      for (let x = Math.floor(wanted.x / size) * size; x < wanted.x + wanted.width; x += size)
        boxes.push({ x, y, width: size, height: size });
    return boxes;
  }

  #touchedBy(area: Rect): Rect {
    return roundedOut(inflated(toCanvas(area, this.view), this.#reach));
  }

  /** Its sides are rounded to whole pixels, or hairlines would show between stretched cells. */
  #onScreen(box: Rect, view: View): Rect {
    const stretch = view.scale / this.view.scale;
    const [x, right] = [box.x, box.x + box.width].map((at) => Math.round(at * stretch + view.x)) as [number, number];
    const [y, bottom] = [box.y, box.y + box.height].map((at) => Math.round(at * stretch + view.y)) as [number, number];
    return { x, y, width: right - x, height: bottom - y };
  }
}

function nameOf({ x, y }: Rect): string {
  return `${x},${y}`;
}
