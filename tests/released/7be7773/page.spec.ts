/** What release 7be7773 offered to a page, and the games that it stored. See `../README.md`. */

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type Page, expect, test } from "@playwright/test";
import { ROOT, jigsvg } from "../../browser/support/programs.ts";

/** Never reached: every request is answered here. Saves are stored under this address. */
const ORIGIN = "http://released.test";
const SITE = join(ROOT, "tests/released/7be7773/site");
const PUZZLES = ["file", "cut", "keyed", "shaped", "shaped-keyed", "frame"];

const stored = (name: string) => JSON.parse(readFileSync(join(SITE, name), "utf8"));

test.beforeEach(async ({ page }) => {
  await page.route(`${ORIGIN}/*`, (route) => {
    const name = route
      .request()
      .url()
      .slice(ORIGIN.length + 1);
    if (name === "missing.svg") return route.fulfill({ status: 404 });
    if (name === "upgraded.svg") {
      const withPlayer = readFileSync(join(SITE, "puzzle.svg"), "utf8").replace("</svg>", "<script/></svg>");
      const path = test.info().outputPath("old.svg");
      writeFileSync(path, withPlayer);
      return route.fulfill({ contentType: "image/svg+xml", body: jigsvg("upgrade", path, "-o", "-") });
    }
    return route.fulfill({ path: join(name.endsWith(".js") ? join(ROOT, "crates/player/dist") : SITE, name) });
  });
});

async function heard(page: Page, id: string, name: string): Promise<Record<string, unknown>[]> {
  const all: { id: string; type: string; detail: Record<string, unknown> }[] = await page.evaluate("heard");
  return all.filter((event) => event.id === id && event.type === `jigsvg:${name}`).map((event) => event.detail);
}

