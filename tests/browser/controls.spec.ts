/** Tests the player's controls: the picture preview window, hints, keyboard input, pausing and the final result. */

import type { Page } from "@playwright/test";
import { announced } from "./support/access.ts";
import { PHONE, expect, heard, press, test } from "./support/fixtures.ts";
import { HINTED, SELECTED, markedIn } from "./support/painted.ts";
import { plus } from "./support/table.ts";

async function boxOf(page: Page, selector: string) {
  const box = (await page.locator(selector).boundingBox())!;
  return { ...box, middle: plus(box, box.width / 2, box.height / 2) };
}

test("the picture opens clear of the pieces, and is moved, resized and zoomed", async ({ site, open, page }) => {
  const table = await open(site.cut("puzzle.svg", "--pieces", "300"));
  const regions = await table.regions();
  await press(page, "Show the picture");
  const [opened, corner, opposite] = [
    await boxOf(page, ".window"),
    await table.find(0),
    await table.find(regions.length - 1),
  ];
  expect(opened.x > corner.home.x && opened.x + opened.width < opposite.home.x).toBe(true);

  await table.drag(opened.middle, plus(opened.middle, -400, -200));
  const moved = await boxOf(page, ".window");
  expect([moved.x - opened.x, moved.y - opened.y].map(Math.round)).toEqual([-400, -200]);
  const { middle: grip } = await boxOf(page, ".grip");
  await table.drag(grip, plus(grip, 150, 100));
  const resized = await boxOf(page, ".window");
  expect(resized.width).toBeCloseTo(opened.width + 150, -1);

  await page.mouse.move(resized.middle.x, resized.middle.y);
  await page.mouse.wheel(0, -300);
  await expect.poll(async () => (await boxOf(page, ".box-top")).width).toBeGreaterThan(1.3 * resized.width);
  const zoomed = await boxOf(page, ".box-top");
  await table.drag(resized.middle, plus(resized.middle, 30, 0));
  expect((await boxOf(page, ".box-top")).x).toBeCloseTo(zoomed.x + 30, 0);
  expect([await boxOf(page, ".window"), await table.regions(), await table.find(0)]).toEqual([
    resized,
    regions,
    corner,
  ]);

  await page.locator(".window").press("Escape");
  await expect(page.locator(".window")).toBeHidden();
});

test("a hint keeps the zoom and the filter, and lasts until it is followed", async ({ site, open, page }) => {
  const table = await open(site.cut("puzzle.svg", "--rotation", "90"));
  await table.place(1);
  await press(page, "Edge pieces only");
  for (let times = 0; times < 5; times++) await press(page, "Zoom in");
  const { scale } = await table.find(0);
  await press(page, "Hint");
  expect((await table.find(0)).scale).toBe(scale);
  await expect(page.locator(".jigsvg-region[display=none]")).toHaveCount(2);
  await expect(page.locator(".hint-arrow")).toBeVisible();

  await press(page, "Fit to view");
  await expect.poll(() => markedIn(table, HINTED)).toHaveLength(2);
  const marked = await markedIn(table, HINTED);
  const piece = marked.find((one) => one !== 1)!;
  await press(page, "Turn");
  await table.drag((await table.find(piece)).at, (await table.find(11)).home);
  await expect.poll(() => markedIn(table, HINTED)).toEqual(marked);
  await table.place(piece);
  await expect.poll(() => markedIn(table, HINTED)).toEqual([]);

  await page.reload();
  await table.ready();
  await table.finish();
  expect(await heard(page, "solved")).toMatchObject([{ hints: 1, guide: false }]);
  await expect(page.getByRole("dialog")).toContainText("1 hint");
});

test("nothing joins a piece that the edge filter hides", async ({ site, open, page }) => {
  const table = await open(site.cut("puzzle.svg", "--board", "free"));
  await table.place(5);
  await press(page, "Edge pieces only");
  await table.place(1);
  expect(await table.regions()).toHaveLength(12);
});

