/** The things that one pointer can be doing. Each takes points on the stage. */

import { make } from "../dom.ts";
import { type Point, clamp, distance, nearestIn } from "../geometry.ts";
import type { Play } from "../state/play.ts";
import type { Shell } from "../page/shell.ts";

/** Within this many pixels of the stage's edge, a drag pans. */
const EDGE = 28;
/** Pixels a millisecond, at the very edge. */
const EDGE_SPEED = 0.9;

/** A press that wanders no further than this is a tap, however long it lasts. */
const STILL = 2;
/** One that wanders further, within the pointer's slack, is a tap only if it is over this soon. */
const TAP_MS = 300;

export interface Gesture {
  move(to: Point): void;
  /** `lasted` is the time since the press, in milliseconds. */
  end(lasted: number): void;
  cancel(): void;
  turn?(steps: number): void;
}

/** How exact a kind of pointer is, in pixels. */
export interface Precision {
  /** How far a press may wander and still be a tap. */
  slack: number;
  /** The least distance at which a drop snaps. */
  reach: number;
}

/** A press on a region, which becomes a drag or a tap. */
export function drag(play: Play, shell: Shell, key: number, start: Point, { slack, reach }: Precision): Gesture {
  const [wasSelected, pressed] = [play.selected.includes(key), play.camera.toTable(start)];
  let [furthest, turned] = [0, false];
  play.grab(key);
  const carrying = carry(play, shell, start, reach);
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
      // A short slide is a nudge if it is slow, or if it brings the region home.
      const isNudge = furthest > STILL && (lasted > TAP_MS || play.wouldSnap(reach));
      if (turned || furthest > slack || isNudge) return carrying.end(lasted);
      play.tap(key, pressed, wasSelected);
      carrying.cancel();
    },
    cancel: carrying.cancel,
  };
}

/** Carries what is held from `start`, and drops it on the table or into the tray. Near the stage's edge it pans. */
export function carry(play: Play, shell: Shell, start: Point, reach: number): Required<Gesture> {
  const onStage = (at: Point) => nearestIn({ x: 0, y: 0, width: shell.width, height: shell.height }, at);
  let [pointer, last, before] = [start, play.camera.toTable(onStage(start)), performance.now()];
  /** A region that is taken at the edge, or from the tray, pans only once it has been clear of the edge. */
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
      EDGE_SPEED * clamp(now - before, 0, 50),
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
      else play.drop(reach);
    },
    cancel() {
      stop();
      play.cancel();
    },
  };
}

/** A press on the bare table, which pans it or is `tapped`. */
export function pan(play: Play, start: Point, slack: number, tapped: () => void): Gesture {
  let [last, moved] = [start, false];
  return {
    move(to) {
      moved ||= distance(to, start) > slack;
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

/** A rubber band that selects what it encloses, beside what is `kept`. A mere click toggles the region under it. */
export function band(play: Play, shell: Shell, start: Point, kept: readonly number[], selected: () => void): Gesture {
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

/** How hard a pointer pans along one axis: from 1 at the near edge, through 0 in the middle, to -1 at the far edge. */
function edgePull(at: number, length: number): number {
  return (Math.max(0, EDGE - at) - Math.max(0, at - (length - EDGE))) / EDGE;
}
