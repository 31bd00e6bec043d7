/**
 * Measures whether `diff --ignore-antialiasing` passes icons that an SVG optimiser preserved, and fails damaged ones.
 */

import { execFileSync, spawnSync } from "node:child_process";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "@playwright/test";
import { BINARY } from "../browser/support/programs.ts";

const MODULES = join(process.env["JIGSVG_BENCH"] ?? "", "node_modules");
const ICONS = join(MODULES, "lucide-static/icons");

/** An icon counts as visibly damaged if any pixel's alpha (0 to 255) in Chromium changes by more than this amount. */
const DAMAGE = 128;

const OPTIMISED = { "svgo's defaults": [], "`svgo -p 0`": ["-p", "0"] };

for (const [name, flags] of Object.entries(OPTIMISED)) {
  test(name, async ({ page }) => {
    const folder = test.info().outputPath("icons");
    execFileSync(join(MODULES, ".bin/svgo"), [...flags, "--quiet", "-f", ICONS, "-o", folder]);
    const diff = spawnSync(BINARY, ["diff", ICONS, folder, "--ignore-antialiasing", "--json"], { maxBuffer: 1 << 28 });
    const failed = new Set<string>(JSON.parse(diff.stdout.toString()).changed);

    const icons = readdirSync(ICONS);
    const changes = await page.evaluate(
      largestChanges,
      [ICONS, folder].map((side) => sheetOf(side, icons)),
    );
    const damaged = icons.filter((_, index) => changes[index]! > DAMAGE);
    const passing = (names: string[]) => `${names.filter((icon) => !failed.has(icon)).length} of ${names.length} match`;
    console.log(`| Lucide icons after ${name} | ${passing(icons)} | those visibly damaged | ${passing(damaged)} | | |`);
  });
}

/** Returns one SVG that lays out the icon files `icons` from `folder` in a grid, fifty to a row. */
function sheetOf(folder: string, icons: string[]): string {
  const cells = icons.map((icon, index) => {
    const corner = `${(index % 50) * 24} ${Math.floor(index / 50) * 24}`;
    return `<g transform="translate(${corner})">${readFileSync(join(folder, icon), "utf8")}</g>`;
  });
  const height = Math.ceil(icons.length / 50) * 24;
  return `<svg xmlns="http://www.w3.org/2000/svg" width="1200" height="${height}">${cells.join("")}</svg>`;
}

/**
 * Compares two SVG sheets of icons, and returns the largest change in any pixel's alpha for each icon. The sheets are
 * rendered at four times their size and averaged down, since Chromium's anti-aliasing of a small arc can be off by
 * half.
 */
async function largestChanges(sheets: string[]): Promise<number[]> {
  const ZOOM = 4;
  const alphasOf = async (sheet: string) => {
    const image = Object.assign(new Image(), {
      src: URL.createObjectURL(new Blob([sheet], { type: "image/svg+xml" })),
    });
    await image.decode();
    const [width, height] = [image.width * ZOOM, image.height * ZOOM];
    const context = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true })!;
    context.drawImage(image, 0, 0, width, height);
    const [{ data }, alphas] = [
      context.getImageData(0, 0, width, height),
      new Float32Array(image.width * image.height),
    ];
    for (let y = 0; y < height; y++) {
      for (let x = 0; x < width; x++) {
        alphas[Math.floor(y / ZOOM) * image.width + Math.floor(x / ZOOM)]! +=
          data[4 * (y * width + x) + 3]! / ZOOM ** 2;
      }
    }
    return alphas;
  };
  const [before, after] = await Promise.all(sheets.map(alphasOf));
  const changes: number[] = [];
  before!.forEach((alpha, pixel) => {
    const icon = Math.floor(pixel / 1200 / 24) * 50 + Math.floor((pixel % 1200) / 24);
    changes[icon] = Math.max(changes[icon] ?? 0, Math.abs(alpha - after![pixel]!));
  });
  return changes;
}
