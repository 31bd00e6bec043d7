/** Tests that a player who plays alone never loses sight of a piece, and that Undo takes back what was last seen. */

import type { Page } from "@playwright/test";
import { PHONE, expect, press, test } from "./support/fixtures.ts";
import { savedFile } from "./support/painted.ts";
import { FILE, type Point, type Table, plus } from "./support/table.ts";
import { piecesInTray, slots } from "./support/tray.ts";

const GRID = ["--grid", "8x6"];
/** Four pieces that form a square. */
const BLOCK = [19, 20, 27, 28];
const IN_TRAY = { x: 1360, y: 500 };
const SETTLED = [1, 0, 0, 1, 0, 0];
const LANDSCAPE = { width: 844, height: 390 };

/** Returns the pieces of the frontmost region at the centre of `piece`, by the browser's own geometry. */
async function seenAt(table: Table, piece: number): Promise<string | null | undefined> {
  return table.look(
    (root, at) =>
      [...root.querySelectorAll<SVGGElement>(".jigsvg-region")]
        .findLast((group) => {
          const point = DOMPoint.fromPoint(at).matrixTransform(group.getScreenCTM()!.inverse());
          return group.querySelector("path")!.isPointInFill(point);
        })
        ?.getAttribute("data-pieces"),
    (await table.find(piece)).at,
  );
}

/** Drags the region of `piece` until that piece lies at `to`. */
async function carry(table: Table, piece: number, to: Point): Promise<void> {
  await table.drag((await table.find(piece)).at, to);
}

/** Joins the block, with its piece 19 at `at`. */
async function buildBlock(table: Table, at: Point): Promise<void> {
  const { home } = await table.find(19);
  for (const piece of BLOCK)
    await carry(table, piece, plus((await table.find(piece)).home, at.x - home.x, at.y - home.y));
  expect((await table.regionOf(19)).pieces).toEqual(BLOCK);
}

/** Drags the first piece in a phone's tray to `to`, or to its place on the board. Returns the piece's number. */
async function takeOut(table: Table, page: Page, to?: Point): Promise<number> {
  const { piece, at } = (await slots(page))[0]!;
  await table.drag(at, to ?? (await table.find(piece)).home);
  return piece;
}

async function isInView(table: Table, page: Page, piece: number): Promise<boolean> {
  const [{ at }, stage] = [await table.find(piece), (await page.locator(".stage").boundingBox())!];
  return at.x > stage.x && at.x < stage.x + stage.width && at.y > stage.y && at.y < stage.y + stage.height;
}

async function turnPhone(page: Page): Promise<void> {
  await page.setViewportSize(LANDSCAPE);
  await expect(page.locator(".tray")).toHaveCSS("height", "346px");
}

test("a piece that comes back from the tray is not under what was built meanwhile", async ({ site, open, page }) => {
  const url = site.cut("puzzle.svg", ...GRID);
  const table = await open(url);
  await press(page, "Tray");
  const spot = plus((await table.find(34)).home, 9, 30);
  await carry(table, 13, spot);
  await carry(table, 13, IN_TRAY);
  await buildBlock(table, spot);
  await press(page, "Tray");
  expect(await seenAt(table, 13)).toBe("13");
  expect(await seenAt(await open(url), 13)).toBe("13");
});

test("a piece that the filter hid is not under a block that was dragged over it", async ({ site, open, page }) => {
  const table = await open(site.cut("puzzle.svg", ...GRID));
  await buildBlock(table, plus((await table.find(34)).home, 9, 30));
  await press(page, "Edge pieces only");
  await carry(table, 19, (await table.find(13)).at);
  await press(page, "Edge pieces only");
  expect(await seenAt(table, 13)).toBe("13");
});

test("a piece stays on a block that is raised over a settled piece", async ({ site, open }) => {
  const table = await open(site.cut("puzzle.svg", ...GRID));
  await buildBlock(table, plus((await table.find(9)).home, 8, 8));
  await carry(table, 13, (await table.find(28)).at);
  await table.place(9);
  expect((await table.regionOf(9)).matrix).toEqual(SETTLED);
  expect([await seenAt(table, 19), await seenAt(table, 13)]).toEqual([BLOCK.join(" "), "13"]);
});

test("undo takes a piece back out of the tray before it takes back a move", async ({ site, open, page }) => {
  const table = await open(site.cut("puzzle.svg", ...GRID));
  await table.place(19);
  await press(page, "Tray");
  await carry(table, 12, IN_TRAY);
  await press(page, "Undo");
  expect([await piecesInTray(page), (await table.regionOf(19)).matrix]).toEqual([[], SETTLED]);
  await press(page, "Redo");
  expect(await piecesInTray(page)).toEqual([12]);
});

