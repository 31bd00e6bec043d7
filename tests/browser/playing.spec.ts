import { announced, followHint } from "./support/access.ts";
import { expect, heard, press, test } from "./support/fixtures.ts";
import { SELECTED, markedIn, savedFile } from "./support/painted.ts";
import { HEART, jigsvg } from "./support/programs.ts";
import { plus } from "./support/table.ts";

const GAMES = {
  "a grid": [],
  "a grid with rotation": ["--rotation", "90"],
  "hexagons that turn by 60 degrees": ["--cells", "hex", "--rotation", "60"],
  "irregular cells": ["--cells", "voronoi", "--pieces", "11"],
  "a heart": ["--mask", HEART, "--pieces", "10"],
};

for (const [name, flags] of Object.entries(GAMES)) {
  test(`${name} is finished from disk, offline, and its moves replay natively`, async ({
    site,
    open,
    page,
    context,
  }) => {
    site.cut("puzzle.svg", ...flags, "--message", "Well <b>done</b>");
    await context.setOffline(true);
    const table = await open(site.fileUrl("puzzle.svg"));
    const replayed = async () => {
      site.write("moves.jsonl", (await page.evaluate("document.documentElement.jigsvg.moves()")) as string);
      return JSON.parse(
        jigsvg("replay", site.path("puzzle.svg"), site.path("moves.jsonl"), "-o", site.path("out.svg"), "--json"),
      ).regions;
    };
    await table.place(0, 1, 5);
    const rounded = (regions: { pieces: number[]; matrix: number[] }[]) =>
      regions.map(({ pieces, matrix }) => [
        pieces,
        matrix.map((value) => (value + 0).toFixed(6).replace("-0.000000", "0.000000")),
      ]);
    expect(rounded(await replayed())).toEqual(rounded(await table.regions()));

    await table.finish();
    expect(await table.isSolved()).toBe(true);
    expect(rounded(await replayed())).toEqual(rounded(await table.regions()));
    expect((await table.regions()).map((region) => region.matrix)).toEqual([[1, 0, 0, 1, 0, 0]]);
    await expect(page.getByRole("dialog")).toContainText("Well <b>done</b>");
    expect(await heard(page, "solved")).toMatchObject([{ human: true }]);
  });
}

test("a puzzle with figures is finished with the mouse", async ({ site, open }) => {
  const table = await open(site.cut("puzzle.svg", "--pieces", "30", "--figures", "2"));
  await table.place(29, 28);
  expect(await table.isSolved()).toBe(false);
  await table.finish();
  expect(await table.isSolved()).toBe(true);
});

test("a linked puzzle plays, and undo splits a region again", async ({ site, open, page }) => {
  site.photo();
  const table = await open(site.cut("puzzle.svg", "--link", "photo.png"));
  await table.place(0, 1);
  await press(page, "Undo");
  expect((await savedFile(table)).match(/<image [^>]*photo\.png/g)).toHaveLength(12);
  await table.finish();
  expect(await table.isSolved()).toBe(true);
});

test("events name their pieces, and a press raises and outlines its region", async ({ site, open, page }) => {
  const table = await open(site.cut("puzzle.svg"));
  await table.tap((await table.find(7)).at);
  expect((await table.regions()).at(-1)?.pieces).toEqual([7]);
  await expect.poll(() => markedIn(table, SELECTED)).toEqual([7]);
  await table.place(0, 1);
  expect((await heard(page, "grab")).map((detail) => detail.pieces)).toEqual([[7], [0], [1]]);
  expect((await heard(page, "drop")).map((detail) => detail.pieces)).toEqual([[7], [0], [1]]);
  expect(await heard(page, "merge")).toMatchObject([{ pieces: [0, 1] }]);
  await expect(page.getByText("2 of 12", { exact: true })).toBeVisible();
});

test("a right click turns, and so do a key and a right click while dragging", async ({ site, open, page }) => {
  const table = await open(site.cut("puzzle.svg", "--rotation", "90"));
  const angle = async () => {
    const [a, b] = (await table.regionOf(3)).matrix;
    return Math.round((Math.atan2(b!, a!) * 180) / Math.PI + 360) % 360;
  };
  const [before, { at }] = [await angle(), await table.find(3)];
  await page.mouse.click(at.x, at.y, { button: "right" });
  expect(await angle()).toBe((before + 90) % 360);
  await table.pointer.down(at);
  await table.pointer.move({ x: 700, y: 400 });
  await page.keyboard.press("r");
  await page.mouse.down({ button: "right" });
  await page.mouse.up({ button: "right" });
  await table.pointer.up();
  expect(await angle()).toBe((before + 270) % 360);
  expect((await table.find(3)).at.x).toBeCloseTo(700, -1);
});

