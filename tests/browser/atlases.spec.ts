/** Tests that real game engines can draw the whole picture from a texture atlas with several sheets. */

import { expect, test } from "./support/fixtures.ts";
import { jigsvg } from "./support/programs.ts";
import type { Site } from "./support/site.ts";

/** The number of atlas sheets that a game engine loaded, and the engine's output as a base64 PNG. */
type Drawn = [sheets: number, png: string];

/** Returns the number of pixels in which the base64 picture `png` differs from the solved puzzle. */
function wrongPixels(site: Site, png: string): number {
  site.write("drawn.png", Buffer.from(png, "base64"));
  const files = [site.path("solved.svg"), site.path("drawn.png")];
  return JSON.parse(jigsvg("diff", ...files, "--tolerance", "24", "--max-pixels", "540000", "--json")).pixels;
}

test.beforeEach(({ site }) => {
  site.cut("puzzle.svg", "--pieces", "24", "--tiles", "png");
  jigsvg("export", site.path("puzzle.svg"), "--atlas", site.path("atlas.png"), "--sheet-size", "700");
  jigsvg("solve", site.path("puzzle.svg"), "-o", site.path("solved.svg"));
});

test("PixiJS draws the picture from an atlas of several sheets", async ({ site, page }) => {
  await page.goto(site.page('<script src="/repository/tests/node_modules/pixi.js/dist/pixi.min.js"></script>'));
  const [sheets, png] = (await page.evaluate(`(async () => {
    const app = new PIXI.Application();
    await app.init({ width: 900, height: 600, background: "#000", preserveDrawingBuffer: true, autoStart: false });
    const first = await PIXI.Assets.load("atlas.json");
    for (const sheet of [first, ...first.linkedSheets]) {
      for (const [name, { x, y }] of Object.entries(sheet.data.frames)) {
        app.stage.addChild(new PIXI.Sprite({ texture: sheet.textures[name], x, y, blendMode: "add" }));
      }
    }
    app.render();
    return [1 + first.linkedSheets.length, app.canvas.toDataURL().split(",")[1]];
  })()`)) as Drawn;
  expect(sheets).toBeGreaterThan(1);
  expect(wrongPixels(site, png)).toBe(0);
});

test("Phaser draws the picture from an atlas of several sheets", async ({ site, page }) => {
  await page.goto(site.page('<script src="/repository/tests/node_modules/phaser/dist/phaser.min.js"></script>'));
  const draw = (load: string) =>
    page.evaluate<Drawn>(`new Promise((resolve) => {
      const scene = {
        preload() { this.load.${load}; },
        create() {
          const texture = this.textures.get("puzzle");
          for (const name of texture.getFrameNames()) {
            const { x, y } = texture.get(name).customData;
            this.add.image(x, y, "puzzle", name).setOrigin(0).setBlendMode(Phaser.BlendModes.ADD);
          }
          this.game.events.once("postrender", () => {
            resolve([texture.source.length, this.game.canvas.toDataURL().split(",")[1]]);
            this.game.destroy(true);
          });
        },
      };
      new Phaser.Game({ width: 900, height: 600, audio: { noAudio: true }, banner: false, scene });
    })`);
  const [sheets, png] = await draw('multiatlas("puzzle", "atlas.json")');
  expect(sheets).toBeGreaterThan(1);
  expect(wrongPixels(site, png)).toBe(0);

  // Phaser's single-sheet loader accepts the same atlas file, but draws only part of the picture.
  const [, part] = await draw('atlas("puzzle", "atlas.png", "atlas.json")');
  expect(wrongPixels(site, part)).toBeGreaterThan(10_000);
  expect(wrongPixels(site, part)).toBeLessThan(500_000);
});
