import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, heard, mouse, tableIn, test } from "./support/fixtures.ts";
import { ROOT } from "./support/programs.ts";
import { MODULE, type Site } from "./support/site.ts";
import { localKeys, stored as storedIn } from "./support/storage.ts";
import { ELEMENT } from "./support/table.ts";

test("a reload resumes regions, order and clock, and does not finish twice", async ({ site, open, page }) => {
  const table = await open(site.cut("puzzle.svg"));
  await table.place(7, 0, 1);
  await expect(page.getByRole("timer")).not.toHaveText("0:00");
  const regions = await table.regions();
  await open(site.url("puzzle.svg"));
  expect(await table.regions()).toEqual(regions);
  await expect(page.getByRole("timer")).not.toHaveText("0:00");
  expect(JSON.stringify(await storedIn(page, "games"))).not.toContain("base64");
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
  const session = await page.context().newCDPSession(page);
  await session.send("Storage.overrideQuotaForOrigin", { origin: new URL(site.url("")).origin, quotaSize: 1 });
  const table = await open(site.cut("puzzle.svg"));
  await page.evaluate(() => {
    for (let size = 1 << 22; size >= 1; size >>= 1) {
      try {
        localStorage.setItem(String(size), "x".repeat(size));
      } catch {
        // This item exceeded the quota, but a smaller item may still fit.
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

test.describe("a shaped game whose mask an earlier version traced", () => {
  const stored: Record<string, string> = JSON.parse(
    readFileSync(join(ROOT, "tests/samples/format-1/shaped-storage.json"), "utf8"),
  );
  const save = Object.values(stored).join("");
  const pageWith = (site: Site, { fill = "teal", mask = "frame", pieces = 12 } = {}) => {
    const area = `<path d="M0 0H600V400H0Z" fill="${fill}"/>`;
    site.write("plain.svg", `<svg xmlns="http://www.w3.org/2000/svg" width="600" height="400">${area}</svg>`);
    const shape = `mask="/repository/tests/masks/${mask}.svg"`;
    return site.page(`${MODULE}<jig-svg src="plain.svg" ${shape} pieces="${pieces}" save-key="mine"></jig-svg>`);
  };

  test("resumes from storage, and goes on being saved", async ({ site, open, page }) => {
    await open(pageWith(site), ELEMENT);
    await page.evaluate((entries) => void Object.assign(localStorage, entries), stored);
    const table = await open(pageWith(site), ELEMENT);
    expect((await table.regionOf(0)).pieces).toEqual([0, 1, 2]);
    await table.place(3);
    await open(pageWith(site), ELEMENT);
    expect((await table.regionOf(0)).pieces).toEqual([0, 1, 2, 3]);
    expect([await localKeys(page), (await storedIn(page, "games")).length]).toEqual([[], 1]);
  });

  test("loads from a save, and then resumes", async ({ site, open, page }) => {
    const table = await open(pageWith(site), ELEMENT);
    await table.place(5);
    const todays = await page.evaluate(() => document.querySelector("jig-svg")!.save());
    expect(JSON.parse(todays).puzzle.id).not.toBe(JSON.parse(save).puzzle.id);
    await page.evaluate((text) => document.querySelector("jig-svg")!.load(text), save);
    expect((await table.regionOf(0)).pieces).toEqual([0, 1, 2]);
    expect(await heard(page, "ready")).toHaveLength(1);
    await open(pageWith(site), ELEMENT);
    expect((await table.regionOf(0)).pieces).toEqual([0, 1, 2]);
  });

  for (const other of [{ fill: "navy" }, { mask: "card" }, { pieces: 24 }]) {
    test(`is not taken for one with ${JSON.stringify(other)}`, async ({ site, open, page }) => {
      await open(pageWith(site, other), ELEMENT);
      await page.evaluate((entries) => void Object.assign(localStorage, entries), stored);
      const table = await open(pageWith(site, other), ELEMENT);
      expect((await table.regionOf(0)).pieces).toEqual([0]);
      const loading = page.evaluate((text) => document.querySelector("jig-svg")!.load(text), save);
      await expect(loading).rejects.toThrow("belongs to another puzzle");
    });
  }
});
