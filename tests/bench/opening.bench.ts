/** How soon 1,000 pieces are on screen. `cargo xtask bench` runs this, and it prints rows of that table. */

import { existsSync, writeFileSync } from "node:fs";
import { setTimeout as rest } from "node:timers/promises";
import { test } from "@playwright/test";
import { buildSync } from "esbuild";
import { type Page, launch } from "puppeteer-core";
import { CHROMIUM, jigsvg } from "../browser/support/programs.ts";
import { Site } from "../browser/support/site.ts";
import { figures, median } from "./figures.ts";

const site = new Site(process.env["JIGSVG_BENCH"]!);
const RUNS = 9;
const TARGET = 3;
const PLAYABLE = 'document.querySelectorAll("foreignObject .jigsvg-region").length';

const HEADBREAKER = `
import headbreaker from "headbreaker";
const image = Object.assign(new Image(), { src: "photo.jpg" });
image.onload = () => {
  const look = { outline: new headbreaker.outline.Rounded(), painter: new headbreaker.painters.Konva(), strokeWidth: 1, borderFill: 4 };
  const canvas = new headbreaker.Canvas("table", { width: 1400, height: 860, pieceSize: 20, proximity: 4, image, ...look });
  canvas.adjustImagesToPuzzleHeight();
  canvas.autogenerate({ horizontalPiecesCount: 40, verticalPiecesCount: 25 });
  canvas.shuffle(0.8);
  canvas.draw();
  window.pieces = canvas.puzzle.pieces.length;
};`;

interface Contender {
  url: string;
  /** An expression for how many pieces there are. */
  count: string;
  times: number[];
}

function cut(name: string, count: string, ...flags: string[]): Contender {
  jigsvg("cut", site.path("photo.jpg"), "--pieces", "1000", ...flags, "-o", site.path(name));
  return { url: site.fileUrl(name), count, times: [] };
}

function headbreaker(): Contender | undefined {
  if (!existsSync(site.path("node_modules/headbreaker"))) return undefined;
  const stdin = { contents: HEADBREAKER, resolveDir: site.folder };
  buildSync({ stdin, bundle: true, external: ["canvas"], outfile: site.path("peer.js"), logLevel: "error" });
  writeFileSync(site.path("peer.html"), '<!doctype html><div id="table"></div><script src="peer.js"></script>');
  return { url: site.fileUrl("peer.html"), count: "window.pieces", times: [] };
}

async function open(page: Page, { url, count, times }: Contender): Promise<void> {
  await page.goto("about:blank");
  // The last page is still being freed.
  await rest(600);
  const start = performance.now();
  await page.goto(url);
  await page.waitForFunction(`${count} === 1000`, { polling: 10, timeout: 120_000 });
  // Another thread draws a frame's pixels, and the third frame cannot start before it has drawn the first.
  for (let frame = 0; frame < 3; frame++) await page.evaluate(() => new Promise(requestAnimationFrame));
  times.push(performance.now() - start);
}

test("opening 1,000 pieces", async () => {
  const peer = headbreaker();
  const ours = {
    "Open 1,000 pieces": cut("open.svg", PLAYABLE),
    "The same, as a page": cut("open.html", PLAYABLE),
    "The same, as a page and linked": cut("open-linked.html", PLAYABLE, "--link", "photo.jpg"),
  };
  const floor = cut("open-static.svg", 'document.querySelectorAll(".jigsvg-region").length', "--static");
  // Playwright would report each tile's data URL as a request, which takes longer than loading it.
  const browser = await launch({
    executablePath: CHROMIUM.executablePath,
    args: [...CHROMIUM.args, ...(process.getuid?.() === 0 ? ["--no-sandbox"] : [])],
    networkEnabled: false,
    defaultViewport: { width: 1440, height: 900 },
  });
  const page = await browser.newPage();
  for (let run = 0; run < RUNS; run++)
    for (const contender of [...Object.values(ours), floor, peer]) if (contender) await open(page, contender);
  await browser.close();

  for (const [work, { times }] of Object.entries({ ...ours, "The floor: the file with no player": floor })) {
    const ratio = peer && median(peer.times) / median(times);
    const target = ratio && times !== floor.times ? `≥ ${TARGET}, ${ratio >= TARGET ? "met" : "**missed**"}` : "";
    const beside = peer ? `${figures(peer.times)} | ${ratio?.toFixed(2)}` : "missing |";
    console.log(`\n| ${work} | ${figures(times)} | headbreaker | ${beside} | ${target} |`);
  }
});
