/** The table's canvas. It follows the store and the camera, and asks for a frame only when one of them has changed. */

import type { Rect } from "#wasm";
import { make, prefersReducedMotion } from "../dom.ts";
import { type Matrix, inflated, intersection, roundedOut, union } from "../geometry.ts";
import type { Camera } from "../state/camera.ts";
import { type Region, type Store, type Update, motionOf } from "../state/store.ts";
import type { Artwork } from "./artwork.ts";
import { Board } from "./board.ts";
import { type View, largestScale, newContext, toCanvas } from "./canvas.ts";
import type { Cardboard } from "./cardboard.ts";
import { Hand } from "./hand.ts";
import { Scene } from "./scene.ts";

/** How much of a frame may go on sharpening the board. */
const SHARPENING_MS = 5;
const SETTLING_MS = 110;
const SEAMS_FADE = { duration: 1400, delay: 300, easing: "ease-in-out", fill: "backwards" } as const;

/** A region that has snapped, on its way from the hand into its place. */
interface Settling {
  from: Matrix;
  to: Matrix;
  startedAt: number;
  /** The board shows these changes only once it has arrived. */
  changed: Rect[];
}

export class Painter {
  readonly canvas = make("canvas", { class: "table", "aria-hidden": "true" });
  readonly #screen = this.canvas.getContext("2d", { alpha: false })!;
  readonly #store: Store;
  readonly #camera: Camera;
  readonly #cardboard: Cardboard;
  readonly #scene: Scene;
  #board: Board | undefined;
  #hand: Hand | undefined;
  /** For what other players hold, and what slides back. */
  readonly #otherHands = new Map<readonly Region[], Hand>();
  #settling: Settling | undefined;
  /** The finished puzzle with its seams, while they fade. */
  #fading: HTMLCanvasElement | undefined;

  #isRunning = false;
  #frame = 0;
  /** What the canvas shows. Without a view, all of it is out of date. */
  #shown: { view?: View; hand?: Rect | undefined; others?: Rect[] } = {};
  /** The part of the table that has changed since. */
  #damage: Rect | undefined;

