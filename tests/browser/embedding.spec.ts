import { expect, heard, mouse, tableIn, test } from "./support/fixtures.ts";
import { jigsvg, status } from "./support/programs.ts";
import { MODULE } from "./support/site.ts";
import { ELEMENT } from "./support/table.ts";

const FRAMES = {
  "an object": '<object data="puzzle.svg" width="900" height="600"></object>',
  "an iframe": '<iframe src="puzzle.svg" width="900" height="600" style="border:0"></iframe>',
  "a sandboxed iframe":
    '<iframe src="puzzle.svg" sandbox="allow-scripts" width="900" height="600" style="border:0"></iframe>',
};

for (const [name, markup] of Object.entries(FRAMES)) {
  test(`it plays in ${name}, and tells the parent`, async ({ site, page }) => {
    site.cut("puzzle.svg", "--grid", "3x2");
    await page.goto(site.page(`<script>heard=[];onmessage=(event)=>heard.push(event.data)</script>${markup}`));
    await expect.poll(() => heard(page, "ready")).toHaveLength(1);
    const table = tableIn(page.frames()[1]!, mouse(page));
    table.offset = (await page.locator("object, iframe").boundingBox())!;
    await table.finish();
    await expect(page.frames()[1]!.getByText("Progress is not being saved here.", { exact: true })).toHaveCount(
      name.includes("sandboxed") ? 1 : 0,
    );
    await expect.poll(() => heard(page, "solved")).toMatchObject([{ human: true, moves: 6 }]);
  });
}

test("a script below an inlined file hears that it is ready, or why it is not", async ({ site, page }) => {
  site.cut("puzzle.svg");
  const listen = `<script>heard = []; for (const type of ["jigsvg:ready", "jigsvg:error"])
    addEventListener(type, ({ detail }) => heard.push({ type, detail }))</script>`;
  const url = site.page(site.read("puzzle.svg") + listen);
  await page.goto(url);
  await expect.poll(() => heard(page, "ready")).toHaveLength(1);

  site.headers = { "content-security-policy": "script-src 'unsafe-inline'" };
  await page.goto(url);
  await expect(page.getByRole("alert")).toContainText("wasm-unsafe-eval");
  await expect.poll(() => heard(page, "error")).toHaveLength(1);
  await expect(page.locator("svg > .jigsvg-region")).toHaveCount(12);
});

test("a linked picture that does not load is named", async ({ site, open, page }) => {
  site.photo();
  for (const [link, errors] of [
    ["gone.jpg", 1],
    ["photo.png", 0],
  ] as const) {
    const file = site.cut("puzzle.svg", "--link", link);
    for (const [url, root] of [[file], [site.page(`${MODULE}<jig-svg src="puzzle.svg"></jig-svg>`), ELEMENT]]) {
      await open(url!, root);
      await page.waitForLoadState("networkidle");
      await expect(page.getByRole("alertdialog").filter({ hasText: link })).toHaveCount(errors);
      await expect.poll(() => heard(page, "error")).toHaveLength(errors);
    }
  }
});

test("in an img it shows the table", async ({ site, page }) => {
  site.cut("puzzle.svg");
  await page.goto(site.page('<img src="puzzle.svg" width="800" alt="">'));
  const bright = await page.locator("img").evaluate((image: HTMLImageElement) => {
    const context = new OffscreenCanvas(200, 200).getContext("2d")!;
    context.drawImage(image, 0, 0, 200, 200);
    return (
      context.getImageData(0, 0, 200, 200).data.filter((value, index) => index % 4 === 0 && value > 160).length /
      200 ** 2
    );
  });
  expect(bright).toBeGreaterThan(0.04);
});