/** The puzzle with the id `enlarged` fills the window. */
async function open(page: Page, enlarged?: string): Promise<void> {
  await page.goto(`${ORIGIN}/page.html${enlarged ? `#${enlarged}` : ""}`);
  for (const id of PUZZLES) await expect.poll(() => heard(page, id, "ready")).toHaveLength(1);
}

function regions(page: Page, id: string) {
  return (id === "frame" ? page.frameLocator("#frame") : page.locator(`#${id}`)).locator(".jigsvg-region");
}

/** The pieces of the region that holds piece 0. */
function joined(page: Page, id: string): Promise<string | undefined> {
  return regions(page, id).evaluateAll((groups) =>
    groups.map((group) => group.getAttribute("data-pieces")!).find((pieces) => pieces.split(" ")[0] === "0"),
  );
}

/** Drags a piece by the middle of its box to where it belongs beside piece 0. */
async function joinToFirst(page: Page, id: string, piece: number): Promise<void> {
  const corner = id === "frame" ? (await page.locator("#frame").boundingBox())! : { x: 0, y: 0 };
  const [from, to] = await regions(page, id).evaluateAll((groups, moving) => {
    const [own, first] = [moving, 0].map(
      (one) => groups.find((group) => group.matches(`[data-pieces~="${one}"]`)) as SVGGElement,
    );
    const outline = own!.querySelector("path")!;
    const { x, y, width, height } = outline.getBBox();
    const spots = [0.5, 0.35, 0.65, 0.2, 0.8].flatMap((u, _, all) =>
      all.map((v) => new DOMPoint(x + u * width, y + v * height)),
    );
    const spot = spots.find((one) => outline.isPointInFill(one))!;
    return [own, first].map((group) => spot.matrixTransform(group!.getScreenCTM()!).toJSON());
  }, piece);
  await page.mouse.move(corner.x + from.x, corner.y + from.y);
  await page.mouse.down();
  await page.mouse.move(corner.x + to.x, corner.y + to.y, { steps: 4 });
  await page.mouse.up();
}

test("attributes give the same puzzles", async ({ page }) => {
  await open(page);
  for (const [id, puzzle] of Object.entries(stored("ids.json"))) {
    expect(await heard(page, id, "ready")).toMatchObject([{ puzzle, pieces: [0, 1, 2, 3, 4, 5] }]);
  }
  const file: string = await page.evaluate("cut.toSvg()");
  for (const words of ["Balloons", "Three balloons", "Well done", "Ours", '"de"', "Tipp", '"mine-', "image/jpeg"]) {
    expect(file).toContain(words);
  }
  expect(await page.evaluate("keyed.toSvg()")).toContain(`href="${ORIGIN}/picture.png"`);

  expect(await page.evaluate("[cut.src, cut.pieces, cut.seed]")).toEqual(["picture.png", "6", "3"]);
  await page.evaluate("cut.pieces = 4");
  await expect(regions(page, "cut")).toHaveCount(4);
  await page.evaluate(
    "cut.addEventListener('error', (event) => (window.failure = event.message)); cut.src = 'missing.svg'",
  );
  await expect.poll(() => heard(page, "cut", "error")).toEqual([{ message: expect.stringContaining("404") }]);
  expect(await page.evaluate("failure")).toContain("404");
});

for (const [id, controls] of [
  ["file", "file"],
  ["frame", "frame.contentDocument.documentElement.jigsvg"],
] as const) {
  test(`methods and events of the ${id}`, async ({ page }) => {
    await open(page, id);
    const puzzle = stored("ids.json")[id];
    await joinToFirst(page, id, 1);
    await expect.poll(() => heard(page, id, "merge")).toMatchObject([{ puzzle, pieces: [0, 1] }]);
    for (const name of ["grab", "drop"]) expect(await heard(page, id, name)).toMatchObject([{ puzzle, pieces: [1] }]);
    const log = ((await page.evaluate(`${controls}.moves()`)) as string).trim().split("\n");
    expect(JSON.parse(log[0]!)).toMatchObject({ format: "jigsvg-moves", puzzle });
    const last = JSON.parse(log.at(-1)!);
    expect([last.move, last.regions[0]]).toMatchObject(["drop", { piece: 1, joins: [0] }]);
    expect(await page.evaluate(`${controls}.toSvg()`)).toContain('data-pieces="0 1"');

    await page.evaluate(`window.saved = ${controls}.save(); ${controls}.solve()`);
    const finish = { puzzle, human: false, time: expect.any(Number), moves: expect.any(Number) };
    await expect.poll(() => heard(page, id, "solved")).toMatchObject([finish]);
    await page.evaluate(`${controls}.restart()`);
    expect(await joined(page, id)).toBe("0");
    await page.evaluate(`${controls}.load(saved)`);
    expect(await joined(page, id)).toBe("0 1");
    await expect(page.evaluate(`${controls}.load(cut.save())`)).rejects.toThrow();
  });
}

test("every stored game resumes", async ({ page }) => {
  await open(page);
  for (const id of PUZZLES) expect(await joined(page, id), id).toBe("0");
  await page.evaluate((entries) => void Object.assign(localStorage, entries), stored("storage.json"));
  await open(page);
  for (const id of PUZZLES) expect(await joined(page, id), id).toBe("0 1");
});

test("sprites, in the module and in the script", async ({ page }) => {
  await open(page);
  for (const source of ["await import('./jigsvg.js')", "window.jigsvg"]) {
    const found = await page.evaluate(`(async () => {
      const { Collider, JigSvg, Mask, Sprite, intersection, ready } = ${source};
      await ready();
      const white = new ImageData(new Uint8ClampedArray(16).fill(255), 2);
      const block = new Sprite(white, { width: 40, height: 10 });
      const bar = new Sprite(white, { x: 0, y: -20, width: 40, height: 10, scaleX: -1, scaleY: 1, opacity: 0.5 });
      const collider = new Collider({ method: "alpha", threshold: 0 });
      const before = collider.hit(block, bar);
      bar.angle = 90;
      const overlap = collider.overlap(block, bar);
      const half = new ImageData(Uint8ClampedArray.of(255, 255, 255, 255, 0, 0, 0, 255), 2);
      const mask = new Mask(half, { mode: "luminance", invert: true });
      const masked = new Sprite(white, { mask, fit: "cover", transform: new DOMMatrix().translate(50, 0) });
      const context = new OffscreenCanvas(60, 9).getContext("2d");
      masked.draw(context);
      return {
        before, overlap, separation: collider.separation(block, bar), pairs: collider.pairs([block, masked, bar]),
        clear: [collider.overlap(block, masked), collider.separation(block, masked)],
        marked: [...collider.overlapPicture(block, bar, overlap.area).data.slice(0, 4)],
        contains: [50, 51].map((x) => collider.contains(masked, x, 0)),
        shared: intersection(block.bounds, bar.bounds),
        mask: [mask.width, mask.height, ...mask.apply(white, "stretch").data],
        drawn: [...context.getImageData(50, 0, 2, 1).data],
        element: typeof JigSvg,
      };
    })()`);
    const area = { x: 15, y: 0, width: 10, height: 5 };
    expect(found).toMatchObject({
      before: false,
      overlap: { pixels: 50, area, first: [15, 0] },
      separation: [0, 5],
      pairs: [[0, 2]],
      clear: [null, null],
      marked: [255, 0, 64, 255],
      contains: [false, true],
      shared: area,
      mask: [2, 1, 255, 255, 255, 0, 255, 255, 255, 255],
      drawn: [0, 0, 0, 0, 255, 255, 255, 255],
      element: "function",
    });
  }
});
