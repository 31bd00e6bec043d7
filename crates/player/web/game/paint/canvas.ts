/** Canvas helpers, and conversion between table coordinates and canvas pixels. */

import type { Rect } from "#wasm";
import { make } from "../dom.ts";
import { transformed } from "../geometry.ts";

export type Context = CanvasRenderingContext2D;

/**
 * The maximum area and side of a canvas, in pixels. iOS leaves a canvas with a larger area blank, and many graphics
 * cards do the same to a canvas with a longer side.
 */
export const CANVAS_LIMITS = { pixels: 4096 * 4096, side: 8192 };

/** The transform from table coordinates to canvas pixels: `point * scale + (x, y)`. */
export interface View {
  scale: number;
  x: number;
  y: number;
  /** The number of canvas pixels per CSS pixel. */
  ratio: number;
}

export function toCanvas(rect: Rect, { scale, x, y }: View): Rect {
  return transformed(rect, [scale, 0, 0, scale, x, y]);
}

export function toTable(rect: Rect, { scale, x, y }: View): Rect {
  return transformed(rect, [1 / scale, 0, 0, 1 / scale, -x / scale, -y / scale]);
}

/** Returns the largest factor by which an image of this size can be scaled and stay within the canvas size limits. */
export function largestScale(width: number, height: number): number {
  return Math.min(Math.sqrt(CANVAS_LIMITS.pixels / (width * height)), CANVAS_LIMITS.side / Math.max(width, height));
}

/** Creates a canvas and returns its 2D context. An `opaque` canvas is faster to copy, since it needs no blending. */
export function newContext(width: number, height: number, { opaque }: { opaque: boolean }): Context {
  return make("canvas", { width, height }).getContext("2d", { alpha: !opaque })!;
}

/** Frees a canvas's memory by setting its size to zero. Otherwise iOS counts the memory until garbage collection. */
export function free({ canvas }: Context): void {
  canvas.width = canvas.height = 0;
}

export function clipped(context: Context, { x, y, width, height }: Rect, draw: () => void): void {
  context.save();
  context.beginPath();
  context.rect(x, y, width, height);
  context.clip();
  draw();
  context.restore();
}
