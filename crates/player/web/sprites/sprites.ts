/** Pixel collision and masking, by the same code as the command line's. */

import { NativeCollider, NativeMask, NativeSprite } from "#wasm";
import { startWasm } from "../payload.ts";
import { type PixelSource, bytesOf, imageOf, pixelsOf } from "./pixels.ts";

/** A rectangle of whole pixels. */
export interface Area {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** How a picture is fitted to a mask. */
export type Fit = "stretch" | "cover" | "contain" | "none";

/** What it takes for a pixel to collide. */
export type Method = "alpha" | "xor" | "coverage";

/** The pixels in which two sprites collide. */
export interface Overlap {
  pixels: number;
  area: Area;
  /** The leftmost pixel of the topmost row. */
  first: [number, number];
}

/** Where a sprite is, and how it looks. It turns and scales about its centre. */
export interface Stance {
  /** The top left corner, before turning and scaling. */
  x: number;
  y: number;
  width: number;
  height: number;
  /** Degrees clockwise. */
  angle: number;
  /** Negative mirrors. */
  scaleX: number;
  scaleY: number;
  opacity: number;
  /** A matrix that is applied after all the rest. */
  transform: Pick<DOMMatrixReadOnly, "a" | "b" | "c" | "d" | "e" | "f">;
}

const masks = new WeakMap<Mask, NativeMask>();
const sprites = new WeakMap<Sprite, NativeSprite>();
let started = false;

/** Starts the WebAssembly. Await it once, before making a sprite or a mask. */
export async function ready(): Promise<void> {
  startWasm();
  started = true;
}

/** How much of a picture shows at each pixel. Any number of sprites can share one. */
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
    masks.set(this, new NativeMask(rgba, width, height, mode, invert));
  }

  /** Bakes a picture through the mask. The result has the mask's size. Without a global `ImageData`, it is a plain object. */
  apply(source: PixelSource, fit: Fit = "stretch"): ImageData {
    return imageOf(masks.get(this)!.apply(...unpack(source), fit), this.width);
  }
}

/** A picture in a world. Change its fields freely; what collides is what is drawn. */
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

  /** With a `mask`, the sprite takes its size, and it is applied while drawing and colliding. */
  constructor(
    source: PixelSource,
    { mask, fit = "stretch", ...stance }: Partial<Stance> & { mask?: Mask; fit?: Fit } = {},
  ) {
    const [rgba, width, height] = unpack(source);
    const native = new NativeSprite(rgba, width, height);
    if (mask) native.mask(masks.get(mask)!, fit);
    this.width = mask?.width ?? width;
    this.height = mask?.height ?? height;
    Object.assign(this, stance);
    sprites.set(this, native);
  }

  /** The world pixels that it can touch. */
  get bounds(): Area {
    return placed(this).bounds();
  }

  /** Draws it on a canvas whose corner is the world's origin. */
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

/** A way of testing sprites against each other, on the world's whole-pixel grid. */
export class Collider {
  readonly #native: NativeCollider;

  constructor({ method = "alpha", threshold = 0 }: { method?: Method; threshold?: number } = {}) {
    requireReady();
    if (!Number.isInteger(threshold) || threshold < 0 || threshold > 255)
      throw new RangeError(`the threshold is ${threshold}; it must be a whole number from 0 to 255`);
    this.#native = new NativeCollider(method, threshold);
  }

  /** Whether they collide. It stops at the first pixel that does. */
  hit(a: Sprite, b: Sprite): boolean {
    return this.#native.hit(placed(a), placed(b));
  }

  overlap(a: Sprite, b: Sprite): Overlap | null {
    return this.#native.overlap(placed(a), placed(b)) ?? null;
  }

  /** A picture of `area`, red where they collide and transparent elsewhere. */
  overlapPicture(a: Sprite, b: Sprite, { x, y, width, height }: Area): ImageData {
    return imageOf(this.#native.overlapPicture(placed(a), placed(b), x, y, width, height), width);
  }

  /** A short move that takes `a` clear of `b`, unless it is clear already. */
  separation(a: Sprite, b: Sprite): [number, number] | null {
    return this.#native.separation(placed(a), placed(b)) ?? null;
  }

  /** Whether the sprite's alpha exceeds the threshold at a point. */
  contains(sprite: Sprite, x: number, y: number): boolean {
    return this.#native.contains(placed(sprite), x, y);
  }

  /** The indices of every colliding pair. Only pairs whose boxes meet are tested. */
  pairs(all: readonly Sprite[]): [number, number][] {
    // All are placed first, so that a bad one leaves none gathered for the next call.
    for (const native of all.map(placed)) this.#native.gather(native);
    return this.#native.takePairs();
  }
}

/** The pixels in both rectangles, which may be none. */
export function intersection(a: Area, b: Area): Area {
  const [x, y] = [Math.max(a.x, b.x), Math.max(a.y, b.y)];
  const [right, bottom] = [Math.min(a.x + a.width, b.x + b.width), Math.min(a.y + a.height, b.y + b.height)];
  return { x, y, width: Math.max(0, right - x), height: Math.max(0, bottom - y) };
}

function requireReady(): void {
  if (!started) throw new Error("jigsvg has not started; await ready() first");
}

function unpack(source: PixelSource): [Uint8Array, number, number] {
  requireReady();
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
