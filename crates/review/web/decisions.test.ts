import assert from "node:assert/strict";
import { test } from "node:test";
import { type Marks, commandFor } from "./decisions.ts";

test("the command names what was marked, as a shell reads it", () => {
  const marks: Marks = new Map();
  assert.equal(commandFor(marks), "");
  assert.equal(commandFor(marks.set("it's $x", "reject")), `jigsvg reject 'it'\\''s $x'`);
  marks.set("b@1", "accept").set("it's $x", "accept").set("a/c", "reject");
  assert.equal(commandFor(marks), `jigsvg accept b@1 'it'\\''s $x' && jigsvg reject a/c`);
});
