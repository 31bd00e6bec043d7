import { cpSync } from "node:fs";
import { join } from "node:path";
import { expect } from "../browser/support/fixtures.ts";
import { CHROMIUM, ROOT, lacks } from "../browser/support/programs.ts";
import { type Project, example, test } from "./project.ts";

const TSC = `${join(ROOT, "tests/node_modules/.bin/tsc")} --noEmit --strict --module nodenext --skipLibCheck`;

test("Node: the command and the functions work, and have types", ({ project }) => {
  project.installNode("@types/node");
  project.ok("npx --no jigsvg cut photo.jpg --pieces 6; npx --no jigsvg verify - < puzzle.svg");
  expect(project.ok("npx --no jigsvg cut missing.jpg", 2)).toContain("missing.jpg");
  project.write("example.mjs", example("node.md", "Functions"));
  expect(project.ok("node example.mjs; test -s table.png")).toMatch(/^true\n.*"Quinces".*overlaps/);
  project.copy("functions.cjs");
  project.ok("node --test functions.cjs");
  // Vitest's threads pool loads the addon in one worker after another.
  project.write(
    "workers.cjs",
    `const { Worker, isMainThread } = require("node:worker_threads");
    const start = (left) => left && new Worker(__filename).on("exit", () => start(left - 1));
    if (isMainThread) start(3);
    else require("jigsvg-node").check("chart.svg").then(({ findings }) => console.log(findings.length));`,
  );
  expect(project.ok("node workers.cjs")).toBe("2\n2\n2\n");

  const wrong = ["peices: 2", 'cells: "round"']
    .map((option) => `// @ts-expect-error The types are real.\nawait cut("a.jpg", { ${option} });\n`)
    .join("");
  project.write("typed.mts", example("node.md", "Functions") + wrong);
  project.ok(`${TSC} --types node typed.mts`);
});

/**
 * Tests the snapshot workflow that Jest and Vitest share. `tests` is the command that runs the tests, and `head` is the
 * code that each test file starts with.
 */
function followHabits(project: Project, tests: string, head: string): void {
  expect(project.fails(`CI=true ${tests}`)).toContain("is missing");
  expect(project.snapshots()).toEqual([]);
  expect(project.ok(tests)).toMatch(/1 (snapshot )?written/);
  expect(project.snapshots().join()).toMatch(/^__snapshots__\/chart.test.js\/the_harvest_chart_1_\w+.snap.png$/);
  project.changeReviewAndAccept(tests, "npx --no jigsvg");
  project.write("chart.svg", project.read("chart.svg").replace("Dates", "Plums"));
  expect(project.ok(`${tests} -u`)).toMatch(/1 (snapshot )?updated/);

  project.copy("matchers.js", "body.js");
  const write = (body: string) => project.write("chart.test.js", head + body);
  write(project.read("body.js"));
  project.ok(`${tests} -u`);
  expect(project.snapshots().map((name) => /(\w+)_\w+\.snap/.exec(name)![1])).toEqual([
    "snapshots_are_numbered_1",
    "snapshots_are_numbered_2",
    "snapshots_are_numbered_large_1",
  ]);
  project.ok(`CI=true ${tests}; ${tests} -u -t "each matcher"`);
  expect(project.snapshots()).toHaveLength(3);

  write(project.read("body.js").replace("scale: 2", "scale: 3"));
  project.fails(tests);
  write('test("none", () => {});');
  expect(project.ok(`${tests} || true`)).toContain("obsolete");
  project.ok(`${tests} -u; npx --no jigsvg accept`);
  expect(project.snapshots()).toEqual([]);
}

const TYPED = `expect("<svg/>").not.toBeClear("text", { gap: 2 });
// @ts-expect-error The types are real.
expect("<svg/>").toShow(".bar");`;

test("Vitest: a snapshot is written, fails, is reviewed and accepted, by Vitest's habits", ({ project }) => {
  project.installNode("vitest", "jest-environment-jsdom");
  project.write("chart.test.js", example("node.md", "Vitest"));
  const head = 'import { describe, expect, test } from "vitest";\nimport "jigsvg-node/vitest";\n';
  followHabits(project, "npx vitest run", `// @vitest-environment jsdom\n${head}`);
  project.write("typed.mts", head + TYPED);
  project.ok(`${TSC} typed.mts`);
});

test("Jest: a snapshot is written, fails, is reviewed and accepted, by Jest's habits", ({ project }) => {
  project.installNode("jest", "jest-environment-jsdom");
  project.write("chart.test.js", example("node.md", "Jest"));
  followHabits(project, "npx jest", '/** @jest-environment jsdom */\nrequire("jigsvg-node/jest");\n');
  project.write("typed.mts", `import { expect } from "@jest/globals";\nimport "jigsvg-node/jest";\n${TYPED}`);
  project.ok(`${TSC} typed.mts`);
});

test("Playwright: a locator's snapshot is written, fails, is reviewed and accepted", ({ project }) => {
  test.skip(lacks("chromium"), "needs Chromium");
  project.installNode("@playwright/test");
  const config = { use: { launchOptions: CHROMIUM }, expect: { timeout: 1500 }, reporter: "line" };
  project.write("playwright.config.mjs", `export default ${JSON.stringify(config)};`);
  project.write("chart.spec.mjs", example("node.md", "Playwright Test"));
  const tests = "npx playwright test";
  expect(project.fails(`CI=true ${tests}`)).toContain("is missing");
  expect(project.snapshots()).toEqual([]);
  expect(project.fails(tests)).toContain("which was missing");
  project.ok(tests);
  project.changeReviewAndAccept(tests, "npx --no jigsvg");
  project.write("chart.svg", project.read("chart.svg").replace("Dates", "Plums"));
  expect(project.fails(tests)).toContain("svg-1");
  project.ok(`${tests} -u; ${tests}`);

  project.copy("locators.mjs", "locators.spec.mjs");
  project.ok(`${tests} locators -u`);
  project.write("typed.mts", `import { expect } from "jigsvg-node/playwright";\n${TYPED}`);
  project.ok(`${TSC} typed.mts`);
});

test("Astro: the recipe cuts a puzzle at build time, and it plays", async ({ project, site, page }) => {
  test.skip(lacks("chromium"), "needs Chromium");
  project.installNode("astro");
  project.write("src/pages/puzzle.svg.js", example("node.md", "Astro"));
  project.write("src/pages/index.astro", example("node.md", "Astro", 1));
  project.ok("mv photo.jpg src; ASTRO_TELEMETRY_DISABLED=1 npx astro build");
  cpSync(project.path("dist"), site.folder, { recursive: true });
  await page.goto(site.url("index.html"));
  const puzzle = page.frames()[1]!;
  await puzzle.waitForFunction("document.documentElement.jigsvg");
  expect(await puzzle.locator(".jigsvg-region").count()).toBeGreaterThan(40);
  await puzzle.evaluate("document.documentElement.jigsvg.solve()");
  await expect(puzzle.locator(".jigsvg-region")).toHaveCount(1);
});
