/** The camera: the pan and zoom that decide which part of the table the stage (the table's viewport) shows. */

import type { Rect, Size } from "#wasm";
import { type Point, centreOf, clamp, inflated, nearestIn, scaleToFit, union } from "../geometry.ts";
import type { Store } from "./store.ts";

/** The time in milliseconds without movement after which a pan or a zoom counts as finished. */
const REST_MS = 120;
/** The zoom limit: the largest on-screen side length of a piece, in CSS pixels. */
const LARGEST_SIDE = 700;

export class Camera {
  /** The zoom level, in CSS pixels per table unit. */
  scale = 1;
  /** Whether the view is still as `fit` set it, with no pan or zoom since. */
  fitted = true;
  /** Whether a pan or a zoom is in progress. Listeners postpone slow work until it ends. */
  moving = false;

  /** The zoom level that `fit` last chose to show the whole game, in CSS pixels per table unit. */
  fitScale = 1;
  /** Whether the puzzle's author has disabled panning and zooming. */
  readonly isFixed: boolean;
  /** The size of the stage (the table's viewport), in CSS pixels. */
  readonly stage: Readonly<Size>;

  readonly #store: Store;
  readonly #listeners: (() => void)[] = [];
  /** The table coordinates of the viewport's top left corner. */
  #corner: Point = { x: 0, y: 0 };
  /**
   * The part of the table in use, which limits panning: the bounding box of what `fit` last showed and of every
   * position that a region has had since.
   */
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

  /** The visible rectangle, in table coordinates. */
  get area(): Rect {
    return { ...this.#corner, width: this.stage.width / this.scale, height: this.stage.height / this.scale };
  }

  follow(listener: () => void): void {
    this.#listeners.push(listener);
  }

  toTable(at: Point): Point {
    return { x: this.#corner.x + at.x / this.scale, y: this.#corner.y + at.y / this.scale };
  }

  toStage(point: Point): Point {
    return { x: (point.x - this.#corner.x) * this.scale, y: (point.y - this.#corner.y) * this.scale };
  }

  /** Zooms and pans so that `rect`, in table coordinates, is fitted and centred in `part`, in stage pixels. */
  fit(rect: Rect, part: Rect = { x: 0, y: 0, width: this.stage.width, height: this.stage.height }): void {
    this.scale = this.fitScale = scaleToFit(rect, part);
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

  /** Pans the view by up to (`dx`, `dy`) CSS pixels, stopping at the edge of the part of the table that is in use. */
  panWithinTable(dx: number, dy: number): void {
    const used = this.#used;
    const [start, end] = [this.toStage(used), this.toStage({ x: used.x + used.width, y: used.y + used.height })];
    const x = clamp(dx, Math.min(0, this.stage.width - end.x), Math.max(0, -start.x));
    const y = clamp(dy, Math.min(0, this.stage.height - end.y), Math.max(0, -start.y));
    if (Math.abs(x) + Math.abs(y) >= 1) this.pan(x, y);
  }

  /** Pans just enough to show `point`, in table coordinates, with a margin that fits a whole piece around it. */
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
    const most = Math.max(this.fitScale * 4, LARGEST_SIDE / this.#store.about.side);
    this.scale = clamp(this.scale * factor, least, most);
    this.#corner = { x: still.x - about.x / this.scale, y: still.y - about.y / this.scale };
    this.#moved();
  }

  /** Ends a pan or a zoom immediately, without waiting for the idle timeout, and notifies the listeners. */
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
    // Keep the view's centre over the used part of the table, so that the player cannot pan the game out of sight.
    this.#corner = {
      x: clamp(x, table.x - width / 2, table.x + table.width - width / 2),
      y: clamp(y, table.y - height / 2, table.y + table.height - height / 2),
    };
    for (const listener of this.#listeners) listener();
  }
}
