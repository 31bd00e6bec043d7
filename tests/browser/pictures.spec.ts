import { readFileSync, readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { expect, heard, test } from "./support/fixtures.ts";
import { ROOT, jigsvg, lacks } from "./support/programs.ts";
import { MODULE } from "./support/site.ts";
import { ELEMENT } from "./support/table.ts";

const FOLDER = join(ROOT, "tests/pictures");
const PRESS_PROFILE = "/usr/share/color/icc/ghostscript/default_cmyk.icc";

const picture = (name: string) => readFileSync(join(FOLDER, name));

/** Returns `jpeg` with the ICC `profile` embedded, split into segments of under 64 KB. */
function withProfile(jpeg: Buffer, profile: Buffer): Buffer {
  const count = Math.ceil(profile.length / 60_000);
  const segments = Array.from({ length: count }, (_, index) => {
    const part = profile.subarray(index * 60_000, (index + 1) * 60_000);
    const head = Buffer.from([0xff, 0xe2, 0, 0, ...Buffer.from("ICC_PROFILE\0"), index + 1, count]);
    head.writeUInt16BE(head.length - 2 + part.length, 2);
    return Buffer.concat([head, part]);
  });
  return Buffer.concat([jpeg.subarray(0, 2), ...segments, jpeg.subarray(2)]);
}

test("each picture opens as Chromium shows it", async ({ site, page }) => {
  test.skip(lacks(PRESS_PROFILE), "needs libgs-common");
  const names = readdirSync(FOLDER).filter((name) => /\.(jpg|png)$/.test(name));
  const files = new Map([...names, "heif/p3.avif", "heif/10-bit.avif"].map((name) => [basename(name), picture(name)]));
  files.set("press.jpg", withProfile(picture("cmyk.jpg"), readFileSync(PRESS_PROFILE)));
  for (const [name, file] of files) {
    site.write(name, file);
    await page.goto(site.page(`<img src="${name}" style="position: absolute; top: 99px; left: 0">`));
    await page.locator("img").screenshot({ path: site.path("shown.png") });
    // Render to a still PNG first: a screenshot has one frame, and `diff` would count an animation's other frames.
    jigsvg("render", site.path(name), "-o", site.path("ours.png"));
    // Two implementations of JPEG decoding, or of a CMYK profile's lookup table, differ by a few levels.
    const levels = name.endsWith(".png") ? "2" : name.endsWith(".jpg") ? "8" : "14";
    expect(
      () => jigsvg("diff", site.path("ours.png"), site.path("shown.png"), "--tolerance", levels),
      name,
    ).not.toThrow();
  }
});

test("the element refuses a progressive JPEG that has only its first scan", async ({ site, page }) => {
  const [whole, startOfScan] = [picture("progressive.jpg"), Buffer.from([0xff, 0xda])];
  const second = whole.indexOf(startOfScan, whole.indexOf(startOfScan) + 2);
  site.write("blur.jpg", Buffer.concat([whole.subarray(0, second), Buffer.from([0xff, 0xd9])]));
  await page.goto(site.page(`${MODULE}<jig-svg src="blur.jpg" grid="2x2"></jig-svg>`));
  await expect(page.getByRole("alert")).toContainText("blur.jpg is truncated");
});

test("the element cuts a JPEG that has no end marker, and not one that stops early", async ({ site, open, page }) => {
  for (const name of ["no-eoi-prog.jpg", "no-eoi-trailer.jpg"]) {
    const url = site.page(`${MODULE}<jig-svg src="${name}" grid="2x2"></jig-svg>`);
    site.write(name, picture(name));
    expect(await (await open(url, ELEMENT)).regions()).toHaveLength(4);

    for (const length of [1000, 2000, 2600, 2900, 3020]) {
      site.write(name, picture(name).subarray(0, length));
      await page.goto(url);
      await expect.poll(async () => (await heard(page, "error"))[0]?.message, `${length}`).toContain("truncated");
    }
  }
});
