import type { Page } from "@playwright/test";
import { followHint } from "./support/access.ts";
import { PHONE, expect, heard, press, test } from "./support/fixtures.ts";
import { FEW, differenceFromRender, savedFile } from "./support/painted.ts";
import { jigsvg } from "./support/programs.ts";
import { plus } from "./support/table.ts";
import { piecesInTray, slots } from "./support/tray.ts";

const IN_TRAY = { x: 1360, y: 500 };

/** Returns a seeded generator of standard normal numbers, using Park–Miller and the Box–Muller transform. */
function normals(seed: number): () => number {
  const uniform = () => (seed = (seed * 48_271) % 2_147_483_647) / 2_147_483_647;
  return () => Math.sqrt(-2 * Math.log(uniform())) * Math.cos(2 * Math.PI * uniform());
}

function progress(page: Page): Promise<number> {
  return page
    .locator(".status > span")
    .first()
    .textContent()
    .then((text) => parseInt(text!));
}

test.describe("on a phone", () => {
  test.use(PHONE);

  test("a finger that errs by 4 px finishes 100 pieces from the tray", async ({ site, open, page }) => {
    test.slow();
    const table = await open(site.cut("puzzle.svg", "--grid", "10x10"));
    const error = normals(18);
    const start = await savedFile(table);
    const board = [await table.find(0), await table.find(9)];
    expect(board[1]!.home.x - board[0]!.home.x).toBeGreaterThan(330);
    let [drops, misses] = [0, 0];
    for (let done = 0; done < 100; done++) {
      const { piece, at } = (await slots(page))[0]!;
      const { home } = await table.find(piece);
      for (let from = plus(at, 4 * error(), 4 * error()); ; from = (await table.find(piece)).at) {
        await table.drag(from, plus(home, 4 * error(), 4 * error()));
        drops++;
        if ((await table.regionOf(piece)).matrix.join() === "1,0,0,1,0,0") break;
        expect(++misses).toBeLessThanOrEqual(5);
      }
    }
    console.log(`${misses} of ${drops} drops missed`);
    expect(await heard(page, "solved")).toMatchObject([{ human: true, guide: false }]);
    await expect(page.locator(".tray")).toBeHidden();

    site.write("start.svg", start);
    site.write("moves.jsonl", await table.look((root) => Reflect.get(root, "jigsvg").moves()));
    const replayed = jigsvg(
      "replay",
      site.path("start.svg"),
      site.path("moves.jsonl"),
      "-o",
      site.path("out.svg"),
      "--json",
    );
    expect(JSON.parse(replayed).solved).toBe(true);
  });

  test("the tray scrolls along, and lets a piece out across", async ({ site, open, page }) => {
    const table = await open(site.cut("puzzle.svg", "--grid", "10x10"));
    const [first, regions] = [await slots(page), await table.regions()];
    await table.drag(first.at(-1)!.at, plus(first.at(-1)!.at, -300, -8));
    await expect.poll(() => piecesInTray(page)).not.toContain(first[0]!.piece);
    expect([await table.regions(), await heard(page, "grab")]).toEqual([regions, []]);

    await table.tap({ x: 200, y: 795 });
    const { piece, at } = (await slots(page))[2]!;
    await table.drag(at, { x: 100, y: 60 });
    expect(await piecesInTray(page)).not.toContain(piece);
    await press(page, "Undo");
    expect(await piecesInTray(page)).toContain(piece);
    await press(page, "Redo");
    expect(await piecesInTray(page)).not.toContain(piece);
    await press(page, "Tidy loose pieces");
    expect(await piecesInTray(page)).toContain(piece);
  });

  test("a piece turns in the tray, and the tray outlasts a reload and a turn of the phone", async ({
    site,
    open,
    page,
  }) => {
    const url = site.cut("puzzle.svg", "--grid", "10x10", "--rotation", "90");
    let table = await open(url);
    const [{ piece, at }, other] = await slots(page);
    const before = await table.regionOf(piece);
    await table.tap(at);
    expect(await table.regionOf(piece)).toEqual(before);
    await table.tap(at);
    expect((await table.regionOf(piece)).matrix.slice(0, 2)).not.toEqual(before.matrix.slice(0, 2));
    await table.drag(other!.at, { x: 100, y: 60 });
    const left = await piecesInTray(page);
    expect(left[0]).toBe(piece);

    table = await open(url);
    expect(await piecesInTray(page)).toEqual(left);
    const { scale } = await table.find(0);
    await page.setViewportSize({ width: 844, height: 390 });
    await expect(page.locator(".tray")).toHaveCSS("height", "346px");
    expect((await table.find(0)).scale).toBeGreaterThan(1.2 * scale);
    const [moved, corner] = [await table.find(other!.piece), await table.find(0)];
    expect(moved.at.x).toBeLessThan(corner.home.x - 30);
    expect(await piecesInTray(page)).not.toContain(other!.piece);
  });

  test("closing the tray leaves sorted pieces alone, and is remembered", async ({ site, open, page }) => {
    const url = site.cut("puzzle.svg", "--grid", "10x10");
    const table = await open(url);
    const { piece, at } = (await slots(page))[0]!;
    await table.drag(at, { x: 100, y: 120 });
    const [sorted, waiting] = [await table.regionOf(piece), await piecesInTray(page)];
    for (let times = 0; times < 2; times++) await press(page, "Tray");
    expect([await table.regionOf(piece), await piecesInTray(page)]).toEqual([sorted, waiting]);
    await press(page, "Tray");
    await open(url);
    await expect(page.locator(".tray")).toBeHidden();
  });

  test("the keyboard plays from the tray by what a hint says", async ({ site, open, page }) => {
    await open(site.cut("puzzle.svg", "--grid", "10x10"));
    for (const done of [1, 2]) {
      await followHint(page);
      expect(await progress(page)).toBe(done);
    }
  });
});

