/** Steering the cut in the maker page by touch, mouse and keyboard, and the page's accessibility. */

import { readdirSync } from "node:fs";
import { join } from "node:path";
import type { Locator } from "@playwright/test";
import type { JigSvg } from "../../crates/player/web/index.ts";
import { violations } from "./support/access.ts";
import { PHONE, expect, fingers, mouse } from "./support/fixtures.ts";
import { centreOf, numbersOf, test, verified } from "./support/maker.ts";
import { ROOT } from "./support/programs.ts";
import { type Pointer, plus } from "./support/table.ts";

async function drag(pointer: Pointer, element: Locator, across: number, down: number): Promise<void> {
  const from = await centreOf(element);
  await pointer.down(from);
  for (const share of [0.3, 0.6, 1]) await pointer.move(plus(from, share * across, share * down));
  await pointer.up();
}

test.describe("on a phone", () => {
  test.use(PHONE);

  test("the trial game is laid out for the screen", async ({ maker, page }) => {
    await maker.choose();
    await maker.field("Small child").check();
    await maker.button("Try it").tap();
    const table = () => page.locator("jig-svg").evaluate((game: JigSvg) => JSON.parse(game.save()).state.table);
    await expect(async () => expect((await table()).height).toBeGreaterThan((await table()).width)).toPass({
      timeout: 15_000,
    });
  });

  test("fingers crop, keep a face, and place, size and turn a name and a figure", async ({ maker, page, site }) => {
    await maker.choose();
    const [finger, item] = [await fingers(page), page.locator("[data-item][aria-pressed=true]")];
    const handle = (name: string) => item.locator(`[data-handle=${name}]`);
    const numbers = async (flag: string) => numbersOf(await maker.command(), flag);
    const pixel = 1200 / (await page.locator(".frame").boundingBox())!.width;

    await maker.button("Keep a face whole").tap();
    const face = await numbers("keep");
    await drag(finger, item, 15, -40);
    await drag(finger, handle("se"), 10, -10);
    const moved = (await numbers("keep")).map((number, index) => Math.round((number - face[index]!) / pixel));
    expect(moved).toEqual([15, -40, 10, -10]);
    await maker.button("Done").tap();

    await maker.button("Add a name").tap();
    await page.keyboard.type("Mia");
    const name = await numbers("word");
    await drag(finger, item, 0, -25);
    await drag(finger, handle("turn"), 15, 0);
    await drag(finger, handle("se"), 8, 8);
    const [, y, width, degrees] = await numbers("word");
    expect([y! < name[1]! - 60, width! > name[2]!, degrees! > 8]).toEqual([true, true, true]);
    await maker.button("Done").tap();

    await maker.button("Add a figure").tap();
    await maker.button("Fish").tap();
    await drag(finger, item, 25, 15);
    const [fish, at] = [await numbers("figure"), await centreOf(item)];
    await finger.touch("touchStart", at, plus(at, 60, 0));
    await finger.touch("touchMove", plus(at, 4, 12), plus(at, 56, -12));
    await finger.touch("touchEnd");
    expect((await numbers("figure")).slice(2)).toEqual([expect.closeTo(0.954 * fish[2]!, -1), -25]);
    await maker.button("Done").tap();

    await maker.button("Crop").tap();
    await drag(finger, handle("se"), -40, -10);
    await maker.button("Done").tap();
    const crop = await numbers("crop");
    expect(crop).toEqual([0, 0, expect.closeTo(1200 - 40 * pixel, -1), expect.closeTo(800 - 10 * pixel, -1)]);

    await expect(page.locator(".problem")).toBeEmpty();
    expect(await violations(page)).toEqual([]);
    await page.screenshot({ path: site.path("phone.png") });
    const { pieces, metadata } = verified(site, await maker.download(() => maker.button("Download").tap()));
    await expect(page.getByRole("status")).toHaveText(`${pieces} pieces`);
    expect([metadata.picture.width, metadata.picture.height]).toEqual(crop.slice(2));
  });
});

