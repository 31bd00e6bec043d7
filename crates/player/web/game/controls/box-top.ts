/** The finished picture, in a window over the table that can be moved, resized and zoomed. */

import type { Rect } from "#wasm";
import { make } from "../dom.ts";
import { type Point, clamp, distance, intersection, nearestIn, overlap, scaleToFit } from "../geometry.ts";
import { ARROWS } from "../input/keyboard.ts";
import { wheelZoom } from "../input/wheel.ts";
import type { Shell } from "../page/shell.ts";
import type { Artwork } from "../paint/artwork.ts";
import type { Play } from "../state/play.ts";
import type { Say } from "../words.ts";
import { iconButton } from "./icons.ts";

/** In pixels. The least width holds the title bar's buttons. */
const SIZES = { title: 44, leastWidth: 150, gap: 8, step: 20 };
const ZOOM = { step: 1.5, most: 8 };

interface Parts {
  play: Play;
  shell: Shell;
  artwork: Artwork;
  say: Say;
  /** It has been opened or closed. */
  toggled(): void;
}

export class BoxTop {
  readonly element: HTMLElement;
  readonly #parts: Parts;
  readonly #canvas: HTMLCanvasElement;
  readonly #pane: HTMLElement;
  readonly #grip = make("div", { class: "grip" });
  readonly #down = new Map<number, Point>();
  /** The window's corner and width on the stage, once it has been opened. */
  #place: (Point & { width: number }) | undefined;
  #zoom = 1;
  /** The picture's point at the pane's top left corner, as shares of the picture's sides. */
  #scrolled: Point = { x: 0, y: 0 };

  constructor(parts: Parts) {
    const { play, say } = (this.#parts = parts);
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
    // The view is fitted again whenever the stage has changed size.
    play.camera.follow(() => this.isOpen && !play.camera.moving && this.#show());
  }

  get isOpen(): boolean {
    return !this.element.hidden;
  }

  toggle(): void {
    if (this.element.matches(":focus-within")) this.#parts.shell.focus();
    this.element.hidden = this.isOpen;
    if (this.isOpen) {
      this.#place ??= this.#emptiestPlace();
      this.#show();
      this.repaint();
    }
    this.#parts.toggled();
  }

  repaint(): void {
    if (this.isOpen) this.#parts.artwork.copyTo(this.#canvas);
  }

  #heightFor(width: number): number {
    const { picture } = this.#parts.play.store.about;
    return Math.min((width * picture.height) / picture.width, this.#parts.shell.height - SIZES.title);
  }

  /** Of the stage's corners, sides and middle, the place where it hides the fewest pieces and the least of the board. */
  #emptiestPlace(): Point & { width: number } {
    const { shell, play } = this.#parts;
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

  /** Keeps the window on the stage and the picture in its pane, and shows both there. */
  #show(): void {
    const { shell, play } = this.#parts;
    const { picture } = play.store.about;
    const widest = picture.width * scaleToFit(picture, { width: shell.width, height: shell.height - SIZES.title });
    const width = Math.max(SIZES.leastWidth, Math.min(this.#place!.width, widest));
    const height = this.#heightFor(width);
    const spare = { width: Math.max(0, shell.width - width), height: Math.max(0, shell.height - height - SIZES.title) };
    const { x, y } = (this.#place = { ...nearestIn({ x: 0, y: 0, ...spare }, this.#place!), width });
    const hidden = 1 - 1 / this.#zoom;
    const scrolled = (this.#scrolled = nearestIn({ x: 0, y: 0, width: hidden, height: hidden }, this.#scrolled));
    Object.assign(this.element.style, { left: `${x}px`, top: `${y}px`, width: `${width}px` });
    this.#pane.style.height = `${height}px`;
    this.#canvas.style.transform = `scale(${this.#zoom}) translate(${-100 * scrolled.x}%, ${-100 * scrolled.y}%)`;
  }

  /** Zooms about a point of the stage, or else about the pane's middle. */
  #zoomBy(factor: number, about?: Point): void {
    const { x, y, width } = this.#place!;
    const still = about
      ? { x: (about.x - x) / width, y: (about.y - y - SIZES.title) / this.#heightFor(width) }
      : { x: 0.5, y: 0.5 };
    const zoom = clamp(this.#zoom * factor, 1, ZOOM.most);
    const shift = 1 / this.#zoom - 1 / zoom;
    this.#scrolled = { x: this.#scrolled.x + still.x * shift, y: this.#scrolled.y + still.y * shift };
    this.#zoom = zoom;
    this.#show();
  }

  #pressed(event: PointerEvent): void {
    const target = event.target as Element;
    if (target.closest("button") || event.button !== 0) return;
    if (event.isTrusted) target.setPointerCapture(event.pointerId);
    // The table keeps the keys.
    event.preventDefault();
    this.#down.set(event.pointerId, this.#parts.shell.locate(event));
  }

  /** Two fingers zoom. One resizes by the grip, pans a picture that is zoomed, and otherwise moves the window. */
  #moved(event: PointerEvent): void {
    const [last, place] = [this.#down.get(event.pointerId), this.#place];
    if (!last || !place) return;
    const at = this.#parts.shell.locate(event);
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
    this.#show();
  }

  #wheeled(event: WheelEvent): void {
    event.preventDefault();
    this.#zoomBy(wheelZoom(event), this.#parts.shell.locate(event));
  }

  #typed({ key, shiftKey, ctrlKey, metaKey }: KeyboardEvent): boolean {
    const [arrow, place] = [ARROWS[key.toLowerCase()], this.#place!];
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
    this.#show();
    return true;
  }
}
