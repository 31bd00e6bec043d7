import assert from "node:assert/strict";
import { test } from "node:test";
import { type Side, valuesAt } from "./decode.ts";

test("a pixel's values are read by column and row, and only inside the picture", () => {
  const data = Uint8ClampedArray.from({ length: 24 }, (_, index) => index);
  const side = { pixels: { width: 3, height: 2, data } } as Side;
  assert.deepEqual([...valuesAt(side, 1, 1)!], [16, 17, 18, 19]);
  for (const [x, y] of [
    [-1, 0],
    [3, 0],
    [0, 2],
  ] as const)
    assert.equal(valuesAt(side, x, y), undefined);
});
