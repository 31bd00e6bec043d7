/** The view of the table: which part of it the stage shows, and how large. */

import type { Rect } from "#wasm";
import { type Point, centreOf, clamp } from "../geometry.ts";
import type { Store } from "./store.ts";

/** A view that has not moved for this long is at rest. */
const REST_MS = 120;
/** The largest that a piece's side is shown, in pixels. */
const LARGEST_SIDE = 700;

/** In CSS pixels. */
interface Stage {
  readonly width: number;
  readonly height: number;
}

export class Camera {
  /** CSS pixels for a unit of the table. */
  scale = 1;
  /** Whether the view is still the one that `fit` gave. */
  fitted = true;
  /** Whether a pan or a zoom is under way. Followers put off slow work until it rests. */
  moving = false;

  readonly stage: Stage;
  readonly #store: Store;
  readonly #followers: (() => void)[] = [];
  /** The point of the table at the stage's top left corner. */
  #corner: Point = { x: 0, y: 0 };
  #timer = 0;

  constructor(stage: Stage, store: Store, signal: AbortSignal) {
    [this.stage, this.#store] = [stage, store];
    signal.addEventListener("abort", () => clearTimeout(this.#timer));
  }

  /** The part of the table's plane that is in view. */
  get area(): Rect {
    return { ...this.#corner, width: this.stage.width / this.scale, height: this.stage.height / this.scale };
  }

  /** The scale at which the whole table shows. */
  get wholeScale(): number {
    return this.#scaleToFit(this.#table);
  }

  get #table(): Rect {
    return this.#store.state.status.table;
  }

  follow(follower: () => void): void {
    this.#followers.push(follower);
  }

  toTable(at: Point): Point {
    return { x: this.#corner.x + at.x / this.scale, y: this.#corner.y + at.y / this.scale };
  }

  fit(rect: Rect): void {
    this.scale = this.#scaleToFit(rect);
    const { x, y } = centreOf(rect);
    this.#corner = { x: x - this.stage.width / this.scale / 2, y: y - this.stage.height / this.scale / 2 };
    this.fitted = true;
    this.rest();
  }

  pan(dx: number, dy: number): void {
    this.#corner = { x: this.#corner.x - dx / this.scale, y: this.#corner.y - dy / this.scale };
    this.#moved();
  }

  /** Pans only as far as there is more table to see. */
  panWithinTable(dx: number, dy: number): void {
    const [start, end] = [
      this.#table,
      { x: this.#table.x + this.#table.width, y: this.#table.y + this.#table.height },
    ].map((point) => this.#toStage(point)) as [Point, Point];
    const x = clamp(dx, Math.min(0, this.stage.width - end.x), Math.max(0, -start.x));
    const y = clamp(dy, Math.min(0, this.stage.height - end.y), Math.max(0, -start.y));
    if (Math.abs(x) + Math.abs(y) >= 1) this.pan(x, y);
  }

  /** Pans just enough to bring a point of the table well into view. */
  reveal(point: Point): void {
    const { x, y } = this.#toStage(point);
    const margin = Math.min(this.#store.about.side * this.scale, this.stage.width / 3, this.stage.height / 3);
    this.panWithinTable(
      clamp(x, margin, this.stage.width - margin) - x,
      clamp(y, margin, this.stage.height - margin) - y,
    );
    this.rest();
  }

  zoom(factor: number, about: Point = { x: this.stage.width / 2, y: this.stage.height / 2 }): void {
    const still = this.toTable(about);
    const whole = this.wholeScale;
    this.scale = clamp(this.scale * factor, whole / 2, Math.max(whole * 4, LARGEST_SIDE / this.#store.about.side));
    this.#corner = { x: still.x - about.x / this.scale, y: still.y - about.y / this.scale };
    this.#moved();
  }

  /** Ends a pan or a zoom now, without waiting to see if it goes on. */
  rest(): void {
    clearTimeout(this.#timer);
    this.moving = false;
    this.#publish();
  }

  #moved(): void {
    clearTimeout(this.#timer);
    this.#timer = window.setTimeout(() => this.rest(), REST_MS);
    [this.moving, this.fitted] = [true, false];
    this.#publish();
  }

  #publish(): void {
    const [table, { x, y, width, height }] = [this.#table, this.area];
    // The middle of the view stays over the table, so that the table cannot be lost.
    this.#corner = {
      x: clamp(x, table.x - width / 2, table.x + table.width - width / 2),
      y: clamp(y, table.y - height / 2, table.y + table.height - height / 2),
    };
    for (const follower of this.#followers) follower();
  }

  #toStage(point: Point): Point {
    return { x: (point.x - this.#corner.x) * this.scale, y: (point.y - this.#corner.y) * this.scale };
  }

  #scaleToFit(rect: Rect): number {
    return Math.min(this.stage.width / rect.width, this.stage.height / rect.height);
  }
}
