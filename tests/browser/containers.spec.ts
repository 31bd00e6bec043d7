import { expect, mouse, press, tableIn, test } from "./support/fixtures.ts";
import { MODULE } from "./support/site.ts";
import { ELEMENT } from "./support/table.ts";

const SIZE = 'style="width:600px;height:400px;border:0"';
const HOLDERS = {
  "the element": `${MODULE}<jig-svg src="puzzle.svg" ${SIZE}></jig-svg>`,
  "an inlined file": "",
  "an object": `<object data="puzzle.svg" ${SIZE}></object>`,
  "an iframe": `<iframe src="puzzle.svg" ${SIZE}></iframe>`,
};

for (const [name, markup] of Object.entries(HOLDERS)) {
  for (const native of [true, false]) {
    test(`${name} goes full screen ${native ? "through" : "without"} the browser's own`, async ({ site, page }) => {
      site.cut("puzzle.svg");
      if (!native) await page.addInitScript("delete Element.prototype.requestFullscreen");
      const content = markup || site.read("puzzle.svg").replace(/style="[^"]*"/, SIZE);
      await page.goto(site.page(`<div style="transform:translateY(0);width:700px">${content}</div>`));
      const frame = page.frames().at(-1)!;
      const table = await tableIn(frame, mouse(page), markup.includes("<jig-svg") ? ELEMENT : undefined).ready();
      const width = async () => (await frame.getByRole("application").boundingBox())?.width;
      await press(frame, "Full screen");
      await expect.poll(width).toBe(1440);
      await table.place(0, 1);
      await press(frame, "Full screen");
      await expect.poll(width).toBe(600);
      expect(await table.regions()).toHaveLength(11);
    });
  }
}

test("full screen does not end the page's own", async ({ site, open, page }) => {
  site.cut("puzzle.svg");
  const button = `<button onclick="document.querySelector('main').requestFullscreen()">Present</button>`;
  await open(site.page(button + HOLDERS["the element"]), ELEMENT);
  for (const [name, full] of [
    ["Present", "main"],
    ["Full screen", "jig-svg"],
    ["Full screen", "main"],
  ] as const) {
    await press(page, name);
    await expect.poll(() => page.evaluate("document.fullscreenElement?.localName")).toBe(full);
  }
});

test("a sandboxed frame offers full screen only if its page allows that", async ({ site, page }) => {
  site.cut("puzzle.svg");
  const frame = (allow: string) => `<iframe src="puzzle.svg" sandbox="allow-scripts" width="900" ${allow}></iframe>`;
  await page.goto(site.page(frame("") + frame('allow="fullscreen *"')));
  const button = (index: number) => page.locator("iframe").nth(index).contentFrame().getByLabel("Full screen");
  await expect(button(0)).toBeDisabled();
  await expect(button(1)).toBeEnabled();
});

test("the element fills a parent that would shrink to fit", async ({ site, open, page }) => {
  site.cut("puzzle.svg");
  for (const style of ["display:flex;justify-content:center", "display:grid;place-items:center", "float:left"]) {
    const holder = `<div style="width:700px"><div style="${style}"><jig-svg src="puzzle.svg"></jig-svg></div></div>`;
    await open(site.page(MODULE + holder), ELEMENT);
    expect((await page.locator("jig-svg").boundingBox())?.width, style).toBe(700);
  }
});

test("in a tiny container, the menu and a long message can be reached", async ({ site, open, page }) => {
  site.cut("puzzle.svg", "--message", "Well done! ".repeat(12));
  const markup = '<jig-svg src="puzzle.svg" style="margin-top:300px;width:200px;height:220px"></jig-svg>';
  await open(site.page(MODULE + markup), ELEMENT);
  await page.evaluate("document.querySelector('jig-svg').solve()");
  const [outer, card] = [await page.locator("jig-svg").boundingBox(), await page.getByRole("dialog").boundingBox()];
  expect(card!.y).toBeGreaterThanOrEqual(outer!.y);
  for (const name of ["More", "Close"]) await expect(page.getByRole("button", { name })).toBeInViewport({ ratio: 1 });
});

test("Escape closes the player's question and menu before the page's dialog", async ({ site, open, page }) => {
  site.cut("puzzle.svg");
  const dialog = `<dialog><jig-svg src="puzzle.svg" ${SIZE}></jig-svg></dialog>`;
  await open(site.page(`${MODULE}${dialog}<script>document.querySelector("dialog").showModal()</script>`), ELEMENT);
  for (const tool of ["Start again", "More"]) {
    await press(page, tool);
    await page.keyboard.press("Escape");
    await expect(page.getByRole("button", { name: "Start again" })).toBeHidden();
    await expect(page.locator("dialog")).toBeVisible();
  }
  await page.keyboard.press("Escape");
  await expect(page.locator("dialog")).toBeHidden();
});
