/** Reads a picture's size from its header, so that the puzzle can be cut while the browser decodes the picture. */

import type { Size } from "#wasm";

/** The EXIF tag of the orientation. Its values from 5 to 8 swap the width and the height. */
const ORIENTATION = 0x112;

/** Returns the upright size of a JPEG, a PNG or a WebP, or `undefined` for any other file and for a damaged header. */
export function sizeInHeader(bytes: Uint8Array): Size | undefined {
  const file = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const start = String.fromCharCode(...bytes.subarray(0, 16));
  try {
    if (start.startsWith("\xff\xd8")) return jpegSize(file);
    if (start.startsWith("\x89PNG")) return sized(file.getUint32(16), file.getUint32(20));
    return start.startsWith("RIFF") ? webpSize(file, start.slice(8)) : undefined;
  } catch {
    // A read past the end of the file throws. Decoding it will say what is wrong.
    return undefined;
  }
}

function jpegSize(file: DataView): Size | undefined {
  let isSwapped: boolean | undefined;
  for (let at = 2; file.getUint8(at) === 0xff; at += 2 + file.getUint16(at + 2)) {
    const marker = file.getUint8(at + 1);
    if (marker === 0xe1 && file.getUint32(at + 4) === 0x45786966) isSwapped ??= orientationOf(file, at + 10) >= 5;
    if (marker < 0xc0 || marker > 0xc2) continue;
    const [height, width] = [file.getUint16(at + 5), file.getUint16(at + 7)];
    return isSwapped ? sized(height, width) : sized(width, height);
  }
  return undefined;
}

/** Returns the orientation in the EXIF data that starts at `start`. */
function orientationOf(file: DataView, start: number): number {
  const isLittle = file.getUint8(start) === 0x49;
  const directory = start + file.getUint32(start + 4, isLittle);
  for (let index = 0; index < file.getUint16(directory, isLittle); index++) {
    const entry = directory + 2 + 12 * index;
    if (file.getUint16(entry, isLittle) === ORIENTATION) return file.getUint16(entry + 8, isLittle);
  }
  return 1;
}

function webpSize(file: DataView, kind: string): Size | undefined {
  const bits = (at: number, skipped: number, count: number) => (file.getUint32(at, true) >>> skipped) % 2 ** count;
  if (kind === "WEBPVP8 ") return sized(bits(26, 0, 14), bits(26, 16, 14));
  if (kind === "WEBPVP8L") return sized(1 + bits(21, 0, 14), 1 + bits(21, 14, 14));
  return kind === "WEBPVP8X" ? sized(1 + bits(24, 0, 24), 1 + bits(27, 0, 24)) : undefined;
}

function sized(width: number, height: number): Size | undefined {
  return width > 0 && height > 0 ? { width, height } : undefined;
}
