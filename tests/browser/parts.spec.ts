/** What the module build fetches before play, and the parts that it loads later. */

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import type { Page } from "@playwright/test";
import type { JigSvg } from "../../crates/player/web/index.ts";
import { expect, heard, press, test } from "./support/fixtures.ts";
import { ROOT, jigsvg } from "./support/programs.ts";
import { MODULE } from "./support/site.ts";
import { ELEMENT } from "./support/table.ts";

const MOST_BYTES = 350_000;
const POLICY = "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; img-src data:; connect-src 'self'";

/** Returns a list to which the name of each script is added as `page` asks for it. */
function scriptsOf(page: Page): string[] {
  const names: string[] = [];
  page.on("request", (request) => names.push(...(/[^/]+\.js$/.exec(request.url()) ?? [])));
  return names;
}

test("play needs only the module, which is at most 350 KB gzipped", async ({ site, open, page }) => {
  site.photo();
  site.cut("puzzle.svg", "--grid", "2x1");
  const scripts = scriptsOf(page);
  for (const attributes of ['src="photo.png" grid="2x1" cells="hex" lang="de" crop="1:1"', 'src="puzzle.svg"']) {
    await (await open(site.page(`${MODULE}<jig-svg ${attributes}></jig-svg>`), ELEMENT)).finish();
    expect(scripts.splice(0)).toEqual(["jigsvg.js"]);
  }
  expect(gzipSync(readFileSync(join(ROOT, "crates/player/dist/jigsvg.js"))).length).toBeLessThanOrEqual(MOST_BYTES);
});

test("toSvg() returns a whole file as soon as the puzzle is ready, under the documented policy", async ({
  site,
  page,
}) => {
  site.photo();
  site.headers = { "content-security-policy": POLICY };
  await page.addInitScript(() =>
    addEventListener("jigsvg:ready", ({ target }) => Object.assign(window, { file: (target as JigSvg).toSvg() })),
  );
  await page.goto(site.page(`${MODULE}<jig-svg src="photo.png" pieces="12"></jig-svg>`));
  const file = () => page.evaluate(() => (window as { file?: string }).file ?? "");
  await expect.poll(async () => (await file()).length).toBeGreaterThan(0);
  site.write("saved.svg", await file());
  expect(JSON.parse(jigsvg("verify", site.path("saved.svg"), "--json")).pieces).toBe(12);
  jigsvg("cut", site.path("photo.png"), "--pieces", "12", "-o", site.path("cut.svg"));
  const [saved, cut] = ["saved.svg", "cut.svg"].map((name) => /"id":"\w+".*<script>(.*)/s.exec(site.read(name))!);
  expect([saved![0].slice(0, 23), saved![1] === cut![1]]).toEqual([cut![0].slice(0, 23), true]);
});

for (const part of ["player", "steering"]) {
  test(`if the ${part} part does not load, saving says so and the game goes on`, async ({ site, open, page }) => {
    site.photo();
    const table = await open(site.page(`${MODULE}<jig-svg src="photo.png" grid="3x2"></jig-svg>`), ELEMENT);
    await table.place(0, 1);
    const [regions, message] = [await table.regions(), `jigsvg.${part}.js did not load`];
    await page.route(`**/jigsvg.${part}.js`, (route) => route.abort());
    await expect(page.locator("jig-svg").evaluate((element: JigSvg) => element.toSvg())).rejects.toThrow(message);
    await press(page, "Save as SVG");
    await expect.poll(() => heard(page, "error")).toMatchObject([{ message: expect.stringContaining(message) }]);
    await expect(page.getByText(`The file ${message}`)).toBeVisible();
    await expect(page.getByText("could not be loaded")).toHaveCount(0);
    await press(page, "Close");
    expect(await table.regions()).toEqual(regions);

    await page.unrouteAll();
    const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Save as SVG")]);
    await download.saveAs(site.path("saved.svg"));
    expect(site.read("saved.svg")).toContain('data-pieces="0 1"');
    await page.reload();
    expect(await (await table.ready()).regions()).toEqual(regions);
  });
}

test("a picture that decodes to another size than its header has is cut again", async ({ site, open, page }) => {
  site.photo();
  // This browser turns every picture on its side, as a real one does for an orientation that jigsvg does not read.
  await page.addInitScript(() => {
    const decode = createImageBitmap;
    window.createImageBitmap = (blob: ImageBitmapSource) => decode(blob, { resizeWidth: 400, resizeHeight: 600 });
  });
  await open(site.page(`${MODULE}<jig-svg src="photo.png" pieces="6"></jig-svg>`), ELEMENT);
  const save = await page.locator("jig-svg").evaluate((element: JigSvg) => element.save());
  expect(JSON.parse(save).puzzle.picture).toEqual({ width: 400, height: 600 });
  expect([(await heard(page, "ready")).length, await heard(page, "error")]).toEqual([1, []]);
});

test("a page does not paint its one picture while its script is on its way", async ({ site, page }) => {
  jigsvg("cut", join(ROOT, "docs/examples/coffee.jpg"), "--pieces", "12", "-o", site.path("page.html"));
  const [start] = site.read("page.html").split("<script>");
  const screenshots = [];
  for (const markup of [start!, start!.replace(/<pattern.*/s, "")]) {
    await page.goto(site.write("part.html", markup));
    screenshots.push(await page.screenshot());
  }
  expect(screenshots[0]!.equals(screenshots[1]!)).toBe(true);
});

test("a page plays from its one picture, and saves a file with tiles", async ({ site, open, page, browser }) => {
  const flags = [join(ROOT, "docs/examples/coffee.jpg"), "--pieces", "12"];
  for (const name of ["page.html", "file.svg"]) jigsvg("cut", ...flags, "-o", site.path(name));
  expect(site.read("page.html").match(/data:image/g)).toHaveLength(1);
  const table = await open(site.url("page.html"));
  await table.finish();
  site.write("saved.svg", await table.look((root) => (root as unknown as { jigsvg: JigSvg }).jigsvg.toSvg()));
  expect(site.read("saved.svg").match(/<image data-piece/g)).toHaveLength(12);
  jigsvg("verify", site.path("saved.svg"));
  jigsvg("solve", site.path("file.svg"), "-o", site.path("solved.svg"));
  jigsvg("render", site.path("saved.svg"), "-o", site.path("saved.png"));
  jigsvg("diff", site.path("saved.png"), site.path("solved.svg"), "--tolerance", "0");
  await page.close();

  const scriptless = await browser.newPage({ javaScriptEnabled: false });
  jigsvg("cut", ...flags, "--static", "-o", site.path("tiled.html"));
  for (const name of ["page", "tiled"]) {
    await scriptless.goto(site.url(`${name}.html`));
    await scriptless.screenshot({ path: site.path(`${name}.png`) });
  }
  await scriptless.close();
  jigsvg("diff", site.path("page.png"), site.path("tiled.png"), "--tolerance", "64", "--max-pixels", "100");
});
