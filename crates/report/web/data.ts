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
  levels: number;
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
  const [before, after] = await Promise.all([decodeSide(encoded.before), decodeSide(encoded.after)]);
  return { before, after, lines: encoded.lines };
}

/** The four values of a pixel, or nothing outside the picture. */
export function valuesAt(side: Side | undefined, x: number, y: number): Uint8ClampedArray | undefined {
  if (!side || x < 0 || y < 0 || x >= side.pixels.width || y >= side.pixels.height) return undefined;
  const start = (y * side.pixels.width + x) * 4;
  return side.pixels.data.subarray(start, start + 4);
}

/** The earlier picture as a pale ghost, with each changed pixel in red. */
export function difference(before: ImageData, after: ImageData, levels: number): ImageData {
  const marked = new ImageData(Math.max(before.width, after.width), Math.max(before.height, after.height));
  const [a, b, out] = [before.data, after.data, marked.data];
  for (let y = 0, to = 0; y < marked.height; y++) {
    for (let x = 0; x < marked.width; x++, to += 4) {
      const [inA, inB] = [x < before.width && y < before.height, x < after.width && y < after.height];
      const [i, j] = [(y * before.width + x) * 4, (y * after.width + x) * 4];
      let changed = inA !== inB;
      const channels = inA && inB && a[i + 3]! + b[j + 3]! > 0 ? 4 : 0;
      for (let c = 0; c < channels; c++) {
        changed ||= Math.abs(a[i + c]! - b[j + c]!) > levels;
      }
      const ghost = 255 - ((255 - a[i + 1]!) * a[i + 3]!) / 255 / 5;
      out[to] = changed ? 255 : ghost;
      out[to + 1] = changed ? 0 : ghost;
      out[to + 2] = changed ? 64 : ghost;
      out[to + 3] = inA || inB ? 255 : 0;
    }
  }
  return marked;
}

async function decodeSide(side: EncodedSide | null): Promise<Side | undefined> {
  if (!side) return undefined;
  const pixels = await decodePng(side.colour);
  const alpha = side.alpha ? (await decodePng(side.alpha)).data : [];
  for (let index = 0; index < alpha.length; index += 4) pixels.data[index + 3] = alpha[index]!;
  return { pixels, bitmap: await createImageBitmap(pixels) };
}

async function decodePng(base64: string): Promise<ImageData> {
  const image = new Image();
  image.src = `data:image/png;base64,${base64}`;
  await image.decode();
  const context = new OffscreenCanvas(image.width, image.height).getContext("2d", { willReadFrequently: true })!;
  context.drawImage(image, 0, 0);
  return context.getImageData(0, 0, image.width, image.height);
}
