/** Opens a picture's file, and explains why one does not open. */

import type { Size } from "#wasm";
import { decodePixels, decodeSvg } from "../element/decode.ts";
import { markupOf } from "../element/download.ts";
import { CANVAS_LIMITS } from "../game/paint/canvas.ts";
import { pixelsOf } from "../sprites/pixels.ts";
import type { Cutter } from "./cutter.ts";
import { say } from "./strings.ts";

export interface OpenPicture {
  id: string;
  name: string;
  size: Size;
  /** Whether the file is an SVG that was drawn larger than its own size. */
  isEnlarged: boolean;
  /** The copy for the screen. */
  shown: ImageBitmap;
}

/** The longest sides of the copies for the screen. A rough copy shows first, since a fine one takes as long as decoding. */
const ROUGH_SIDE = 960;
const FINE_SIDE = 2048;

/** An SVG whose longer side is under the first length, such as an icon, is drawn at the second. */
const SMALL_DRAWING = 600;
const ENLARGED_DRAWING = 1600;

/** The formats that every browser reads, by the start of a file. */
const READABLE = /^(\xff\xd8\xff|\x89PNG|GIF8|RIFF.{4}WEBP|BM)|<svg/s;

/** The formats that some browsers do not read. */
const OTHER_FORMATS: [name: string, start: RegExp][] = [
  ["AVIF", /^.{4}ftyp.{0,24}avi[fs]/s],
  ["HEIC", /^.{4}ftyp(he[iv][cxms]|m[is]f1)/s],
  ["TIFF", /^(II[*+].|MM.[*+])/s],
  ["JPEG XL", /^(\xff\n|.{4}JXL )/s],
  ["JPEG 2000", /^.{4}jP {2}/s],
  ["Photoshop", /^8BPS/],
  ["PDF", /^%PDF/],
];

/** The endings of camera raw files, most of which start as a TIFF does. */
const RAW = /\.(arw|cr[23]|dng|nef|orf|pef|raf|rw2)$/i;

/** Makes `file` the cutter's picture. Rejects with a message for the user. */
export async function openPicture(cutter: Cutter, id: string, file: File): Promise<OpenPicture> {
  const start = new Uint8Array(await file.slice(0, 1024).arrayBuffer());
  try {
    const drawing = markupOf(start) ? await drawnSvg(file) : undefined;
    const open = (source: File | ImageBitmap) => cutter.run("open", source);
    // In WebKit, the worker of a page that was opened from disk cannot read a file.
    const size = await (drawing ? open(drawing.bitmap) : open(file).catch(() => decoded(file).then(open)));
    return {
      id,
      name: file.name,
      size,
      isEnlarged: drawing?.isEnlarged ?? false,
      shown: await cutter.run("copy", ROUGH_SIDE, "low"),
    };
  } catch (cause) {
    // If the worker itself has failed, this throws the real reason.
    await cutter.catchUp();
    throw new Error(whyUnreadable(file.name, String.fromCharCode(...start)), { cause });
  }
}

/** Returns a better copy of the cutter's picture than the one that `openPicture` made. */
export function fineCopy(cutter: Cutter): Promise<ImageBitmap> {
  return cutter.run("copy", FINE_SIDE, "high");
}

async function decoded(file: File): Promise<ImageBitmap> {
  return decodePixels({ name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) });
}

/** Draws an SVG, which only the page's own thread can do. */
async function drawnSvg(file: File): Promise<{ bitmap: ImageBitmap; isEnlarged: boolean }> {
  const bytes = new Uint8Array(await file.arrayBuffer());
  const image = await decodeSvg({ name: file.name, bytes }, markupOf(bytes) ?? "");
  const side = Math.max(image.width, image.height);
  const scale = (side < SMALL_DRAWING ? ENLARGED_DRAWING : Math.min(side, CANVAS_LIMITS.side)) / side;
  const pixels = pixelsOf(image, Math.round(image.width * scale), Math.round(image.height * scale));
  return { bitmap: await createImageBitmap(pixels), isEnlarged: scale > 1 };
}

function whyUnreadable(name: string, start: string): string {
  const format = RAW.test(name) ? "RAW" : OTHER_FORMATS.find(([, pattern]) => pattern.test(start))?.[0];
  return say(format ? "format" : READABLE.test(start) ? "damaged" : "notPicture", { name, format: format ?? "" });
}
