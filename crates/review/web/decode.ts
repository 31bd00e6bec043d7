/** Reads the JSON data that the Rust code embeds in the report page, and decodes its pictures. */

import type { Area, EncodedDetail, EncodedPicture, Note, ReportData } from "./generated/data.ts";

/** One version of a picture, both as exact RGBA values and as a bitmap for drawing. */
export interface Side {
  pixels: ImageData;
  bitmap: ImageBitmap;
}

/** The decoded pictures, text diff and notes of one change. */
export interface Detail {
  before: Side | undefined;
  after: Side | undefined;
  /** A faded copy of the earlier picture, with each changed pixel in red. */
  difference: HTMLImageElement | undefined;
  lines: string[];
  notes: Note[];
}

export function element<T extends HTMLElement = HTMLElement>(id: string): T {
  return document.getElementById(id) as T;
}

export function readReport(): ReportData {
  return JSON.parse(element("report").textContent);
}

export async function readDetail(index: number): Promise<Detail> {
  const encoded: EncodedDetail = JSON.parse(element(`change-${index}`).textContent);
  const [before, after, difference] = await Promise.all([
    decodeSide(encoded.before),
    decodeSide(encoded.after),
    encoded.difference ? loadPng(encoded.difference) : undefined,
  ]);
  return { before, after, difference, lines: encoded.lines, notes: encoded.notes };
}

/** Returns the RGBA values of the pixel at (`x`, `y`), or `undefined` if there is no picture or no such pixel. */
export function valuesAt(side: Side | undefined, x: number, y: number): Uint8ClampedArray | undefined {
  if (!side || x < 0 || y < 0 || x >= side.pixels.width || y >= side.pixels.height) return undefined;
  const start = (y * side.pixels.width + x) * 4;
  return side.pixels.data.subarray(start, start + 4);
}

/**
 * Returns the position of the changed pixel that is nearest to the centre of `area`, since the centre itself may be
 * unchanged.
 */
export function changedPixelIn(difference: HTMLImageElement, area: Area): { x: number; y: number } {
  const { data } = pixelsOf(difference, area);
  let [nearest, least] = [{ x: area.x, y: area.y }, Infinity];
  for (let index = 0; index < data.length / 4; index++) {
    // In the difference picture, unchanged pixels are grey and changed pixels are red.
    if (data[4 * index]! - data[4 * index + 1]! < 128) continue;
    const [x, y] = [index % area.width, Math.floor(index / area.width)];
    const distance = Math.hypot(x + 0.5 - area.width / 2, y + 0.5 - area.height / 2);
    if (distance < least) [nearest, least] = [{ x: area.x + x, y: area.y + y }, distance];
  }
  return nearest;
}

async function decodeSide(side: EncodedPicture | null): Promise<Side | undefined> {
  if (!side) return undefined;
  const pixels = await decodePng(side.colour);
  const alpha = side.alpha ? (await decodePng(side.alpha)).data : [];
  for (let index = 0; index < alpha.length; index += 4) pixels.data[index + 3] = alpha[index]!;
  return { pixels, bitmap: await createImageBitmap(pixels) };
}

async function loadPng(base64: string): Promise<HTMLImageElement> {
  const image = new Image();
  image.src = `data:image/png;base64,${base64}`;
  await image.decode();
  return image;
}

async function decodePng(base64: string): Promise<ImageData> {
  const image = await loadPng(base64);
  return pixelsOf(image, { x: 0, y: 0, width: image.width, height: image.height });
}

function pixelsOf(image: HTMLImageElement, { x, y, width, height }: Area): ImageData {
  const context = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true })!;
  context.drawImage(image, -x, -y);
  return context.getImageData(0, 0, width, height);
}
