/** Tests the board, and the free space around it. */

import type { Page } from "@playwright/test";
import { type Fingers, PHONE, expect, heard, press, test } from "./support/fixtures.ts";
import { savedFile } from "./support/painted.ts";
import { ROOT, jigsvg } from "./support/programs.ts";
import { MODULE } from "./support/site.ts";
import { ELEMENT, type Table, plus } from "./support/table.ts";

const IN_PLACE = [1, 0, 0, 1, 0, 0];

async function dropNear(table: Table, piece: number, dx: number, dy: number): Promise<void> {
  const { at, home } = await table.find(piece);
  await table.drag(at, plus(home, dx, dy));
}

/** Returns whether every region's outline is inside the stage, the visible area of the table. */
async function showsAll(page: Page, table: Table): Promise<boolean> {
  const stage = (await page.locator(".stage").boundingBox())!;
  return table.look(
    (root, { x, y, width, height }) =>
      [...root.querySelectorAll<SVGGElement>(".jigsvg-region")].every((group) => {
        const outline = group.querySelector("path")!;
        const points = Array.from({ length: 40 }, (_, step) =>
          outline.getPointAtLength((step / 40) * outline.getTotalLength()),
        );
        const onScreen = points.map((point) => point.matrixTransform(group.getScreenCTM()!));
        return onScreen.every((at) => at.x >= x && at.x <= x + width && at.y >= y && at.y <= y + height);
      }),
    stage,
  );
}

for (const [board, settles, stays] of [
  ["", true, false],
  ["free", false, false],
  ["lock", true, true],
] as const) {
  test(`a piece near its place on the ${board || "usual"} board`, async ({ site, open, page }) => {
    const table = await open(site.cut("puzzle.svg", ...(board ? ["--board", board] : [])));
    const isInPlace = async () => `${(await table.regionOf(5)).matrix}` === `${IN_PLACE}`;
    await dropNear(table, 5, 9, -7);
    await expect(page.getByText(`${settles ? 1 : 0} of 12`, { exact: true })).toBeVisible();
    await press(page, "Tidy loose pieces");
    expect(await isInPlace()).toBe(settles);
    await dropNear(table, 5, 150, 90);
    expect(await isInPlace()).toBe(stays);
  });
}

test("a released file keeps its free board, unless the element sets one", async ({ site, open }) => {
  jigsvg("upgrade", `${ROOT}/tests/samples/format-1/fresh.svg`, "-o", site.path("old.svg"));
  for (const [attribute, settles] of [
    ["", false],
    ['board="snap"', true],
  ] as const) {
    const table = await open(
      site.page(`${MODULE}<jig-svg src="old.svg" ${attribute} save-key="${settles}"></jig-svg>`),
      ELEMENT,
    );
    await table.place(4);
    await dropNear(table, 4, 9, 9);
    expect(`${(await table.regionOf(4)).matrix}` === `${IN_PLACE}`).toBe(settles);
  }
});

test("a piece stays in the empty margin, its move replays, and Fit shows it whole", async ({ site, open, page }) => {
  const table = await open(site.cut("puzzle.svg", "--pieces", "96"));
  await press(page, "Zoom out");
  await table.drag((await table.find(40)).at, { x: 40, y: 60 });
  const { at } = await table.find(40);
  expect([at.x, at.y].map(Math.round)).toEqual([40, 60]);
  await table.drag((await table.find(41)).at, { x: 1439, y: 400 });
  expect(await showsAll(page, table)).toBe(false);
  await press(page, "Fit to view");
  expect(await showsAll(page, table)).toBe(true);

  site.write("moves.jsonl", await table.look((root) => Reflect.get(root, "jigsvg").moves()));
  jigsvg("replay", site.path("puzzle.svg"), site.path("moves.jsonl"), "-o", site.path("replayed.svg"));
  site.write("saved.svg", await savedFile(table));
  for (const name of ["replayed.svg", "saved.svg"]) jigsvg("verify", site.path(name));
});

test("the view follows a piece that the keyboard carries far away", async ({ site, open, page }) => {
  const table = await open(site.cut("puzzle.svg"));
  for (const key of ["n", "Enter", ...Array(6).fill("Shift+ArrowLeft"), "Enter"]) await page.keyboard.press(key);
  const { at, home } = await table.find((await heard(page, "drop"))[0]!.pieces[0]!);
  expect(home.x - at.x).toBeGreaterThan(1000);
  expect(at.x).toBeGreaterThan(20);
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("turning it in mid-game lays the table out for the new shape", async ({ site, open, page }) => {
    const table = await open(site.cut("puzzle.svg", "--pieces", "24"));
    await table.place(0, 1);
    const [joined, { scale }] = [await table.regionOf(0), await table.find(0)];
    await page.setViewportSize({ width: 844, height: 390 });
    await expect(page.locator(".table")).toHaveCSS("width", "844px");
    expect((await table.find(0)).scale).toBeGreaterThan(0.8 * scale);
    expect(await table.regionOf(0)).toEqual(joined);
    expect(await showsAll(page, table)).toBe(true);
  });

  test("a small child finishes twelve pieces, and no gesture loses the board", async ({ site, open, page }) => {
    site.photo();
    const markup = '<jig-svg src="photo.png" pieces="12" board="lock" guide view="fixed" tools=""></jig-svg>';
    const table = await open(site.page(`${MODULE}${markup}<div style="height:2000px"></div>`), ELEMENT);
    const { touch } = table.pointer as Fingers;
    await expect(page.getByRole("button")).toHaveCount(0);
    const { home: middle } = await table.find(5);
    await touch("touchStart", middle, plus(middle, 20, 0));
    for (let apart = 10; apart <= 90; apart += 10)
      await touch("touchMove", plus(middle, -apart, 0), plus(middle, 20 + apart, 0));
    await touch("touchEnd");
    expect(await page.evaluate("visualViewport.scale")).toBe(1);
    await dropNear(table, 0, 10, 10);
    const [board, first] = [await table.find(0), await table.regionOf(0)];

    await table.drag(board.at, plus(board.at, 150, 200));
    await touch("touchStart", board.at, plus(board.at, 40, 40));
    await touch("touchMove", plus(board.at, -20, -20), plus(board.at, 200, 200));
    await touch("touchEnd");
    await page.mouse.move(board.at.x, board.at.y);
    await page.mouse.wheel(0, -400);
    for (const key of ["+", "-", "Control+z"]) await page.keyboard.press(key);
    await table.drag((await table.find(11)).at, { x: 389, y: 2 });
    expect([await table.find(0), await table.regionOf(0)]).toEqual([board, first]);
    expect(await showsAll(page, table)).toBe(true);

    for (const piece of [11, 5, 3, 8, 1, 10, 2, 7, 4, 9, 6])
      await dropNear(table, piece, 13 * Math.cos(piece), 13 * Math.sin(piece));
    expect(await heard(page, "solved")).toMatchObject([{ human: true, guide: true, hints: 0 }]);
    await expect(page.locator(".confetti")).toHaveCount(0);
    await page.reload();
    await expect(page.getByRole("button", { name: "Start again" })).toBeVisible();
  });
});