  constructor(store: Store, camera: Camera, artwork: Artwork, cardboard: Cardboard, signal: AbortSignal) {
    [this.#store, this.#camera] = [store, camera];
    this.#cardboard = cardboard;
    this.#scene = new Scene(store, artwork, this.#cardboard);
    store.follow((update) => this.#follow(update));
    camera.follow(() => this.#request());
    this.#watchPixelRatio(signal);
    // The graphics card was reset, and every canvas is blank.
    this.canvas.addEventListener("contextrestored", () => {
      artwork.forget();
      this.#discard();
      this.#request();
    });
    signal.addEventListener("abort", () => {
      this.#isRunning = false;
      cancelAnimationFrame(this.#frame);
      artwork.forget();
      this.#discard();
    });
  }

  /** Paints the table, now that the picture has loaded. */
  start(): void {
    this.#isRunning = true;
    this.#paint(Infinity);
  }

  /** Lays a copy of the finished puzzle, with its seams, over the canvas, and fades that out. */
  fadeSeams(): void {
    if (!this.#isRunning || this.#store.about.look.seams === "off" || prefersReducedMotion()) return;
    const showSeams = (on: boolean) => {
      this.#scene.keepsSeams = on;
      this.#invalidate("all");
      this.#paint(Infinity);
    };
    showSeams(true);
    const copy = newContext(this.canvas.width, this.canvas.height, { opaque: true });
    copy.drawImage(this.canvas, 0, 0);
    showSeams(false);
    const fading = (this.#fading = copy.canvas);
    fading.style.cssText = this.canvas.style.cssText;
    fading.className = "fading";
    this.canvas.after(fading);
    fading.animate({ opacity: [1, 0] }, SEAMS_FADE).onfinish = () => this.#endFading();
  }

  #follow(update: Update): void {
    const [{ state }, { before }] = [this.#store, update];
    const changed = this.#scene.changedBy(update);
    // A table that has only grown under a drop keeps what is painted.
    if (changed === "all" && JSON.stringify(state.status.table) !== JSON.stringify(before.status.table))
      this.#discard();
    const isHandChanged = state.held !== before.held;
    if (isHandChanged || update.added.length > 0) this.#endSettling();
    const landing = isHandChanged && changed !== "all" && this.#landing(update);
    if (landing) {
      this.#settling = { from: before.motion, to: landing, startedAt: performance.now(), changed };
    } else {
      this.#invalidate(changed);
      if (isHandChanged) this.#hold(state.held.length > 0 ? this.#newHand(state.held) : undefined);
    }
    this.#request();
  }

  /** If a region that was held has just joined another or settled: the motion that puts it where it now lies. */
  #landing({ before }: Update): Matrix | undefined {
    const [held] = before.held;
    const joined = held && this.#store.regionOf(held.key);
    if (!joined || prefersReducedMotion()) return undefined;
    if (joined.pieces.length === held.pieces.length && (!joined.placed || joined === held)) return undefined;
    const [a, b, c, d] = before.motion;
    const [[, , , , x, y], [, , , , toX, toY]] = [held.matrix, joined.matrix];
    return [a, b, c, d, toX - (a * x + c * y), toY - (b * x + d * y)];
  }

  #endSettling(): void {
    if (!this.#settling) return;
    this.#invalidate(this.#settling.changed);
    this.#settling = undefined;
    this.#hold(undefined);
  }

  #endFading(): void {
    this.#fading?.remove();
    this.#fading = undefined;
  }

  #newHand(regions: readonly Region[], colour?: string): Hand {
    return new Hand(regions, this.#cardboard, this.#store.about.look.seams !== "off", colour);
  }

  /** A hand for each thing that is carried, and where it is in this frame. */
  #others(): { hand: Hand; motion: Matrix; isMoving: boolean }[] {
    const [{ taken, sliding }, hands, now] = [this.#store.state, this.#otherHands, performance.now()];
    const all = [...taken, ...sliding];
    for (const [regions, hand] of hands) {
      if (all.some((carried) => carried.regions === regions)) continue;
      hand.free();
      hands.delete(regions);
    }
    return all.map((carried) => {
      const { regions, colour, startedAt, duration } = carried;
      if (!hands.has(regions)) hands.set(regions, this.#newHand(regions, colour));
      return { hand: hands.get(regions)!, motion: motionOf(carried, now), isMoving: now < startedAt + duration };
    });
  }

  #hold(hand: Hand | undefined): void {
    this.#hand?.free();
    this.#hand = hand;
  }

  #invalidate(changed: Rect[] | "all"): void {
    if (changed === "all") {
      this.#board?.invalidate();
      this.#shown = {};
      return;
    }
    for (const area of changed) {
      this.#board?.invalidate(area);
      this.#damage = union(this.#damage, area);
    }
  }

  /** Frees all that has been painted. */
  #discard(): void {
    this.#board?.free();
    for (const hand of [this.#hand, ...this.#otherHands.values()]) hand?.free();
    this.#board = undefined;
    this.#shown = {};
  }

  #request(): void {
    if (!this.#isRunning || this.#frame) return;
    this.#frame = requestAnimationFrame(() => {
      this.#frame = 0;
      this.#paint(SHARPENING_MS);
    });
  }

  #paint(sharpeningMs: number): void {
    const [view, screen, { state }] = [this.#fitCanvas(), this.#screen, this.#store];
    const whole = { x: 0, y: 0, width: this.canvas.width, height: this.canvas.height };
    const board = this.#boardFor(view);
    board.choose(view, this.#camera.moving);
    const motion = this.#motion();
    const hand = this.#hand?.box(view, motion);
    const others = this.#others();
    const underOthers = others.map((other) => other.hand.box(view, other.motion));

    const isViewKept = JSON.stringify(view) === JSON.stringify(this.#shown.view);
    if (!isViewKept) this.#endFading();
    const damage = this.#damage && roundedOut(inflated(toCanvas(this.#damage, view), this.#scene.reach(view)));
    const underHand = hand ? union(this.#shown.hand, hand) : this.#shown.hand;
    screen.fillStyle = state.palette.table;
    for (const wanted of isViewKept ? [damage, underHand, ...underOthers, ...(this.#shown.others ?? [])] : [whole]) {
      const area = wanted && intersection(wanted, whole);
      if (!area) continue;
      screen.fillRect(area.x, area.y, area.width, area.height);
      board.draw(screen, view, area);
    }
    const isSharp = board.sharpen(screen, view, whole, performance.now() + sharpeningMs);
    for (const other of others) other.hand.draw(screen, view, whole, other.motion);
    this.#hand?.draw(screen, view, whole, motion);

    [this.#shown, this.#damage] = [{ view, hand, others: underOthers }, undefined];
    if (!isSharp || this.#settling || others.some(({ isMoving }) => isMoving)) this.#request();
  }

  #boardFor({ ratio }: View): Board {
    const scale = this.#camera.wholeScale * ratio;
    if (this.#board?.suits(scale) === false) this.#discard();
    return (this.#board ??= new Board(this.#scene, this.#store.about.side, { scale, ratio }));
  }

  /** Where the hand is in this frame. */
  #motion(): Matrix {
    const share = this.#settling ? (performance.now() - this.#settling.startedAt) / SETTLING_MS : 0;
    if (share >= 1) this.#endSettling();
    if (!this.#settling) return this.#store.state.motion;
    const [[a, b, c, d, x, y], [, , , , toX, toY]] = [this.#settling.from, this.#settling.to];
    const eased = 1 - (1 - share) ** 3;
    return [a, b, c, d, x + (toX - x) * eased, y + (toY - y) * eased];
  }

  /** Gives the canvas a pixel for each of the stage's, and returns the view on it. */
  #fitCanvas(): View {
    const { stage, area, scale: cssScale } = this.#camera;
    const ratio = Math.min(devicePixelRatio, largestScale(stage.width + 1, stage.height + 1));
    const [width, height] = [Math.ceil(stage.width * ratio), Math.ceil(stage.height * ratio)];
    if (this.canvas.width !== width || this.canvas.height !== height) {
      Object.assign(this.canvas, { width, height });
      this.canvas.style.cssText = `width:${width / ratio}px;height:${height / ratio}px`;
      this.#shown = {};
    }
    const scale = cssScale * ratio;
    return { scale, ratio, x: Math.round(-area.x * scale), y: Math.round(-area.y * scale) };
  }

  /** The ratio changes with the browser's zoom, and when the window moves to another screen. */
  #watchPixelRatio(signal: AbortSignal): void {
    const changed = () => {
      this.#discard();
      this.#request();
      this.#watchPixelRatio(signal);
    };
    matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", changed, { once: true, signal });
  }
}
