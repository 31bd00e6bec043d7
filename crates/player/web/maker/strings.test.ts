import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { test } from "node:test";

/** Reads a file in `crates/`. The tests run in the repository's root. */
function read(path: string): string {
  return readFileSync(`crates/${path}`, "utf8");
}

/** Returns each string's name with its placeholders. */
function outline(file: string) {
  const strings = Object.entries<string>(JSON.parse(read(`player/web/maker/strings/${file}`)));
  return strings.map(([name, text]) => [name, text.trim() !== "", (text.match(/\{\w+\}/g) ?? []).toSorted()]);
}

const FILES = readdirSync("crates/player/web/maker/strings");

test("the page speaks the player's languages", () => {
  const player = readdirSync("crates/document/src/strings");
  assert.deepEqual(
    FILES.toSorted(),
    [...new Set([...player.filter((name) => name.endsWith(".json")), "en.json"])].toSorted(),
  );
});

test("every translation has every string, with the same placeholders", () => {
  for (const file of FILES) assert.deepEqual(outline(file), outline("en.json"), file);
});

test("only the maker page holds the maker's strings and bindings", () => {
  const holds = (path: string) => ["Keep a face whole", "motifOutline"].map((text) => read(path).includes(text));
  assert.deepEqual(holds("player/dist/maker.html"), [true, true]);
  for (const path of ["jigsvg.js", "jigsvg.script.js", "jigsvg.steering.js", "../../jigsvg/assets/player.js"])
    assert.deepEqual(holds(`player/dist/${path}`), [false, false], path);
});
