import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";
import { Autosave, readPreferences } from "./autosave.ts";

let isFull = false;

/** As in a browser, the entries are the object's own keys. */
class Storage {
  getItem(key: string): string | null {
    return Reflect.get(this, key) ?? null;
  }

  setItem(key: string, value: string): void {
    if (isFull) throw new Error("full");
    Reflect.set(this, key, value);
  }
}

beforeEach(() => {
  isFull = false;
  Object.defineProperty(globalThis, "localStorage", { value: new Storage(), configurable: true });
});

test("the cut is written once, and the state each time", () => {
  const autosave = new Autosave("p", "here");
  let cuts = 0;
  for (const state of ["1", "2"]) autosave.write(() => `cut${++cuts}:`, state);
  assert.equal(new Autosave("p", "here").read(), "cut1:2");
  assert.equal(new Autosave("p", "there").read(), undefined);
});

test("a write from another tab is noticed until it is read", () => {
  const [ours, theirs] = [new Autosave("p", "here"), new Autosave("p", "here")];
  ours.write(() => "cut", "1");
  theirs.write(() => "cut", "2");
  assert.deepEqual([ours.changedElsewhere, theirs.changedElsewhere], [true, false]);
  ours.read();
  assert.equal(ours.changedElsewhere, false);
});

test("full storage is reported, and the old game stays", () => {
  const autosave = new Autosave("p", "here");
  assert.equal(
    autosave.write(() => "cut", "1"),
    true,
  );
  isFull = true;
  assert.equal(
    autosave.write(() => "cut", "2"),
    false,
  );
  assert.equal(autosave.read(), "cut1");
});

test("the puzzles at a place are listed", () => {
  for (const [puzzle, place] of [
    ["a", "here"],
    ["b", "there"],
    ["c@d", "here"],
  ] as const) {
    new Autosave(puzzle, place).write(() => "cut", "1");
  }
  assert.deepEqual(Autosave.puzzlesAt("here"), ["a", "c@d"]);
});

test("preferences that cannot be read give the defaults", () => {
  localStorage.setItem("jigsvg:preferences", "{");
  assert.deepEqual(readPreferences(), { version: 1, colour: 0, sound: true });
});
