/**
 * Computes a tiny thumbnail that identifies a picture even after re-encoding, or after a browser's privacy settings add
 * noise to canvas pixels.
 */

/** The thumbnail's width and height in cells. Each cell's colour is the mean of `SIDE` × `SIDE` sampled pixels. */
const SIDE = 16;

const SAMPLES = SIDE * SIDE;

/** A picture's 16×16 thumbnail. Saved games are matched by this thumbnail, so the algorithm must never change. */
export class Thumbnail {
  readonly #sums = new Float64Array(SIDE * SIDE * 3);
  readonly #height: number;

  /** `height` is that of the picture. */
  constructor(height: number) {
    this.#height = height;
  }

  /** The red, green and blue of each cell in row order, once all of the picture has been added. */
  get colours(): number[] {
    return Array.from(this.#sums, (sum) => Math.round(sum / SAMPLES));
  }

  /** Adds a strip of the picture, whose first row is `top`. */
  add({ data, width, height }: ImageData, top: number): void {
    for (let row = 0; row < SAMPLES; row++) {
      const y = Math.floor(((row + 0.5) * this.#height) / SAMPLES) - top;
      if (y < 0 || y >= height) continue;
      for (let column = 0; column < SAMPLES; column++) {
        const pixel = 4 * (y * width + Math.floor(((column + 0.5) * width) / SAMPLES));
        const cell = 3 * (Math.floor(row / SIDE) * SIDE + Math.floor(column / SIDE));
        // Composite over white, as the puzzle does with transparent pixels.
        const opacity = data[pixel + 3]! / 255;
        for (let channel = 0; channel < 3; channel++)
          this.#sums[cell + channel]! += 255 - (255 - data[pixel + channel]!) * opacity;
      }
    }
  }
}
