/** Where a puzzle's picture comes from. */

import type { Engine, Rect } from "#wasm";
import { make } from "../dom.ts";
import { rectsOf } from "../geometry.ts";

/** The picture as a file holds it: one link, or each piece's tile with four numbers in `boxes`. */
export interface StoredPicture {
  urls: string[];
  boxes: number[];
}

export interface Part {
  image: CanvasImageSource;
  /** Where it lies in the picture. Without a box, it is the whole picture. */
  box?: Rect | undefined;
}

export interface Picture {
  /** The parts that could be loaded, and why the others could not. */
  loaded: Promise<{ parts: Part[]; failure?: Error }>;
  forFile(engine: Engine): StoredPicture;
}

/** Starts loading a file's picture. A link is relative to `base`. */
export function loadPicture({ urls, boxes }: StoredPicture, base: string): Picture {
  const link = boxes.length === 0 ? (urls[0] ?? "") : undefined;
  // A file that is downloaded lies elsewhere, so its link must not be relative.
  const absolute = link !== undefined && URL.canParse(link, base) ? [new URL(link, base).href] : urls;
  const rects = rectsOf(boxes);
  const loaded = Promise.all(absolute.map(loadImage)).then((images) => {
    const parts = images.flatMap((image, index) => (image ? { image, box: rects[index] } : []));
    if (parts.length === images.length) return { parts };
    const cause =
      link === undefined
        ? "a piece's picture did not load; the file is damaged, or img-src in a content security policy lacks data:"
        : `the picture ${link} did not load; check its address, and img-src in any content security policy`;
    return { parts, failure: new Error(cause) };
  });
  return { loaded, forFile: () => ({ urls: absolute, boxes }) };
}

/** The picture in the regions of a file that the browser has parsed. */
export function pictureIn(root: SVGSVGElement): StoredPicture {
  const images = [...root.querySelectorAll(".jigsvg-region image")] as SVGImageElement[];
  const tiles: SVGImageElement[] = [];
  for (const image of images) {
    const piece = image.getAttribute("data-piece");
    if (piece === null) return { urls: [image.href.baseVal], boxes: [] };
    tiles[Number(piece)] = image;
  }
  const boxOf = (tile: Element) => ["x", "y", "width", "height"].map((name) => Number(tile.getAttribute(name)));
  return { urls: tiles.filter(Boolean).map((tile) => tile.href.baseVal), boxes: tiles.flatMap(boxOf) };
}

function loadImage(src: string): Promise<HTMLImageElement | undefined> {
  const image = make("img");
  return new Promise((resolve) => {
    image.onload = () => resolve(image);
    image.onerror = () => resolve(undefined);
    image.src = src;
  });
}