test("the wheel and the buttons zoom, the table pans, and fit brings it back", async ({ site, open, page }) => {
  const table = await open(site.cut("puzzle.svg"));
  const start = await table.find(5);
  await page.mouse.move(start.home.x, start.home.y);
  await page.mouse.wheel(0, -150);
  await expect.poll(async () => (await table.find(5)).scale).toBeGreaterThan(start.scale * 1.2);
  expect((await table.find(5)).home.x).toBeCloseTo(start.home.x, -0.5);
  await table.drag(start.home, plus(start.home, 90, -40));
  expect((await table.find(5)).home.x).toBeCloseTo(start.home.x + 90, -0.5);
  await press(page, "Fit to view");
  expect((await table.find(5)).at.y).toBeCloseTo(start.at.y, -0.5);
  await press(page, "Zoom in");
  await press(page, "Zoom in");
  await press(page, "Zoom out");
  await expect.poll(async () => (await table.find(5)).scale / start.scale).toBeCloseTo(1.5, 2);
});

test("dragging to the window's edge pans", async ({ site, open, page }) => {
  const table = await open(site.cut("puzzle.svg"));
  await table.place(5);
  for (let times = 0; times < 2; times++) await press(page, "Zoom in");
  const [held, other] = [await table.find(5), await table.find(0)];
  await table.pointer.down(held.at);
  await table.pointer.move({ x: 1438, y: 400 });
  await expect.poll(async () => (await table.find(0)).home.x).toBeLessThan(other.home.x - 150);
  // The view has panned to the table's edge. Move back first, as a piece dropped across the edge is pushed inside.
  await table.pointer.move({ x: 1200, y: 400 });
  await table.pointer.up();
  expect((await table.find(5)).at.x).toBeCloseTo(1200, 0);
});

test("a band selects several regions, which move together", async ({ site, open, page }) => {
  const table = await open(site.cut("puzzle.svg"));
  await table.place(0, 2);
  const [first, second, outside] = [await table.find(0), await table.find(2), await table.regionOf(7)];
  await page.keyboard.down("Shift");
  await table.drag(plus(first.at, -40, -40), plus(second.at, 40, 40));
  await page.keyboard.up("Shift");
  await expect.poll(() => markedIn(table, SELECTED)).toEqual([0, 2]);
  await table.drag(first.at, plus(first.at, 30, 120));
  expect((await table.find(2)).at.y).toBeCloseTo(second.at.y + 120, 0);
  expect(await table.regionOf(7)).toEqual(outside);
});

test("Escape puts a region back and joins nothing, and none can be left off the table", async ({
  site,
  open,
  page,
}) => {
  const table = await open(site.cut("puzzle.svg"));
  await table.place(0);
  const [before, { at, home }] = [await table.regions(), await table.find(1)];
  await table.pointer.down(at);
  await table.pointer.move(home);
  await page.keyboard.press("Escape");
  await table.pointer.up();
  expect(await table.regions()).toEqual(before);
  expect(await heard(page, "drop")).toEqual(await heard(page, "grab"));

  await press(page, "Zoom out");
  await table.drag((await table.find(1)).at, { x: 2, y: 2 });
  await press(page, "Fit to view");
  await table.place(1);
  expect((await table.regionOf(0)).pieces).toEqual([0, 1]);
});

test("letter keys work on a keyboard without Latin letters", async ({ site, open, page }) => {
  const table = await open(site.cut("puzzle.svg"));
  await table.place(0, 1);
  const session = await page.context().newCDPSession(page);
  await session.send("Input.dispatchKeyEvent", { type: "keyDown", key: "я", code: "KeyZ", modifiers: 2 });
  expect(await table.regions()).toHaveLength(12);
});

test("a large region does not hide a loose piece", async ({ site, open }) => {
  const table = await open(site.cut("puzzle.svg"));
  await table.drag((await table.find(11)).at, (await table.find(5)).home);
  await table.place(0, 1, 4, 5);
  expect((await table.regions()).at(-1)?.pieces).toEqual([11]);
});

test("the whole game is played by keyboard, from what is announced", async ({ site, open, page }) => {
  const table = await open(site.cut("puzzle.svg", "--grid", "3x2", "--rotation", "90"));
  await page.keyboard.press("Tab");
  await expect(page.getByRole("application")).not.toHaveCSS("box-shadow", "none");
  await page.keyboard.press("n");
  expect(await announced(page)).toContain("1 of 6");
  await page.keyboard.press("p");
  expect(await announced(page)).toContain("6 of 6");
  for (let joins = 0; joins < 5 && !(await table.isSolved()); joins++) {
    await followHint(page);
    expect(await announced(page)).toMatch(/Joined|Solved/);
  }
  expect(await table.isSolved()).toBe(true);
});
