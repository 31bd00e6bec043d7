import assert from "node:assert/strict";
import { test } from "node:test";
import { fromBase85, toBase85 } from "./base85.ts";

test("bytes of any length come back, through characters that are safe anywhere", () => {
  for (const byte of [() => 0, () => 255, (at: number) => (at * at * 37 + 11) % 256]) {
    for (const length of [0, 1, 2, 3, 4, 5, 6, 7, 4099]) {
      const bytes = Uint8Array.from({ length }, (_, at) => byte(at));
      assert.deepEqual(fromBase85(toBase85(bytes)), bytes);
      assert.doesNotMatch(toBase85(bytes), /[^!-~]|["\\<>&{}`$]/);
    }
  }
});
