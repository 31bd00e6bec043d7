import assert from "node:assert/strict";
import { test } from "node:test";
import { puzzleKey } from "./puzzle-key.ts";

const src = "https://example.com/a.jpg";
const key = (options: Record<string, string>, mask?: string) => puzzleKey(src, mask, new Map(Object.entries(options)));

test("released options keep their places in the key", () => {
  assert.equal(key({}), `${src},,false,,,,,,,,,,,,,`);
  assert.equal(key({ fit: "cover", seed: "3", invert: "true" }, "m.png"), `${src},m.png,true,,,3,,,,,,,,,,cover`);
});

test("a later option is added by name, in any order", () => {
  assert.equal(key({ figures: "2", board: "lock" }), `${key({})},board=lock,figures=2`);
});
