/** The geometry of what is dragged on the picture. All lengths are pixels of the picture as it was given. */

import type { Rect, Size } from "#wasm";
import { type Point, clamp } from "../game/geometry.ts";

/** A rectangle by its centre, with a clockwise turn about that centre. */
export interface Box extends Point, Size {
  degrees: number;
}

export function boxOf({ x, y, width, height }: Rect): Box {
  return { x: x + width / 2, y: y + height / 2, width, height, degrees: 0 };
}

export function wholeOf({ width, height }: Size): Box {
  return boxOf({ x: 0, y: 0, width, height });
}

/** Returns the rectangle of `box` before its turn, in whole pixels. */
export function rectOf(box: Box): Rect {
  const [x, y] = [Math.round(box.x - box.width / 2), Math.round(box.y - box.height / 2)];
  return { x, y, width: Math.round(box.x + box.width / 2) - x, height: Math.round(box.y + box.height / 2) - y };
}

export function scaled(box: Box, factor: number): Box {
  return { ...box, width: box.width * factor, height: box.height * factor };
}

export function squared(box: Box): Box {
  const side = Math.min(box.width, box.height);
  return { ...box, width: side, height: side };
}

export function turned(box: Box, degrees: number): Box {
  return { ...box, degrees: ((Math.round(box.degrees + degrees) + 540) % 360) - 180 };
}

/** Returns the upright box between two opposite corners. */
export function between(a: Point, b: Point): Box {
  const [width, height] = [Math.abs(a.x - b.x), Math.abs(a.y - b.y)];
  return boxOf({ x: Math.min(a.x, b.x), y: Math.min(a.y, b.y), width, height });
}

/** Returns the point nearest to `point` that lies in `bounds`. */
export function nearestIn(bounds: Box, { x, y }: Point): Point {
  const [across, down] = [bounds.width / 2, bounds.height / 2];
  return { x: clamp(x, bounds.x - across, bounds.x + across), y: clamp(y, bounds.y - down, bounds.y + down) };
}

/** Returns the upright `box` moved, and shrunk if need be, to lie in `bounds`. */
export function confined(box: Box, bounds: Box): Box {
  const [width, height] = [Math.min(box.width, bounds.width), Math.min(box.height, bounds.height)];
  const centres = { ...bounds, width: bounds.width - width, height: bounds.height - height };
  return { ...nearestIn(centres, box), width, height, degrees: 0 };
}

/** Returns the smallest upright box around `boxes`, ignoring their turns. */
export function around(boxes: Box[]): Box {
  const xs = boxes.flatMap(({ x, width }) => [x - width / 2, x + width / 2]);
  const ys = boxes.flatMap(({ y, height }) => [y - height / 2, y + height / 2]);
  return between({ x: Math.min(...xs), y: Math.min(...ys) }, { x: Math.max(...xs), y: Math.max(...ys) });
}

export function overlaps(a: Box, b: Box): boolean {
  return Math.abs(a.x - b.x) < (a.width + b.width) / 2 && Math.abs(a.y - b.y) < (a.height + b.height) / 2;
}
