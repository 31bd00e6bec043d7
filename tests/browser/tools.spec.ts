import { violations } from "./support/access.ts";
import { expect, press, test } from "./support/fixtures.ts";
import { HINTED, markedIn } from "./support/painted.ts";
import { jigsvg } from "./support/programs.ts";
import { MODULE } from "./support/site.ts";
import { ELEMENT } from "./support/table.ts";

const MIDDLE = { x: 700, y: 420, width: 40, height: 40 };

test("the box top and the guide show the picture, and the table changes colour", async ({ site, open, page }) => {
  await open(site.cut("puzzle.svg"));
  const middle = async () => (await page.screenshot({ clip: MIDDLE })).toString("base64");
  const bare = await middle();
  await press(page, "Faint guide on the table");
  await expect.poll(middle).not.toBe(bare);
  await press(page, "Faint guide on the table");
  expect(await middle()).toBe(bare);
  await press(page, "Table colour");
  expect(await middle()).not.toBe(bare);
  await press(page, "Show the picture");
  const sun = () =>
    page
      .locator(".box-top")
      .evaluate((canvas: HTMLCanvasElement) => [...canvas.getContext("2d")!.getImageData(592, 310, 1, 1).data]);
  await expect.poll(async () => Math.min(...(await sun()))).toBeGreaterThan(225);
});

test("edge pieces only hides the inner ones, and a hint marks two that fit", async ({ site, open, page }) => {
  const table = await open(site.cut("puzzle.svg"));
  const [before, { at, home }] = [await table.regionOf(5), await table.find(5)];
  await press(page, "Edge pieces only");
  await expect(page.locator(".jigsvg-region[display=none]")).toHaveCount(2);
  await table.drag(at, home);
  expect(await table.regionOf(5)).toEqual(before);
  await press(page, "Edge pieces only");
  await expect(page.locator(".jigsvg-region[display=none]")).toHaveCount(0);
  await press(page, "Hint");
  await expect.poll(() => markedIn(table, HINTED)).toHaveLength(2);
});

test("tidying clears loose pieces away, and undo and redo walk through the moves", async ({ site, open, page }) => {
  const table = await open(site.cut("puzzle.svg", "--board", "free"));
  const start = await table.regions();
  await table.place(0, 1, 11);
  const [played, joined] = [await table.regions(), await table.regionOf(0)];
  await press(page, "Tidy loose pieces");
  expect(await table.regionOf(0)).toEqual(joined);
  expect(Math.hypot(...(await table.regionOf(11)).matrix.slice(4))).toBeGreaterThan(100);
  for (let times = 0; times < 4; times++) await press(page, "Undo");
  expect(await table.regions()).toEqual(start);
  await table.tap({ x: 720, y: 420 });
  for (let times = 0; times < 3; times++) await page.keyboard.press("Control+y");
  expect(await table.regions()).toEqual(played);
});

test("restart asks first", async ({ site, open, page }) => {
  const table = await open(site.cut("puzzle.svg"));
  await table.place(0, 1);
  await press(page, "Start again");
  await page.getByRole("button", { name: "Cancel" }).click();
  expect(await table.regions()).toHaveLength(11);
  await press(page, "Start again");
  await page.getByRole("alertdialog").getByRole("button", { name: "Start again" }).click();
  expect(await table.regions()).toHaveLength(12);
});

test("the saved SVG verifies and resumes", async ({ site, open, page }) => {
  const table = await open(site.cut("puzzle.svg", "--rotation", "90"));
  await table.place(0, 1, 6);
  const regions = await table.regions();
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Save as SVG")]);
  await download.saveAs(site.path("saved.svg"));
  jigsvg("verify", site.path("saved.svg"));
  const resumed = await open(site.url("saved.svg"));
  expect(await resumed.regions()).toEqual(regions);
  await resumed.finish();
  expect(await resumed.isSolved()).toBe(true);
});

test("the clock stops while the page is hidden", async ({ site, open, page }) => {
  await page.clock.install();
  const table = await open(site.cut("puzzle.svg"));
  const hide = (hidden: boolean) =>
    page.evaluate((value) => {
      Object.defineProperty(document, "hidden", { value, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }, hidden);
  await table.place(0);
  await page.clock.fastForward("02:00");
  await hide(true);
  await page.clock.fastForward("30:00");
  await hide(false);
  await page.clock.runFor(500);
  await expect(page.getByRole("timer")).toHaveText(/^[23]:\d\d$/);
});

test("a join clicks unless sound is off, and reduced motion stills the finish", async ({ site, open, page }) => {
  await page.addInitScript(() => {
    const counts = { notes: 0, animations: 0 };
    Object.assign(window, { counts });
    OscillatorNode.prototype.start = () => void counts.notes++;
    OscillatorNode.prototype.stop = () => {};
    const { animate } = Element.prototype;
    Element.prototype.animate = function (...given) {
      counts.animations++;
      return animate.apply(this, given);
    };
  });
  const table = await open(site.cut("puzzle.svg"));
  await table.place(0, 1);
  // Two sounds have played: one when the first piece snapped into place, and one when the second joined it.
  expect(await page.evaluate("counts")).toEqual({ notes: 4, animations: 0 });
  await press(page, "Sound");
  await page.emulateMedia({ reducedMotion: "reduce" });
  await table.finish();
  expect(await page.evaluate("counts")).toEqual({ notes: 4, animations: 0 });
});

test("every string is replaced, from right to left", async ({ site, open, page }) => {
  const names = Object.keys(JSON.parse(jigsvg("strings")));
  site.write("arabic.json", JSON.stringify(Object.fromEntries(names.map((name, index) => [name, `كلمة ${index}`]))));
  const table = await open(
    site.cut(
      "puzzle.svg",
      "--lang",
      "ar",
      "--strings",
      site.path("arabic.json"),
      "--credit",
      "رسم",
      "--description",
      "مناطيد",
    ),
  );
  await table.finish();
  const words = await page
    .locator(".shell")
    .evaluate((shell) =>
      [shell.textContent, ...[...shell.querySelectorAll("[aria-label]")].map((one) => one.ariaLabel)].join(),
    );
  expect(words).toMatch(/رسم.*مناطيد/s);
  expect(words).not.toMatch(/[a-z]/i);
  await expect(page.locator(".bar")).toHaveCSS("direction", "rtl");
});

test("axe-core finds no violation, though it can", async ({ site, open, page }) => {
  const table = await open(site.cut("puzzle.html", "--credit", "A credit"));
  await press(page, "Show the picture");
  expect(await violations(page)).toEqual([]);
  await table.look((root) => Reflect.get(root, "jigsvg").solve());
  expect(await violations(page)).toEqual([]);

  site.cut("puzzle.svg");
  await open(site.page(`${MODULE}<jig-svg src="puzzle.svg" style="width:380px"></jig-svg>`), ELEMENT);
  await page.getByRole("button", { name: "More" }).click();
  expect(await violations(page)).toEqual([]);
  await page
    .getByRole("button", { name: "Hint" })
    .evaluate((button) => button.replaceWith(document.createElement("button")));
  expect(await violations(page)).not.toEqual([]);
});
