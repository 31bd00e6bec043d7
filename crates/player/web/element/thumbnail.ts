/** A picture's rough colours, which survive another encoding and the noise that privacy settings add to a canvas. */

/** The thumbnail has this many cells a side, and each is the mean of as many samples a side. */
const SIDE = 16;

/** The red, green and blue of each cell. Stored games are found by it, so it must stay the same. */
export function thumbnailOf({ data, width, height }: ImageData): number[] {
  const sums = new Float64Array(SIDE * SIDE * 3);
  const samples = SIDE * SIDE;
  for (let row = 0; row < samples; row++) {
    for (let column = 0; column < samples; column++) {
      const pixel =
        4 * (Math.floor(((row + 0.5) * height) / samples) * width + Math.floor(((column + 0.5) * width) / samples));
      const cell = 3 * (Math.floor(row / SIDE) * SIDE + Math.floor(column / SIDE));
      // What is transparent is played as white.
      const opacity = data[pixel + 3]! / 255;
      for (let channel = 0; channel < 3; channel++)
        sums[cell + channel]! += 255 - (255 - data[pixel + channel]!) * opacity;
    }
  }
  return Array.from(sums, (sum) => Math.round(sum / samples));
}
