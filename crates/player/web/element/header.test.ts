import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { sizeInHeader } from "./header.ts";

const sizeOf = (text: string) => sizeInHeader(Buffer.from(text, "latin1"));

const FRAME = "\xff\xc2\0\x11\x08\x01\x00\x02\x03";

test("a JPEG's size is upright, in either byte order", () => {
  const jpeg = (tiff: string) => sizeOf(`\xff\xd8\xff\xe1\0\x1eExif\0\0${tiff}${FRAME}`);
  assert.deepEqual(jpeg("MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x03\0\0"), { width: 515, height: 256 });
  assert.deepEqual(jpeg("MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0"), { width: 256, height: 515 });
  assert.deepEqual(jpeg("II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0\x08\0\0\0"), { width: 256, height: 515 });
});

test("a PNG and each kind of WebP have their size", () => {
  assert.deepEqual(sizeInHeader(readFileSync("docs/pictures/table.png")), { width: 1040, height: 680 });
  const webp = (chunk: string) => sizeOf(`RIFF....WEBPVP8${chunk}\0\0\0\0`);
  assert.deepEqual(webp(" ....\0\0\0\x9d\x01\x2a\x2c\x01\xc8\0"), { width: 300, height: 200 });
  assert.deepEqual(webp("L..../\x2b\xc1\x31\0"), { width: 300, height: 200 });
  assert.deepEqual(webp("X....\0\0\0\0\x2b\x01\0\xc7\0\0"), { width: 300, height: 200 });
});

test("any other file, and a damaged header, have no size", () => {
  for (const file of ["", "GIF89a", "\x89PNG", "\xff\xd8\xff\xe1\0\0", "\xff\xd8\xff\xc0\0\x11\x08\0\0\x02\x03"])
    assert.equal(sizeOf(file), undefined);
});