test("the bar has a few labelled tools, and help lists the controls that apply", async ({ site, open, page }) => {
  await open(site.cut("puzzle.svg"));
  await expect(page.locator(".bar > button")).toHaveText(["Picture", "Hint", "Undo", "Tray", "Fit", "Pause", "More"], {
    useInnerText: true,
  });
  await press(page, "Help");
  await expect(page.getByRole("dialog")).toContainText("Hold Shift");
  await expect(page.getByRole("dialog")).not.toContainText("To turn");

  const table = await open(site.cut("turning.svg", "--rotation", "90"));
  await table.drag((await table.find(3)).at, { x: 700, y: 400 });
  const [a, b] = (await table.regionOf(3)).matrix;
  await press(page, "Turn");
  expect((await table.regionOf(3)).matrix.slice(0, 2)).toEqual([0 - b!, a]);
  await press(page, "Help");
  await expect(page.getByRole("dialog")).toContainText("To turn");
});

test("keys work at once, and after a click on the bar", async ({ site, open, page }) => {
  for (const name of ["puzzle.svg", "puzzle.html"]) {
    await open(site.cut(name));
    await page.keyboard.press("n");
    expect(await announced(page)).toContain("1 of 12");
    await press(page, "Fit to view");
    await page.keyboard.press("Enter");
    expect(await announced(page)).toBe("Picked up");
  }
});

test("Shift adds to a selection, and a keyboard group holds only what was marked", async ({ site, open, page }) => {
  const table = await open(site.cut("puzzle.svg"));
  await table.tap((await table.find(7)).at);
  const [{ at }, other] = [await table.find(2), await table.find(9)];
  await page.keyboard.down("Shift");
  await table.drag(plus(at, -40, -40), plus(at, 40, 40));
  await table.tap(other.at);
  await page.keyboard.up("Shift");
  await expect.poll(() => markedIn(table, SELECTED)).toEqual([2, 7, 9]);

  for (const key of ["Escape", "n", " ", "n", " ", "n", "Enter"]) await page.keyboard.press(key);
  expect((await heard(page, "grab")).at(-1)!.pieces).toHaveLength(2);
});

test("a pause hides the table, takes no moves, and stops the clock", async ({ site, open, page }) => {
  await page.clock.install();
  const table = await open(site.cut("puzzle.svg"));
  await table.place(0);
  await page.clock.fastForward("01:00");
  await press(page, "Pause");
  await expect(page.locator(".table")).toBeHidden();
  const regions = await table.regions();
  await table.place(1);
  await page.keyboard.press("Control+z");
  await page.clock.fastForward("30:00");
  expect(await table.regions()).toEqual(regions);
  await page.getByRole("button", { name: "Resume" }).click();
  await expect(page.locator(".table")).toBeVisible();
  await page.clock.fastForward("01:00");
  await expect(page.getByRole("timer")).toHaveText(/^2:\d\d$/);
});

for (const [name, screen] of Object.entries({
  desktop: {},
  phone: PHONE,
  "turned phone": { ...PHONE, viewport: { width: 844, height: 390 } },
})) {
  test.describe(`on a ${name}`, () => {
    test.use(screen);

    test("the result stands clear of the picture, comes back, and asks before starting again", async ({
      site,
      open,
      page,
    }) => {
      const table = await open(site.cut("puzzle.svg", "--grid", "2x1", "--credit", "A credit"));
      await table.finish();
      const card = await boxOf(page, ".card");
      const end = await table.look((root) =>
        new DOMPoint(900, 600)
          .matrixTransform(root.querySelector<SVGGElement>(".jigsvg-region")!.getScreenCTM()!)
          .toJSON(),
      );
      expect(end.x <= card.x || end.y <= card.y).toBe(true);

      const result = page.getByRole("dialog");
      await result.getByRole("button", { name: "Close" }).click();
      await press(page, "Result");
      await expect(result).toContainText("2 pieces in");
      await result.getByRole("button", { name: "Start again" }).click();
      await page.getByRole("button", { name: "Cancel" }).click();
      await result.getByRole("button", { name: "Close" }).click();
      await table.tap((await table.find(0)).at);
      await result.getByRole("button", { name: "Start again" }).click();
      expect(await table.isSolved()).toBe(true);
      await page.getByRole("alertdialog").getByRole("button", { name: "Start again" }).click();
      expect(await table.isSolved()).toBe(false);
    });
  });
}
