/** Decoding a JPEG that may lack its end marker. Browsers differ on such a file, and paint grey what is missing. */

import { endJpeg } from "#wasm";
import { free, newContext } from "../game/paint/canvas.ts";
import { startWasm } from "../payload.ts";

/** Pictures are compared this many rows at a time, since a phone allows no canvas as large as its photos. */
const STRIP = 256;

export async function decodeJpeg(jpeg: Uint8Array<ArrayBuffer>): Promise<ImageBitmap> {
  // A whole JPEG does not wait for the engine.
  if (jpeg.at(-2) === 0xff && jpeg.at(-1) === 0xd9) return bitmapOf(jpeg);
  startWasm();
  const [marked, padded] = [endJpeg(jpeg, false), endJpeg(jpeg, true)];
  if (!marked || !padded) return bitmapOf(jpeg);
  const [picture, other] = await Promise.all([bitmapOf(marked), bitmapOf(padded)]);
  const isWhole = areAlike(picture, other);
  other.close();
  if (!isWhole) throw new Error("the JPEG stops in its last scan");
  return picture;
}

function bitmapOf(bytes: Uint8Array): Promise<ImageBitmap> {
  return createImageBitmap(new Blob([bytes as Uint8Array<ArrayBuffer>]));
}

function areAlike(a: ImageBitmap, b: ImageBitmap): boolean {
  const context = newContext(a.width, STRIP, { opaque: true });
  const strip = (picture: ImageBitmap, top: number) => {
    context.clearRect(0, 0, a.width, STRIP);
    context.drawImage(picture, 0, -top);
    return new Uint32Array(context.getImageData(0, 0, a.width, STRIP).data.buffer);
  };
  let isAlike = true;
  for (let top = 0; isAlike && top < a.height; top += STRIP) {
    const [ours, theirs] = [strip(a, top), strip(b, top)];
    isAlike = ours.every((pixel, index) => pixel === theirs[index]);
  }
  free(context);
  return isAlike;
}
