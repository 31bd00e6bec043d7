/** Whether `diff --ignore-antialiasing` passes what an optimiser kept, and fails what it damaged. */

import { execFileSync, spawnSync } from "node:child_process";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "@playwright/test";
import { BINARY } from "../browser/support/programs.ts";

const MODULES = join(process.env["JIGSVG_BENCH"] ?? "", "node_modules");
const ICONS = join(MODULES, "lucide-static/icons");

/** An icon is visibly damaged if a pixel of Chromium's drawing changes by more than this. */
const DAMAGE = 128;

const OPTIMISED = { "svgo's defaults": [], "`svgo -p 0`": ["-p", "0"] };

for (const [name, flags] of Object.entries(OPTIMISED)) {
  test(name, async ({ page }) => {
    const folder = test.info().outputPath("icons");
    execFileSync(join(MODULES, ".bin/svgo"), [...flags, "--quiet", "-f", ICONS, "-o", folder]);
    const diff = spawnSync(BINARY, ["diff", ICONS, folder, "--ignore-antialiasing", "--json"], { maxBuffer: 1 << 28 });
    const failed = new Set<string>(JSON.parse(diff.stdout.toString()).changed);

    const icons = readdirSync(ICONS);
    const pairs = icons.map((icon) => [ICONS, folder].map((side) => readFileSync(join(side, icon), "base64")));
    const changes = await page.evaluate(largestChanges, pairs);
    const damaged = icons.filter((_, index) => changes[index]! > DAMAGE);
    const passing = (names: string[]) => `${names.filter((icon) => !failed.has(icon)).length} of ${names.length} match`;
    console.log(`| Lucide icons after ${name} | ${passing(icons)} | those visibly damaged | ${passing(damaged)} | | |`);
  });
}

/** For each pair of black icons, the largest change in any pixel's alpha. */
async function largestChanges(pairs: string[][]): Promise<number[]> {
  const largest = async (pair: string[]) => {
    const [before, after] = await Promise.all(
      pair.map(async (file) => {
        const image = Object.assign(new Image(), { src: `data:image/svg+xml;base64,${file}` });
        await new Promise((loaded, failed) => Object.assign(image, { onload: loaded, onerror: failed }));
        const context = new OffscreenCanvas(image.width, image.height).getContext("2d")!;
        context.drawImage(image, 0, 0);
        return context.getImageData(0, 0, image.width, image.height).data;
      }),
    );
    return before!.reduce((most, level, index) => Math.max(most, Math.abs(level - after![index]!)), 0);
  };
  // One pair at a time, since Chromium takes minutes over thousands of SVG images at once.
  const changes = [];
  for (const pair of pairs) changes.push(await largest(pair));
  return changes;
}
