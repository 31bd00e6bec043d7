import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { expect, test } from "./support/fixtures.ts";
import { ROOT } from "./support/programs.ts";
import { ELEMENT } from "./support/table.ts";

const MAIN = `import { type JigSvg, type SolvedDetail } from "jigsvg";
import "jigsvg";
const puzzle: JigSvg = document.querySelector("jig-svg")!;
puzzle.addEventListener("jigsvg:solved", (event) => {
  const detail: SolvedDetail = event.detail;
  document.title = \`\${detail.moves} moves\`;
});
// @ts-expect-error The types are real.
const wrong: () => number = puzzle.save;`;

test("the npm tarball works, with its types, in a new Vite project", async ({ site, open, page }) => {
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
  site.cut("puzzle.svg", "--grid", "2x1");
  site.write("main.ts", MAIN);
  site.page('<jig-svg src="/puzzle.svg"></jig-svg><script type="module" src="main.ts"></script>', "index.html");
  run(tool("tsc"), "main.ts", "--ignoreConfig", "--noEmit", "--strict", "--module", "nodenext", "--types", "");
  run(tool("vite"), "build", "--base", "./", "--logLevel", "error");
  await (await open(site.url("dist/index.html"), ELEMENT)).finish();
  await expect(page).toHaveTitle("2 moves");
});
