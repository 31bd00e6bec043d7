/** Mouse, pen and touch input: turns pointer events into gestures, pinches and wheel zooms. */

import type { TrayView } from "../controls/tray-view.ts";
import { type Gesture, type PointerTolerances, selectArea, drag, pan } from "./gestures.ts";
import { trayGesture } from "./tray-gesture.ts";
import { wheelZoom } from "./wheel.ts";
import { type Point, distance } from "../geometry.ts";
import type { Play } from "../state/play.ts";
import type { Shell } from "../page/shell.ts";

const MOUSE: PointerTolerances = { tapTolerance: 2, minSnap: 8 };
const FINGER: PointerTolerances = { tapTolerance: 10, minSnap: 16 };
/** The distance in CSS pixels by which a finger may miss a piece and still pick it up. */
const FINGER_PICK_RADIUS = 12;

export class Pointers {
  /** Whether the next drag draws a selection rectangle, as it does while Shift is down. */
  isSelectingArea = false;
  onAreaSelected: () => void = () => {};
  onTappedFinished: () => void = () => {};
  readonly #play: Play;
  readonly #shell: Shell;
  readonly #trayView: TrayView;
  #pressedAt = 0;
  readonly #down = new Map<number, Point>();
  #gesture: Gesture | undefined;
  /** Whether the user is interacting with the puzzle. Until then, the wheel and swipes scroll the page. */
  #isEngaged = false;

