/** Reads pixels from images, canvases and bitmaps. */

import type { Size } from "#wasm";
import { CANVAS_LIMITS } from "../game/paint/canvas.ts";

/**
 * An image, canvas, bitmap or pixel buffer from which pixels can be read. An image element must have finished loading.
 */
export type PixelSource =
  | Pick<ImageData, "data" | "width" | "height">
  | HTMLImageElement
  | HTMLCanvasElement
  | OffscreenCanvas
  | ImageBitmap;

/** A rectangle in a picture. The engine has such a type too, but its types are not published with this module's. */
export interface Part {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** Returns the pixels of `source`, or only of its `part`, stretched to `width` by `height` if those are given. */
export function pixelsOf(source: PixelSource, width?: number, height?: number, part?: Part): ImageData {
  if ("data" in source) return source as ImageData;
  const own = "naturalWidth" in source ? [source.naturalWidth, source.naturalHeight] : [source.width, source.height];
  [width, height] = [width ?? own[0]!, height ?? own[1]!];
  if (width === 0 || height === 0)
    throw new Error("the picture has no pixels; wait for it to load, as with image.decode()");
  // A picture that is too large for one canvas is read in horizontal strips.
  const rows = Math.min(height, Math.floor(CANVAS_LIMITS.pixels / width));
  const context = new OffscreenCanvas(width, rows).getContext("2d", { willReadFrequently: true })!;
  context.imageSmoothingQuality = "high";
  const { x, y, width: drawnWidth, height: drawnHeight } = placeWhole(source, { width, height }, part);
  const band = (top: number) => {
    if (top > 0) context.clearRect(0, 0, width, rows);
    context.drawImage(source, x, y - top, drawnWidth, drawnHeight);
    return context.getImageData(0, 0, width, Math.min(rows, height - top));
  };
  if (rows === height) return band(0);
  const pixels = new ImageData(width, height);
  for (let top = 0; top < height; top += rows) pixels.data.set(band(top).data, 4 * width * top);
  return pixels;
}

/** Returns where to draw all of `source` so that its `part` fills a canvas of the given size. */
function placeWhole(source: Size, canvas: Size, part: Part | undefined): Part {
  if (!part) return { x: 0, y: 0, ...canvas };
  const [across, down] = [canvas.width / part.width, canvas.height / part.height];
  return { x: -part.x * across, y: -part.y * down, width: source.width * across, height: source.height * down };
}

/** Returns the first `width` pixels of each of the listed `rows` of `source`, unscaled and stacked into one image. */
export function rowsOf(source: ImageBitmap, rows: number[], width: number): ImageData {
  const context = new OffscreenCanvas(width, rows.length).getContext("2d", { willReadFrequently: true })!;
  rows.forEach((row, index) => context.drawImage(source, 0, row, width, 1, 0, index, width, 1));
  return context.getImageData(0, 0, width, rows.length);
}

export function bytesOf({ data }: ImageData): Uint8Array {
  return new Uint8Array(data.buffer, data.byteOffset, data.length);
}

export function imageOf(rgba: Uint8Array, width: number): ImageData {
  const data = new Uint8ClampedArray(rgba.buffer as ArrayBuffer, rgba.byteOffset, rgba.length);
  // Node has no `ImageData`.
  if (typeof ImageData === "undefined")
    return { data, width, height: data.length / 4 / width, colorSpace: "srgb" } as ImageData;
  return new ImageData(data, width);
}
