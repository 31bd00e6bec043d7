/** Paints the table's canvas. It requests an animation frame only when the store or the camera has changed. */

import type { Rect } from "#wasm";
import { make, prefersReducedMotion } from "../dom.ts";
import { type Matrix, encloses, inflated, intersection, roundedOut, union } from "../geometry.ts";
import type { Camera } from "../state/camera.ts";
import { type Region, type Store, type StoreUpdate, motionOf } from "../state/store.ts";
import type { Texture } from "./texture.ts";
import { SceneCache } from "./scene-cache.ts";
import { type View, largestScale, newContext, toCanvas, toTable } from "./canvas.ts";
import type { Cardboard } from "./cardboard.ts";
import { HeldLayer } from "./held-layer.ts";
import { Scene } from "./scene.ts";

/** The time budget per frame, in milliseconds, for repainting the table at full resolution after a zoom. */
const SHARPENING_MS = 5;
const SNAP_ANIMATION_MS = 110;
const SEAMS_FADE = { duration: 1400, delay: 300, easing: "ease-in-out", fill: "backwards" } as const;

/** The animation of a snapped region from where it was dropped to its final position. */
interface SnapAnimation {
  from: Matrix;
  to: Matrix;
  startedAt: number;
  /** The areas of the table to repaint once the snap animation has ended, in table coordinates. */
  changed: Rect[];
}

export class Painter {
  readonly canvas = make("canvas", { class: "table", "aria-hidden": "true" });
  readonly #screen = this.canvas.getContext("2d", { alpha: false })!;
  readonly #store: Store;
  readonly #camera: Camera;
  readonly #cardboard: Cardboard;
  readonly #scene: Scene;
  #sceneCache: SceneCache | undefined;
  #heldLayer: HeldLayer | undefined;
  /**
   * The layers that draw regions held by other players or sliding back after a refused move, keyed by those regions.
   */
  readonly #otherLayers = new Map<readonly Region[], HeldLayer>();
  #snapAnimation: SnapAnimation | undefined;
  /** An overlay of the finished puzzle with its seams (the lines between pieces), present while it fades out. */
  #seamOverlay: HTMLCanvasElement | undefined;

  #isRunning = false;
  #frame = 0;
  /**
   * The view of the last painted frame, and the canvas areas that held regions covered in that frame. If `view` is
   * missing, the whole canvas must be repainted.
   */
  #lastFrame: { view?: View; heldBox?: Rect | undefined; others?: Rect[] } = {};
  /** The bounding box of the changes since the last painted frame, in table coordinates. */
  #damage: Rect | undefined;