  constructor(play: Play, shell: Shell, trayView: TrayView, signal: AbortSignal) {
    [this.#play, this.#shell, this.#trayView] = [play, shell, trayView];
    const options = { signal, passive: false };
    const { input } = shell;
    input.addEventListener("pointerdown", (event) => this.#pressed(event), options);
    input.addEventListener("pointermove", (event) => this.#moved(event), options);
    input.addEventListener("pointerup", (event) => this.#lifted(event, true), options);
    input.addEventListener("pointercancel", (event) => this.#lifted(event, false), options);
    input.addEventListener("lostpointercapture", (event) => this.#lifted(event, false), options);
    input.addEventListener("wheel", (event) => this.#wheeled(event), options);
    trayView.element.addEventListener("pointerdown", (event) => this.#pressedInTray(event), options);
    // The canvas on which a touch began may be removed from the tray. Stop the page from taking the touch over then.
    trayView.element.addEventListener("touchstart", (event) => event.preventDefault(), options);
    shell.playArea.addEventListener("contextmenu", (event) => event.preventDefault(), options);
    input.addEventListener("touchstart", (event) => this.#ownsGestures() && event.preventDefault(), options);
    shell.element.addEventListener("click", () => (this.#isEngaged = true), options);
    shell.element.addEventListener(
      "focusout",
      (event) =>
        (this.#isEngaged &&= event.relatedTarget !== null && shell.element.contains(event.relatedTarget as Node)),
      options,
    );
    addEventListener("blur", () => this.cancel(), { signal });
  }

  /** Whether a pointer gesture, such as a drag or a pan, is in progress. */
  get busy(): boolean {
    return this.#gesture !== undefined;
  }

  /** Lets the wheel and swipes scroll the page again. Called when the puzzle leaves the viewport. */
  disengage(): void {
    this.#isEngaged = false;
  }

  turn(steps: number): void {
    this.#gesture?.turn?.(steps);
  }

  cancel(): void {
    const gesture = this.#gesture;
    this.#gesture = undefined;
    gesture?.cancel();
  }

  /** Returns whether the wheel and swipes should control the puzzle instead of scrolling the page. */
  #ownsGestures(): boolean {
    return this.#isEngaged || (parent === window && this.#shell.fillsPage);
  }

  #pressed(event: PointerEvent): void {
    const [play, shell] = [this.#play, this.#shell];
    const at = shell.locate(event);
    const finger = event.pointerType !== "mouse";
    const { x, y } = play.camera.toTable(at);
    const reach = finger && this.#ownsGestures() ? FINGER_PICK_RADIUS / play.camera.scale : 0;
    const key = play.status.solved ? undefined : play.engine.pick(x, y, reach);
    this.#isEngaged ||= !finger || key !== undefined || this.#down.size > 0;
    if (!this.#ownsGestures() || !this.#begin(event, at)) return;

    const precision = finger ? FINGER : MOUSE;
    if (event.button === 2 && key !== undefined) {
      play.turnInPlace(key, event.shiftKey ? -1 : 1, { x, y });
    } else if (this.isSelectingArea || event.shiftKey || event.button === 2) {
      this.#gesture = selectArea(play, shell, at, event.shiftKey ? play.selected : [], this.onAreaSelected);
    } else if (key === undefined || event.button === 1) {
      this.#gesture = pan(play, at, precision.tapTolerance, () =>
        play.status.solved ? this.onTappedFinished() : play.select([]),
      );
    } else {
      this.#gesture = drag(play, shell, key, at, precision);
    }
    shell.input.style.cursor = "grabbing";
  }

  #pressedInTray(event: PointerEvent): void {
    const [play, shell, trayView] = [this.#play, this.#shell, this.#trayView];
    const [key, at, finger] = [trayView.pieceOf(event), shell.locate(event), event.pointerType !== "mouse"];
    // A mouse press that is not on a piece may be on the tray's scroll bar, so leave it to the browser.
    if (key === undefined && !finger) return;
    this.#isEngaged = true;
    if (!this.#begin(event, at)) return;
    if (event.button === 2 && key !== undefined) play.turnInPlace(key, event.shiftKey ? -1 : 1);
    else this.#gesture = trayGesture(play, shell, trayView, key, at, finger ? FINGER : MOUSE);
  }

  /**
   * Captures a newly pressed pointer, and returns whether it is the only pointer down. A second pointer cancels the
   * current gesture so that a pinch can start.
   */
  #begin(event: PointerEvent, at: Point): boolean {
    const [play, shell] = [this.#play, this.#shell];
    event.preventDefault();
    // A fixed view has no pinch zoom, so a second touch during a drag is a palm or a child's other hand. Ignore it.
    if (play.camera.isFixed && play.holding && this.busy) return false;
    shell.element.classList.remove("keyboard");
    shell.focus();
    if (event.isTrusted) shell.input.setPointerCapture(event.pointerId);
    this.cancel();
    play.cancel();
    if (play.camera.isFixed) this.#down.clear();
    this.#down.set(event.pointerId, at);
    this.#pressedAt = event.timeStamp;
    return this.#down.size === 1;
  }

  #moved(event: PointerEvent): void {
    const at = this.#shell.locate(event);
    const last = this.#down.get(event.pointerId);
    if (!last) return this.#hover(at);
    this.#down.set(event.pointerId, at);
    // Pressing the right button during a drag fires `pointermove`, not `pointerdown`.
    if (event.button === 2 && event.buttons & 2) this.turn(1);
    const other = [...this.#down].find(([id]) => id !== event.pointerId)?.[1];
    if (!other) return this.#gesture?.move(at);
    // Two pointers make a pinch. Only one finger has moved, so their midpoint has moved half as far.
    this.#play.camera.pan((at.x - last.x) / 2, (at.y - last.y) / 2);
    this.#play.camera.zoom(Math.max(1, distance(at, other)) / Math.max(1, distance(last, other)), {
      x: (at.x + other.x) / 2,
      y: (at.y + other.y) / 2,
    });
  }

  #lifted(event: PointerEvent, deliberately: boolean): void {
    if (!this.#down.delete(event.pointerId)) return;
    this.#shell.input.style.cursor = "";
    if (!deliberately) this.cancel();
    const gesture = this.#gesture;
    this.#gesture = undefined;
    gesture?.move(this.#shell.locate(event));
    this.#play.camera.rest();
    gesture?.end(event.timeStamp - this.#pressedAt);
  }

  #hover(at: Point): void {
    const { x, y } = this.#play.camera.toTable(at);
    const overPiece = !this.#play.status.solved && this.#play.engine.pick(x, y, 0) !== undefined;
    this.#shell.input.style.cursor = overPiece ? "grab" : "";
  }

  #wheeled(event: WheelEvent): void {
    // A wheel event with Ctrl is a trackpad pinch, which is never meant to scroll the page.
    if (this.#play.camera.isFixed || (!event.ctrlKey && !this.#ownsGestures())) return;
    event.preventDefault();
    this.#play.camera.zoom(wheelZoom(event), this.#shell.locate(event));
  }
}
