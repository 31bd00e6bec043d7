/**
 * The picture as something to paint with.
 *
 * A canvas shrinks by sampling, which sparkles below half size. So this keeps a mipmap: the picture at half size, at
 * a quarter and so on, each made when it is first needed.
 */

import type { About, Rect } from "#wasm";
import { centreOf, clamp } from "../geometry.ts";
import { type Context, free, largestScale, newContext } from "./canvas.ts";
import type { Part } from "./picture.ts";

/** The longest side of the box-top picture. */
const LARGEST_COPY = 1600;

/** A piece's colour is the mean of about this many pixels along each side. */
const SAMPLES = 6;

export class Artwork {
  readonly #about: About;
  /** The first level that fits a canvas. Level n is the picture at 1 / 2ⁿ of its size. */
  readonly #finest: number;
  readonly #levels = new Map<number, { context: Context; pattern: CanvasPattern }>();
  #parts: Part[] = [];

  constructor(about: About) {
    this.#about = about;
    // A level's size is rounded up, which the extra pixels allow for.
    const fitting = largestScale(about.picture.width + 16, about.picture.height + 16);
    this.#finest = Math.max(0, Math.ceil(-Math.log2(fitting)));
  }

  setParts(parts: Part[]): void {
    this.#parts = parts;
    this.forget();
  }

  /** Frees the levels. They are made again from the parts. */
  forget(): void {
    for (const { context } of this.#levels.values()) free(context);
    this.#levels.clear();
  }

  /** A fill in the picture's coordinates, for painting with `scale` pixels to the unit. */
  pattern(scale: number): CanvasPattern {
    return this.#level(Math.max(this.#finest, Math.floor(-Math.log2(scale)))).pattern;
  }

  /** Paints the finished picture, in the puzzle's shape. */
  copyTo(canvas: HTMLCanvasElement): void {
    const { width, height } = this.#about.picture;
    const scale = Math.min(1, LARGEST_COPY / Math.max(width, height));
    [canvas.width, canvas.height] = [Math.ceil(width * scale), Math.ceil(height * scale)];
    const context = canvas.getContext("2d")!;
    context.scale(scale, scale);
    context.fillStyle = this.pattern(scale);
    context.clip(new Path2D(this.#about.shape));
    context.fillRect(0, 0, width, height);
  }

  /**
   * The red, green and blue around the middle of each box. It is empty until the picture has loaded, and for a
   * picture from another origin, which a page may draw but not read.
   */
  meanColours(boxes: Rect[]): Uint8Array {
    if (this.#parts.length === 0) return Uint8Array.of();
    const { picture, side } = this.#about;
    const scale = Math.min(1, SAMPLES / side);
    const [width, height] = [Math.ceil(picture.width * scale), Math.ceil(picture.height * scale)];
    const context = newContext(width, height, { opaque: true });
    context.scale(scale, scale);
    context.fillStyle = this.pattern(scale);
    context.fillRect(0, 0, width / scale, height / scale);
    try {
      const pixels = context.getImageData(0, 0, width, height);
      return Uint8Array.from(
        boxes.flatMap((box) => meanAround(pixels, centreOf(box).x * scale, centreOf(box).y * scale)),
      );
    } catch {
      return Uint8Array.of();
    } finally {
      free(context);
    }
  }

  #level(level: number): { context: Context; pattern: CanvasPattern } {
    const known = this.#levels.get(level);
    if (known) return known;
    const [{ picture }, shrink] = [this.#about, 2 ** level];
    const context = newContext(Math.ceil(picture.width / shrink), Math.ceil(picture.height / shrink), { opaque: true });
    if (level > Math.max(1, this.#finest)) {
      context.drawImage(this.#level(level - 1).context.canvas, 0, 0, context.canvas.width, context.canvas.height);
    } else {
      context.fillStyle = "#fff";
      context.fillRect(0, 0, context.canvas.width, context.canvas.height);
      context.scale(1 / shrink, 1 / shrink);
      for (const { image, box = picture } of this.#parts) {
        // Sampling is exact down to half size, and much quicker.
        const ownWidth = "naturalWidth" in image ? image.naturalWidth : (image as ImageBitmap).width;
        context.imageSmoothingQuality = (ownWidth * shrink) / box.width > 2 ? "high" : "low";
        context.drawImage(image, box.x, box.y, box.width, box.height);
      }
    }
    const pattern = context.createPattern(context.canvas, "repeat")!;
    pattern.setTransform(new DOMMatrix().scale(shrink));
    this.#levels.set(level, { context, pattern });
    return { context, pattern };
  }
}

function meanAround({ data, width, height }: ImageData, x: number, y: number): number[] {
  const near = (middle: number, length: number) =>
    [-2, -1, 0, 1].map((step) => clamp(Math.round(middle) + step, 0, length - 1));
  const places = near(y, height).flatMap((row) => near(x, width).map((column) => 4 * (row * width + column)));
  return [0, 1, 2].map((channel) => places.reduce((sum, at) => sum + data[at + channel]!, 0) / places.length);
}