  constructor(store: Store, camera: Camera, texture: Texture, cardboard: Cardboard, signal: AbortSignal) {
    [this.#store, this.#camera] = [store, camera];
    this.#cardboard = cardboard;
    this.#scene = new Scene(store, texture, this.#cardboard);
    store.follow((update) => this.#follow(update));
    camera.follow(() => this.#requestFrame());
    this.#watchPixelRatio(signal);
    // This event means that the graphics card was reset and every canvas is blank, so drop all caches and repaint.
    this.canvas.addEventListener("contextrestored", () => {
      texture.clearCache();
      this.#freeCaches();
      this.#requestFrame();
    });
    signal.addEventListener("abort", () => {
      this.#isRunning = false;
      cancelAnimationFrame(this.#frame);
      texture.clearCache();
      this.#freeCaches();
    });
  }

  /** Starts painting the table. Call this once the picture has loaded. */
  start(): void {
    this.#isRunning = true;
    this.#paint(Infinity);
  }

  /** Fades out the seams (the lines between pieces) of the finished puzzle, using an overlaid copy that has them. */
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
    const fading = (this.#seamOverlay = copy.canvas);
    fading.style.cssText = this.canvas.style.cssText;
    fading.className = "fading";
    this.canvas.after(fading);
    fading.animate({ opacity: [1, 0] }, SEAMS_FADE).onfinish = () => this.#endFading();
  }

  #follow(update: StoreUpdate): void {
    const [{ state }, { before }] = [this.#store, update];
    const changed = this.#scene.changedBy(update);
    // Drop the caches only if the table's bounds changed along with a full repaint, not if a drop merely enlarged it.
    if (changed === "all" && JSON.stringify(state.status.table) !== JSON.stringify(before.status.table))
      this.#freeCaches();
    const isHeldChanged = state.held !== before.held;
    if (isHeldChanged || update.added.length > 0) this.#endSnapAnimation();
    const snapTarget = isHeldChanged && changed !== "all" && this.#snapTarget(update);
    if (snapTarget) {
      this.#snapAnimation = { from: before.motion, to: snapTarget, startedAt: performance.now(), changed };
    } else {
      this.#invalidate(changed);
      if (isHeldChanged) this.#setHeldLayer(state.held.length > 0 ? this.#newLayer(state.held) : undefined);
    }
    this.#requestFrame();
  }

  /**
   * Returns the drag transform that would put the just-dropped region at its final position. Returns undefined if the
   * region neither joined another nor snapped to the board, or if the user prefers reduced motion.
   */
  #snapTarget({ before }: StoreUpdate): Matrix | undefined {
    const [held] = before.held;
    const joined = held && this.#store.regionOf(held.key);
    if (!joined || prefersReducedMotion()) return undefined;
    if (joined.pieces.length === held.pieces.length && (!joined.placed || joined === held)) return undefined;
    const [a, b, c, d] = before.motion;
    const [[, , , , x, y], [, , , , toX, toY]] = [held.matrix, joined.matrix];
    return [a, b, c, d, toX - (a * x + c * y), toY - (b * x + d * y)];
  }

  #endSnapAnimation(): void {
    if (!this.#snapAnimation) return;
    this.#invalidate(this.#snapAnimation.changed);
    this.#snapAnimation = undefined;
    this.#setHeldLayer(undefined);
  }

  #endFading(): void {
    this.#seamOverlay?.remove();
    this.#seamOverlay = undefined;
  }

  #newLayer(regions: readonly Region[], colour?: string): HeldLayer {
    return new HeldLayer(regions, this.#cardboard, this.#store.about.look.seams !== "off", colour);
  }

  /**
   * Returns a layer and its current transform for each set of regions that another player holds or that is sliding
   * back. Frees the layers that are no longer needed.
   */
  #updateOtherLayers(): { layer: HeldLayer; motion: Matrix; isMoving: boolean }[] {
    const [{ taken, sliding }, layers, now] = [this.#store.state, this.#otherLayers, performance.now()];
    const all = [...taken, ...sliding];
    for (const [regions, layer] of layers) {
      if (all.some((carried) => carried.regions === regions)) continue;
      layer.free();
      layers.delete(regions);
    }
    return all.map((carried) => {
      const { regions, colour, startedAt, duration } = carried;
      if (!layers.has(regions)) layers.set(regions, this.#newLayer(regions, colour));
      return { layer: layers.get(regions)!, motion: motionOf(carried, now), isMoving: now < startedAt + duration };
    });
  }

  #setHeldLayer(layer: HeldLayer | undefined): void {
    this.#heldLayer?.free();
    this.#heldLayer = layer;
  }

  #invalidate(changed: Rect[] | "all"): void {
    if (changed === "all") {
      this.#sceneCache?.invalidate();
      this.#lastFrame = {};
      return;
    }
    for (const area of changed) {
      this.#sceneCache?.invalidate(area);
      this.#damage = union(this.#damage, area);
    }
  }

  /** Frees every cached bitmap of the table and the held regions, so that the next frame repaints everything. */
  #freeCaches(): void {
    this.#sceneCache?.free();
    for (const layer of [this.#heldLayer, ...this.#otherLayers.values()]) layer?.free();
    this.#sceneCache = undefined;
    this.#lastFrame = {};
  }

  #requestFrame(): void {
    if (!this.#isRunning || this.#frame) return;
    this.#frame = requestAnimationFrame(() => {
      this.#frame = 0;
      this.#paint(SHARPENING_MS);
    });
  }

