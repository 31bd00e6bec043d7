/** Getting at the pixels of what a page has. */

/** Anything whose pixels a page can read. An image must have loaded. */
export type PixelSource =
  | Pick<ImageData, "data" | "width" | "height">
  | HTMLImageElement
  | HTMLCanvasElement
  | OffscreenCanvas
  | ImageBitmap;

export function pixelsOf(source: PixelSource, width?: number, height?: number): ImageData {
  if ("data" in source) return source as ImageData;
  const own = "naturalWidth" in source ? [source.naturalWidth, source.naturalHeight] : [source.width, source.height];
  const canvas = new OffscreenCanvas(width ?? own[0]!, height ?? own[1]!);
  if (canvas.width === 0 || canvas.height === 0)
    throw new Error("the picture has no pixels; wait for it to load, as with image.decode()");
  const context = canvas.getContext("2d", { willReadFrequently: true })!;
  context.imageSmoothingQuality = "high";
  context.drawImage(source, 0, 0, canvas.width, canvas.height);
  return context.getImageData(0, 0, canvas.width, canvas.height);
}

/** Some rows of a picture, unscaled and one below the other. */
export function rowsOf(source: ImageBitmap, rows: number[], width: number): ImageData {
  const context = new OffscreenCanvas(width, rows.length).getContext("2d", { willReadFrequently: true })!;
  rows.forEach((row, index) => context.drawImage(source, 0, row, width, 1, 0, index, width, 1));
  return context.getImageData(0, 0, width, rows.length);
}

export function bytesOf({ data }: ImageData): Uint8Array {
  return new Uint8Array(data.buffer, data.byteOffset, data.length);
}

export function imageOf(rgba: Uint8Array, width: number): ImageData {
  const data = new Uint8ClampedArray(rgba.buffer as ArrayBuffer, rgba.byteOffset, rgba.length);
  // Node has no `ImageData`.
  if (typeof ImageData === "undefined")
    return { data, width, height: data.length / 4 / width, colorSpace: "srgb" } as ImageData;
  return new ImageData(data, width);
}
