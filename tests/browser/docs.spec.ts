/** Runs the browser examples in the docs exactly as they are written. */

import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, renameSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { buildSync } from "esbuild";
import { violations } from "./support/access.ts";
import { expect, heard, mouse, press, tableIn, test } from "./support/fixtures.ts";
import { HEART, ROOT } from "./support/programs.ts";
import { MODULE } from "./support/site.ts";
import { ELEMENT } from "./support/table.ts";

const DIST = join(ROOT, "crates/player/dist");

/** Returns the first code block after `heading` in the documentation file `page`. */
function example(page: string, heading: string): string {
  const section = readFileSync(join(ROOT, "docs", page), "utf8").split(`# ${heading}\n`)[1]!;
  return /```\w+\n(.*?)```/s.exec(section)![1]!;
}

function bundle(contents: string): string {
  const alias = { jigsvg: join(DIST, "jigsvg.js") };
  const stdin = { contents, loader: "jsx", resolveDir: join(ROOT, "tests") } as const;
  return buildSync({ stdin, alias, bundle: true, format: "esm", jsx: "automatic", write: false }).outputFiles[0]!.text;
}

for (const heading of ["Plain HTML", "WordPress"]) {
  test(`the recipe for ${heading} shows a puzzle`, async ({ site, open }) => {
    site.cut("puzzle.svg");
    site.photo();
    site.write("jigsvg.script.js", readFileSync(join(DIST, "jigsvg.script.js")));
    const markup = example("embedding.md", heading)
      .replace("/wp-content/uploads/photo.jpg", "photo.png")
      .replace("/wp-content", "");
    const table = await open(site.page(markup), ELEMENT);
    expect(await table.regions()).toHaveLength(heading === "WordPress" ? 96 : 12);
  });
}

test("the recipe for a puzzle of the day gives each day its own game", async ({ site, open, page }) => {
  site.photo();
  mkdirSync(site.path("daily"));
  const url = site.page(MODULE + example("embedding.md", "A puzzle of the day"));
  const on = async (day: string) => {
    site.write(`daily/${day}.jpg`, readFileSync(site.path("photo.png")));
    await page.clock.setFixedTime(`${day}T23:30`);
    return open(url, ELEMENT);
  };
  await (await on("2030-01-31")).place(0, 1);
  expect((await (await on("2030-02-01")).regionOf(0)).pieces).toEqual([0]);
  expect((await (await on("2030-01-31")).regionOf(0)).pieces).toEqual([0, 1]);
});

test("the recipe for small children is finished", async ({ site, open, page }) => {
  site.photo();
  renameSync(site.path("photo.png"), site.path("farm.jpg"));
  await (await open(site.page(MODULE + example("embedding.md", "For small children")), ELEMENT)).finish();
  expect(await heard(page, "solved")).toMatchObject([{ guide: true }]);
});

const THEMES = readFileSync(join(ROOT, "docs/embedding.md"), "utf8").matchAll(/```css\n\/\* (.*?) \*\/(.*?)```/gs);

for (const [, name, css] of [["", "The usual theme", ""], ...THEMES]) {
  test(`${name}: axe-core finds no violation in any view`, async ({ site, page }) => {
    site.photo();
    const attributes = 'src="photo.png" choices="6 12" rotation="90" credit="A credit"';
    await page.goto(site.page(`${MODULE}<style>${css}</style><jig-svg ${attributes}></jig-svg>`));
    await expect(page.getByRole("button", { name: "6 pieces" })).toBeVisible();
    expect(await violations(page)).toEqual([]);
    await page.getByRole("button", { name: "6 pieces" }).click();
    const table = await tableIn(page, mouse(page), ELEMENT).ready();
    for (const tools of [["Tray", "Show the picture", "More"], ["Help"], ["Pause"], ["Resume", "Show the picture"]]) {
      for (const tool of tools) await press(page, tool);
      expect(await violations(page), tools.join()).toEqual([]);
    }
    await table.finish();
    await expect(page.getByRole("dialog")).toBeVisible();
    expect(await violations(page)).toEqual([]);
  });
}

test("the recipe for React hears the finish", async ({ site, open, page }) => {
  site.cut("puzzle.svg", "--grid", "2x1");
  const mount = `import { createRoot } from "react-dom/client";
    createRoot(document.querySelector("div")).render(<Puzzle src="puzzle.svg" onSolved={() => (document.title = "Solved")} />);`;
  site.write("app.js", bundle(example("embedding.md", "React") + mount));
  await (await open(site.page('<div></div><script type="module" src="app.js"></script>'), ELEMENT)).finish();
  await expect(page).toHaveTitle("Solved");
});

test("the recipe for Astro builds, and shows a puzzle", async ({ site, open }) => {
  mkdirSync(site.path("src/pages"), { recursive: true });
  symlinkSync(join(ROOT, "tests/node_modules"), site.path("node_modules"));
  site.write("src/pages/index.astro", example("embedding.md", "Astro"));
  const config = {
    base: "/dist",
    cacheDir: "cache",
    vite: { resolve: { alias: { jigsvg: join(DIST, "jigsvg.js") } } },
  };
  site.write("astro.config.mjs", `export default ${JSON.stringify(config)}`);
  const env = { ...process.env, ASTRO_TELEMETRY_DISABLED: "1" };
  execFileSync(site.path("node_modules/.bin/astro"), ["build", "--silent"], { cwd: site.folder, env });
  site.photo();
  renameSync(site.path("photo.png"), site.path("photo.jpg"));
  expect(await (await open(site.url("dist/index.html"), ELEMENT)).regions()).toHaveLength(96);
});

test("the sprites example draws", async ({ site, page }) => {
  site.photo();
  site.write("heart.svg", readFileSync(HEART));
  const given = `const [shipImage, photo, frameImage] = document.images, context = document.querySelector("canvas").getContext("2d");
    await Promise.all([...document.images].map((image) => image.decode()));`;
  site.write("app.js", bundle(given + example("sprites.md", "In a page")));
  await page.goto(
    site.page(
      '<img src="heart.svg"><img src="photo.png"><img src="heart.svg"><canvas></canvas><script type="module" src="app.js"></script>',
    ),
  );
  await expect
    .poll(() => page.evaluate('document.querySelector("canvas").getContext("2d").getImageData(200, 100, 1, 1).data[3]'))
    .toBe(255);
});