test("pieces that are put aside keep their place in the game, and join nothing", async ({ site, open, page }) => {
  const table = await open(site.cut("puzzle.svg", "--board", "free"));
  await table.place(5);
  await press(page, "Tray");
  await expect(page.getByText("Drop pieces here")).toBeVisible();
  const lying = await table.regionOf(5);
  await table.drag((await table.find(5)).at, IN_TRAY);
  expect([await piecesInTray(page), await table.regionOf(5)]).toEqual([[5], lying]);
  await expect.poll(async () => differenceFromRender(site, table, await savedFile(table))).toBeGreaterThan(10 * FEW);
  await table.place(6);
  expect(await table.regions()).toHaveLength(12);

  await table.tap((await table.find(6)).at);
  await page.keyboard.press("t");
  expect((await piecesInTray(page)).toSorted()).toEqual([5, 6]);
  await press(page, "Tray");
  await expect.poll(async () => differenceFromRender(site, table, await savedFile(table))).toBeLessThan(FEW);
});

test("the tray and Tidy sort by edge, and then by colour", async ({ site, open, page }) => {
  const stripes = ["red", "blue", "red", "blue"].map(
    (fill, x) => `<rect x="${x}" width="1" height="4" fill="${fill}"/>`,
  );
  site.write(
    "stripes.svg",
    `<svg xmlns="http://www.w3.org/2000/svg" width="600" height="600" viewBox="0 0 4 4">${stripes.join("")}</svg>`,
  );
  jigsvg("cut", site.path("stripes.svg"), "--grid", "4x4", "--jitter", "0", "-o", site.path("puzzle.svg"));
  const table = await open(site.url("puzzle.svg"));
  const kinds = (pieces: number[]) =>
    pieces.map((piece) => ([5, 6, 9, 10].includes(piece) ? "RB" : "rb")[piece % 2]).join("");

  await press(page, "Tidy loose pieces");
  const found = await Promise.all(
    Array.from({ length: 16 }, async (_, piece) => ({ piece, ...(await table.find(piece)) })),
  );
  const inReadingOrder = found.toSorted((a, b) => (Math.abs(a.at.y - b.at.y) > 50 ? a.at.y - b.at.y : a.at.x - b.at.x));
  expect(kinds(inReadingOrder.map(({ piece }) => piece))).toBe("rrrrrrbbbbbbRRBB");

  await press(page, "Tray");
  await page.keyboard.down("Shift");
  await table.drag({ x: 1, y: 1 }, { x: 1270, y: 850 });
  await page.keyboard.up("Shift");
  await table.drag((await table.find(0)).at, IN_TRAY);
  expect(kinds(await piecesInTray(page))).toBe("rrrrrrbbbbbbRRBB");
});
