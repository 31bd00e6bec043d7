import assert from "node:assert/strict";
import { test } from "node:test";
import { duration, language, sentence, translator } from "./words.ts";

test("a string is the author's or the default, with its values filled in", () => {
  assert.equal(translator({})("progress", { joined: 0, total: 9 }), "0 of 9");
  assert.equal(translator({ strings: { progress: "{total} $& {other}" } })("progress", { total: 9 }), "9 $& {other}");
});

test("the language sets the direction", () => {
  assert.deepEqual(language({}), { lang: "en", dir: "ltr" });
  assert.deepEqual(language({ lang: "ar_EG" }), { lang: "ar-EG", dir: "rtl" });
  assert.deepEqual(
    ["pa-Arab", "arn", "fi"].map((lang) => language({ lang }).dir),
    ["rtl", "ltr", "ltr"],
  );
});

test("a duration shows hours only once it has some", () => {
  assert.deepEqual([0, 65_999, 3_599_999, 7_265_000].map(duration), ["0:00", "1:05", "59:59", "2:01:05"]);
});

test("a message becomes a sentence", () => {
  assert.equal(sentence("it is damaged"), "It is damaged.");
});
