/** The view of the table: which part of it the stage shows, and how large. */

import type { Rect } from "#wasm";
import { type Point, type Size, centreOf, clamp, inflated, nearestIn, scaleToFit, union } from "../geometry.ts";
import type { Store } from "./store.ts";

/** A view that has not moved for this long is at rest. */
const REST_MS = 120;
/** The largest that a piece's side is shown, in pixels. */
const LARGEST_SIDE = 700;

export class Camera {
  /** CSS pixels for a unit of the table. */
  scale = 1;
  /** Whether the view is still the one that `fit` gave. */
  fitted = true;
  /** Whether a pan or a zoom is under way. Followers put off slow work until it rests. */
  moving = false;

  /** The scale that `fit` last gave. */
  wholeScale = 1;
  /** Whether the author has turned panning and zooming off. */
  readonly isFixed: boolean;
  /** In CSS pixels. */
  readonly stage: Readonly<Size>;

  readonly #store: Store;
  readonly #followers: (() => void)[] = [];
  /** The point of the table at the stage's top left corner. */
  #corner: Point = { x: 0, y: 0 };
  /** The part of the table that is in use: what `fit` last showed, and wherever a region has been since. */
  #used: Rect;
  #timer = 0;

  constructor(stage: Readonly<Size>, store: Store, signal: AbortSignal) {
    [this.stage, this.#store, this.#used] = [stage, store, store.about.picture];
    this.isFixed = store.about.look.view === "fixed";
    store.follow(({ added }) => {
      for (const region of added) if (!store.isInTray(region)) this.#used = union(this.#used, region.bounds);
    });
    signal.addEventListener("abort", () => clearTimeout(this.#timer));
  }

  /** The part of the table's plane that is in view. */
  get area(): Rect {
    return { ...this.#corner, width: this.stage.width / this.scale, height: this.stage.height / this.scale };
  }

  follow(follower: () => void): void {
    this.#followers.push(follower);
  }

  toTable(at: Point): Point {
    return { x: this.#corner.x + at.x / this.scale, y: this.#corner.y + at.y / this.scale };
  }

  toStage(point: Point): Point {
    return { x: (point.x - this.#corner.x) * this.scale, y: (point.y - this.#corner.y) * this.scale };
  }

  /** Shows `rect` of the table in the middle of `part` of the stage. */
  fit(rect: Rect, part: Rect = { x: 0, y: 0, width: this.stage.width, height: this.stage.height }): void {
    this.scale = this.wholeScale = scaleToFit(rect, part);
    const [middle, at] = [centreOf(rect), centreOf(part)];
    this.#corner = { x: middle.x - at.x / this.scale, y: middle.y - at.y / this.scale };
    [this.#used, this.fitted] = [this.area, true];
    this.rest();
  }

  pan(dx: number, dy: number): void {
    if (this.isFixed) return;
    this.#corner = { x: this.#corner.x - dx / this.scale, y: this.#corner.y - dy / this.scale };
    this.#moved();
  }

  /** Pans only as far as there is more of the used table to see. */
  panWithinTable(dx: number, dy: number): void {
    const used = this.#used;
    const [start, end] = [this.toStage(used), this.toStage({ x: used.x + used.width, y: used.y + used.height })];
    const x = clamp(dx, Math.min(0, this.stage.width - end.x), Math.max(0, -start.x));
    const y = clamp(dy, Math.min(0, this.stage.height - end.y), Math.max(0, -start.y));
    if (Math.abs(x) + Math.abs(y) >= 1) this.pan(x, y);
  }

  /** Pans just enough to bring a point of the table well into view, with the whole of a piece that lies there. */
  reveal(point: Point): void {
    const { side } = this.#store.about;
    this.#used = union(this.#used, inflated({ ...point, width: 0, height: 0 }, side / 2));
    const { width, height } = this.stage;
    const at = this.toStage(point);
    const inView = nearestIn(
      inflated({ x: 0, y: 0, width, height }, -Math.min(side * this.scale, width / 3, height / 3)),
      at,
    );
    this.panWithinTable(inView.x - at.x, inView.y - at.y);
    this.rest();
  }

  zoom(factor: number, about: Point = { x: this.stage.width / 2, y: this.stage.height / 2 }): void {
    if (this.isFixed) return;
    const still = this.toTable(about);
    const least = Math.min(this.scale, scaleToFit(this.#used, this.stage) / 2);
    const most = Math.max(this.wholeScale * 4, LARGEST_SIDE / this.#store.about.side);
    this.scale = clamp(this.scale * factor, least, most);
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
    const [table, { x, y, width, height }] = [this.#used, this.area];
    // The middle of the view stays over the table, so that the table cannot be lost.
    this.#corner = {
      x: clamp(x, table.x - width / 2, table.x + table.width - width / 2),
      y: clamp(y, table.y - height / 2, table.y + table.height - height / 2),
    };
    for (const follower of this.#followers) follower();
  }
}