test("a saved file and a save both keep the tray", async ({ site, open, page }) => {
  const table = await open(site.cut("puzzle.svg", ...GRID));
  await press(page, "Tray");
  for (const piece of [3, 12, 40]) await carry(table, piece, IN_TRAY);
  const [pieces, file] = [await piecesInTray(page), await savedFile(table)];
  expect(pieces).toHaveLength(3);
  await page.evaluate(`save = ${FILE}.jigsvg.save(); ${FILE}.jigsvg.restart()`);
  await expect(page.locator(".tray")).toBeHidden();
  await page.evaluate(`${FILE}.jigsvg.load(save)`);
  expect(await piecesInTray(page)).toEqual(pieces);
  await open(site.write("saved.svg", file));
  expect(await piecesInTray(page)).toEqual(pieces);
});

test("an undo pans a zoomed view to the piece that it moves", async ({ site, open, page }) => {
  const table = await open(site.cut("puzzle.svg", ...GRID));
  await table.place(19);
  for (let times = 0; times < 4; times++) await page.keyboard.press("+");
  const { scale } = await table.find(19);
  await press(page, "Undo");
  expect([await isInView(table, page, 19), (await table.find(19)).scale]).toEqual([true, expect.closeTo(scale)]);
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("undo brings back the pieces that Tidy put in the tray", async ({ site, open, page }) => {
    const table = await open(site.cut("puzzle.svg", ...GRID));
    await takeOut(table, page);
    const parked = [await takeOut(table, page, { x: 90, y: 90 }), await takeOut(table, page, { x: 290, y: 90 })];
    const regions = await table.regions();
    await press(page, "Tidy loose pieces");
    expect(await piecesInTray(page)).toEqual(expect.arrayContaining(parked));
    await press(page, "Undo");
    expect((await piecesInTray(page)).filter((piece) => parked.includes(piece))).toEqual([]);
    expect(await table.regions()).toEqual(regions);
    for (const piece of parked) expect(await isInView(table, page, piece)).toBe(true);
  });

  test("undo opens the tray that was just closed", async ({ site, open, page }) => {
    const table = await open(site.cut("puzzle.svg", ...GRID));
    const piece = await takeOut(table, page);
    const seen = async () => [await table.regions(), await piecesInTray(page), await table.find(piece)];
    const before = await seen();
    await press(page, "Tray");
    await expect(page.locator(".tray")).toBeHidden();
    await press(page, "Undo");
    expect(await seen()).toEqual(before);
  });

  test("parked pieces stay apart and in view when the phone is turned", async ({ site, open, page }) => {
    const table = await open(site.cut("puzzle.svg", ...GRID));
    const parked: number[] = [];
    for (const y of [45, 130, 510, 590])
      for (const x of [50, 145, 240, 335]) parked.push(await takeOut(table, page, { x, y }));
    await turnPhone(page);
    await page.screenshot({ path: test.info().outputPath("turned.png") });
    const found = await Promise.all(parked.map((piece) => table.find(piece)));
    const side = (await table.find(1)).home.x - (await table.find(0)).home.x;
    for (const [index, { at }] of found.entries()) {
      expect(await isInView(table, page, parked[index]!)).toBe(true);
      for (const other of found.slice(0, index))
        expect(Math.max(Math.abs(at.x - other.at.x), Math.abs(at.y - other.at.y))).toBeGreaterThan(0.75 * side);
    }
  });

  test("a game with parking, undoing and turning is finished with every piece in sight", async ({
    site,
    open,
    page,
  }) => {
    test.slow();
    const table = await open(site.cut("puzzle.svg", ...GRID));
    let parked: number[] = [];
    for (let round = 0; round < 6; round++) {
      const isUpright = round % 2 === 0;
      for (const piece of parked) await table.place(piece);
      for (let count = 0; count < 5; count++) await takeOut(table, page);
      parked = [];
      for (const step of [0, 1, 2])
        parked.push(
          await takeOut(table, page, isUpright ? { x: 70 + 120 * step, y: 60 } : { x: 45, y: 60 + 110 * step }),
        );
      for (const tool of ["Tidy loose pieces", "Undo", "Undo", "Redo"]) await press(page, tool);
      await page.setViewportSize(isUpright ? LANDSCAPE : PHONE.viewport);
      await expect(page.locator(".tray")).toHaveCSS("width", isUpright ? "164px" : "390px");
      for (const piece of parked)
        expect([await isInView(table, page, piece), await seenAt(table, piece)]).toEqual([true, `${piece}`]);
      await page.screenshot({ path: test.info().outputPath(`round-${round}.png`), scale: "css" });
    }
    await table.place(...parked);
    expect(await table.isSolved()).toBe(true);
  });

  test("what an undo moves after a turn of the phone is in view", async ({ site, open, page }) => {
    const table = await open(site.cut("puzzle.svg", ...GRID));
    const piece = await takeOut(table, page, { x: 195, y: 50 });
    const parked = await table.regionOf(piece);
    await turnPhone(page);
    const turned = await table.find(piece);
    await press(page, "Undo");
    expect([await table.regionOf(piece), await isInView(table, page, piece)]).toEqual([parked, true]);
    await press(page, "Redo");
    expect(await table.find(piece)).toEqual(turned);
  });
});
