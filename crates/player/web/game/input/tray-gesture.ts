/**
 * A press in the tray.
 *
 * Along the tray it scrolls, and towards the table it lifts the piece. The piece scrolls with the pointer, so a pointer
 * that has begun to scroll can still leave the tray with it. A browser's own scrolling would not allow that.
 */

import type { Strip } from "../controls/strip.ts";
import { type Point, nearestIn } from "../geometry.ts";
import type { Shell } from "../page/shell.ts";
import type { Play } from "../state/play.ts";
import { type Gesture, type Precision, carry } from "./gestures.ts";

/** A pointer that is scrolling may stray this many pixels out of the tray without lifting its piece. */
const STRAY = 24;

/** A pointer that has rested this long before it is lifted does not fling the tray. */
const RESTED_MS = 80;

interface Parts {
  play: Play;
  shell: Shell;
  strip: Strip;
}

export function inTray(
  { play, shell, strip }: Parts,
  key: number | undefined,
  start: Point,
  { slack, reach }: Precision,
): Gesture {
  const isUpright = shell.tray?.upright === true;
  const along = (at: Point) => (isUpright ? at.y : at.x);
  /** How far a point is from the tray's edge, towards the table. */
  const outside = (at: Point) => (isUpright ? shell.width - at.x : shell.height - at.y);
  let [last, movedAt, speed, isScrolling] = [start, performance.now(), 0, false];
  let carrying: Required<Gesture> | undefined;
  strip.fling(0);

  const lifts = (to: Point) => {
    const [towards, aside] = [outside(to) - outside(start), Math.abs(along(to) - along(start))];
    return outside(to) > STRAY || (!isScrolling && towards > slack && towards > aside);
  };
  return {
    move(to) {
      if (key !== undefined && !carrying && lifts(to)) {
        play.lift(key, play.camera.toTable(nearestIn({ x: 0, y: 0, width: shell.width, height: shell.height }, to)));
        carrying = carry(play, shell, to, reach);
      }
      if (carrying) return carrying.move(to);
      isScrolling ||= Math.abs(along(to) - along(start)) > slack;
      const [step, now] = [along(last) - along(to), performance.now()];
      if (!isScrolling || step === 0) return;
      strip.scrollBy(step);
      [last, movedAt, speed] = [to, now, 0.3 * speed + (0.7 * step) / Math.max(8, now - movedAt)];
    },
    turn: (steps) => carrying?.turn(steps),
    end(lasted) {
      if (carrying) carrying.end(lasted);
      else if (isScrolling) strip.fling(performance.now() - movedAt < RESTED_MS ? speed : 0);
      else if (key !== undefined && play.selected.includes(key)) play.turnInPlace(key, 1);
      else play.select(key === undefined ? [] : [key]);
    },
    cancel: () => carrying?.cancel(),
  };
}
