/** The picture, as the file's `<image>` elements hold it. */

import type { About } from "#wasm";
import { make } from "./dom.ts";

/** The longest side of the box-top picture and of the guide. */
const LARGEST_COPY = 1600;

export class Artwork {
  /** By piece. Empty if the picture is linked. */
  readonly tiles: SVGImageElement[] = [];
  readonly link: SVGImageElement | undefined;

  constructor(root: SVGSVGElement) {
    for (const image of root.querySelectorAll<SVGImageElement>(".jigsvg-region image")) {
      const piece = image.getAttribute("data-piece");
      if (piece === null) this.link ??= image;
      else this.tiles[Number(piece)] = image;
    }
  }

  /** The file's own `<image>` may have failed before any script ran, so the picture is asked for again. */
  whenLinkFails(failed: (error: Error) => void): void {
    const src = this.link?.href.baseVal;
    if (src === undefined) return;
    const cause = `the picture ${src} did not load; check its address, and img-src in any content security policy`;
    make("img", { src }).addEventListener("error", () => failed(new Error(cause)));
  }

  /** The URLs and boxes from which the engine writes a file. */
  forSaving(): [string[], Uint32Array] {
    // A downloaded file lies elsewhere, so its link must not be relative.
    if (this.link) return [[new URL(this.link.href.baseVal, document.baseURI).href], new Uint32Array()];
    return [this.tiles.map((tile) => tile.href.baseVal), Uint32Array.from(this.tiles.flatMap(boxOf))];
  }

  /** Paints the finished picture, in the puzzle's shape. */
  async paint(canvas: HTMLCanvasElement, about: About): Promise<void> {
    const { width, height } = about.picture;
    const scale = Math.min(1, LARGEST_COPY / Math.max(width, height));
    [canvas.width, canvas.height] = [Math.ceil(width * scale), Math.ceil(height * scale)];
    const context = canvas.getContext("2d")!;
    context.scale(scale, scale);
    context.clip(new Path2D(about.shape));
    context.fillStyle = "#fff";
    context.fillRect(0, 0, width, height);
    const images = this.link ? [this.link] : this.tiles;
    // Some browsers draw an image that is off screen only once they are asked to decode it.
    await Promise.allSettled(images.map((image) => (image as unknown as HTMLImageElement).decode?.()));
    for (const image of images) context.drawImage(image, ...boxOf(image));
  }
}

function boxOf(image: SVGImageElement): [number, number, number, number] {
  const number = (name: string) => Number(image.getAttribute(name));
  return [number("x"), number("y"), number("width"), number("height")];
}
