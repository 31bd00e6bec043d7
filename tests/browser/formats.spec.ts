import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "./support/fixtures.ts";
import { jigsvg } from "./support/programs.ts";

const corpus = process.env["JIGSVG_CORPUS"];

test("the test pictures open as Chromium shows them", async ({ site, page }) => {
  test.skip(!corpus, "needs JIGSVG_CORPUS");
  const files = ["formats", "exif-orientation"].flatMap((folder) =>
    readdirSync(join(corpus!, folder)).map((name) => join(corpus!, folder, name)),
  );
  await page.goto(site.page(""));
  for (const [index, file] of files.filter((name) => /\.(jpg|png|webp|gif|bmp)$/.test(name)).entries()) {
    const shown = await page.evaluate(
      async (url) => {
        const picture = await createImageBitmap(await (await fetch(url)).blob());
        const canvas = Object.assign(document.createElement("canvas"), {
          width: picture.width,
          height: picture.height,
        });
        canvas.getContext("2d")!.drawImage(picture, 0, 0);
        return canvas.toDataURL().split(",")[1]!;
      },
      site.write(`picture-${index}`, readFileSync(file)),
    );
    site.write("shown.png", Buffer.from(shown, "base64"));
    // Render to a still PNG first: a canvas has one frame, and `diff` would count an animation's other frames.
    const ours = site.path("ours.png");
    jigsvg("render", file, "-o", ours);
    // Allow more differences in the picture with alpha, since a canvas rounds the colour of nearly transparent pixels.
    const allowed = file.endsWith("alpha.webp") ? "1500" : "30";
    expect(
      JSON.parse(jigsvg("diff", ours, site.path("shown.png"), "--tolerance", "12", "--max-pixels", allowed, "--json"))
        .matches,
    ).toBe(true);
  }
});
