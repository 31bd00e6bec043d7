/** Mouse, pen and touch. */

import type { Strip } from "../controls/strip.ts";
import { type Gesture, type Precision, band, drag, pan } from "./gestures.ts";
import { inTray } from "./tray-gesture.ts";
import { wheelZoom } from "./wheel.ts";
import { type Point, distance } from "../geometry.ts";
import type { Play } from "../state/play.ts";
import type { Shell } from "../page/shell.ts";

const MOUSE: Precision = { slack: 2, reach: 8 };
const FINGER: Precision = { slack: 10, reach: 16 };
/** How far beside a piece a finger still takes it. */
const FINGER_REACH = 12;

export class Pointers {
  /** Whether the next drag draws a band, as Shift makes it do. */
  banding = false;
  onBanded: () => void = () => {};
  onTappedFinished: () => void = () => {};
  readonly #play: Play;
  readonly #shell: Shell;
  readonly #strip: Strip;
  #pressedAt = 0;
  readonly #down = new Map<number, Point>();
  #gesture: Gesture | undefined;
  /** Until someone starts playing, the wheel and a swipe belong to the page. */
  #playing = false;

  constructor(play: Play, shell: Shell, strip: Strip, signal: AbortSignal) {
    [this.#play, this.#shell, this.#strip] = [play, shell, strip];
    const options = { signal, passive: false };
    const { input } = shell;
    input.addEventListener("pointerdown", (event) => this.#pressed(event), options);
    input.addEventListener("pointermove", (event) => this.#moved(event), options);
    input.addEventListener("pointerup", (event) => this.#lifted(event, true), options);
    input.addEventListener("pointercancel", (event) => this.#lifted(event, false), options);
    input.addEventListener("lostpointercapture", (event) => this.#lifted(event, false), options);
    input.addEventListener("wheel", (event) => this.#wheeled(event), options);
    strip.element.addEventListener("pointerdown", (event) => this.#pressedInTray(event), options);
    // The canvas that a touch began on may leave the tray, and the page must not take the touch over then.
    strip.element.addEventListener("touchstart", (event) => event.preventDefault(), options);
    shell.playArea.addEventListener("contextmenu", (event) => event.preventDefault(), options);
    input.addEventListener("touchstart", (event) => this.#ownsGestures() && event.preventDefault(), options);
    shell.element.addEventListener("click", () => (this.#playing = true), options);
    shell.element.addEventListener(
      "focusout",
      (event) =>
        (this.#playing &&= event.relatedTarget !== null && shell.element.contains(event.relatedTarget as Node)),
      options,
    );
    addEventListener("blur", () => this.cancel(), { signal });
  }

  /** Whether a pointer is doing something. */
  get busy(): boolean {
    return this.#gesture !== undefined;
  }

  /** The puzzle has left the screen, so the page gets its gestures back. */
  disengage(): void {
    this.#playing = false;
  }

  turn(steps: number): void {
    this.#gesture?.turn?.(steps);
  }

  cancel(): void {
    const gesture = this.#gesture;
    this.#gesture = undefined;
    gesture?.cancel();
  }

  /** Whether the wheel and a swipe are the puzzle's, and not the page's. */
  #ownsGestures(): boolean {
    return this.#playing || (parent === window && this.#shell.fillsPage);
  }

  #pressed(event: PointerEvent): void {
    const [play, shell] = [this.#play, this.#shell];
    const at = shell.locate(event);
    const finger = event.pointerType !== "mouse";
    const { x, y } = play.camera.toTable(at);
    const reach = finger && this.#ownsGestures() ? FINGER_REACH / play.camera.scale : 0;
    const key = play.status.solved ? undefined : play.engine.pick(x, y, reach);
    this.#playing ||= !finger || key !== undefined || this.#down.size > 0;
    if (!this.#ownsGestures() || !this.#begin(event, at)) return;

    const precision = finger ? FINGER : MOUSE;
    if (event.button === 2 && key !== undefined) {
      play.turnInPlace(key, event.shiftKey ? -1 : 1, { x, y });
    } else if (this.banding || event.shiftKey || event.button === 2) {
      this.#gesture = band(play, shell, at, event.shiftKey ? play.selected : [], this.onBanded);
    } else if (key === undefined || event.button === 1) {
      this.#gesture = pan(play, at, precision.slack, () =>
        play.status.solved ? this.onTappedFinished() : play.select([]),
      );
    } else {
      this.#gesture = drag(play, shell, key, at, precision);
    }
    shell.input.style.cursor = "grabbing";
  }

  #pressedInTray(event: PointerEvent): void {
    const [play, shell, strip] = [this.#play, this.#shell, this.#strip];
    const [key, at, finger] = [strip.pieceOf(event), shell.locate(event), event.pointerType !== "mouse"];
    // A mouse that is on no piece may be on the scroll bar.
    if (key === undefined && !finger) return;
    this.#playing = true;
    if (!this.#begin(event, at)) return;
    if (event.button === 2 && key !== undefined) play.turnInPlace(key, event.shiftKey ? -1 : 1);
    else this.#gesture = inTray({ play, shell, strip }, key, at, finger ? FINGER : MOUSE);
  }

  /** Takes a pointer over, and tells whether it is the only one. A second one ends the gesture, to pinch. */
  #begin(event: PointerEvent, at: Point): boolean {
    const [play, shell] = [this.#play, this.#shell];
    event.preventDefault();
    // With nothing to pinch, it is a palm or a child's other hand.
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
    // A second button arrives as a move, not as a press.
    if (event.button === 2 && event.buttons & 2) this.turn(1);
    const other = [...this.#down].find(([id]) => id !== event.pointerId)?.[1];
    if (!other) return this.#gesture?.move(at);
    // A pinch. Only one finger has moved, so the point between the two has moved half as far.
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
    // With Ctrl it is a pinch on a trackpad, which is never meant to scroll.
    if (this.#play.camera.isFixed || (!event.ctrlKey && !this.#ownsGestures())) return;
    event.preventDefault();
    this.#play.camera.zoom(wheelZoom(event), this.#shell.locate(event));
  }
}
