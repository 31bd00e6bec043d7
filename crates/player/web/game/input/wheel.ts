/** What a turn of the wheel amounts to. */

import { clamp } from "../geometry.ts";

/** About a line of text, for a browser that counts in lines. */
const LINE = 30;

export function wheelPixels({ deltaY, deltaMode }: WheelEvent): number {
  return deltaY * (deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : LINE);
}

/** The factor to zoom by. A pinch on a trackpad arrives with Ctrl, in smaller steps. */
export function wheelZoom(event: WheelEvent): number {
  return 2 ** clamp(-wheelPixels(event) / (event.ctrlKey ? 100 : 350), -0.5, 0.5);
}
