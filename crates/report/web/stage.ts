/** The canvas on which one change is zoomed, panned and compared. */

import type { Area, Change, Detail } from "./data.ts";

export type View = "side" | "slider" | "blink" | "difference";

const BLINK_MS = 600;
const LARGEST_ZOOM = 64;
/** A box is never drawn smaller than this, so that one pixel in a large picture can be found. */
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
  #blinked = false;

  constructor(canvas: HTMLCanvasElement) {
    this.#canvas = canvas;
    this.#context = canvas.getContext("2d")!;
    this.#chequerboard = this.#context.createPattern(chequer(), "repeat")!;
    new ResizeObserver(() => this.fit()).observe(canvas);
    setInterval(() => {
      this.#blinked = !this.#blinked;
      if (this.view === "blink") this.draw();
    }, BLINK_MS);
    canvas.addEventListener("pointerdown", (event) => canvas.setPointerCapture(event.pointerId));
    canvas.addEventListener("pointermove", (event) => this.#pointerMoved(event));
    canvas.addEventListener("wheel", (event) => {
      event.preventDefault();
      this.zoomBy(2 ** (-event.deltaY / 200), this.#pictureAt(event));
    });
  }

  show(change: Change, detail: Detail): void {
    this.#shown = { change, detail };
    this.fit();
  }

  fit(): void {
    this.#frame({ x: 0, y: 0, ...this.#size() }, 0.94);
  }

  focus(area: Area): void {
    this.#frame(area, 0.4);
    this.onHover(area.x, area.y);
  }

  zoomBy(factor: number, about = this.#centre): void {
    const zoom = Math.min(LARGEST_ZOOM, Math.max(0.01, this.#zoom * factor));
    const kept = this.#zoom / zoom;
    this.#centre = { x: about.x + (this.#centre.x - about.x) * kept, y: about.y + (this.#centre.y - about.y) * kept };
    this.#zoom = zoom;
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
      this.#pane((after ?? before)?.bitmap, "", 0, width, 0);
    } else if (this.view === "side") {
      this.#pane(before.bitmap, "Before", 0, width / 2 - 1, 0);
      this.#pane(after.bitmap, "After", width / 2 + 1, width, width / 2);
    } else if (this.view === "slider") {
      this.#pane(before.bitmap, "Before", 0, width * this.split - 1, 0);
      this.#pane(after.bitmap, "After", width * this.split + 1, width, 0);
    } else if (this.view === "blink") {
      this.#pane((this.#blinked ? after : before).bitmap, this.#blinked ? "After" : "Before", 0, width, 0);
    } else {
      this.#pane(this.#shown.detail.difference, "Changed pixels", 0, width, 0);
    }
  }

  /** Draws between `left` and `right` a pane whose own left side is at `origin`. */
  #pane(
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
      const [width, height] = [area.width, area.height].map((side) => Math.max(SMALLEST_BOX, side * zoom + 6)) as [
        number,
        number,
      ];
      const [middleX, middleY] = [x + (area.x + area.width / 2) * zoom, y + (area.y + area.height / 2) * zoom];
      for (const [colour, thickness] of [
        ["#fff", 4],
        ["#e6007e", 2],
      ] as const) {
        context.strokeStyle = colour;
        context.lineWidth = thickness;
        context.strokeRect(middleX - width / 2, middleY - height / 2, width, height);
      }
    }
    const caption = `${label}  ${picture.width}×${picture.height}  ${Math.round(zoom * 100)}%`.trim();
    context.font = "12px system-ui, sans-serif";
    context.fillStyle = "#000c";
    context.fillRect(left + 6, 6, context.measureText(caption).width + 12, 22);
    context.fillStyle = "#fff";
    context.fillText(caption, left + 12, 21);
    context.restore();
  }

  #frame(area: Area, share: number): void {
    this.#centre = { x: area.x + area.width / 2, y: area.y + area.height / 2 };
    this.#zoom = Math.min(
      LARGEST_ZOOM / 2,
      share * Math.min(this.#paneWidth() / area.width, this.#canvas.clientHeight / area.height),
    );
    this.draw();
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

  #pictureAt(event: MouseEvent): { x: number; y: number } {
    const across = (event.offsetX % this.#paneWidth()) - this.#paneWidth() / 2;
    const down = event.offsetY - this.#canvas.clientHeight / 2;
    return { x: this.#centre.x + across / this.#zoom, y: this.#centre.y + down / this.#zoom };
  }

  #pointerMoved(event: PointerEvent): void {
    if (event.buttons) {
      this.#centre = {
        x: this.#centre.x - event.movementX / this.#zoom,
        y: this.#centre.y - event.movementY / this.#zoom,
      };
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
