/** The box top: a floating window that shows the finished picture, and can be moved, resized and zoomed. */

import type { Rect } from "#wasm";
import { make } from "../dom.ts";
import { type Point, clamp, distance, intersection, nearestIn, overlap, scaleToFit } from "../geometry.ts";
import { ARROWS } from "../input/keyboard.ts";
import { wheelZoom } from "../input/wheel.ts";
import type { Shell } from "../page/shell.ts";
import type { Texture } from "../paint/texture.ts";
import type { Play } from "../state/play.ts";
import type { Translate } from "../words.ts";
import { iconButton } from "./icons.ts";

/**
 * The picture window's sizes in CSS pixels: the title bar's height, the minimum width (which fits the title bar's
 * buttons), the gap from the stage's edge, and the distance that an arrow key moves or resizes the window.
 */
const SIZES = { title: 44, leastWidth: 150, gap: 8, step: 20 };
const ZOOM = { step: 1.5, most: 8 };

interface BoxTopDeps {
  play: Play;
  shell: Shell;
  texture: Texture;
  say: Translate;
  /** Called after the picture window is opened or closed. */
  toggled(): void;
}

export class BoxTop {
  readonly element: HTMLElement;
  readonly #deps: BoxTopDeps;
  readonly #canvas: HTMLCanvasElement;
  readonly #pane: HTMLElement;
  readonly #grip = make("div", { class: "grip" });
  readonly #down = new Map<number, Point>();
  /** The picture window's top left corner and width, in stage pixels. Undefined until the window is first opened. */
  #placement: (Point & { width: number }) | undefined;
  #zoom = 1;
  /** The scroll offset of the zoomed picture inside its window, as fractions of the picture's width and height. */
  #scrolled: Point = { x: 0, y: 0 };

