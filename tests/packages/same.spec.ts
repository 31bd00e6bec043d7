import { delimiter, dirname } from "node:path";
import { expect } from "../browser/support/fixtures.ts";
import { BINARY } from "../browser/support/programs.ts";
import { test } from "./project.ts";

test("the same input and settings give the same bytes from Rust, Node and Python", ({ project }) => {
  project.installNode();
  project.installPython();
  for (const name of ["same.sh", "same.mjs", "same.py"]) project.copy(name);
  project.ok(
    `mkdir rust node python; PATH=${dirname(BINARY)}${delimiter}$PATH sh same.sh; node same.mjs; python same.py`,
  );
  // Normalise the JSON, because each language formats it with different whitespace.
  project.ok(
    "for side in rust node python; do python -m json.tool --sort-keys --json-lines $side.jsonl > $side/json; done",
  );
  const numbers = "sed -i 's/\\.0\\(,\\?\\)$/\\1/' rust/json python/json";
  project.ok(`${numbers}; diff -r rust node; diff -r rust python`);
  expect(project.ok("find rust -type f -size +0 | wc -l").trim()).toBe("24");
});
