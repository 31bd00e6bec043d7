const assert = require("node:assert/strict");
const { existsSync } = require("node:fs");
const { test } = require("node:test");
const { pathToFileURL } = require("node:url");
const jigsvg = require("jigsvg-node");

const svg = (content) => `<svg xmlns="http://www.w3.org/2000/svg" width="40" height="20">${content}</svg>`;

test("an error is an Error with a code, and names its cause", async () => {
  const cases = [
    [() => jigsvg.cut("missing.jpg"), "Read", /missing\.jpg/],
    [() => jigsvg.cut("-"), "Read", /-/],
    [() => jigsvg.cut(Buffer.from("no picture")), "UnsupportedFormat", /the input/],
    [() => jigsvg.cut(), "InvalidValue", /a path/],
    [() => jigsvg.cut("photo.jpg", { peices: 4 }), "InvalidValue", /"peices".*pieces/],
    [() => jigsvg.cut("photo.jpg", { tabSize: NaN }), "InvalidValue", /tab size/],
    [() => jigsvg.cut("photo.jpg", { cells: "round" }), "InvalidValue", /hex/],
    [() => jigsvg.cut("photo.jpg", { pieces: 40000 }), "TooManyPieces", /pieces/],
    [() => jigsvg.render("photo.jpg", { limit: { pixels: 9 } }), "Limit", /pixels/],
    [() => jigsvg.render(svg('<image href="photo.jpg"/>')), "LinkedPicture", /photo\.jpg/],
    [() => jigsvg.render(svg("<text y='9'>漢</text>"), { strict: true }), "Strict", /glyph/],
    [() => jigsvg.render(svg("<g>".repeat(5000) + "</g>".repeat(5000))), "Limit", /nesting/],
    [() => jigsvg.inspect("chart.svg", { select: ".typo" }), "NoElement", /\.typo/],
    [() => jigsvg.verify("chart.svg"), "NotAPuzzle", /chart\.svg/],
    [async () => (await jigsvg.render("chart.svg")).save("no/such/folder.png"), "Write", /folder/],
    [async () => (await jigsvg.render("chart.svg")).save("chart.jpg"), "InvalidValue", /\.png/],
  ];
  for (const [work, code, message] of cases) {
    await assert.rejects(work, (error) => error instanceof Error);
    await assert.rejects(work, { code, message });
  }
  assert.ok(!existsSync("no"));
});

test("long work leaves the event loop free", async () => {
  let isDone = false;
  const work = jigsvg.cut("photo.jpg", { pieces: 1500, verify: true }).then(() => (isDone = true));
  await new Promise(setImmediate);
  assert.equal(isDone, false);
  await work;
});

test("files come as URLs and text, and warnings come back", async () => {
  assert.equal((await jigsvg.render(pathToFileURL("chart.svg"))).width, 260);
  const latin = `<?xml version="1.0" encoding="ISO-8859-1"?>${svg("<text y='9'>é漢</text>")}`;
  const { elements, warnings } = await jigsvg.inspect(latin, { style: "text { fill: red }" });
  assert.deepEqual([elements[0].text, elements[0].colour, warnings[0].kind], ["é漢", "#ff0000", "glyph"]);
  assert.match((await jigsvg.cut("photo.jpg", { strings: { restart: "Von vorn" } })).svg, /Von vorn/);
});

test("notes and warnings that are not about drawing come back too", async () => {
  const { notes, warnings } = await jigsvg.cut("photo.jpg", { pieces: 7, lang: "tlh" });
  assert.match(notes[0], /pieces instead of 7/);
  assert.equal(warnings[0].kind, "language");
});

test("a generated function takes a puzzle, and writes the file that it is told to", async () => {
  const puzzle = await jigsvg.cut("photo.jpg", { grid: "2x2" });
  assert.equal((await jigsvg.solve(puzzle, { output: "solved.svg", moves: "moves.jsonl" })).solved, true);
  assert.equal((await jigsvg.replay(puzzle, "moves.jsonl", { output: "replayed.svg" })).regions.length, 1);
  assert.equal((await jigsvg.diff("solved.svg", "replayed.svg")).matches, true);
});