  constructor(deps: BoxTopDeps) {
    const { play, say } = (this.#deps = deps);
    const description = play.store.about.text.description ?? say("pictureShort");
    this.#canvas = make("canvas", { class: "box-top", role: "img", "aria-label": description });
    this.#canvas.addEventListener("contextrestored", () => requestAnimationFrame(() => this.repaint()));
    this.#pane = make("div", { class: "pane" }, this.#canvas);
    const button = (name: "zoomOut" | "zoomIn" | "close", action: () => void) =>
      Object.assign(iconButton(name, `${say("pictureShort")}: ${say(name)}`), { onclick: action });
    const title = make(
      "div",
      { class: "title" },
      button("zoomOut", () => this.#zoomBy(1 / ZOOM.step)),
      button("zoomIn", () => this.#zoomBy(ZOOM.step)),
      button("close", () => this.toggle()),
    );
    const attributes = {
      class: "window",
      role: "group",
      tabindex: 0,
      hidden: "",
      "aria-label": `${say("pictureShort")}. ${say("pictureKeys")}`,
    };
    const element = (this.element = make("div", attributes, title, this.#pane, this.#grip));
    element.addEventListener("pointerdown", (event) => this.#pressed(event));
    element.addEventListener("pointermove", (event) => this.#moved(event));
    for (const type of ["pointerup", "pointercancel"] as const)
      element.addEventListener(type, ({ pointerId }) => this.#down.delete(pointerId));
    element.addEventListener("wheel", (event) => this.#wheeled(event), { passive: false });
    element.addEventListener("keydown", (event) => this.#typed(event) && event.preventDefault());
    // The camera also notifies after every resize of the stage, so this keeps the picture window on the stage.
    play.camera.follow(() => this.isOpen && !play.camera.moving && this.#layOut());
  }

  get isOpen(): boolean {
    return !this.element.hidden;
  }

  toggle(): void {
    if (this.element.matches(":focus-within")) this.#deps.shell.focus();
    this.element.hidden = this.isOpen;
    if (this.isOpen) {
      this.#placement ??= this.#emptiestPlacement();
      this.#layOut();
      this.repaint();
    }
    this.#deps.toggled();
  }

  repaint(): void {
    if (this.isOpen) this.#deps.texture.copyTo(this.#canvas);
  }

  #heightFor(width: number): number {
    const { picture } = this.#deps.play.store.about;
    return Math.min((width * picture.height) / picture.width, this.#deps.shell.height - SIZES.title);
  }

  /**
   * Returns the picture window's initial position and width. Of the stage's corners, sides and centre, it picks the
   * position that hides the fewest pieces and the least of the board.
   */
  #emptiestPlacement(): Point & { width: number } {
    const { shell, play } = this.#deps;
    const { store, camera } = play;
    const { picture } = store.about;
    const most = {
      width: Math.max(0.28 * shell.width, Math.min(220, 0.6 * shell.width)),
      height: 0.45 * shell.height - SIZES.title,
    };
    const width = Math.max(SIZES.leastWidth, picture.width * scaleToFit(picture, most));
    const height = this.#heightFor(width) + SIZES.title;
    const spread = (spare: number) => [SIZES.gap, spare - SIZES.gap, spare / 2];
    const places = spread(shell.height - height).flatMap((y) =>
      spread(shell.width - width).map((x) => ({ x, y, width })),
    );
    const regions = store.shown();
    const cost = (place: Point) => {
      const hidden: Rect = { ...camera.toTable(place), width: width / camera.scale, height: height / camera.scale };
      const board = intersection(hidden, picture);
      const covered = regions
        .filter(({ bounds }) => overlap(bounds, hidden))
        .reduce((sum, { pieces }) => sum + pieces.length, 0);
      return covered + (board ? (board.width * board.height) / (hidden.width * hidden.height) : 0);
    };
    return places.map((place) => ({ place, cost: cost(place) })).reduce((a, b) => (b.cost < a.cost ? b : a)).place;
  }

  /** Clamps the picture window to the stage and the scroll offset to the picture, then updates their CSS. */
  #layOut(): void {
    const { shell, play } = this.#deps;
    const { picture } = play.store.about;
    const widest = picture.width * scaleToFit(picture, { width: shell.width, height: shell.height - SIZES.title });
    const width = Math.max(SIZES.leastWidth, Math.min(this.#placement!.width, widest));
    const height = this.#heightFor(width);
    const spare = { width: Math.max(0, shell.width - width), height: Math.max(0, shell.height - height - SIZES.title) };
    const { x, y } = (this.#placement = { ...nearestIn({ x: 0, y: 0, ...spare }, this.#placement!), width });
    const hidden = 1 - 1 / this.#zoom;
    const scrolled = (this.#scrolled = nearestIn({ x: 0, y: 0, width: hidden, height: hidden }, this.#scrolled));
    Object.assign(this.element.style, { left: `${x}px`, top: `${y}px`, width: `${width}px` });
    this.#pane.style.height = `${height}px`;
    this.#canvas.style.transform = `scale(${this.#zoom}) translate(${-100 * scrolled.x}%, ${-100 * scrolled.y}%)`;
  }

  /** Zooms the window's picture by `factor` around the stage point `about`, or by default the window's centre. */
  #zoomBy(factor: number, about?: Point): void {
    const { x, y, width } = this.#placement!;
    const still = about
      ? { x: (about.x - x) / width, y: (about.y - y - SIZES.title) / this.#heightFor(width) }
      : { x: 0.5, y: 0.5 };
    const zoom = clamp(this.#zoom * factor, 1, ZOOM.most);
    const shift = 1 / this.#zoom - 1 / zoom;
    this.#scrolled = { x: this.#scrolled.x + still.x * shift, y: this.#scrolled.y + still.y * shift };
    this.#zoom = zoom;
    this.#layOut();
  }

  #pressed(event: PointerEvent): void {
    const target = event.target as Element;
    if (target.closest("button") || event.button !== 0) return;
    if (event.isTrusted) target.setPointerCapture(event.pointerId);
    // Prevent the picture window from taking keyboard focus away from the table.
    event.preventDefault();
    this.#down.set(event.pointerId, this.#deps.shell.locate(event));
  }

  /**
   * Handles a pointer move on the picture window. Two fingers zoom. One pointer resizes the window if it is on the
   * grip, pans the picture if that is zoomed in, and otherwise moves the window.
   */
  #moved(event: PointerEvent): void {
    const [last, place] = [this.#down.get(event.pointerId), this.#placement];
    if (!last || !place) return;
    const at = this.#deps.shell.locate(event);
    const [dx, dy, height] = [at.x - last.x, at.y - last.y, this.#heightFor(place.width)];
    this.#down.set(event.pointerId, at);
    const other = [...this.#down].find(([id]) => id !== event.pointerId)?.[1];
    if (other) return this.#zoomBy(Math.max(1, distance(at, other)) / Math.max(1, distance(last, other)), other);
    if (event.target === this.#grip) {
      place.width += (dx + (dy * place.width) / height) / 2;
    } else if (event.target === this.#canvas && this.#zoom > 1) {
      this.#scrolled = {
        x: this.#scrolled.x - dx / place.width / this.#zoom,
        y: this.#scrolled.y - dy / height / this.#zoom,
      };
    } else {
      Object.assign(place, { x: place.x + dx, y: place.y + dy });
    }
    this.#layOut();
  }

  #wheeled(event: WheelEvent): void {
    event.preventDefault();
    this.#zoomBy(wheelZoom(event), this.#deps.shell.locate(event));
  }

  #typed({ key, shiftKey, ctrlKey, metaKey }: KeyboardEvent): boolean {
    const [arrow, place] = [ARROWS[key.toLowerCase()], this.#placement!];
    if (ctrlKey || metaKey) return false;
    if (key === "Escape") this.toggle();
    else if (key === "+" || key === "=" || key === "-") this.#zoomBy(key === "-" ? 1 / ZOOM.step : ZOOM.step);
    else if (!arrow) return false;
    else if (shiftKey) place.width += (arrow.x + arrow.y) * SIZES.step;
    else if (this.#zoom === 1)
      Object.assign(place, { x: place.x + arrow.x * SIZES.step, y: place.y + arrow.y * SIZES.step });
    else
      this.#scrolled = {
        x: this.#scrolled.x + arrow.x / 8 / this.#zoom,
        y: this.#scrolled.y + arrow.y / 8 / this.#zoom,
      };
    this.#layOut();
    return true;
  }
}
