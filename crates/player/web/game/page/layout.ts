/** How the player's box is shared between the stage, the tray and the bar. Lengths are in CSS pixels. */

import type { About } from "#wasm";
import { type Size, scaleToFit } from "../geometry.ts";

export const BAR_HEIGHT = 44;

/** The side of the square that a piece has in the tray. */
export const SLOT = 76;

/** What a tray takes beside its lanes, for its scroll bar. */
export const TRAY_PADDING = 12;

/** A room with a side shorter than this is a small screen. */
const SMALL = 500;

/** A tray has two lanes if the room is at least this long. */
const TWO_LANES = 640;

/** The least side of a piece that a finger takes with ease. */
const FINGER = 48;

/** A scattered table has about this many times the picture's area. */
const TABLE_AREA = 3.3;

export interface TrayShape {
  /** Whether it stands at the right of the stage, and does not lie below it. */
  upright: boolean;
  lanes: number;
  thickness: number;
}

export function trayShape({ width, height }: Size): TrayShape {
  const lanes = Math.max(width, height) >= TWO_LANES ? 2 : 1;
  return { upright: width > height, lanes, thickness: lanes * SLOT + TRAY_PADDING };
}

export function isSmall({ width, height }: Size): boolean {
  return Math.min(width, height) < SMALL;
}

/** Whether the screen is small, and pieces that all lay on the table would be too small for a finger. */
export function isCramped(room: Size, { picture, side }: About): boolean {
  const byArea = Math.sqrt((room.width * room.height) / (TABLE_AREA * picture.width * picture.height));
  return isSmall(room) && side * Math.min(byArea, scaleToFit(picture, room)) < FINGER;
}
