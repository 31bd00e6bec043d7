import { type Fingers, PHONE, expect, press, test } from "./support/fixtures.ts";
import { SELECTED, markedIn } from "./support/painted.ts";
import { MODULE } from "./support/site.ts";
import { ELEMENT, plus } from "./support/table.ts";

test.use(PHONE);

test("a phone gets a table of its own shape, and finishes it by touch", async ({ site, open, page }) => {
  const table = await open(site.cut("puzzle.svg", "--rotation", "90"));
  expect((await table.find(0)).scale * 200).toBeGreaterThan(55);
  await page.getByRole("button", { name: "More" }).tap();
  for (const button of await page.getByRole("button").all()) {
    const { width, height } = (await button.boundingBox())!;
    expect(Math.min(width, height)).toBeGreaterThanOrEqual(44);
  }
  await page.getByRole("button", { name: "More" }).tap();
  await table.finish();
  expect(await table.isSolved()).toBe(true);
});

test("a finger's tap may wander, but a drag does not turn", async ({ site, open }) => {
  const table = await open(site.cut("puzzle.svg", "--rotation", "90"));
  const turn = async () => (await table.regionOf(4)).matrix.slice(0, 2);
  const before = await turn();
  const { at } = await table.find(4);
  await table.drag(at, plus(at, 0, 14));
  expect(await turn()).toEqual(before);
  await table.drag(plus(at, 0, 14), plus(at, 6, 8));
  expect(await turn()).not.toEqual(before);
});

test("a second finger or a cancelled touch puts the region back, and two fingers zoom", async ({ site, open }) => {
  const table = await open(site.cut("puzzle.svg"));
  const { touch } = table.pointer as Fingers;
  await table.place(0);
  const [before, { at, home, scale }] = [await table.regions(), await table.find(1)];
  await touch("touchStart", at);
  await touch("touchMove", home);
  await touch("touchCancel");
  expect(await table.regions()).toEqual(before);

  await touch("touchStart", at);
  await touch("touchMove", home);
  await touch("touchStart", home, plus(home, 0, 100));
  await touch("touchMove", plus(home, 0, -50), plus(home, 0, 150));
  await touch("touchEnd");
  expect(await table.regions()).toEqual(before);
  await expect.poll(async () => (await table.find(1)).scale / scale).toBeCloseTo(2, 1);
});

test("the select tool draws a band with a finger", async ({ site, open, page }) => {
  const table = await open(site.cut("puzzle.svg"));
  await press(page, "Select several");
  await table.drag({ x: 2, y: 2 }, { x: 388, y: 790 });
  await expect.poll(() => markedIn(table, SELECTED)).toHaveLength(12);
});

test("a swipe scrolls a long page, and dragging a piece never does", async ({ site, open, page }) => {
  site.cut("puzzle.svg");
  const table = await open(
    site.page(`${MODULE}<jig-svg src="puzzle.svg"></jig-svg><div style="height:3000px"></div>`),
    ELEMENT,
  );
  const swipe = async (from: { x: number; y: number }) => {
    await table.pointer.down(from);
    for (let step = 1; step <= 6; step++) await table.pointer.move(plus(from, 0, -12 * step));
    await page.waitForTimeout(200);
    await table.pointer.up();
  };
  await swipe((await table.find(6)).home);
  const scrolled = await page.evaluate("scrollY");
  expect(scrolled).toBeGreaterThan(20);
  const before = await table.regionOf(3);
  await swipe((await table.find(3)).at);
  expect(await table.regionOf(3)).not.toEqual(before);
  expect(await page.evaluate("scrollY")).toBe(scrolled);
});

test("a tap starts the sound, which rests again afterwards", async ({ site, open, page }) => {
  // Simulate iOS, where an audio context starts suspended and only a tap's own event handler may resume it.
  await page.addInitScript(() => {
    const calls: string[] = [];
    Object.assign(window, { calls });
    let touch: Event | undefined;
    addEventListener("touchend", (event) => (touch = event), { capture: true });
    Object.defineProperty(AudioContext.prototype, "state", { get: () => "suspended" });
    AudioContext.prototype.resume = async () =>
      void calls.push(`resume in ${touch?.eventPhase ? touch.type : "no tap"}`);
    AudioContext.prototype.suspend = async () => void calls.push("suspend");
  });
  const table = await open(site.cut("puzzle.svg"));
  await table.tap((await table.find(3)).at);
  await expect.poll(() => page.evaluate("calls")).toEqual(["resume in touchend", "suspend"]);
});
