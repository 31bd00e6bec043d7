import assert from "node:assert/strict";
import { test } from "node:test";
import { type Rgb, contrast, paletteOf, rgb } from "./palette.ts";

test("contrast is WCAG's", () => {
  assert.equal(contrast(rgb("#767676"), rgb("#ffffff")).toFixed(2), "4.54");
});

test("colours that are legible stay as the author gave them", () => {
  const [bar, text, accent] = ["#6d1a2a", "#fff8ec", "#f0c674"];
  const palette = paletteOf({ bar: rgb(bar), text: rgb(text), accent: rgb(accent) });
  assert.deepEqual([palette.bar, palette.text, palette.accent], [bar, text, accent]);
});

test("every theme is legible, even one of a single colour", () => {
  const levels = [0, 60, 110, 119, 128, 190, 255];
  for (const one of levels.flatMap((r) => levels.flatMap((g) => levels.map((b): Rgb => [r, g, b])))) {
    const palette = paletteOf({ table: one, bar: one, text: one, accent: one });
    const holds = (inks: string[], grounds: string[], least: number) =>
      inks.every((ink) => grounds.every((ground) => contrast(rgb(ink), rgb(ground)) >= least));
    assert.ok(holds([palette.text, palette.muted, palette.accent], [palette.bar, palette.raised], 4.5), `${one}`);
    assert.ok(holds([palette.onTable], [palette.table, palette.tray], 4.5), `${one}`);
    assert.ok(holds([palette.selected, palette.hinted], [palette.table, palette.tray], 3), `${one}`);
  }
});
