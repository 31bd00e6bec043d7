import type { Page } from "@playwright/test";
import { expect, press, test } from "./support/fixtures.ts";
import { FEW, canvasOf, differenceFromRender, savedFile } from "./support/painted.ts";
import { HEART, SAMPLE, jigsvg, status } from "./support/programs.ts";
import { MODULE, type Site } from "./support/site.ts";
import { ELEMENT, type Table, plus } from "./support/table.ts";

/** Waits until the player's canvas stops changing, and returns it as a PNG. */
async function settled(table: Table): Promise<Buffer> {
  for (let [last, now] = [Buffer.of(), await canvasOf(table)]; ; [last, now] = [now, await canvasOf(table)] as never) {
    if (now.equals(last)) return now;
    await new Promise((wake) => setTimeout(wake, 200));
  }
}

function areAlike(site: Site, first: Buffer, second: Buffer): boolean {
  [first, second].forEach((png, index) => site.write(`${index}.png`, png));
  return status("diff", site.path("0.png"), site.path("1.png"), "--tolerance", "40", "--max-pixels", "20") === 0;
}

/**
 * Instruments the page to collect every canvas used by `drawImage` in `window.canvases`, and the pixel count of the
 * largest canvas drawn on in `window.most`.
 */
async function watchCanvases(page: Page): Promise<void> {
  await page.addInitScript(() => {
    const watched = Object.assign(window, { canvases: new Set<HTMLCanvasElement>(), most: 0 });
    for (const { prototype } of [CanvasRenderingContext2D, OffscreenCanvasRenderingContext2D]) {
      const { drawImage } = prototype;
      prototype.drawImage = function (this: CanvasRenderingContext2D, ...given: [CanvasImageSource, number, number]) {
        for (const canvas of [this.canvas, given[0]])
          if (canvas instanceof HTMLCanvasElement) watched.canvases.add(canvas);
        watched.most = Math.max(watched.most, this.canvas.width * this.canvas.height);
        drawImage.apply(this, given as never);
      };
    }
  });
}

const PUZZLES: Record<string, (site: Site) => [url: string, root?: string]> = {
  "a file": (site) => [site.cut("puzzle.svg", "--rotation", "90", "--seams", "off")],
  "a linked shape": (site) => [
    site.cut("puzzle.svg", "--link", "photo.png", "--mask", HEART, "--pieces", "12", "--seams", "off"),
  ],
  "a picture in the element": (site) => [
    site.page(`${MODULE}<jig-svg src="photo.png" grid="4x3" cells="hex" rotation="60" seams="off"></jig-svg>`),
    ELEMENT,
  ],
};

for (const [name, make] of Object.entries(PUZZLES)) {
  test(`${name} is painted as its saved file renders`, async ({ site, open, page }) => {
    jigsvg("render", SAMPLE, "--width", "900", "-o", site.path("photo.png"));
    const table = await open(...make(site));
    const saved = async () => (await savedFile(table)).replaceAll(site.url(""), "");
    const agrees = () => expect.poll(async () => differenceFromRender(site, table, await saved())).toBeLessThan(FEW);
    const start = await saved();
    await agrees();
    await table.place(0, 1, 5);
    await table.drag((await table.find(7)).at, plus((await table.find(1)).at, 20, 30));
    await agrees();
    expect(await differenceFromRender(site, table, start)).toBeGreaterThan(100 * FEW);
    await press(page, "Undo");
    await press(page, "Zoom in");
    await agrees();
  });
}

test("what is repainted after moves, pans and zooms is what a fresh painting gives", async ({ site, open, page }) => {
  const table = await open(site.cut("puzzle.svg", "--pieces", "300", "--rotation", "90"));
  await table.place(0, 1, 2);
  await press(page, "Hint");
  for (let times = 0; times < 3; times++) await press(page, "Zoom in");
  await table.drag({ x: 720, y: 420 }, { x: 1200, y: 700 });
  await table.drag((await table.find(1)).at, { x: 800, y: 500 });
  for (const tool of ["Undo", "Fit to view"]) {
    await press(page, tool);
    const repainted = await settled(table);
    await press(page, "Faint guide on the table");
    expect(areAlike(site, repainted, await settled(table))).toBe(false);
    await press(page, "Faint guide on the table");
    expect(areAlike(site, repainted, await settled(table)), tool).toBe(true);
  }
});

test("a zoom stretches the painted table, which is painted again when the zoom rests", async ({ site, open, page }) => {
  const table = await open(site.cut("puzzle.svg"));
  const frames = await table.look(async (root) => {
    const shell = root.querySelector("foreignObject > div")!.shadowRoot!;
    const canvas = shell.querySelector<HTMLCanvasElement>("canvas.table")!;
    const seen = [];
    for (let frame = 0; frame < 4; frame++) {
      const { x, y, width } = canvas.getBoundingClientRect();
      seen.push({ width, still: [(700 - x) / width, (400 - y) / width] });
      shell
        .querySelector(".input")!
        .dispatchEvent(new WheelEvent("wheel", { clientX: 700, clientY: 400, deltaY: -40 }));
      await new Promise(requestAnimationFrame);
    }
    return seen;
  });
  // The point under the pointer stays where it is.
  expect(frames.at(-1)!.width).toBeGreaterThan(1.1 * frames[0]!.width);
  expect(frames.at(-1)!.still).toEqual(frames[0]!.still.map((share) => expect.closeTo(share, 2)));
  await expect(page.locator("canvas.table")).toHaveCSS("transform", "none");
});

