/** What the Rust side writes into the page, and its decoding. */

export interface Area {
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface Change {
  name: string;
  status: string;
  summary: string;
  areas: Area[];
}

interface EncodedSide {
  colour: string;
  alpha: string | null;
}

/** A picture's exact values, and the same ready to draw. */
export interface Side {
  pixels: ImageData;
  bitmap: ImageBitmap;
}

export interface Detail {
  before: Side | undefined;
  after: Side | undefined;
  /** The earlier picture as a pale ghost, with each changed pixel in red. */
  difference: HTMLImageElement | undefined;
  lines: string[];
}

export function element<T extends HTMLElement = HTMLElement>(id: string): T {
  return document.getElementById(id) as T;
}

export function readReport(): { title: string; changes: Change[] } {
  return JSON.parse(element("report").textContent);
}

export async function readDetail(index: number): Promise<Detail> {
  const encoded = JSON.parse(element(`change-${index}`).textContent);
  const [before, after, difference] = await Promise.all([
    decodeSide(encoded.before),
    decodeSide(encoded.after),
    encoded.difference ? loadPng(encoded.difference) : undefined,
  ]);
  return { before, after, difference, lines: encoded.lines };
}

/** The four values of a pixel, or nothing outside the picture. */
export function valuesAt(side: Side | undefined, x: number, y: number): Uint8ClampedArray | undefined {
  if (!side || x < 0 || y < 0 || x >= side.pixels.width || y >= side.pixels.height) return undefined;
  const start = (y * side.pixels.width + x) * 4;
  return side.pixels.data.subarray(start, start + 4);
}

async function decodeSide(side: EncodedSide | null): Promise<Side | undefined> {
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
  const context = new OffscreenCanvas(image.width, image.height).getContext("2d", { willReadFrequently: true })!;
  context.drawImage(image, 0, 0);
  return context.getImageData(0, 0, image.width, image.height);
}
