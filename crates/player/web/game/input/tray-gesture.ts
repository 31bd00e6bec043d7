/**
 * The gesture for a press in the tray.
 *
 * Dragging along the tray scrolls it, and dragging towards the table picks up the pressed piece. The piece scrolls with
 * the pointer, so a drag that began as a scroll can still pull the piece out. Native scrolling would not allow that.
 */

import type { TrayView } from "../controls/tray-view.ts";
import { type Point, nearestIn } from "../geometry.ts";
import type { Shell } from "../page/shell.ts";
import type { Play } from "../state/play.ts";
import { type Gesture, type PointerTolerances, carry } from "./gestures.ts";

/** The distance in CSS pixels that a scrolling pointer may stray outside the tray without picking up its piece. */
const STRAY_DISTANCE = 24;

/** A pointer that stays still for this many milliseconds before its release starts no momentum scrolling. */
const RESTED_MS = 80;

export function trayGesture(
  play: Play,
  shell: Shell,
  trayView: TrayView,
  key: number | undefined,
  start: Point,
  { tapTolerance, minSnap }: PointerTolerances,
): Gesture {
  const isUpright = shell.tray?.upright === true;
  const along = (at: Point) => (isUpright ? at.y : at.x);
  /** Returns a point's distance in pixels from the tray's inner edge: positive over the table, negative in the tray. */
  const outside = (at: Point) => (isUpright ? shell.width - at.x : shell.height - at.y);
  let [last, movedAt, speed, isScrolling] = [start, performance.now(), 0, false];
  let carrying: Required<Gesture> | undefined;
  trayView.fling(0);

  const lifts = (to: Point) => {
    const [towards, aside] = [outside(to) - outside(start), Math.abs(along(to) - along(start))];
    return outside(to) > STRAY_DISTANCE || (!isScrolling && towards > tapTolerance && towards > aside);
  };
  return {
    move(to) {
      if (key !== undefined && !carrying && lifts(to)) {
        play.lift(key, play.camera.toTable(nearestIn({ x: 0, y: 0, width: shell.width, height: shell.height }, to)));
        carrying = carry(play, shell, to, minSnap);
      }
      if (carrying) return carrying.move(to);
      isScrolling ||= Math.abs(along(to) - along(start)) > tapTolerance;
      const [step, now] = [along(last) - along(to), performance.now()];
      if (!isScrolling || step === 0) return;
      trayView.scrollBy(step);
      [last, movedAt, speed] = [to, now, 0.3 * speed + (0.7 * step) / Math.max(8, now - movedAt)];
    },
    turn: (steps) => carrying?.turn(steps),
    end(lasted) {
      if (carrying) carrying.end(lasted);
      else if (isScrolling) trayView.fling(performance.now() - movedAt < RESTED_MS ? speed : 0);
      else if (key !== undefined && play.selected.includes(key)) play.turnInPlace(key, 1);
      else play.select(key === undefined ? [] : [key]);
    },
    cancel: () => carrying?.cancel(),
  };
}
