import assert from "node:assert/strict";
import { test } from "node:test";
import { shifted } from "./region-view.ts";

test("shifting an outline moves the start of each loop, and nothing else", () => {
  assert.equal(shifted("M10 20l5-5zM-1.5-2c1 2 3 4 5 6z", [0.5, -1]), "M10.5 19l5-5zM-1 -3c1 2 3 4 5 6z");
});