test("a placement that cannot work is explained where it lies, and the last cut stays", async ({ maker, page }) => {
  await maker.choose();
  await maker.button("Add a figure").click();
  await maker.button("Cat").click();
  const [good, cat, problem] = [await maker.lines(), page.locator("[data-item]"), page.locator(".problem")];
  const [pointer, from] = [mouse(page), await centreOf(cat)];
  await pointer.down(from);
  await pointer.move(plus(from, -170, 0));
  await pointer.up();
  await expect(problem).toContainText("This lies outside the puzzle");
  expect(await maker.lines()).toBe(good);
  const [note, box] = [(await problem.boundingBox())!, (await cat.boundingBox())!];
  expect([Math.abs(note.y - box.y - box.height) < 30, note.x < box.x + box.width]).toEqual([true, true]);
  await maker.button("Undo").click();
  await expect(problem).toBeEmpty();

  await maker.button("Done").click();
  await maker.button("Add a name").click();
  await page.keyboard.type("美");
  await expect(problem).toContainText("Only Latin letters");
  expect(await maker.lines()).toBe(good);
});

test("half of a name is never handed out, and a count that fits it is offered", async ({ maker, page }) => {
  await maker.choose();
  await maker.field("Small child").check();
  await maker.button("Add a name").click();
  await page.keyboard.type("Maximiliane", { delay: 60 });
  await expect(page.locator(".item.at-fault")).toBeVisible();
  for (const name of ["Download", "Other formats", "Try it"]) {
    await maker.button(name).click();
    await expect(page.locator("main > .notice")).toContainText("too few pieces");
    await page.locator("main > .notice button").click();
  }
  await page.locator(".problem button").click();
  expect(await maker.command()).toContain("--word Maximiliane@");
});

for (const colorScheme of ["light", "dark"] as const) {
  test(`the keyboard alone makes a puzzle, and no ${colorScheme} screen has a violation`, async ({
    maker,
    page,
    site,
  }) => {
    await page.emulateMedia({ colorScheme });
    const expectAccessible = async () => expect(await violations(page)).toEqual([]);
    const press = async (...keys: string[]) => {
      for (const key of keys) await page.keyboard.press(key);
    };
    const use = async (control: Locator, key = "Enter") => {
      for (let tabs = 0; !(await control.evaluate((element) => element.matches(":focus"))); tabs++) {
        expect(tabs).toBeLessThan(60);
        await press("Tab");
      }
      await press(key);
    };
    await expectAccessible();
    const [chooser] = await Promise.all([page.waitForEvent("filechooser"), use(maker.button("Choose a picture"))]);
    await chooser.setFiles(site.path("photo.png"));
    await expect(page.getByRole("status")).toHaveText(/\d+ pieces/);

    await use(maker.button("Crop"));
    await press("-", "ArrowLeft", "Escape");
    await use(maker.button("Add a name"));
    await page.keyboard.type("Al");
    await maker.lines();
    await press("Enter", "ArrowUp", "ArrowUp", "ArrowUp", "r", "+");
    await expectAccessible();
    await press("Escape");
    await use(maker.button("Add a figure"));
    await maker.button("Boat").waitFor();
    await expectAccessible();
    await use(maker.button("Boat"));
    await press("ArrowDown", "Escape");
    await use(maker.field("Classic"), "ArrowRight");
    await use(maker.field("Pieces can turn"), "Space");
    await use(maker.field("Title"), "Z");
    await use(page.getByText("More options"));
    await expectAccessible();
    await use(maker.button("Other formats"));
    await expect(maker.field("Command")).toHaveValue(/--cells hex --crop .* --figure boat@.* --word Al@[\d,]+,15 /);
    await expectAccessible();
    await press("Escape");
    await use(maker.button("Try it"));
    await page.locator("jig-svg .shell:not([aria-busy])").waitFor();
    await expectAccessible();
    expect(await maker.download(() => use(maker.button("Download")))).toBe("Z.html");
    verified(site, "Z.html");
  });
}

test("the page speaks the browser's language, and fits 360 pixels in each", async ({ browser, maker }) => {
  const titles = new Set<string>();
  const files = readdirSync(join(ROOT, "crates/player/web/maker/strings"));
  for (const locale of files.map((name) => name.replace(".json", "").replace("zh-hant", "zh-TW"))) {
    const page = await browser.newPage({ locale, viewport: { width: 360, height: 720 } });
    await page.goto(maker.page.url());
    const overflow = () => page.evaluate(() => document.documentElement.scrollWidth - 360);
    await page.locator(".start button").last().click();
    await page.locator("summary").click();
    expect(await overflow(), locale).toBe(0);
    await page.locator(".tools button").first().click();
    expect(await overflow(), locale).toBe(0);
    await expect(page.locator("html")).toHaveAttribute("dir", locale === "ar" ? "rtl" : "ltr");
    titles.add(await page.locator(".start h2").innerHTML());
    await page.close();
  }
  expect(titles.size).toBe(files.length);
});
