/** Single-pointer gestures: dragging, panning and rubber-band selection. All points are in stage coordinates. */

import { make } from "../dom.ts";
import { type Point, clamp, distance, nearestIn } from "../geometry.ts";
import type { Play } from "../state/play.ts";
import type { Shell } from "../page/shell.ts";

/** The width in CSS pixels of the zone along the stage's edge in which dragging a region pans the view. */
const EDGE_PAN_ZONE = 28;
/** The speed at which the view pans during a drag at the very edge of the stage, in CSS pixels per millisecond. */
const EDGE_PAN_SPEED = 0.9;

/** A press that moves no more than this many CSS pixels is a tap, however long it lasts. */
const STILL_DISTANCE = 2;
/**
 * The longest time in milliseconds that a press still counts as a tap if it moves slightly: further than
 * `STILL_DISTANCE`, but within the pointer's tap tolerance.
 */
const TAP_MS = 300;

export interface Gesture {
  move(to: Point): void;
  /** Finishes the gesture when the pointer is released. `lasted` is the time since the press, in milliseconds. */
  end(lasted: number): void;
  cancel(): void;
  turn?(steps: number): void;
}

/** The tolerances for one kind of pointer, such as a mouse or a finger, in CSS pixels. */
export interface PointerTolerances {
  /** The distance in CSS pixels that a press may move and still count as a tap. */
  tapTolerance: number;
  /** The minimum snap distance in CSS pixels: a drop this near its target snaps at any zoom. */
  minSnap: number;
}

/** Picks up the region `key` and returns the gesture for that press, which ends as either a drag or a tap. */
export function drag(
  play: Play,
  shell: Shell,
  key: number,
  start: Point,
  { tapTolerance, minSnap }: PointerTolerances,
): Gesture {
  const [wasSelected, pressed] = [play.selected.includes(key), play.camera.toTable(start)];
  let [furthest, turned] = [0, false];
  play.grab(key);
  const carrying = carry(play, shell, start, minSnap);
  return {
    move(to) {
      furthest = Math.max(furthest, distance(to, start));
      carrying.move(to);
    },
    turn(steps) {
      turned = true;
      carrying.turn(steps);
    },
    end(lasted) {
      // A short movement counts as a drag, not a tap, if it is slow or if it would make the region snap.
      const isNudge = furthest > STILL_DISTANCE && (lasted > TAP_MS || play.wouldSnap(minSnap));
      if (turned || furthest > tapTolerance || isNudge) return carrying.end(lasted);
      play.tap(key, pressed, wasSelected);
      carrying.cancel();
    },
    cancel: carrying.cancel,
  };
}

/**
 * Returns a gesture that drags the held regions from `start` and drops them on the table or into the tray. The view
 * pans while the pointer is near the stage's edge.
 */
export function carry(play: Play, shell: Shell, start: Point, minSnap: number): Required<Gesture> {
  const onStage = (at: Point) => nearestIn({ x: 0, y: 0, width: shell.width, height: shell.height }, at);
  let [pointer, last, before] = [start, play.camera.toTable(onStage(start)), performance.now()];
  /**
   * Whether edge panning is allowed. A drag that starts at the stage's edge or in the tray must leave the edge first.
   */
  let mayPan = false;
  const isOverTray = () => shell.isOverTray(pointer) && play.mayPutAside;

  const follow = () => {
    const at = play.camera.toTable(onStage(pointer));
    if (play.holding && (at.x !== last.x || at.y !== last.y)) play.drag(at.x - last.x, at.y - last.y);
    last = at;
  };
  const eachFrame = (now: number) => {
    if (!play.holding) return;
    const { x, y } = onStage(pointer);
    const [across, down, most] = [
      edgePull(x, shell.width),
      edgePull(y, shell.height),
      EDGE_PAN_SPEED * clamp(now - before, 0, 50),
    ];
    if (mayPan && !shell.isOverTray(pointer)) play.camera.panWithinTable(across * most, down * most);
    before = now;
    follow();
    frame = requestAnimationFrame(eachFrame);
  };
  let frame = requestAnimationFrame(eachFrame);
  const stop = () => {
    cancelAnimationFrame(frame);
    shell.playArea.classList.remove("over-tray");
  };
  const isClear = ({ x, y }: Point) => edgePull(x, shell.width) === 0 && edgePull(y, shell.height) === 0;
  return {
    move(to) {
      mayPan ||= isClear(pointer) || isClear(to);
      pointer = to;
      shell.playArea.classList.toggle("over-tray", isOverTray());
      follow();
    },
    turn: (steps) => play.turn(steps, last),
    end() {
      stop();
      if (isOverTray()) play.putAside();
      else play.drop(minSnap);
    },
    cancel() {
      stop();
      play.cancel();
    },
  };
}

/**
 * Returns the gesture for a press on the empty table. It pans the view, or calls `tapped` if the pointer moves no more
 * than `tapTolerance` pixels.
 */
export function pan(play: Play, start: Point, tapTolerance: number, tapped: () => void): Gesture {
  let [last, moved] = [start, false];
  return {
    move(to) {
      moved ||= distance(to, start) > tapTolerance;
      if (!moved) return;
      play.camera.pan(to.x - last.x, to.y - last.y);
      last = to;
    },
    end() {
      if (!moved) tapped();
    },
    cancel() {},
  };
}

/**
 * Returns a rubber-band gesture that selects the enclosed regions as well as the regions `kept`, and then calls
 * `selected`. A click without a drag toggles the selection of the region under the pointer.
 */
export function selectArea(
  play: Play,
  shell: Shell,
  start: Point,
  kept: readonly number[],
  selected: () => void,
): Gesture {
  const box = make("div", { class: "band" });
  let last = start;
  shell.input.append(box);
  return {
    move(to) {
      last = to;
      const [left, top] = [Math.min(start.x, to.x), Math.min(start.y, to.y)];
      box.style.cssText = `left:${left}px;top:${top}px;width:${Math.abs(to.x - start.x)}px;height:${Math.abs(to.y - start.y)}px`;
    },
    end() {
      box.remove();
      const [from, to] = [play.camera.toTable(start), play.camera.toTable(last)];
      const pressed = distance(start, last) < 4 ? play.engine.pick(from.x, from.y, 0) : undefined;
      if (pressed === undefined) play.select([...kept, ...play.engine.pickWithin(from.x, from.y, to.x, to.y)]);
      else play.toggle(pressed);
      selected();
    },
    cancel: () => box.remove(),
  };
}

/**
 * Returns the strength of edge panning for a pointer at `at` on an axis of the stage that is `length` pixels long: 1 at
 * the top or left edge, 0 away from the edges, and -1 at the bottom or right edge.
 */
function edgePull(at: number, length: number): number {
  return (Math.max(0, EDGE_PAN_ZONE - at) - Math.max(0, at - (length - EDGE_PAN_ZONE))) / EDGE_PAN_ZONE;
}
