/**
 * The scene on the screen, at any zoom.
 *
 * One sheet holds the whole table at the scale that fits it, and can always stand in. A zoom stretches the sheets
 * that there are. Once it rests, a sheet at the new scale is filled in, a few cells in each frame.
 */

import type { Rect } from "#wasm";
import type { Context, View } from "./canvas.ts";
import { Sheet, type Subject } from "./sheet.ts";

/** The side of a cell. One that is painted during a gesture must hold few enough pieces to fit into a frame. */
const CELL = { whole: 512, most: 256, least: 64, pieces: 8 };

/** A sheet that would be shrunk by more than this covers too little to be worth showing. */
const MOST_SHRINKING = 3;

export class Board {
  readonly #scene: Subject;
  readonly #side: number;
  readonly #whole: Sheet;
  /** The sheets of the last two zooms, the later one first. */
  #zoomed: Sheet[] = [];

  /** `side` is that of a piece, and `whole` the view that fits the table. */
  constructor(scene: Subject, side: number, whole: Pick<View, "scale" | "ratio">) {
    [this.#scene, this.#side] = [scene, side];
    this.#whole = new Sheet(scene, whole, CELL.whole);
  }

  /** Whether it will still do, now that a resize has made `scale` the one that fits the table. */
  suits(scale: number): boolean {
    return Math.abs(Math.log2(scale / this.#whole.view.scale)) < 0.5;
  }

  invalidate(area?: Rect): void {
    for (const sheet of [this.#whole, ...this.#zoomed]) sheet.invalidate(area);
  }

  /** Chooses the sheets for `view`. While it is `moving`, a new one would be out of date at once. */
  choose(view: View, moving: boolean): void {
    if (view.scale === this.#whole.view.scale) return this.#keep([]);
    const useful = this.#zoomed.filter((sheet) => sheet.view.scale < MOST_SHRINKING * view.scale);
    if (moving || useful[0]?.view.scale === view.scale) return this.#keep(useful);
    const size = Math.min(CELL.most, CELL.least * Math.ceil((CELL.pieces * this.#side * view.scale) / CELL.least));
    this.#keep([new Sheet(this.#scene, view, size), ...useful.slice(0, 1)]);
  }

  /** Shows in `area` of the screen the best that there is. */
  draw(screen: Context, view: View, area: Rect): void {
    const drawFrom = (index: number, part: Rect): void => {
      const sheet = this.#zoomed[index];
      if (sheet) sheet.draw(screen, view, part, (missing) => drawFrom(index + 1, missing));
      else this.#whole.draw(screen, view, part);
    };
    drawFrom(0, area);
  }

  /** Paints what is not yet sharp in `area`, until `deadline`. Tells whether nothing is left to do. */
  sharpen(screen: Context, view: View, area: Rect, deadline: number): boolean {
    const [sheet] = this.#zoomed;
    if (sheet?.view.scale !== view.scale) return true;
    sheet.keepNear(view, area);
    const isSharp = sheet.fill(screen, view, area, deadline);
    if (isSharp) this.#keep([sheet]);
    return isSharp;
  }

  free(): void {
    this.#whole.free();
    this.#keep([]);
  }

  #keep(sheets: Sheet[]): void {
    for (const sheet of this.#zoomed) if (!sheets.includes(sheet)) sheet.free();
    this.#zoomed = sheets;
  }
}
