/** Measures frame times while a puzzle is played, and prints table rows for `cargo xtask bench`. */

import { type Browser, type Page, expect, test } from "@playwright/test";
import { firefox, webkit } from "../browser/support/engines.ts";
import { PHONE, mouse, tableIn } from "../browser/support/fixtures.ts";
import { jigsvg } from "../browser/support/programs.ts";
import { Site } from "../browser/support/site.ts";
import { type Point, Table } from "../browser/support/table.ts";
import { median, percentile95 } from "./figures.ts";

const site = new Site(process.env["JIGSVG_BENCH"]!);
const SWEEP_MS = 2500;
const FRAME_MS = 20;

const OTHER_ENGINES = {
  Firefox: firefox,
  // Disable compositing: without a GPU it is emulated, and takes 36 ms per frame even for a blank page.
  WebKit: () => webkit({ WEBKIT_DISABLE_COMPOSITING_MODE: "1" }),
};

type Gesture = "dragging" | "panning" | "zooming";

test.beforeAll(() => site.start());
test.afterAll(() => site.stop());

function report(work: string, values: number[], most?: number): void {
  const target = most ? `≤ ${most} ms, ${median(values) <= most ? "met" : "**missed**"}` : "";
  console.log(
    `\n| ${work} | ${median(values).toFixed(1)} ms | 95th percentile | ${percentile95(values).toFixed(0)} ms | | ${target} |`,
  );
}