test("a held region lifts, and goes back as it was", async ({ site, open, page }) => {
  const table = await open(site.cut("puzzle.svg"));
  const lying = await settled(table);
  await table.pointer.down((await table.find(3)).at);
  expect(areAlike(site, lying, await settled(table))).toBe(false);
  await table.pointer.move({ x: 700, y: 400 });
  await page.keyboard.press("Escape");
  await table.pointer.up();
  await table.tap({ x: 700, y: 400 });
  expect(areAlike(site, lying, await settled(table))).toBe(true);
});

test("joined pieces have a seam until the finish, unless seams are off", async ({ site, open, page }) => {
  const paintings = [];
  for (const [flag, attribute] of [
    ["on", ""],
    ["off", ""],
    ["off", 'seams="on"'],
  ] as const) {
    site.cut("puzzle.svg", "--seams", flag);
    const markup = `${MODULE}<jig-svg src="puzzle.svg" ${attribute} save-key="${paintings.length}"></jig-svg>`;
    const table = await open(site.page(markup), ELEMENT);
    await table.place(0, 1, 4, 5);
    const joined = await settled(table);
    const fades = await page.locator("jig-svg").evaluate((element) => {
      Reflect.get(element, "solve").call(element);
      return element.shadowRoot!.querySelector("foreignObject > div")!.shadowRoot!.querySelector(".fading") !== null;
    });
    paintings.push({ joined, fades, finished: await settled(table) });
    await expect(page.locator(".fading")).toHaveCount(0);
  }
  const [on, off, overridden] = paintings;
  expect(paintings.map(({ fades }) => fades)).toEqual([true, false, true]);
  expect(areAlike(site, on!.joined, off!.joined)).toBe(false);
  expect(areAlike(site, on!.joined, overridden!.joined)).toBe(true);
  expect(areAlike(site, on!.finished, off!.finished)).toBe(true);
});

test("at rest it asks for no frame and sets no timer", async ({ site, open, page }) => {
  await page.addInitScript(() => {
    const counted = Object.assign(window, { asked: 0 });
    for (const name of ["requestAnimationFrame", "setTimeout", "setInterval"] as const) {
      const original = window[name] as (call: () => void, delay: number) => number;
      Object.assign(window, {
        [name]: (call: () => void, delay: number) => original(() => (counted.asked++, call()), delay),
      });
    }
  });
  const table = await open(site.cut("puzzle.svg", "--pieces", "300"));
  const inTwoSeconds = async () => {
    await page.waitForTimeout(500);
    await settled(table);
    await page.evaluate("asked = 0");
    await page.waitForTimeout(2000);
    return page.evaluate("asked");
  };
  await press(page, "Zoom in");
  expect(await inTwoSeconds()).toBe(0);
  await press(page, "Fit to view");
  await table.place(0);
  // While the game is idle, only the clock's ticks should cause any work.
  expect([1, 2, 3]).toContain(await inTwoSeconds());
});

test("it paints everything again after a lost context", async ({ site, open, page }) => {
  await watchCanvases(page);
  const table = await open(site.cut("puzzle.svg"));
  const before = await settled(table);
  await page.evaluate(`for (const canvas of canvases) canvas.getContext("2d").reset()`);
  expect(areAlike(site, before, await settled(table))).toBe(false);
  await page.evaluate(`for (const canvas of canvases) canvas.dispatchEvent(new Event("contextrestored"))`);
  expect(areAlike(site, before, await settled(table))).toBe(true);
});

test.describe("at a pixel ratio of 3", () => {
  test.use({ deviceScaleFactor: 3 });

  test("the canvas has the screen's pixels, and none has more than iOS allows", async ({ site, open, page }) => {
    await watchCanvases(page);
    jigsvg("render", SAMPLE, "--width", "5400", "-o", site.path("large.png"));
    const markup = '<jig-svg src="large.png" max-size="5400" grid="2x2" style="position:fixed;inset:0;height:100%">';
    const table = await open(site.page(`${MODULE}${markup}</jig-svg>`), ELEMENT);
    await expect(page.locator(".table")).toHaveJSProperty("width", 3 * 1440);
    await page.setViewportSize({ width: 2000, height: 1400 });
    await expect(page.locator(".table")).toHaveCSS("width", /^2000/);
    await settled(table);
    expect(await page.evaluate("most")).toBeGreaterThan(16_000_000);
    expect(await page.evaluate("most")).toBeLessThanOrEqual(4096 * 4096);
    const { id } = JSON.parse(
      jigsvg("cut", site.path("large.png"), "--max-size=5400", "--grid=2x2", "--json", "-o", site.path("out.svg")),
    );
    expect(await page.evaluate("heard[0].detail.puzzle")).toBe(id);
  });
});
