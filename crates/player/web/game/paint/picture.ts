/** Finds and loads the images that make up a puzzle file's picture. */

import type { Engine, Rect, StoredArtwork } from "#wasm";
import { make } from "../dom.ts";
import { rectsOf } from "../geometry.ts";

export interface PictureImage {
  image: CanvasImageSource;
  /** The rectangle that the image covers, in picture coordinates. Undefined if the image is the whole picture. */
  box?: Rect | undefined;
}

export interface Picture {
  /** Resolves with the picture's images that loaded, and with an error as `failure` if any did not. */
  loaded: Promise<{ parts: PictureImage[]; failure?: Error }>;
  forFile(engine: Engine): StoredArtwork;
}

/** Starts loading the images of a puzzle file's picture. A relative URL is resolved against `base`. */
export function loadPicture({ urls, boxes }: StoredArtwork, base: string): Picture {
  const link = boxes.length === 0 ? (urls[0] ?? "") : undefined;
  // Make the picture's URL absolute, so that it still works in a downloaded copy of the puzzle file.
  const absolute = link !== undefined && URL.canParse(link, base) ? [new URL(link, base).href] : urls;
  // A page has one image for all its tiles.
  const rects = urls.length === boxes.length / 4 ? rectsOf(boxes) : [];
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

/** Returns the picture's URLs and tile boxes, read from the elements in a puzzle's SVG. */
export function pictureIn(root: SVGSVGElement): StoredArtwork {
  const images = [...root.querySelectorAll(".jigsvg-region :is(image, rect[data-piece])")] as SVGImageElement[];
  const tiles: SVGImageElement[] = [];
  for (const image of images) {
    const piece = image.getAttribute("data-piece");
    if (piece === null) return { urls: [image.href.baseVal], boxes: [] };
    tiles[Number(piece)] = image;
  }
  const boxOf = (tile: Element) => ["x", "y", "width", "height"].map((name) => Number(tile.getAttribute(name)));
  const whole = root.querySelector<SVGImageElement>(".jigsvg-picture image");
  return {
    urls: (whole ? [whole] : tiles.filter(Boolean)).map((image) => image.href.baseVal),
    boxes: tiles.flatMap(boxOf),
  };
}

function loadImage(src: string): Promise<HTMLImageElement | undefined> {
  const image = make("img");
  return new Promise((resolve) => {
    image.onload = () => resolve(image);
    image.onerror = () => resolve(undefined);
    image.src = src;
  });
}
