import assert from "node:assert/strict";
import { test } from "node:test";
import { entriesOf, headingOf } from "./order.ts";

test("the largest change comes first, and identical ones follow a heading", () => {
  const changes = [
    { pixels: 5, signature: "1", edit: null },
    { pixels: 9, signature: null, edit: null },
    { pixels: 5, signature: null, edit: null },
    { pixels: 5, signature: "1", edit: null },
  ];
  const lines = entriesOf(changes).map(({ kind, members }) => `${kind} ${members}`);
  assert.deepEqual(lines, ["single 1", "heading 0,3", "member 0", "member 3", "single 2"]);
});

test("changes with the same edit follow a heading that does not call them identical", () => {
  const changes = [
    { pixels: 5, signature: "1", edit: "7" },
    { pixels: 6, signature: "2", edit: "8" },
    { pixels: 7, signature: "3", edit: "7" },
  ];
  assert.deepEqual(entriesOf(changes)[0], { kind: "heading", members: [2, 0] });
  assert.equal(headingOf([changes[2]!, changes[0]!]), "2 with the same edit");
});
