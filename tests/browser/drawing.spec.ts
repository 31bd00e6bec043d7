/** Compares jigsvg's SVG rendering with Chromium's. */

import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test as base, expect } from "@playwright/test";
import { generatedSvg } from "./support/generated-css.ts";
import { ROOT, jigsvg, lacks } from "./support/programs.ts";
import { AGREEMENT, FONT_FILES, Reference } from "./support/reference.ts";

const FOLDER = join(ROOT, "tests/drawing");
const SEEDS = Number(process.env["JIGSVG_SEEDS"] ?? 40);

/**
 * The number of pixels that may differ from Chromium's rendering, which anti-aliases hairlines and nested clips
 * differently. One wrongly styled square would be over 500 pixels.
 */
const STRAY_PIXELS = 100;

const test = base.extend<{ reference: Reference }>({
  // oxlint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  reference: async ({}, use, info) => {
    const reference = await Reference.start(info.outputPath("fonts"));
    await use(reference);
    await reference.stop();
  },
});

test.skip(lacks(...FONT_FILES), "needs the Liberation and DejaVu fonts");

function written(name: string, text: string): string {
  writeFileSync(test.info().outputPath(name), text);
  return test.info().outputPath(name);
}

/** Renders the SVG at `path` with jigsvg, and returns the PNG. Throws if there is any warning. */
function ours(path: string, ...flags: string[]): Buffer {
  const output = test.info().outputPath("ours.png");
  jigsvg("render", path, "--fonts", "web", "--strict", ...flags, "-o", output);
  return readFileSync(output);
}

test("each sample is drawn as Chromium draws it", async ({ reference }) => {
  for (const name of readdirSync(FOLDER)) {
    const drawn = ours(join(FOLDER, name));
    const { share } = await reference.differing(drawn, await reference.draw(join(FOLDER, name), drawn));
    expect.soft(share, name).toBeLessThanOrEqual(AGREEMENT);
  }
});

test("generated CSS is drawn as Chromium draws it", async ({ reference }) => {
  test.setTimeout(SEEDS * 3000);
  for (let seed = 0; seed < SEEDS; seed++) {
    const [path, scheme] = [written(`${seed}.svg`, generatedSvg(seed)), seed % 2 ? "dark" : "light"] as const;
    const drawn = ours(path, "--scheme", scheme);
    const { pixels } = await reference.differing(drawn, await reference.draw(path, drawn, scheme));
    expect.soft(pixels, path).toBeLessThan(STRAY_PIXELS);
  }
});

test("a reworded label, a wrong font and one wrong square each disagree", async ({ reference }) => {
  const label = join(FOLDER, "mermaid-fo.svg");
  const reworded = ours(written("reworded.svg", readFileSync(label, "utf8").replace("Plum", "Pear")));
  expect((await reference.differing(reworded, await reference.draw(label, reworded))).share).toBeGreaterThan(AGREEMENT);

  const text = join(FOLDER, "font-Arial.svg");
  const wider = ours(text, "--font-alias", "Arial=DejaVu Sans");
  expect((await reference.differing(wider, await reference.draw(text, wider))).share).toBeGreaterThan(AGREEMENT);

  const grid = written("grid.svg", generatedSvg(0));
  const marked = ours(
    written(
      "marked.svg",
      generatedSvg(0).replace("</svg>", '<path d="M6 6h20v20H6z" style="fill: lime !important"/></svg>'),
    ),
  );
  expect((await reference.differing(marked, await reference.draw(grid, marked))).pixels).toBeGreaterThan(STRAY_PIXELS);
});
