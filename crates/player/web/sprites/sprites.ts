/** Pixel-accurate collision detection and masking, using the same Rust code as the command line. */

import type { NativeCollider, NativeMask, NativeSprite } from "#wasm";
import { type SpriteBindings, loadSprites } from "#payload";
import { type PixelSource, bytesOf, imageOf, pixelsOf } from "./pixels.ts";

/** A rectangle whose position and size are whole pixels. */
export interface Area {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** The way in which a picture is scaled to fit a mask. */
export type Fit = "stretch" | "cover" | "contain" | "none";

/** The test that decides whether two sprites collide at a pixel. */
export type Method = "alpha" | "xor" | "coverage";

/** The pixels at which two sprites collide: their count, their bounding box and the first of them. */
export interface Overlap {
  pixels: number;
  area: Area;
  /** The x and y of the leftmost colliding pixel in the topmost row that has one. */
  first: [number, number];
}

/** A sprite's position, size, rotation, scale and opacity. A sprite rotates and scales about its centre. */
export interface Stance {
  /** The x coordinate of the sprite's top left corner, before rotation and scaling. */
  x: number;
  y: number;
  width: number;
  height: number;
  /** The sprite's clockwise rotation, in degrees. */
  angle: number;
  /** The horizontal scale factor. A negative factor mirrors the sprite. */
  scaleX: number;
  scaleY: number;
  opacity: number;
  /** An affine transform that is applied after the sprite's position, rotation and scale. */
  transform: Pick<DOMMatrixReadOnly, "a" | "b" | "c" | "d" | "e" | "f">;
}

const masks = new WeakMap<Mask, NativeMask>();
const sprites = new WeakMap<Sprite, NativeSprite>();
let bindings: SpriteBindings | undefined;

/** Loads and starts the WebAssembly. Await this once before creating a sprite, a mask or a collider. */
export async function ready(): Promise<void> {
  bindings = await loadSprites();
}

/** An opacity mask, which sets how much of a picture shows at each pixel. Any number of sprites can share one mask. */
export class Mask {
  readonly width: number;
  readonly height: number;

  constructor(
    source: PixelSource,
    { mode = "alpha", invert = false }: { mode?: "alpha" | "luminance"; invert?: boolean } = {},
  ) {
    const [rgba, width, height] = unpack(source);
    this.width = width;
    this.height = height;
    masks.set(this, new (requireReady().NativeMask)(rgba, width, height, mode, invert));
  }

  /**
   * Returns a masked copy of `source`, at the mask's size. Where there is no global `ImageData`, as in Node, the result
   * is a plain object with the same fields.
   */
  apply(source: PixelSource, fit: Fit = "stretch"): ImageData {
    return imageOf(masks.get(this)!.apply(...unpack(source), fit), this.width);
  }
}

/**
 * A picture positioned in world coordinates. Its fields can be changed at any time, and collision tests use the same
 * pixels that are drawn.
 */
export class Sprite implements Stance {
  x = 0;
  y = 0;
  width: number;
  height: number;
  angle = 0;
  scaleX = 1;
  scaleY = 1;
  opacity = 1;
  transform: Stance["transform"] = { a: 1, b: 0, c: 0, d: 1, e: 0, f: 0 };

  /**
   * Creates a sprite from `source`. With a `mask`, the sprite has the mask's size, and the mask applies both to drawing
   * and to collision tests.
   */
  constructor(
    source: PixelSource,
    { mask, fit = "stretch", ...stance }: Partial<Stance> & { mask?: Mask; fit?: Fit } = {},
  ) {
    const [rgba, width, height] = unpack(source);
    const native = new (requireReady().NativeSprite)(rgba, width, height);
    if (mask) native.mask(masks.get(mask)!, fit);
    this.width = mask?.width ?? width;
    this.height = mask?.height ?? height;
    Object.assign(this, stance);
    sprites.set(this, native);
  }