/** Cuts a puzzle of `pieces` pieces, applies the solver's first `joined` moves, and returns the file's URL. */
function puzzle(pieces: number, joined = 0): string {
  const file = site.path(`play-${pieces}-${joined}.svg`);
  // Disable the tray, so that every piece lies on the table even on a phone, which is the worst case for painting.
  jigsvg("cut", site.path("photo.jpg"), "--pieces", String(pieces), "--tools", "no-tray", "-o", file);
  if (joined === 0) return site.fileUrl(`play-${pieces}-0.svg`);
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

/**
 * Performs `gesture` with real input, by circling the pointer from `from` or turning the wheel. Returns the intervals
 * between the frames that the compositor drew.
 */
async function framesOnScreen(browser: Browser, page: Page, gesture: Gesture, from: Point): Promise<number[]> {
  const { width, height } = page.viewportSize()!;
  await page.mouse.move(from.x, from.y);
  if (gesture !== "zooming") await page.mouse.down();
  await page.waitForTimeout(800);
  await browser.startTracing(page, { categories: ["viz"] });
  const moves = [];
  for (const start = Date.now(); Date.now() - start < SWEEP_MS;) {
    const angle = (Date.now() - start) / 300;
    const [x, y] = [width * (0.5 + Math.cos(angle) / 7), height * (0.47 + Math.sin(angle) / 6)];
    moves.push(gesture === "zooming" ? page.mouse.wheel(0, Math.sin(angle) < 0 ? 8 : -8) : page.mouse.move(x, y));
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

/**
 * Reports Chromium's frame times for dragging, zooming and panning. Panning is also measured zoomed in, where new parts
 * of the table come into view.
 */
async function inChromium(browser: Browser, page: Page, table: Table, label: string): Promise<void> {
  const frames = async (work: string, gesture: Gesture, from: Point) =>
    report(`Chromium, ${work} ${label}`, await framesOnScreen(browser, page, gesture, from), FRAME_MS);
  const { at, home } = await table.find(300);
  await frames("dragging 1 of", "dragging", at);
  await frames("zooming", "zooming", home);
  await page.keyboard.press("0");
  await frames("panning", "panning", home);
  for (const key of "0+++") await page.keyboard.press(key);
  const { width, height } = page.viewportSize()!;
  await frames("panning, zoomed in,", "panning", { x: width / 2, y: height / 2 });
  await page.keyboard.press("0");
}

test.describe("on a phone's screen", () => {
  test.use({ viewport: PHONE.viewport, deviceScaleFactor: PHONE.deviceScaleFactor });

  test("Chromium, at a pixel ratio of 3", async ({ browser, page }) => {
    await page.goto(puzzle(1000));
    await inChromium(browser, page, await tableIn(page, mouse(page)).ready(), "1,000 at a pixel ratio of 3");
  });
});

/** A page that measures the lower bound on a pan's cost: it fills a table-sized canvas with one colour each frame. */
const BARE_CANVAS = `<!doctype html><body style="margin:0"><canvas id="bare" width="1440" height="856"></canvas><script>
  const [context, times] = [bare.getContext("2d", { alpha: false }), []];
  requestAnimationFrame(function frame(now) {
    context.fillStyle = times.push(now) % 2 ? "#456" : "#457";
    context.fillRect(0, 0, bare.width, bare.height);
    requestAnimationFrame(frame);
  });</script>`;

test("the floor", async ({ browser, page }) => {
  const url = site.write("bare.html", BARE_CANVAS);
  await page.goto(url);
  report("The floor in Chromium", await framesOnScreen(browser, page, "panning", { x: 720, y: 420 }));
  await page.goto("about:blank");
  for (const [name, launch] of Object.entries(OTHER_ENGINES)) {
    const engine = await launch();
    try {
      await engine.goto(url);
      await page.waitForTimeout(2 * SWEEP_MS);
      const intervals = await engine.evaluate("times.slice(-100).map((time, at, all) => time - all[at - 1]).slice(1)");
      report(`The floor in ${name}`, intervals as number[]);
    } finally {
      await engine.close();
    }
  }
});

test("Chromium, 20,000 pieces", async ({ browser, page }) => {
  await page.goto(puzzle(20_000), { timeout: 120_000 });
  const table = await tableIn(page, mouse(page)).ready();
  await page.waitForTimeout(3000);
  await inChromium(browser, page, table, "20,000");
});

for (const [pieces, grab, drop] of [
  [1000, 32, 24],
  [5000, 48, 40],
] as const) {
  const count = pieces.toLocaleString("en");

  test(`Chromium, ${count} pieces`, async ({ browser, page }) => {
    await page.goto(puzzle(pieces, 500));
    const table = await tableIn(page, mouse(page)).ready();
    await page.waitForTimeout(3000);
    const large = await framesOnScreen(browser, page, "dragging", (await table.find(2)).at);
    report(`Chromium, dragging 500 of ${count}`, large, FRAME_MS);

    await page.goto(puzzle(pieces));
    await table.ready();
    await page.waitForTimeout(3000);
    await inChromium(browser, page, table, count);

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
    report(`Grab, ${count} pieces`, waits["pointerdown"]!, grab);
    report(`Drop, ${count} pieces`, waits["pointerup"]!, drop);
  });

  for (const [name, launch] of Object.entries(OTHER_ENGINES)) {
    test(`${name}, ${count} pieces`, async () => {
      const engine = await launch();
      try {
        await engine.goto(puzzle(pieces));
        const table = await new Table(engine.evaluate, engine.pointer).ready();
        const { at, home } = await table.find(300);
        for (const [gesture, from] of [
          ["dragging", at],
          ["zooming", home],
          ["panning", home],
        ] as const) {
          await table.look(sweep, { gesture, from, length: SWEEP_MS });
          await table.until((root) => root.dataset["frames"]);
          const frames = JSON.parse(await table.look((root) => root.dataset["frames"]!));
          const work = gesture === "dragging" ? "dragging 1 of" : gesture;
          report(`${name}, ${work} ${count}`, frames, FRAME_MS);
        }
      } finally {
        await engine.close();
      }
    });
  }
}

/**
 * Runs in the page, where it simulates `gesture` with synthetic events and records its own frame times. This is for
 * Firefox and WebKit, whose drivers send input slowly and cannot trace frames.
 */
function sweep(
  root: SVGSVGElement,
  { gesture, from, length }: { gesture: Gesture; from: Point; length: number },
): void {
  const input = root.querySelector("foreignObject > div")!.shadowRoot!.querySelector(".input")!;
  const send = (type: string, { x, y }: Point) =>
    input.dispatchEvent(new PointerEvent(type, { clientX: x, clientY: y, pointerType: "mouse" }));
  const times: number[] = [];
  const frame = (now: number) => {
    times.push(now);
    const angle = (now - times[0]!) / 300;
    const wheel = { clientX: from.x, clientY: from.y, deltaY: Math.sin(angle) < 0 ? 16 : -16 };
    if (gesture === "zooming") input.dispatchEvent(new WheelEvent("wheel", wheel));
    else send("pointermove", { x: 720 + 200 * Math.cos(angle), y: 420 + 150 * Math.sin(angle) });
    if (now - times[0]! < length || times.length < 6) return void requestAnimationFrame(frame);
    send("pointercancel", from);
    input.dispatchEvent(new KeyboardEvent("keydown", { key: "0", bubbles: true }));
    root.dataset["frames"] = JSON.stringify(times.slice(1).map((time, index) => time - times[index]!));
  };
  delete root.dataset["frames"];
  if (gesture !== "zooming") send("pointerdown", from);
  setTimeout(() => requestAnimationFrame(frame), 3000);
}
