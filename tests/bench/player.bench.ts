/** The player's speed. `cargo xtask bench` runs this, and it prints rows of that table. */

import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { type Browser, type Page, expect, test } from "@playwright/test";
import { launch as launchChromium } from "puppeteer-core";
import { firefox, webkit } from "../browser/support/engines.ts";
import { mouse, tableIn } from "../browser/support/fixtures.ts";
import { CHROMIUM, ROOT, jigsvg } from "../browser/support/programs.ts";
import { Site } from "../browser/support/site.ts";
import { type Point, Table } from "../browser/support/table.ts";

const site = new Site(process.env["JIGSVG_BENCH"]!);
const SWEEP_MS = 2500;

test.beforeAll(() => site.start());
test.afterAll(() => site.stop());

function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1]!;
}

function figures(values: number[]): string {
  const sorted = values.toSorted((a, b) => a - b);
  return `${median(values).toFixed(1)} ms (${sorted[0]!.toFixed(0)} to ${sorted.at(-1)!.toFixed(0)})`;
}

function report(work: string, values: number[], most?: number): void {
  const target = most ? `≤ ${most} ms, ${median(values) <= most ? "met" : "**missed**"}` : "";
  console.log(`\n| ${work} | ${figures(values)} | | | | ${target} |`);
}

/** A puzzle of `pieces`, in which the first `joined` moves of the solver have been made. */
function puzzle(pieces: number, joined = 0): string {
  const file = site.path(`play-${pieces}-${joined}.svg`);
  jigsvg("cut", site.path("photo.jpg"), "--pieces", String(pieces), "-o", file);
  const moves = jigsvg("solve", file, "-o", site.path("solved.svg"), "--moves", "-");
  site.write(
    "some.jsonl",
    moves
      .split("\n")
      .slice(0, joined + 1)
      .join("\n"),
  );
  jigsvg("replay", file, site.path("some.jsonl"), "-o", file);
  return site.fileUrl(`play-${pieces}-${joined}.svg`);
}

/** The intervals between frames that the compositor drew, while a real pointer circles from `from`. */
async function framesOnScreen(browser: Browser, page: Page, from: Point): Promise<number[]> {
  await page.mouse.move(from.x, from.y);
  await page.mouse.down();
  await page.waitForTimeout(800);
  await browser.startTracing(page, { categories: ["viz"] });
  const moves = [];
  for (const start = Date.now(); Date.now() - start < SWEEP_MS;) {
    const angle = (Date.now() - start) / 300;
    moves.push(page.mouse.move(720 + 200 * Math.cos(angle), 420 + 150 * Math.sin(angle)));
    await new Promise((wake) => setTimeout(wake, 8));
  }
  await Promise.all(moves);
  const { traceEvents } = JSON.parse((await browser.stopTracing()).toString()) as {
    traceEvents: { name: string; ts: number }[];
  };
  await page.keyboard.press("Escape");
  await page.mouse.up();
  const times = traceEvents
    .filter((event) => event.name === "DirectRenderer::DrawFrame")
    .map((event) => event.ts / 1000)
    .toSorted((a, b) => a - b);
  expect(times.length).toBeGreaterThan(5);
  return times.slice(1).map((time, index) => time - times[index]!);
}

