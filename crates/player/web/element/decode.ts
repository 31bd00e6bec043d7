/** Decoding a picture as the browser shows it: upright, and in sRGB. */

import { type Download, refusePage, truncated } from "./download.ts";
import { decodeJpeg } from "./jpeg.ts";

/** An SVG, which can be drawn at any size, or pixels. */
export type Decoded = HTMLImageElement | ImageBitmap;

export async function decode(file: Download): Promise<Decoded> {
  refusePage(file);
  return file.markup === undefined ? decodePixels(file) : decodeSvg(file, file.markup);
}

async function decodePixels({ name, bytes }: Download): Promise<ImageBitmap> {
  const start = String.fromCharCode(...bytes.subarray(0, 12));
  const isKnown = /^(\xff\xd8\xff|\x89PNG|GIF8|RIFF.{4}WEBP)/s.test(start);
  try {
    // Some browsers show as much of such a file as there is, and say nothing.
    if (start.startsWith("\x89PNG") && !hasLastChunk(bytes)) throw new Error("the PNG stops early");
    return await (start.startsWith("\xff\xd8") ? decodeJpeg(bytes) : createImageBitmap(new Blob([bytes])));
  } catch (cause) {
    throw isKnown ? truncated(name, cause) : unreadable(name, cause);
  }
}

/** Follows a PNG's chunks, each of which starts with its length, to see that all of the picture's data is there. */
function hasLastChunk(bytes: Uint8Array): boolean {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  for (let at = 8; at + 8 <= bytes.length; at += 12 + view.getUint32(at))
    if (String.fromCharCode(...bytes.subarray(at + 4, at + 8)) === "IEND") return true;
  return false;
}

/** As an image, an SVG runs no script and loads nothing. */
async function decodeSvg({ name, bytes }: Download, markup: string): Promise<HTMLImageElement> {
  const image = new Image();
  try {
    // From a blob's URL, an SVG with a foreignObject could not be read back from a canvas.
    image.src = await dataUrl(new Blob([bytes], { type: "image/svg+xml" }));
    await image.decode();
    return Object.assign(image, sizeFromViewBox(markup));
  } catch (cause) {
    throw markup.includes("<svg") && !/<\/svg>\s*$/.test(markup) ? truncated(name, cause) : unreadable(name, cause);
  }
}

function dataUrl(blob: Blob): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result as string);
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(blob);
  });
}

function unreadable(name: string, cause: unknown): Error {
  return new Error(`${name} is neither a puzzle nor a picture that this browser reads; use JPEG, PNG or WebP`, {
    cause,
  });
}

/** An SVG that states no size has its viewBox's, as on the command line. A browser would make it 150 px high. */
function sizeFromViewBox(markup: string): { width: number; height: number } | undefined {
  const root = /<svg\s[^>]*/.exec(markup)?.[0] ?? "";
  if (/\s(width|height)\s*=\s*["'][^"'%]+["']/.test(root)) return undefined;
  const numbers = /\sviewBox\s*=\s*["']\s*([^"']*)/.exec(root)?.[1]?.split(/[\s,]+/) ?? [];
  const [, , width, height] = numbers.map((number) => Math.round(Number(number)));
  return width && height ? { width, height } : undefined;
}
