/** Measures how soon a 1,000-piece puzzle appears on screen, and prints table rows for `cargo xtask bench`. */

import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { setTimeout as rest } from "node:timers/promises";
import { test } from "@playwright/test";
import { buildSync } from "esbuild";
import { type Page, launch } from "puppeteer-core";
import { CHROMIUM, ROOT, jigsvg } from "../browser/support/programs.ts";
import { MODULE, Site } from "../browser/support/site.ts";
import { ELEMENT, FILE } from "../browser/support/table.ts";
import { figures, median } from "./figures.ts";

const site = new Site(process.env["JIGSVG_BENCH"]!);
const RUNS = 9;
const TARGET = 3;
const RELEASE = "7be7773";

/** Returns a JavaScript expression for the number of pieces that the player inside the element `root` has painted. */
function playable(root: string): string {
  return `${inShell(root, ".shell:not([aria-busy])")} && ${root}.querySelectorAll("foreignObject .jigsvg-region").length`;
}

function inShell(root: string, selector: string): string {
  return `${root}?.querySelector("foreignObject > div")?.shadowRoot?.querySelector("${selector}")`;
}

/** The number of pieces, once the element has painted its table. It does that before the puzzle can be played. */
const PAINTED = `${inShell(ELEMENT, ".shell:not(:has(.loading))")} && 1000`;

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
  /** A JavaScript expression that evaluates to the number of pieces shown in the page. */
  count: string;
  times: number[];
}

function cut(name: string, count: string, ...flags: string[]): Contender {
  jigsvg("cut", site.path("photo.jpg"), "--pieces", "1000", ...flags, "-o", site.path(name));
  return { url: site.url(name), count, times: [] };
}

function element(name: string, attributes: string): Contender {
  const markup = `${MODULE}<jig-svg ${attributes} style="position:fixed;inset:0;height:100%"></jig-svg>`;
  return { url: site.page(markup, name), count: playable(ELEMENT), times: [] };
}

/** Returns a benchmark entry for the puzzle file `name`, with its player script replaced by that of `RELEASE`. */
function released(name: string): Contender {
  const player = execFileSync("git", ["show", `${RELEASE}:crates/jigsvg/assets/player.js`], {
    cwd: ROOT,
    encoding: "utf8",
  });
  const file = site.read(name).replace(/<script>.*<\/script>/s, () => `<script><![CDATA[${player}]]></script>`);
  return { url: site.write("open-released.svg", file), count: playable(FILE), times: [] };
}

function headbreaker(): Contender | undefined {
  if (!existsSync(site.path("node_modules/headbreaker"))) return undefined;
  const stdin = { contents: HEADBREAKER, resolveDir: site.folder };
  buildSync({ stdin, bundle: true, external: ["canvas"], outfile: site.path("peer.js"), logLevel: "error" });
  const url = site.write("peer.html", '<!doctype html><div id="table"></div><script src="peer.js"></script>');
  return { url, count: "window.pieces", times: [] };
}

async function open(page: Page, { url, count, times }: Contender): Promise<void> {
  await page.goto("about:blank");
  // Wait for the browser to finish freeing the previous page.
  await rest(600);
  const start = performance.now();
  await page.goto(url);
  await page.waitForFunction(`${count} === 1000`, { polling: 10, timeout: 120_000 });
  // Wait three frames: another thread rasterises, and the third frame cannot start until it has drawn the first.
  for (let frame = 0; frame < 3; frame++) await page.evaluate(() => new Promise(requestAnimationFrame));
  times.push(performance.now() - start);
}

test("opening 1,000 pieces", async () => {
  await site.start();
  const [peer, file] = [headbreaker(), cut("open.svg", playable(FILE))];
  const onPhoto = element("open-photo.html", 'src="photo.jpg" pieces="1000"');
  const floor = cut("open-static.svg", 'document.querySelectorAll(".jigsvg-region").length', "--static");
  const rows: [work: string, ours: Contender, beside: string, theirs: Contender | undefined, target?: number][] = [
    ["`<jig-svg>` on the photo", { ...onPhoto, count: PAINTED, times: [] }, "headbreaker", peer, TARGET],
    ["The same, until `jigsvg:ready`", onPhoto, "headbreaker", peer],
    ["`<jig-svg>` on a puzzle file", element("open-file.html", 'src="open.svg"'), "headbreaker", peer],
    ["The file", file, "the release's player", released("open.svg"), 1],
    ["The file as a page", cut("open.html", playable(FILE)), "headbreaker", peer],
    ["The floor: the file with no player", floor, "headbreaker", peer],
  ];
  const contenders = new Set(rows.flatMap(([, ours, , theirs]) => (theirs ? [ours, theirs] : [ours])));
  // Use Puppeteer, since Playwright reports each tile's data URL as a request, which takes longer than loading it.
  const browser = await launch({
    executablePath: CHROMIUM.executablePath,
    args: [...CHROMIUM.args, ...(process.getuid?.() === 0 ? ["--no-sandbox"] : [])],
    networkEnabled: false,
    defaultViewport: { width: 1440, height: 900 },
  });
  const page = await browser.newPage();
  for (let run = 0; run < RUNS; run++) for (const contender of contenders) await open(page, contender);
  await browser.close();
  site.stop();

  for (const [work, { times }, name, theirs, least] of rows) {
    const ratio = theirs && median(theirs.times) / median(times);
    const target = ratio && least ? `≥ ${least}, ${ratio >= least ? "met" : "**missed**"}` : "";
    const beside = theirs ? `${figures(theirs.times)} | ${ratio?.toFixed(2)}` : "missing |";
    console.log(`\n| ${work} | ${figures(times)} | ${name} | ${beside} | ${target} |`);
  }
});