test("two inlined copies keep their own games, clips and saves", async ({ site, open, page }) => {
  site.cut("puzzle.svg");
  const url = site.page(
    `<div style="display:grid;grid-template-columns:1fr 1fr">${site.read("puzzle.svg").repeat(2)}</div>`,
  );
  const first = await open(url);
  const second = await tableIn(page, mouse(page), "document.querySelectorAll('svg.jigsvg')[1]").ready();
  await first.place(0, 1);
  await second.place(4, 5, 6);
  const ids = await page.evaluate(() => [...document.querySelectorAll("[id]")].map((element) => element.id));
  expect(new Set(ids).size).toBe(ids.length);
  await open(url);
  await second.ready();
  expect([(await first.regions()).length, (await second.regions()).length]).toEqual([11, 10]);
});

test("the page's CSS does not leak in, nor the player's out", async ({ site, open, page }) => {
  site.cut("puzzle.svg", "--rotation", "90");
  const rude = `<style>
    main { color: red; font: 30px serif; letter-spacing: 4px }
    div, button { padding: 9px; border: 4px solid }
    svg svg { width: 9px }
    g, image { opacity: .2; transform-box: fill-box; transform-origin: center; filter: blur(2px); outline: solid }
    image { width: 50%; image-rendering: pixelated }
    use, path { stroke: red; fill: red; stroke-width: 9; stroke-dasharray: 9; scale: 1.1 }
  </style>`;
  for (const [markup, root] of [
    [site.read("puzzle.svg"), undefined],
    [`${MODULE}<jig-svg src="puzzle.svg"></jig-svg>`, ELEMENT],
  ]) {
    const shots = [];
    for (const style of ["", rude]) {
      await open(
        site.page(
          `${style}<section style="position:fixed;top:200px;left:0;width:800px;line-height:0">${markup}</section><p class="bar card">Own</p>`,
        ),
        root,
      );
      await page.waitForTimeout(300);
      shots.push(await page.locator("section").screenshot({ path: site.path(`${shots.length}.png`) }));
    }
    // Allow a tolerance for inline SVG: a tile drawn before the player started may be scaled from another cached size.
    const tolerance = root === ELEMENT ? "0" : "16";
    expect(status("diff", site.path("0.png"), site.path("1.png"), "--tolerance", tolerance)).toBe(0);
    await expect(page.getByText("Own", { exact: true })).toHaveCSS("position", "static");
  }
});

for (const style of ["transform:translate(80px,30px) rotate(6deg) scale(.7)", "zoom:1.25"]) {
  test(`${style} on an ancestor does not put the pointer off`, async ({ site, open }) => {
    site.cut("puzzle.svg");
    const table = await open(
      site.page(
        `${MODULE}<div style="${style};width:900px"><jig-svg src="puzzle.svg" style="height:600px"></jig-svg></div>`,
      ),
      ELEMENT,
    );
    await table.place(0, 1);
    expect((await table.regionOf(0)).pieces).toEqual([0, 1]);
    expect(Math.hypot(...(await table.regionOf(0)).matrix.slice(4))).toBeLessThan(4);
  });
}

test("the wheel scrolls a long page until someone plays", async ({ site, open, page }) => {
  site.cut("puzzle.svg");
  const table = await open(
    site.page(`${MODULE}<jig-svg src="puzzle.svg"></jig-svg><div style="height:3000px"></div>`),
    ELEMENT,
  );
  const { scale } = await table.find(0);
  await page.mouse.move(700, 400);
  await page.mouse.wheel(0, 40);
  await expect.poll(() => page.evaluate("scrollY")).toBe(40);
  await table.place(5);
  await page.mouse.wheel(0, 100);
  await expect.poll(async () => (await table.find(0)).scale).toBeLessThan(scale * 0.9);
  expect(await page.evaluate("scrollY")).toBe(40);
});

test("upgrade gives an old file a player that works", async ({ site, open }) => {
  site.cut("puzzle.svg");
  site.write("old.svg", site.read("puzzle.svg").replace(/<script>.*<\/script>/s, "<script>old()</script>"));
  jigsvg("upgrade", site.path("old.svg"), "-o", site.path("new.svg"));
  const table = await open(site.url("new.svg"));
  await table.place(0, 1);
  expect(await table.regions()).toHaveLength(11);
});
