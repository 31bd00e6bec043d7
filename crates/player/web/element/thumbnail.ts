/**
 * Computes a tiny thumbnail that identifies a picture even after re-encoding, or after a browser's privacy settings add
 * noise to canvas pixels.
 */

/** The thumbnail's width and height in cells. Each cell's colour is the mean of `SIDE` × `SIDE` sampled pixels. */
const SIDE = 16;

/**
 * Returns a picture's 16×16 thumbnail, as the red, green and blue of each cell in row order. Saved games are matched by
 * this thumbnail, so the algorithm must never change.
 */
export function thumbnailOf({ data, width, height }: ImageData): number[] {
  const sums = new Float64Array(SIDE * SIDE * 3);
  const samples = SIDE * SIDE;
  for (let row = 0; row < samples; row++) {
    for (let column = 0; column < samples; column++) {
      const pixel =
        4 * (Math.floor(((row + 0.5) * height) / samples) * width + Math.floor(((column + 0.5) * width) / samples));
      const cell = 3 * (Math.floor(row / SIDE) * SIDE + Math.floor(column / SIDE));
      // Composite over white, as the puzzle does with transparent pixels.
      const opacity = data[pixel + 3]! / 255;
      for (let channel = 0; channel < 3; channel++)
        sums[cell + channel]! += 255 - (255 - data[pixel + channel]!) * opacity;
    }
  }
  return Array.from(sums, (sum) => Math.round(sum / samples));
}
