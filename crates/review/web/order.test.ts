import assert from "node:assert/strict";
import { test } from "node:test";
import { entriesOf, headingOf } from "./order.ts";

test("the largest change comes first, and identical ones follow a heading", () => {
  const changes = [
    { pixels: 5, signature: "1", edit: null },
    { pixels: 9, signature: null, edit: null },
    { pixels: 5, signature: null, edit: null },
    { pixels: 5, signature: "1", edit: null },
  ].map((change) => ({ ...change, areas: [], editCount: 2 }));
  const lines = entriesOf(changes).map(({ kind, members }) => `${kind} ${members}`);
  assert.deepEqual(lines, ["single 1", "heading 0,3", "member 0", "member 3", "single 2"]);
});

test("changes with the same edit follow a heading that does not call them identical", () => {
  const changes = [
    { pixels: 5, signature: "1", edit: "7" },
    { pixels: 6, signature: "2", edit: "8" },
    { pixels: 7, signature: "3", edit: "7" },
  ].map((change) => ({ ...change, areas: [], editCount: 2 }));
  assert.deepEqual(entriesOf(changes)[0], { kind: "heading", members: [2, 0] });
  assert.equal(headingOf([changes[2]!, changes[0]!]), "2 with the same edit");
});

test("a change that does more than the others with its edit stands alone", () => {
  const area = { x: 0, y: 0, width: 1, height: 1 };
  const chart = (pixels: number, editCount: number, areas: number) => ({
    pixels,
    editCount,
    areas: Array.from({ length: areas }, () => area),
    signature: null,
    edit: "7",
  });
  const singles = (...changes: ReturnType<typeof chart>[]) =>
    entriesOf(changes).flatMap(({ kind, members }) => (kind === "single" ? members : []));
  const legends = [chart(100, 2, 1), chart(110, 2, 1), chart(120, 2, 1)];
  assert.deepEqual(singles(...legends, chart(130, 2, 1)), []);
  for (const more of [chart(130, 4, 1), chart(130, 2, 2), chart(900, 2, 1)]) {
    assert.deepEqual(singles(...legends, more), [3]);
  }
  assert.deepEqual(singles(chart(400, 8, 4), chart(500, 10, 5), chart(700, 14, 7)), []);
});
