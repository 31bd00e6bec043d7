/** Canvases, and how the table's plane lies on one. */

import type { Rect } from "#wasm";
import { make } from "../dom.ts";
import { transformed } from "../geometry.ts";

export type Context = CanvasRenderingContext2D;

/** iOS leaves a canvas of more pixels than this blank, and many graphics cards one with a longer side. */
export const MOST = { pixels: 4096 * 4096, side: 8192 };

/** A point of the table lands on the canvas at `point * scale + (x, y)`. */
export interface View {
  scale: number;
  x: number;
  y: number;
  /** The canvas's pixels for one CSS pixel. */
  ratio: number;
}

export function toCanvas(rect: Rect, { scale, x, y }: View): Rect {
  return transformed(rect, [scale, 0, 0, scale, x, y]);
}

export function toTable(rect: Rect, { scale, x, y }: View): Rect {
  return transformed(rect, [1 / scale, 0, 0, 1 / scale, -x / scale, -y / scale]);
}

/** The most by which something of this size can be scaled, and still fit a canvas. */
export function largestScale(width: number, height: number): number {
  return Math.min(Math.sqrt(MOST.pixels / (width * height)), MOST.side / Math.max(width, height));
}

/** An opaque canvas is copied without blending, which is quicker. */
export function newContext(width: number, height: number, { opaque }: { opaque: boolean }): Context {
  return make("canvas", { width, height }).getContext("2d", { alpha: !opaque })!;
}

/** iOS counts a canvas against its memory until it is collected, unless it is emptied. */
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
