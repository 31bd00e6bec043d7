/** The things that one pointer can be doing. Each takes points on the stage. */

import { make } from "../dom.ts";
import { type Point, clamp, distance } from "../geometry.ts";
import type { Play } from "../state/play.ts";
import type { Shell } from "../page/shell.ts";

/** Within this many pixels of the stage's edge, a drag pans. */
const EDGE = 28;
/** Pixels a millisecond, at the very edge. */
const EDGE_SPEED = 0.9;

export interface Gesture {
  move(to: Point): void;
  end(): void;
  cancel(): void;
  turn?(steps: number): void;
}

/** `slack` is how far the pointer may wander and still tap. */
export function drag(play: Play, shell: Shell, key: number, start: Point, slack: number): Gesture {
  const wasSelected = play.selected.includes(key);
  const pressed = play.camera.toTable(start);
  let [pointer, last, moved, before] = [start, pressed, false, performance.now()];
  play.grab(key);

  const follow = () => {
    const at = play.camera.toTable(pointer);
    if (at.x !== last.x || at.y !== last.y) play.drag(at.x - last.x, at.y - last.y);
    last = at;
  };
  const eachFrame = (now: number) => {
    if (!play.holding) return;
    const reach = EDGE_SPEED * clamp(now - before, 0, 50);
    if (moved)
      play.camera.panWithinTable(edgePull(pointer.x, shell.width) * reach, edgePull(pointer.y, shell.height) * reach);
    before = now;
    follow();
    frame = requestAnimationFrame(eachFrame);
  };
  let frame = requestAnimationFrame(eachFrame);
  return {
    move(to) {
      moved ||= distance(to, start) > slack;
      pointer = { x: clamp(to.x, 0, shell.width), y: clamp(to.y, 0, shell.height) };
      follow();
    },
    turn(steps) {
      moved = true;
      play.turn(steps, last);
    },
    end() {
      cancelAnimationFrame(frame);
      if (moved) play.drop();
      else play.tap(key, pressed, wasSelected);
    },
    cancel() {
      cancelAnimationFrame(frame);
      play.cancel();
    },
  };
}

export function pan(play: Play, start: Point, slack: number): Gesture {
  let [last, moved] = [start, false];
  return {
    move(to) {
      moved ||= distance(to, start) > slack;
      if (!moved) return;
      play.camera.pan(to.x - last.x, to.y - last.y);
      last = to;
    },
    end() {
      if (!moved) play.select([]);
    },
    cancel() {},
  };
}

/** A rubber band that selects what it encloses. If it is only a click, it toggles the region under it. */
export function band(play: Play, shell: Shell, start: Point, selected: () => void): Gesture {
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
      if (pressed === undefined) play.select(play.engine.pickWithin(from.x, from.y, to.x, to.y));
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