for (const [pieces, answer] of [
  [1000, 50],
  [5000, 100],
] as const) {
  const count = pieces.toLocaleString("en");

  test(`Chromium, ${count} pieces`, async ({ browser, page }) => {
    await page.goto(puzzle(pieces, 500));
    const table = await tableIn(page, mouse(page)).ready();
    await page.waitForTimeout(3000);
    const empty = (await table.find(pieces - 3)).home;
    report(`Frame, dragging 500 of ${count}`, await framesOnScreen(browser, page, (await table.find(2)).at), 20);

    await page.goto(puzzle(pieces));
    await table.ready();
    await page.waitForTimeout(3000);
    report(`Frame, dragging 1 of ${count}`, await framesOnScreen(browser, page, (await table.find(300)).at), 20);

    await page.evaluate(
      `slow = []; new PerformanceObserver((list) => slow.push(...list.getEntries())).observe({ type: "event", durationThreshold: 16 })`,
    );
    const waits: Record<string, number[]> = { pointerdown: [], pointerup: [] };
    for (let round = 0; round < 9; round++) {
      const { at, home } = await table.find(100 * round + 7);
      await page.mouse.move(at.x, at.y);
      for (const step of [() => page.mouse.down(), () => page.mouse.move(home.x, home.y), () => page.mouse.up()]) {
        await step();
        await page.waitForTimeout(400);
      }
      const slow = (await page.evaluate("slow.splice(0).map(({ name, duration }) => [name, duration])")) as [
        string,
        number,
      ][];
      for (const [name, all] of Object.entries(waits))
        all.push(Math.max(16, ...slow.filter(([one]) => one === name).map(([, duration]) => duration)));
    }
    report(`Grab, ${count} pieces`, waits["pointerdown"]!, answer);
    report(`Drop, ${count} pieces`, waits["pointerup"]!, answer);
    report(`Frame, panning ${count}`, await framesOnScreen(browser, page, empty), 20);
  });

  for (const launch of [firefox, webkit]) {
    test(`${launch.name}, ${count} pieces`, async () => {
      const engine = await launch();
      try {
        await engine.goto(puzzle(pieces));
        const table = await new Table(engine.evaluate, engine.pointer).ready();
        const { at, home } = await table.find(300);
        for (const [work, from] of [
          ["dragging 1 of", at],
          ["panning", home],
        ] as const) {
          await table.look(sweep, { from, length: SWEEP_MS });
          await table.until((root) => root.dataset["frames"]);
          report(
            `${launch === firefox ? "Firefox" : "WebKit"} frame, ${work} ${count}`,
            JSON.parse(await table.look((root) => root.dataset["frames"]!)),
          );
        }
      } finally {
        await engine.close();
      }
    });
  }
}

/** These drivers send input slowly and trace nothing, so the page moves the pointer and times its own frames. */
function sweep(root: SVGSVGElement, { from, length }: { from: Point; length: number }): void {
  const input = root.querySelector("foreignObject > div")!.shadowRoot!.querySelector(".input")!;
  const send = (type: string, { x, y }: Point) =>
    input.dispatchEvent(new PointerEvent(type, { clientX: x, clientY: y, pointerType: "mouse" }));
  const times: number[] = [];
  const frame = (now: number) => {
    times.push(now);
    send("pointermove", { x: 720 + 200 * Math.cos(now / 300), y: 420 + 150 * Math.sin(now / 300) });
    if (now - times[0]! < length || times.length < 6) return void requestAnimationFrame(frame);
    send("pointercancel", from);
    root.dataset["frames"] = JSON.stringify(times.slice(1).map((time, index) => time - times[index]!));
  };
  delete root.dataset["frames"];
  send("pointerdown", from);
  setTimeout(() => requestAnimationFrame(frame), 3000);
}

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

test("opening 1,000 pieces", async () => {
  // Playwright would report each tile's data URL as a request, which takes longer than loading it.
  const options = { executablePath: CHROMIUM.executablePath, args: [...CHROMIUM.args, "--no-sandbox"] };
  const browser = await launchChromium({
    ...options,
    networkEnabled: false,
    defaultViewport: { width: 1440, height: 900 },
  });
  const page = await browser.newPage();
  const open = async (url: string, count: string) => {
    await page.goto("about:blank");
    const start = performance.now();
    await page.goto(url);
    await page.waitForFunction(`${count} === 1000`, { polling: 10, timeout: 120_000 });
    await page.evaluate(() => new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn))));
    return performance.now() - start;
  };
  const present = existsSync(site.path("node_modules/headbreaker"));
  site.write("peer.js", HEADBREAKER);
  site.write("peer.html", '<!doctype html><div id="table"></div><script src="peer.bundle.js"></script>');
  if (present)
    execFileSync(
      join(ROOT, "tests/node_modules/.bin/esbuild"),
      ["peer.js", "--bundle", "--external:canvas", "--outfile=peer.bundle.js"],
      { cwd: site.folder, stdio: "ignore" },
    );
  const [url, ours, theirs] = [puzzle(1000), [] as number[], [] as number[]];
  for (let run = 0; run < 5; run++) {
    ours.push(await open(url, 'document.querySelectorAll("foreignObject .jigsvg-region").length'));
    if (present) theirs.push(await open(site.fileUrl("peer.html"), "window.pieces"));
  }
  await browser.close();
  const ratio = median(theirs) / median(ours);
  const beside = present
    ? `${figures(theirs)} | ${ratio.toFixed(2)} | ≥ 3, ${ratio >= 3 ? "met" : "**missed**"}`
    : "missing | |";
  console.log(`\n| Open 1,000 pieces | ${figures(ours)} | headbreaker | ${beside} |`);
});
