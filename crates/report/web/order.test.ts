import assert from "node:assert/strict";
import { test } from "node:test";
import { entriesOf } from "./order.ts";

test("the largest change comes first, and identical ones follow a heading", () => {
  const changes = [
    { pixels: 5, signature: "1" },
    { pixels: 9, signature: null },
    { pixels: 5, signature: null },
    { pixels: 5, signature: "1" },
  ];
  const lines = entriesOf(changes).map(({ kind, members }) => `${kind} ${members}`);
  assert.deepEqual(lines, ["single 1", "heading 0,3", "member 0", "member 3", "single 2"]);
});
