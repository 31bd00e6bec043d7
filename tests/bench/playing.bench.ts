/** How smoothly a puzzle plays. `cargo xtask bench` runs this, and it prints rows of that table. */

import { type Browser, type Page, expect, test } from "@playwright/test";
import { firefox, webkit } from "../browser/support/engines.ts";
import { mouse, tableIn } from "../browser/support/fixtures.ts";
import { jigsvg } from "../browser/support/programs.ts";
import { Site } from "../browser/support/site.ts";
import { type Point, Table } from "../browser/support/table.ts";
import { figures, median } from "./figures.ts";

const site = new Site(process.env["JIGSVG_BENCH"]!);
const SWEEP_MS = 2500;

test.beforeAll(() => site.start());
test.afterAll(() => site.stop());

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
