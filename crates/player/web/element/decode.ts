/** Decodes a picture as the browser displays it: rotated upright, and converted to sRGB. */

import { type Download, rejectHtmlPage, truncated } from "./download.ts";
import { decodeJpeg } from "./jpeg.ts";

/** A decoded picture: an image element for an SVG, which can be drawn at any size, or a bitmap for other formats. */
export type DecodedImage = HTMLImageElement | ImageBitmap;

export async function decode(file: Download): Promise<DecodedImage> {
  rejectHtmlPage(file);
  return file.markup === undefined ? decodePixels(file) : decodeSvg(file, file.markup);
}

export async function decodePixels({ name, bytes }: Pick<Download, "name" | "bytes">): Promise<ImageBitmap> {
  const start = String.fromCharCode(...bytes.subarray(0, 12));
  const isKnown = /^(\xff\xd8\xff|\x89PNG|GIF8|RIFF.{4}WEBP)/s.test(start);
  try {
    // Some browsers decode part of a truncated PNG without reporting an error, so check for truncation here.
    if (start.startsWith("\x89PNG") && !hasEndChunk(bytes)) throw new Error("the PNG stops early");
    return await (start.startsWith("\xff\xd8") ? decodeJpeg(bytes) : createImageBitmap(new Blob([bytes])));
  } catch (cause) {
    throw isKnown ? truncated(name, cause) : unreadable(name, cause);
  }
}

/** Returns whether a PNG is complete, by following its length-prefixed chunks to the final `IEND` chunk. */
function hasEndChunk(bytes: Uint8Array): boolean {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  for (let at = 8; at + 8 <= bytes.length; at += 12 + view.getUint32(at))
    if (String.fromCharCode(...bytes.subarray(at + 4, at + 8)) === "IEND") return true;
  return false;
}

/** Decodes an SVG by loading it in an image element, where it cannot run scripts or load other resources. */
export async function decodeSvg(
  { name, bytes }: Pick<Download, "name" | "bytes">,
  markup: string,
): Promise<HTMLImageElement> {
  const image = new Image();
  try {
    // Use a data URL: loaded from a blob URL, an SVG with a foreignObject would taint the canvas and block pixel reads.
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

/**
 * Returns the size of an SVG's viewBox, or `undefined` if the SVG has an absolute width or height, or no viewBox. The
 * command line sizes such an SVG by its viewBox too, whereas a browser would make it 150 px high.
 */
function sizeFromViewBox(markup: string): { width: number; height: number } | undefined {
  const root = /<svg\s[^>]*/.exec(markup)?.[0] ?? "";
  if (/\s(width|height)\s*=\s*["'][^"'%]+["']/.test(root)) return undefined;
  const numbers = /\sviewBox\s*=\s*["']\s*([^"']*)/.exec(root)?.[1]?.split(/[\s,]+/) ?? [];
  const [, , width, height] = numbers.map((number) => Math.round(Number(number)));
  return width && height ? { width, height } : undefined;
}
