import { expect, heard, mouse, tableIn, test } from "./support/fixtures.ts";
import { MODULE } from "./support/site.ts";
import { ELEMENT } from "./support/table.ts";

test("a reload resumes regions, order and clock, and does not finish twice", async ({ site, open, page }) => {
  const table = await open(site.cut("puzzle.svg"));
  await table.place(7, 0, 1);
  await expect(page.getByRole("timer")).not.toHaveText("0:00");
  const regions = await table.regions();
  await open(site.url("puzzle.svg"));
  expect(await table.regions()).toEqual(regions);
  await expect(page.getByRole("timer")).not.toHaveText("0:00");
  expect(await page.evaluate(() => JSON.stringify(localStorage))).not.toContain("base64");
  await table.drag((await table.find(7)).at, { x: 700, y: 60 });
  await table.finish();
  const [solved] = await heard(page, "solved");
  expect(solved?.moves).toBe(14);
  expect(solved?.time).toBeGreaterThan(1000);
  await open(site.url("puzzle.svg"));
  expect(await table.isSolved()).toBe(true);
  expect(await heard(page, "solved")).toEqual([]);
});

test("play goes on where storage is full, and says so", async ({ site, open, page }) => {
  const table = await open(site.cut("puzzle.svg"));
  await page.evaluate(() => {
    for (let size = 1 << 22; size >= 1; size >>= 1) {
      try {
        localStorage.setItem(String(size), "x".repeat(size));
      } catch {
        // A smaller one may still fit.
      }
    }
  });
  await table.place(0, 1);
  await expect(page.getByText("Progress is not being saved here.")).toBeVisible();
  expect(await table.regions()).toHaveLength(11);
});

test("a second tab follows the first, and does not overwrite its game", async ({ site, open, context }) => {
  const url = site.cut("puzzle.svg");
  const first = await open(url);
  const tab = await context.newPage();
  await tab.goto(url);
  const second = await tableIn(tab, mouse(tab)).ready();
  await second.place(11);
  await expect.poll(() => first.regions()).toEqual(await second.regions());
  await first.place(0, 1, 2);
  await expect.poll(() => second.regions()).toEqual(await first.regions());
  await tab.reload();
  expect(await (await second.ready()).regions()).toHaveLength(10);
});

test("a game is found again under another query", async ({ site, open }) => {
  const url = site.cut("puzzle.html");
  await (await open(`${url}?from=newsletter`)).place(0, 1);
  expect(await (await open(url)).regions()).toHaveLength(11);
});

test("one save-key keeps a game for each puzzle", async ({ site, open, page }) => {
  site.cut("large.svg");
  site.cut("small.svg", "--grid", "3x2");
  const table = await open(site.page(`${MODULE}<jig-svg src="large.svg" save-key="mine"></jig-svg>`), ELEMENT);
  const show = async (src: string) => {
    await page.locator("jig-svg").evaluate((element, value) => element.setAttribute("src", value), src);
    await table.ready();
  };
  await table.place(0, 1);
  await show("small.svg");
  await table.place(0);
  await show("large.svg");
  expect(await table.regions()).toHaveLength(11);
});
