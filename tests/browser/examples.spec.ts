import { expect, mouse, tableIn, test } from "./support/fixtures.ts";
import { jigsvg } from "./support/programs.ts";
import { MODULE } from "./support/site.ts";

test("the collision page lights up pixels as sprites are dragged and turned", async ({ site, page }) => {
  await page.goto(site.url("repository/docs/examples/collision.html"));
  const { x, y } = (await page.locator("canvas").boundingBox())!;
  const pixels = async () => parseInt((await page.locator("output").textContent()) ?? "");
  await expect.poll(pixels).toBe(0);
  await tableIn(page, mouse(page)).drag({ x: x + 480, y: y + 160 }, { x: x + 350, y: y + 230 });
  const dragged = await pixels();
  expect(dragged).toBeGreaterThan(100);
  await page.mouse.click(x + 350, y + 230);
  const turned = await pixels();
  expect(turned).not.toBe(dragged);
  await page.getByLabel("Method").selectOption("xor");
  expect(await pixels()).toBeLessThan(turned);
  await page.screenshot({ path: site.path("collision.png") });
});

test("the masking page never shows one picture twice running", async ({ site, page }) => {
  await page.goto(site.url("repository/docs/examples/masking.html"));
  await expect(page.locator("output")).not.toBeEmpty();
  const drawn = () =>
    page.locator("canvas").evaluate((canvas: HTMLCanvasElement) =>
      [
        [2, 2],
        [320, 230],
      ].map(([x, y]) => canvas.getContext("2d")!.getImageData(x!, y!, 1, 1).data.join()),
    );
  for (let taps = 0; taps < 15; taps++) {
    const before = await drawn();
    await page.getByRole("button").click();
    expect(await drawn()).toEqual(["0,0,0,0", expect.not.stringMatching(before[1]!)]);
  }
  await page.screenshot({ path: site.path("masking.png") });
});

test("the package's collision equals the command line's", async ({ site, page }) => {
  site.photo();
  jigsvg(
    "mask",
    site.path("photo.png"),
    new URL("../../docs/examples/heart.svg", import.meta.url).pathname,
    "-o",
    site.path("heart.png"),
  );
  await page.goto(site.page(`${MODULE}<img src="heart.png" alt=""><img src="photo.png" alt="">`));
  const found =
    await page.evaluate(`import("/repository/crates/player/dist/jigsvg.js").then(async ({ ready, Collider, Mask, Sprite }) => {
    await ready();
    const [heart, photo] = document.images;
    const baked = new Sprite(new Mask(heart).apply(photo), { transform: new DOMMatrix("translate(420px, 0) rotate(90deg)") });
    const [own, far] = [new Sprite(heart), new Sprite(heart, { x: 5000 })];
    return [new Collider().overlap(own, baked).pixels, new Collider().pairs([own, far, baked])];
  })`);
  const native = await Promise.resolve()
    .then(() =>
      jigsvg(
        "collide",
        site.path("heart.png"),
        site.path("heart.png"),
        "--transform-b",
        "translate(420) rotate(90)",
        "--json",
      ),
    )
    .catch((hit) => hit.stdout);
  expect(found).toEqual([JSON.parse(native).pixels, [[0, 2]]]);
});

test("Chromium and resvg show a masked SVG alike", async ({ site, page }) => {
  site.photo();
  site.write(
    "fade.svg",
    '<svg xmlns="http://www.w3.org/2000/svg" width="600" height="400"><radialGradient id="g"><stop stop-color="#fff"/><stop offset="1"/></radialGradient><rect width="600" height="400" fill="url(#g)"/></svg>',
  );
  jigsvg("mask", site.path("photo.png"), site.path("fade.svg"), "--mode", "luminance", "-o", site.path("masked.svg"));
  site.write(
    "on-white.svg",
    site.read("masked.svg").replace("<mask", '<rect width="600" height="400" fill="#fff"/><mask'),
  );
  await page.goto(site.url("on-white.svg"));
  await page.screenshot({ path: site.path("chromium.png"), clip: { x: 0, y: 0, width: 600, height: 400 } });
  expect(
    JSON.parse(jigsvg("diff", site.path("on-white.svg"), site.path("chromium.png"), "--tolerance", "3", "--json"))
      .pixels,
  ).toBe(0);
});