  /** The sprite's bounding box in world coordinates, in whole pixels. */
  get bounds(): Area {
    return placed(this).bounds();
  }

  /** Draws the sprite on a canvas whose top left corner is the origin of the world coordinates. */
  draw(context: CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D): void {
    const { x, y, width, height } = intersection(this.bounds, {
      x: 0,
      y: 0,
      width: context.canvas.width,
      height: context.canvas.height,
    });
    if (width === 0 || height === 0) return;
    const canvas = new OffscreenCanvas(width, height);
    canvas.getContext("2d")!.putImageData(imageOf(placed(this).render(x, y, width, height), width), 0, 0);
    context.drawImage(canvas, x, y);
  }
}

/**
 * Tests sprites for collisions at each whole pixel of the world coordinates, with a chosen method and alpha threshold.
 */
export class Collider {
  readonly #native: NativeCollider;

  constructor({ method = "alpha", threshold = 0 }: { method?: Method; threshold?: number } = {}) {
    if (!Number.isInteger(threshold) || threshold < 0 || threshold > 255)
      throw new RangeError(`the threshold is ${threshold}; it must be a whole number from 0 to 255`);
    this.#native = new (requireReady().NativeCollider)(method, threshold);
  }

  /** Returns whether two sprites collide. The test stops at the first colliding pixel. */
  hit(a: Sprite, b: Sprite): boolean {
    return this.#native.hit(placed(a), placed(b));
  }

  overlap(a: Sprite, b: Sprite): Overlap | null {
    return this.#native.overlap(placed(a), placed(b)) ?? null;
  }

  /** Returns an image of `area` that is red where the two sprites collide, and transparent elsewhere. */
  overlapPicture(a: Sprite, b: Sprite, { x, y, width, height }: Area): ImageData {
    return imageOf(this.#native.overlapPicture(placed(a), placed(b), x, y, width, height), width);
  }

  /** Returns a short offset `[dx, dy]` that moves `a` out of collision with `b`, or `null` if they do not collide. */
  separation(a: Sprite, b: Sprite): [number, number] | null {
    return this.#native.separation(placed(a), placed(b)) ?? null;
  }

  /** Returns whether the sprite's alpha exceeds the collider's threshold at a point in world coordinates. */
  contains(sprite: Sprite, x: number, y: number): boolean {
    return this.#native.contains(placed(sprite), x, y);
  }

  /**
   * Returns the indices in `all` of every pair of sprites that collide. Only pairs whose bounding boxes overlap are
   * tested.
   */
  pairs(all: readonly Sprite[]): [number, number][] {
    // Update every native sprite before adding any to the collider, so that an invalid sprite throws without leaving
    // others queued for the next call.
    for (const native of all.map(placed)) this.#native.gather(native);
    return this.#native.takePairs();
  }
}

/** Returns the intersection of two rectangles. Its width or height is 0 if they do not overlap. */
export function intersection(a: Area, b: Area): Area {
  const [x, y] = [Math.max(a.x, b.x), Math.max(a.y, b.y)];
  const [right, bottom] = [Math.min(a.x + a.width, b.x + b.width), Math.min(a.y + a.height, b.y + b.height)];
  return { x, y, width: Math.max(0, right - x), height: Math.max(0, bottom - y) };
}

function requireReady(): SpriteBindings {
  if (!bindings) throw new Error("jigsvg has not started; await ready() first");
  return bindings;
}

function unpack(source: PixelSource): [Uint8Array, number, number] {
  const pixels = pixelsOf(source);
  return [bytesOf(pixels), pixels.width, pixels.height];
}

function placed(sprite: Sprite): NativeSprite {
  const native = sprites.get(sprite)!;
  const {
    x,
    y,
    width,
    height,
    angle,
    scaleX,
    scaleY,
    opacity,
    transform: { a, b, c, d, e, f },
  } = sprite;
  native.place(x, y, width, height, angle, scaleX, scaleY, opacity, a, b, c, d, e, f);
  return native;
}
