/**
 * The view of the table. Panning scrolls the board, and zooming scales it as a picture until the
 * gesture rests, so neither redraws a piece.
 */

import type { Rect } from "#wasm";
import { make } from "./dom.ts";
import { type Point, centreOf, clamp } from "./geometry.ts";
import type { Shell } from "./shell.ts";

/** How long a zoom rests before the board is drawn sharp again. */
const SETTLE_MS = 160;
/** The largest that a piece's side is shown, in pixels. */
const LARGEST_SIDE = 700;

export class Camera {
  /** Holds everything that lies on the table, and is as large as the table appears. */
  readonly sheet = make("div", { class: "sheet" });
  onMove: () => void = () => {};
  scale = 1;
  /** Whether the view is still the one that `fit` gave. */
  fitted = true;

  readonly #room = make("div", { class: "room" }, this.sheet);
  readonly #scroller = make("div", { class: "scroller", tabindex: -1, "aria-hidden": "true" }, this.#room);
  readonly #shell: Shell;
  readonly #side: number;
  #table: Rect = { x: 0, y: 0, width: 1, height: 1 };
  /** The point of the table at the stage's top left corner. */
  #corner: Point = { x: 0, y: 0 };
  #drawnScale = 0;
  #stretch: Animation | undefined;
  #timer = 0;

  constructor(shell: Shell, side: number) {
    this.#shell = shell;
    this.#side = side;
    shell.input.before(this.#scroller);
  }

  /** From the table to the stage. */
  get matrix(): DOMMatrix {
    return new DOMMatrix().scale(this.scale).translate(-this.#corner.x, -this.#corner.y);
  }

  toTable(at: Point): Point {
    return { x: this.#corner.x + at.x / this.scale, y: this.#corner.y + at.y / this.scale };
  }

  setTable(table: Rect): void {
    this.#table = table;
    this.redraw();
  }

  fit(rect: Rect): void {
    this.scale = this.#scaleToFit(rect);
    const { x, y } = centreOf(rect);
    this.#corner = { x: x - this.#shell.width / this.scale / 2, y: y - this.#shell.height / this.scale / 2 };
    this.fitted = true;
    this.redraw();
  }

  pan(dx: number, dy: number): void {
    this.#corner = { x: this.#corner.x - dx / this.scale, y: this.#corner.y - dy / this.scale };
    this.fitted = false;
    this.#show();
  }

  /** Pans only as far as there is more table to see. */
  panWithinTable(dx: number, dy: number): void {
    const [start, end] = [
      this.#table,
      { x: this.#table.x + this.#table.width, y: this.#table.y + this.#table.height },
    ].map((point) => this.#toStage(point)) as [Point, Point];
    const x = clamp(dx, Math.min(0, this.#shell.width - end.x), Math.max(0, -start.x));
    const y = clamp(dy, Math.min(0, this.#shell.height - end.y), Math.max(0, -start.y));
    if (Math.abs(x) + Math.abs(y) >= 1) this.pan(x, y);
  }

  /** Pans just enough to bring a point of the table well into view. */
  reveal(point: Point): void {
    const { x, y } = this.#toStage(point);
    const margin = Math.min(this.#side * this.scale, this.#shell.width / 3, this.#shell.height / 3);
    this.panWithinTable(
      clamp(x, margin, this.#shell.width - margin) - x,
      clamp(y, margin, this.#shell.height - margin) - y,
    );
  }

  zoom(factor: number, about: Point = { x: this.#shell.width / 2, y: this.#shell.height / 2 }): void {
    const still = this.toTable(about);
    const whole = this.#scaleToFit(this.#table);
    this.scale = clamp(this.scale * factor, whole / 2, Math.max(whole * 4, LARGEST_SIDE / this.#side));
    this.#corner = { x: still.x - about.x / this.scale, y: still.y - about.y / this.scale };
    this.fitted = false;
    this.#show();
    clearTimeout(this.#timer);
    this.#timer = window.setTimeout(() => this.settle(), SETTLE_MS);
  }

  /** Draws the board sharp, if a zoom has left it stretched. */
  settle(): void {
    if (this.scale !== this.#drawnScale) this.redraw();
  }

  redraw(): void {
    clearTimeout(this.#timer);
    this.#drawnScale = this.scale;
    const [width, height] = [this.#table.width * this.scale, this.#table.height * this.scale];
    this.sheet.style.cssText = `left:${this.#shell.width}px;top:${this.#shell.height}px;width:${width}px;height:${height}px`;
    this.#room.style.cssText = `width:${width + 2 * this.#shell.width}px;height:${height + 2 * this.#shell.height}px`;
    this.#show();
  }

  close(): void {
    clearTimeout(this.#timer);
  }

  #show(): void {
    const [table, { width, height }] = [this.#table, this.#shell];
    // The middle of the view stays over the table, so that the table cannot be lost.
    const [halfWidth, halfHeight] = [width / this.scale / 2, height / this.scale / 2];
    this.#corner.x = clamp(this.#corner.x + halfWidth, table.x, table.x + table.width) - halfWidth;
    this.#corner.y = clamp(this.#corner.y + halfHeight, table.y, table.y + table.height) - halfHeight;
    const origin = this.#toStage(table);
    if (this.scale === this.#drawnScale) {
      this.#stretch?.cancel();
      this.#stretch = undefined;
      this.#scroller.scrollTo(width - origin.x, height - origin.y);
    } else {
      const shift = `${origin.x - width + this.#scroller.scrollLeft}px,${origin.y - height + this.#scroller.scrollTop}px`;
      const transform = `translate(${shift}) scale(${this.scale / this.#drawnScale})`;
      // Scaled by a paused animation, a layer keeps its pixels. Scaled by a style, it is redrawn.
      this.#stretch ??= this.sheet.animate(null, { duration: 1e9 });
      this.#stretch.pause();
      (this.#stretch.effect as KeyframeEffect).setKeyframes([{ transform }, { transform }]);
    }
    this.onMove();
  }

  #toStage(point: Point): Point {
    return { x: (point.x - this.#corner.x) * this.scale, y: (point.y - this.#corner.y) * this.scale };
  }

  #scaleToFit(rect: Rect): number {
    return Math.min(this.#shell.width / rect.width, this.#shell.height / rect.height);
  }
}
