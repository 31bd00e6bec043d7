/** Mouse, pen and touch. */

import { type Gesture, band, drag, pan } from "./gestures.ts";
import { type Point, distance } from "../geometry.ts";
import type { Play } from "../state/play.ts";
import type { Shell } from "../page/shell.ts";

/** How far a press may wander and still be a tap. */
const SLACK = { mouse: 2, finger: 10 };
/** How far beside a piece a finger still takes it. */
const FINGER_REACH = 12;

export class Pointers {
  /** Whether the next drag draws a band, as Shift makes it do. */
  banding = false;
  onBanded: () => void = () => {};
  readonly #play: Play;
  readonly #shell: Shell;
  readonly #down = new Map<number, Point>();
  #gesture: Gesture | undefined;
  /** Until someone starts playing, the wheel and a swipe belong to the page. */
  #playing = false;

  constructor(play: Play, shell: Shell, signal: AbortSignal) {
    this.#play = play;
    this.#shell = shell;
    const options = { signal, passive: false };
    const { input } = shell;
    input.addEventListener("pointerdown", (event) => this.#pressed(event), options);
    input.addEventListener("pointermove", (event) => this.#moved(event), options);
    input.addEventListener("pointerup", (event) => this.#lifted(event, true), options);
    input.addEventListener("pointercancel", (event) => this.#lifted(event, false), options);
    input.addEventListener("lostpointercapture", (event) => this.#lifted(event, false), options);
    input.addEventListener("wheel", (event) => this.#wheeled(event), options);
    input.addEventListener("contextmenu", (event) => event.preventDefault(), options);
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
    const page = document.documentElement;
    const nothingElseScrolls =
      parent === window && page.scrollHeight <= innerHeight + 1 && this.#shell.height > 0.8 * innerHeight;
    return this.#playing || nothingElseScrolls;
  }

  #pressed(event: PointerEvent): void {
    const [play, shell] = [this.#play, this.#shell];
    const at = shell.locate(event);
    const finger = event.pointerType !== "mouse";
    const { x, y } = play.camera.toTable(at);
    const reach = finger && this.#ownsGestures() ? FINGER_REACH / play.camera.scale : 0;
    const key = play.status.solved ? undefined : play.engine.pick(x, y, reach);
    this.#playing ||= !finger || key !== undefined || this.#down.size > 0;
    if (!this.#ownsGestures()) return;

    event.preventDefault();
    shell.element.classList.remove("keyboard");
    shell.input.focus({ preventScroll: true });
    if (event.isTrusted) shell.input.setPointerCapture(event.pointerId);
    this.cancel();
    play.cancel();
    this.#down.set(event.pointerId, at);
    if (this.#down.size > 1) return;

    const slack = finger ? SLACK.finger : SLACK.mouse;
    if (event.button === 2 && key !== undefined) {
      play.grab(key);
      play.turn(event.shiftKey ? -1 : 1, { x, y });
      play.drop();
    } else if (this.banding || event.shiftKey || event.button === 2) {
      this.#gesture = band(play, shell, at, this.onBanded);
    } else if (key === undefined || event.button === 1) {
      this.#gesture = pan(play, at, slack);
    } else {
      this.#gesture = drag(play, shell, key, at, slack);
    }
    shell.input.style.cursor = "grabbing";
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
    gesture?.end();
  }

  #hover(at: Point): void {
    const { x, y } = this.#play.camera.toTable(at);
    const overPiece = !this.#play.status.solved && this.#play.engine.pick(x, y, 0) !== undefined;
    this.#shell.input.style.cursor = overPiece ? "grab" : "";
  }

  #wheeled(event: WheelEvent): void {
    // A pinch on a trackpad arrives as a wheel with Ctrl, and is never meant to scroll.
    if (!event.ctrlKey && !this.#ownsGestures()) return;
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
    const doublings = Math.max(-0.5, Math.min(0.5, -pixels / (event.ctrlKey ? 100 : 350)));
    this.#play.camera.zoom(2 ** doublings, this.#shell.locate(event));
  }
}
