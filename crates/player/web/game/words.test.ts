import assert from "node:assert/strict";
import { test } from "node:test";
import { duration, language, sentence, translator } from "./words.ts";

test("a string is the author's or the default, with its values filled in", () => {
  assert.equal(translator({})("progress", { joined: 0, total: 9 }), "0 of 9");
  assert.equal(translator({ strings: { progress: "{total} $& {other}" } })("progress", { total: 9 }), "9 $& {other}");
});

test("the author's string comes before the translation, and stands for its short form too", () => {
  const say = translator({ strings: { fit: "Ours" } }, { fit: "A", fitShort: "B", hint: "Tipp" });
  assert.deepEqual([say("fit"), say("fitShort"), say("hint"), say("undo")], ["Ours", "Ours", "Tipp", "Undo"]);
});

test("a plural follows the rules of its string's language", () => {
  const say = translator(
    { lang: "pl_PL-x" },
    { stepsUp: "{steps, plural, one {krok} few {# kroki} other {# kroków}}" },
  );
  assert.deepEqual(
    [1, 22, 25].map((steps) => say("stepsUp", { steps })),
    ["krok", "22 kroki", "25 kroków"],
  );
  const english = translator({ lang: "ja" });
  assert.equal(english("summary", { pieces: 2, time: "0:01", moves: 1 }), "2 pieces in 0:01, with 1 move");
});

test("the language sets the direction, if there are words in it", () => {
  assert.deepEqual(language({}), { lang: "en", dir: "ltr" });
  assert.deepEqual(language({ lang: "he" }), { lang: "en", dir: "ltr" });
  assert.deepEqual(language({ lang: "ar_EG" }, { hint: "تلميح" }), { lang: "ar-EG", dir: "rtl" });
  assert.deepEqual(
    ["pa-Arab", "arn", "fi"].map((lang) => language({ lang, strings: { hint: "?" } }).dir),
    ["rtl", "ltr", "ltr"],
  );
});

test("a duration shows hours only once it has some", () => {
  assert.deepEqual([0, 65_999, 3_599_999, 7_265_000].map(duration), ["0:00", "1:05", "59:59", "2:01:05"]);
});

test("a message becomes a sentence", () => {
  assert.equal(sentence("it is damaged"), "It is damaged.");
});
