/** Reads a picture's pixels back, to tell which picture it is. */

import { PictureHasher, type Size } from "#wasm";
import { bytesOf, pixelsOf } from "../sprites/pixels.ts";
import type { CutInputs } from "./cut-inputs.ts";
import type { DecodedImage } from "./decode.ts";
import { Thumbnail } from "./thumbnail.ts";

/** The number of rows that are read at a time. Such a strip stays in the processor's cache. */
const STRIP_ROWS = 32;

/** The time after which the reading lets the browser draw a frame. */
const SLICE_MS = 8;

export interface Fingerprint {
  /** The hash from which the puzzle's id is made. */
  hash: bigint;
  thumbnail: number[];
}

export async function fingerprintOf({ picture, framing: { size } }: CutInputs): Promise<Fingerprint> {
  const stripAt = stripsOf(await picture, size);
  const [hasher, thumbnail] = [new PictureHasher(), new Thumbnail(size.height)];
  for (let top = 0, since = performance.now(); top < size.height; top += STRIP_ROWS) {
    const strip = stripAt(top, Math.min(STRIP_ROWS, size.height - top));
    hasher.add(bytesOf(strip));
    thumbnail.add(strip, top);
    if (performance.now() - since < SLICE_MS) continue;
    await nextTask();
    since = performance.now();
  }
  return { hash: hasher.finish(), thumbnail: thumbnail.colours };
}

/** Returns a function that reads rows of `picture`, at `size`. */
function stripsOf(picture: DecodedImage, { width, height }: Size): (top: number, rows: number) => ImageData {
  if (picture instanceof ImageBitmap && picture.width === width && picture.height === height) {
    const context = new OffscreenCanvas(width, STRIP_ROWS).getContext("2d", { willReadFrequently: true })!;
    context.globalCompositeOperation = "copy";
    return (top, rows) => (context.drawImage(picture, 0, -top), context.getImageData(0, 0, width, rows));
  }
  // A picture that is scaled strip by strip could be rounded differently, and so get another id.
  const { data } = pixelsOf(picture, width, height);
  return (top, rows) => new ImageData(data.subarray(4 * width * top, 4 * width * (top + rows)), width);
}

/** Resolves in a new task. A timer would be delayed, by a second in a hidden page. */
function nextTask(): Promise<unknown> {
  const { port1, port2 } = new MessageChannel();
  port2.postMessage(0);
  return new Promise((resolve) => (port1.onmessage = resolve));
}
