/** The canvas that shows one change's pictures, with zooming, panning and several comparison views. */

import type { Detail } from "./decode.ts";
import type { Area, Change } from "./generated/data.ts";

export type View = "side" | "slider" | "blink" | "difference";

const BLINK_MS = 600;
const LARGEST_ZOOM = 64;
/** The minimum size of the box around a changed area, in CSS pixels, so that a one-pixel change is easy to find. */
const SMALLEST_BOX = 18;

export class Stage {
  view: View = "side";
  split = 0.5;
  boxes = true;
  onHover: (x: number, y: number) => void = () => {};

  readonly #canvas: HTMLCanvasElement;
  readonly #context: CanvasRenderingContext2D;
  readonly #chequerboard: CanvasPattern;
  #shown: { change: Change; detail: Detail } | undefined;
  #centre = { x: 0, y: 0 };
  #zoom = 1;
  /** Whether the picture is zoomed to fit the canvas, and so must be refitted when the canvas is resized. */
  #isFitted = true;
  #blinked = false;
  #pointer = { x: 0, y: 0 };
  /** The highlighted picture pixel, which the user tapped or reached with "Next area". */
  #picked: { x: number; y: number } | undefined;

  constructor(canvas: HTMLCanvasElement) {
    this.#canvas = canvas;
    this.#context = canvas.getContext("2d")!;
    this.#chequerboard = this.#context.createPattern(chequer(), "repeat")!;
    new ResizeObserver(() => this.refresh()).observe(canvas);
    setInterval(() => {
      this.#blinked = !this.#blinked;
      if (this.view === "blink") this.draw();
    }, BLINK_MS);
    canvas.addEventListener("pointerdown", (event) => {
      canvas.setPointerCapture(event.pointerId);
      this.#pointer = { x: event.clientX, y: event.clientY };
      this.#pick(this.#pictureAt(event));
    });
    canvas.addEventListener("pointermove", (event) => this.#pointerMoved(event));
    canvas.addEventListener("wheel", (event) => {
      event.preventDefault();
      this.zoomBy(2 ** (-event.deltaY / 200), this.#pictureAt(event));
    });
  }

  show(change: Change, detail: Detail): void {
    this.#shown = { change, detail };
    this.#picked = undefined;
    this.fit();
  }

  fit(): void {
    const { width, height } = this.#size();
    [this.#centre, this.#isFitted] = [{ x: width / 2, y: height / 2 }, true];
    this.#zoom = this.#zoomToFill({ width, height }, 0.94);
    this.draw();
  }

  /** Redraws after the space for the picture has changed. Refits the picture unless the user has zoomed or panned. */
  refresh(): void {
    if (this.#isFitted) this.fit();
    else this.draw();
  }

  /**
   * Zooms in on `area`, and highlights `pixel` and reports its values if it is given. If the area fills most of the
   * picture, zooms in on `pixel` instead of showing the whole area.
   */
  focus(area: Area, pixel?: { x: number; y: number }): void {
    const [whole, filling] = [this.#zoomToFill(this.#size(), 0.94), this.#zoomToFill(area, 0.6)];
    const isLarge = pixel && filling < whole;
    this.#centre = isLarge ? pixel : { x: area.x + area.width / 2, y: area.y + area.height / 2 };
    this.#zoom = isLarge ? Math.min(LARGEST_ZOOM, 2 * whole) : Math.max(whole, filling);
    this.#isFitted = false;
    if (pixel) this.#pick(pixel);
    else this.draw();
  }

  zoomBy(factor: number, about = this.#centre): void {
    const zoom = Math.min(LARGEST_ZOOM, Math.max(0.01, this.#zoom * factor));
    const kept = this.#zoom / zoom;
    this.#centre = { x: about.x + (this.#centre.x - about.x) * kept, y: about.y + (this.#centre.y - about.y) * kept };
    [this.#zoom, this.#isFitted] = [zoom, false];
    this.draw();
  }

  draw(): void {
    if (!this.#shown) return;
    const { clientWidth: width, clientHeight: height } = this.#canvas;
    this.#canvas.width = width * devicePixelRatio;
    this.#canvas.height = height * devicePixelRatio;
    this.#context.scale(devicePixelRatio, devicePixelRatio);
    const { before, after } = this.#shown.detail;
    if (!before || !after) {
      this.#drawPane((after ?? before)?.bitmap, "", 0, width, 0);
    } else if (this.view === "side") {
      this.#drawPane(before.bitmap, "Before", 0, width / 2 - 1, 0);
      this.#drawPane(after.bitmap, "After", width / 2 + 1, width, width / 2);
    } else if (this.view === "slider") {
      this.#drawPane(before.bitmap, "Before", 0, width * this.split - 1, 0);
      this.#drawPane(after.bitmap, "After", width * this.split + 1, width, 0);
    } else if (this.view === "blink") {
      this.#drawPane((this.#blinked ? after : before).bitmap, this.#blinked ? "After" : "Before", 0, width, 0);
    } else {
      this.#drawPane(this.#shown.detail.difference, "Changed pixels", 0, width, 0);
    }
  }

  /**
   * Draws `picture` with its boxes and caption, clipped to the x range from `left` to `right`. `origin` is the x
   * coordinate of the pane's left edge. All three are in CSS pixels of the canvas.
   */
  #drawPane(
    picture: ImageBitmap | HTMLImageElement | undefined,
    label: string,
    left: number,
    right: number,
    origin: number,
  ): void {
    if (!picture) return;
    const [context, zoom] = [this.#context, this.#zoom];
    const x = Math.round(origin + this.#paneWidth() / 2 - this.#centre.x * zoom);
    const y = Math.round(this.#canvas.clientHeight / 2 - this.#centre.y * zoom);
    context.save();
    context.beginPath();
    context.rect(left, 0, right - left, this.#canvas.clientHeight);
    context.clip();
    context.fillStyle = this.#chequerboard;
    context.fillRect(x, y, picture.width * zoom, picture.height * zoom);
    context.imageSmoothingEnabled = zoom < 1;
    context.drawImage(picture, x, y, picture.width * zoom, picture.height * zoom);
    for (const area of this.boxes ? (this.#shown?.change.areas ?? []) : []) {
      const [width, height] = [area.width, area.height].map((side) => Math.max(SMALLEST_BOX, side * zoom + 6));
      this.#drawBox(
        x + (area.x + area.width / 2) * zoom,
        y + (area.y + area.height / 2) * zoom,
        width!,
        height!,
        "#e6007e",
      );
    }
    if (this.#picked) {
      const side = zoom + 4;
      this.#drawBox(x + (this.#picked.x + 0.5) * zoom, y + (this.#picked.y + 0.5) * zoom, side, side, "#000");
    }
    const caption = `${label}  ${picture.width}×${picture.height}  ${Math.round(zoom * 100)}%`.trim();
    context.font = "12px system-ui, sans-serif";
    context.fillStyle = "#000c";
    context.fillRect(left + 6, 6, context.measureText(caption).width + 12, 22);
    context.fillStyle = "#fff";
    context.fillText(caption, left + 12, 21);
    context.restore();
  }

  /** Draws a rectangle centred on (`x`, `y`), outlined in white so that it is visible on any picture. */
  #drawBox(x: number, y: number, width: number, height: number, colour: string): void {
    for (const [strokeStyle, lineWidth] of [
      ["#fff", 4],
      [colour, 2],
    ] as const) {
      Object.assign(this.#context, { strokeStyle, lineWidth }).strokeRect(x - width / 2, y - height / 2, width, height);
    }
  }

  #pick({ x, y }: { x: number; y: number }): void {
    this.#picked = { x: Math.floor(x), y: Math.floor(y) };
    this.onHover(this.#picked.x, this.#picked.y);
    this.draw();
  }

  /** Returns the zoom at which a rectangle of this size, in picture pixels, fills the fraction `share` of a pane. */
  #zoomToFill({ width, height }: { width: number; height: number }, share: number): number {
    return Math.min(LARGEST_ZOOM / 2, share * Math.min(this.#paneWidth() / width, this.#canvas.clientHeight / height));
  }

  #size(): { width: number; height: number } {
    const sides = [this.#shown?.detail.before, this.#shown?.detail.after];
    const largest = (key: "width" | "height") => Math.max(...sides.map((side) => side?.pixels[key] ?? 1));
    return { width: largest("width"), height: largest("height") };
  }

  #paneWidth(): number {
    const paired = this.view === "side" && this.#shown?.detail.before && this.#shown.detail.after;
    return this.#canvas.clientWidth / (paired ? 2 : 1);
  }

  /** Returns the position of a mouse event in picture pixels. */
  #pictureAt(event: MouseEvent): { x: number; y: number } {
    const across = (event.offsetX % this.#paneWidth()) - this.#paneWidth() / 2;
    const down = event.offsetY - this.#canvas.clientHeight / 2;
    return { x: this.#centre.x + across / this.#zoom, y: this.#centre.y + down / this.#zoom };
  }

  #pointerMoved(event: PointerEvent): void {
    const [across, down] = [event.clientX - this.#pointer.x, event.clientY - this.#pointer.y];
    this.#pointer = { x: event.clientX, y: event.clientY };
    if (event.buttons && (across || down)) {
      this.#centre = { x: this.#centre.x - across / this.#zoom, y: this.#centre.y - down / this.#zoom };
      this.#isFitted = false;
      this.draw();
    }
    const { x, y } = this.#pictureAt(event);
    this.onHover(Math.floor(x), Math.floor(y));
  }
}

function chequer(): OffscreenCanvas {
  const canvas = new OffscreenCanvas(16, 16);
  const context = canvas.getContext("2d")!;
  context.fillStyle = "#fff";
  context.fillRect(0, 0, 16, 16);
  context.fillStyle = "#d4d4d4";
  context.fillRect(0, 0, 8, 8);
  context.fillRect(8, 8, 8, 8);
  return canvas;
}
