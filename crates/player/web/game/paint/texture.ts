/**
 * The puzzle's picture as a texture: a canvas pattern with which pieces are filled.
 *
 * A canvas scales down by sampling, which aliases below half size. This module therefore keeps a mipmap: the picture at
 * half size, quarter size and so on, with each level created when it is first needed.
 */

import type { PuzzleInfo, Rect } from "#wasm";
import { centreOf, clamp } from "../geometry.ts";
import { type Context, free, largestScale, newContext } from "./canvas.ts";
import type { PictureImage } from "./picture.ts";

/** The maximum width or height, in pixels, of the canvas in the window that shows the finished picture. */
const MAX_PREVIEW_SIDE = 1600;

/** The approximate number of pixels along a piece's side in the small copy of the picture used for mean colours. */
const SAMPLES_PER_SIDE = 6;

export class Texture {
  readonly #about: PuzzleInfo;
  /** The most detailed mipmap level that fits in a canvas. Level n is the picture at 1 / 2ⁿ of its size. */
  readonly #finestLevel: number;
  readonly #levels = new Map<number, { context: Context; pattern: CanvasPattern }>();
  #images: PictureImage[] = [];

  constructor(about: PuzzleInfo) {
    this.#about = about;
    // The 16 extra pixels allow for the rounding up of each mipmap level's size.
    const fitting = largestScale(about.picture.width + 16, about.picture.height + 16);
    this.#finestLevel = Math.max(0, Math.ceil(-Math.log2(fitting)));
  }

  setImages(images: PictureImage[]): void {
    this.#images = images;
    this.clearCache();
  }

  /** Frees the cached mipmap levels. They are rebuilt from the source images when next needed. */
  clearCache(): void {
    for (const { context } of this.#levels.values()) free(context);
    this.#levels.clear();
  }

  /** Returns the picture as a fill pattern in picture coordinates, at the mipmap level for `scale` pixels per unit. */
  pattern(scale: number): CanvasPattern {
    return this.#level(Math.max(this.#finestLevel, Math.floor(-Math.log2(scale)))).pattern;
  }

  /** Resizes `canvas` and paints the finished picture on it, clipped to the puzzle's outline. */
  copyTo(canvas: HTMLCanvasElement): void {
    const { width, height } = this.#about.picture;
    const scale = Math.min(1, MAX_PREVIEW_SIDE / Math.max(width, height));
    [canvas.width, canvas.height] = [Math.ceil(width * scale), Math.ceil(height * scale)];
    const context = canvas.getContext("2d")!;
    context.scale(scale, scale);
    context.fillStyle = this.pattern(scale);
    context.clip(new Path2D(this.#about.shape));
    context.fillRect(0, 0, width, height);
  }

  /**
   * Returns the picture's mean colour around the centre of each box, as three bytes (red, green, blue) per box. The
   * array is empty until the picture has loaded, and for a cross-origin picture, which a page may draw but not read.
   */
  meanColours(boxes: Rect[]): Uint8Array {
    if (this.#images.length === 0) return Uint8Array.of();
    const { picture, side } = this.#about;
    const scale = Math.min(1, SAMPLES_PER_SIDE / side);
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
    if (level > Math.max(1, this.#finestLevel)) {
      context.drawImage(this.#level(level - 1).context.canvas, 0, 0, context.canvas.width, context.canvas.height);
    } else {
      context.fillStyle = "#fff";
      context.fillRect(0, 0, context.canvas.width, context.canvas.height);
      context.scale(1 / shrink, 1 / shrink);
      for (const { image, box = picture } of this.#images) {
        // Low-quality smoothing is exact down to half size, and much faster than high-quality smoothing.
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
