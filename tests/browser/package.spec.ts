import { execFileSync } from "node:child_process";
import { mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import webpack, { type Stats } from "webpack";
import type { JigSvg } from "../../crates/player/web/index.ts";
import { expect, test } from "./support/fixtures.ts";
import { ROOT, jigsvg } from "./support/programs.ts";
import { ELEMENT } from "./support/table.ts";

type Callback = (error: Error | null, stats?: Stats) => void;

const MAIN = `import { type JigSvg, type SolvedDetail } from "jigsvg";
import "jigsvg";
const puzzle: JigSvg = document.querySelector("jig-svg")!;
puzzle.addEventListener("jigsvg:solved", (event) => {
  const detail: SolvedDetail = event.detail;
  document.title = \`\${detail.moves} moves\`;
});
// @ts-expect-error The types are real.
const wrong: () => number = puzzle.save;`;

const REACT = `import { type JigSvg } from "jigsvg";
import { useRef } from "react";
export const puzzle = <jig-svg ref={useRef<JigSvg>(null)} src="a.jpg" pieces={24} tab-size="0.2" invert className="wide" />;
// @ts-expect-error The attributes are known.
export const wrong = <jig-svg peices="24" />;`;

const IN_NODE = `import assert from "node:assert/strict";
import { Collider, Mask, Sprite, ready } from "jigsvg";
await ready();
const pixels = (...alphas) => ({ data: Uint8ClampedArray.from(alphas.flatMap((alpha) => [9, 9, 9, alpha])), width: 2, height: 1 });
const masked = new Mask(pixels(255, 0)).apply(pixels(255, 255));
assert.deepEqual([masked.width, masked.height, masked.data[3], masked.data[7]], [2, 1, 255, 0]);
const [collider, near, far] = [new Collider(), new Sprite(masked), new Sprite(masked, { x: 50 })];
for (const bad of [{}, new Sprite(masked, { x: NaN })]) {
  assert.throws(() => collider.pairs([near, near, bad]));
  assert.deepEqual(collider.pairs([near, far]), []);
}`;

test("the npm tarball works with bundlers, in React's TSX and in Node, with its types", async ({
  site,
  open,
  page,
}) => {
  const run = (program: string, ...words: string[]) =>
    execFileSync(program, words, { cwd: site.folder, encoding: "utf8" }).trim();
  const tool = (name: string) => join(ROOT, "tests/node_modules/.bin", name);
  site.write("package.json", '{ "private": true, "type": "module" }');
  run(
    "npm",
    "install",
    "--offline",
    "--no-audit",
    "--silent",
    `./${run("npm", "pack", "--silent", join(ROOT, "crates/player"))}`,
  );
  expect(site.read(run("node", "--print", "path.relative('', require.resolve('jigsvg/maker.html'))"))).toContain(
    "<title>Make a jigsaw",
  );
  site.cut("puzzle.svg", "--grid", "2x1");
  site.write("main.ts", MAIN);
  site.page('<jig-svg src="/puzzle.svg"></jig-svg><script type="module" src="main.ts"></script>', "index.html");
  run(tool("tsc"), "main.ts", "--ignoreConfig", "--noEmit", "--strict", "--module", "nodenext", "--types", "");
  run(tool("vite"), "build", "--base", "./", "--logLevel", "error");
  await (await open(site.url("dist/index.html"), ELEMENT)).finish();
  await expect(page).toHaveTitle("2 moves");

  site.write("entry.js", 'import "jigsvg";');
  const config = {
    mode: "production",
    context: site.folder,
    entry: "./entry.js",
    output: { path: site.path("packed") },
  };
  const stats = await promisify(webpack as (config: object, done: Callback) => void)(config);
  expect(stats?.compilation.errors).toEqual([]);
  const esbuild = ["--bundle", "--splitting", "--format=esm", "--minify", "--outdir=split", "--log-level=error"];
  run(tool("esbuild"), "main=entry.js", ...esbuild);
  const markup = '<!doctype html><jig-svg src="/puzzle.svg"></jig-svg><script type="module" src="main.js"></script>';
  site.write("split/index.html", markup);
  site.write("packed/index.html", markup.replace(' type="module"', ""));
  site.photo();
  // Each bundler renames the parts that a picture's `toSvg()` reads, and two minify them too.
  for (const folder of ["dist", "packed", "split"]) {
    site.write(`${folder}/photo.html`, site.read(`${folder}/index.html`).replace("/puzzle.svg", "/photo.png"));
    await open(site.url(`${folder}/photo.html`), ELEMENT);
    const saved = await page.locator("jig-svg").evaluate((element: JigSvg) => element.toSvg());
    expect(saved.split("<script>")[1] === site.read("puzzle.svg").split("<script>")[1]).toBe(true);
    site.write("saved.svg", saved);
    jigsvg("verify", site.path("saved.svg"));
  }

  site.write("in-node.js", IN_NODE);
  run("node", "in-node.js");
  mkdirSync(site.path("node_modules/@types"));
  symlinkSync(join(ROOT, "tests/node_modules/@types/react"), site.path("node_modules/@types/react"));
  site.write("react.tsx", REACT);
  run(tool("tsc"), "react.tsx", "--ignoreConfig", "--noEmit", "--strict", "--module", "nodenext", "--jsx", "react-jsx");
});