  #paint(sharpeningMs: number): void {
    const [view, screen, { state }] = [this.#fitCanvas(), this.#screen, this.#store];
    const whole = { x: 0, y: 0, width: this.canvas.width, height: this.canvas.height };
    if (this.#stretchLastFrame(view, whole)) return;
    const sceneCache = this.#sceneCacheFor(view);
    sceneCache.choose(view, this.#camera.moving);
    const motion = this.#motion();
    const heldBox = this.#heldLayer?.box(view, motion);
    const others = this.#updateOtherLayers();
    const underOthers = others.map((other) => other.layer.box(view, other.motion));

    const isViewKept = JSON.stringify(view) === JSON.stringify(this.#lastFrame.view);
    if (!isViewKept) this.#endFading();
    const damage = this.#damage && roundedOut(inflated(toCanvas(this.#damage, view), this.#scene.overdraw(view)));
    const underHeld = heldBox ? union(this.#lastFrame.heldBox, heldBox) : this.#lastFrame.heldBox;
    screen.fillStyle = state.palette.table;
    for (const wanted of isViewKept
      ? [damage, underHeld, ...underOthers, ...(this.#lastFrame.others ?? [])]
      : [whole]) {
      const area = wanted && intersection(wanted, whole);
      if (!area) continue;
      screen.fillRect(area.x, area.y, area.width, area.height);
      sceneCache.draw(screen, view, area);
    }
    const isSharp = sceneCache.sharpen(screen, view, whole, performance.now() + sharpeningMs);
    for (const other of others) other.layer.draw(screen, view, whole, other.motion);
    this.#heldLayer?.draw(screen, view, whole, motion);

    [this.#lastFrame, this.#damage] = [{ view, heldBox, others: underOthers }, undefined];
    if (!isSharp || this.#snapAnimation || others.some(({ isMoving }) => isMoving)) this.#requestFrame();
  }

  /**
   * Leaves a frame of a pan or a zoom to the compositor, which moves and scales the last painted frame. Returns false if
   * the canvas must be painted instead: something has changed or is held, or that frame lacks some of what is in view.
   */
  #stretchLastFrame(view: View, whole: Rect): boolean {
    const { view: last, heldBox, others = [] } = this.#lastFrame;
    const { taken, sliding } = this.#store.state;
    const isStill = !(
      this.#damage ??
      this.#heldLayer ??
      this.#seamOverlay ??
      heldBox ??
      others[0] ??
      taken[0] ??
      sliding[0]
    );
    let transform = "";
    if (last && isStill && this.#camera.moving) {
      const [painted, stretch] = [toCanvas(toTable(whole, last), view), view.scale / last.scale];
      const needed = intersection(whole, toCanvas(this.#scene.extent, view));
      if (needed && encloses(roundedOut(painted), needed) && Math.abs(Math.log2(stretch)) < 1)
        transform = `translate(${painted.x / view.ratio}px,${painted.y / view.ratio}px) scale(${stretch})`;
    }
    this.canvas.style.transform = transform;
    return transform !== "";
  }

  #sceneCacheFor({ ratio }: View): SceneCache {
    const scale = this.#camera.fitScale * ratio;
    if (this.#sceneCache?.suits(scale) === false) this.#freeCaches();
    return (this.#sceneCache ??= new SceneCache(this.#scene, this.#store.about.side, { scale, ratio }));
  }

  /** Returns the transform of the local player's held regions for this frame, including any snap animation. */
  #motion(): Matrix {
    const share = this.#snapAnimation ? (performance.now() - this.#snapAnimation.startedAt) / SNAP_ANIMATION_MS : 0;
    if (share >= 1) this.#endSnapAnimation();
    if (!this.#snapAnimation) return this.#store.state.motion;
    const [[a, b, c, d, x, y], [, , , , toX, toY]] = [this.#snapAnimation.from, this.#snapAnimation.to];
    const eased = 1 - (1 - share) ** 3;
    return [a, b, c, d, x + (toX - x) * eased, y + (toY - y) * eased];
  }

  /** Resizes the canvas to match the stage in device pixels, and returns the transform from the table to the canvas. */
  #fitCanvas(): View {
    const { stage, area, scale: cssScale } = this.#camera;
    const ratio = Math.min(devicePixelRatio, largestScale(stage.width + 1, stage.height + 1));
    const [width, height] = [Math.ceil(stage.width * ratio), Math.ceil(stage.height * ratio)];
    if (this.canvas.width !== width || this.canvas.height !== height) {
      Object.assign(this.canvas, { width, height });
      this.canvas.style.cssText = `width:${width / ratio}px;height:${height / ratio}px`;
      this.#lastFrame = {};
    }
    const scale = cssScale * ratio;
    return { scale, ratio, x: Math.round(-area.x * scale), y: Math.round(-area.y * scale) };
  }

  /** Repaints whenever `devicePixelRatio` changes, as on a browser zoom or when the window moves to another screen. */
  #watchPixelRatio(signal: AbortSignal): void {
    const changed = () => {
      this.#freeCaches();
      this.#requestFrame();
      this.#watchPixelRatio(signal);
    };
    matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", changed, { once: true, signal });
  }
}
