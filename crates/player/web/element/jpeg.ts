/**
 * Decodes a JPEG that may lack its end marker, and rejects one whose image data is truncated. Browsers handle such
 * files inconsistently, and fill the missing part with grey.
 */

import { endJpeg } from "#wasm";
import { startWasm } from "#payload";

/**
 * The height in pixels of the strips in which two decoded images are compared. Strips are needed because a whole photo
 * can exceed a phone's canvas size limit.
 */
const STRIP_HEIGHT = 256;

export async function decodeJpeg(jpeg: Uint8Array<ArrayBuffer>): Promise<ImageBitmap> {
  // A JPEG that has its end marker starts to decode at once, while its scans are checked.
  const early = jpeg.at(-2) === 0xff && jpeg.at(-1) === 0xd9 ? bitmapOf(jpeg) : undefined;
  // If the check throws, nothing awaits the decoding.
  early?.catch(() => {});
  startWasm();
  const marked = endJpeg(jpeg, false);
  const padded = marked && !early ? endJpeg(jpeg, true) : undefined;
  if (!marked || !padded) return early ?? bitmapOf(jpeg);
  const [picture, other] = await Promise.all([bitmapOf(marked), bitmapOf(padded)]);
  const isWhole = haveSamePixels(picture, other);
  other.close();
  if (!isWhole) throw new Error("the JPEG stops in its last scan");
  return picture;
}

function bitmapOf(bytes: Uint8Array): Promise<ImageBitmap> {
  return createImageBitmap(new Blob([bytes as Uint8Array<ArrayBuffer>]));
}

function haveSamePixels(a: ImageBitmap, b: ImageBitmap): boolean {
  const context = new OffscreenCanvas(a.width, STRIP_HEIGHT).getContext("2d", { willReadFrequently: true })!;
  const strip = (picture: ImageBitmap, top: number) => {
    context.clearRect(0, 0, a.width, STRIP_HEIGHT);
    context.drawImage(picture, 0, -top);
    return new Uint32Array(context.getImageData(0, 0, a.width, STRIP_HEIGHT).data.buffer);
  };
  let isSame = true;
  for (let top = 0; isSame && top < a.height; top += STRIP_HEIGHT) {
    const [ours, theirs] = [strip(a, top), strip(b, top)];
    isSame = ours.every((pixel, index) => pixel === theirs[index]);
  }
  return isSame;
}
