/** Divides the player's area between the stage (the table's viewport), the tray and the toolbar, in CSS pixels. */

import type { PuzzleInfo, Size } from "#wasm";
import { scaleToFit } from "../geometry.ts";

export const BAR_HEIGHT = 44;

/** The side length in CSS pixels of the square slot that each piece has in the tray. */
export const SLOT = 76;

/** The tray's extra thickness in CSS pixels, beyond its rows of pieces, which leaves room for the scroll bar. */
export const TRAY_PADDING = 12;

/** A play area whose width or height is less than this many CSS pixels counts as a small screen. */
const SMALL_SCREEN_SIDE = 500;

/** The tray has two rows or columns of pieces if the play area's longer side is at least this many CSS pixels. */
const TWO_LANES_LENGTH = 640;

/** The smallest side length of a piece, in CSS pixels, that a finger can pick up easily. */
const MIN_TOUCH_SIDE = 48;

/** The approximate area of a table with scattered pieces, as a multiple of the picture's area. */
const TABLE_AREA = 3.3;

export interface TrayShape {
  /** True if the tray is vertical, to the right of the stage. False if it is horizontal, below the stage. */
  upright: boolean;
  lanes: number;
  thickness: number;
}

export function trayShape({ width, height }: Size): TrayShape {
  const lanes = Math.max(width, height) >= TWO_LANES_LENGTH ? 2 : 1;
  return { upright: width > height, lanes, thickness: lanes * SLOT + TRAY_PADDING };
}

export function isSmall({ width, height }: Size): boolean {
  return Math.min(width, height) < SMALL_SCREEN_SIDE;
}

/** Returns whether the screen is small, and showing every piece on the table would make them too small for a finger. */
export function isCramped(room: Size, { picture, side }: PuzzleInfo): boolean {
  const byArea = Math.sqrt((room.width * room.height) / (TABLE_AREA * picture.width * picture.height));
  return isSmall(room) && side * Math.min(byArea, scaleToFit(picture, room)) < MIN_TOUCH_SIDE;
}
