/** Converts wheel events to scroll distances and zoom factors. */

import { clamp } from "../geometry.ts";

/** The approximate height of a line of text in CSS pixels, for browsers that report wheel movement in lines. */
const LINE_HEIGHT = 30;

export function wheelPixels({ deltaY, deltaMode }: WheelEvent): number {
  return deltaY * (deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : LINE_HEIGHT);
}

/**
 * Returns the zoom factor for a wheel event. A trackpad pinch arrives as a wheel event with Ctrl and smaller deltas.
 */
export function wheelZoom(event: WheelEvent): number {
  return 2 ** clamp(-wheelPixels(event) / (event.ctrlKey ? 100 : 350), -0.5, 0.5);
}
