/**
 * Tests that the SVG snapshot matcher behaves like each test runner's built-in one when both go through the same steps.
 */

import { expect } from "../browser/support/fixtures.ts";
import { CHROMIUM, lacks } from "../browser/support/programs.ts";
import { type Project, test } from "./project.ts";

const SVG = `const svg = (colour) => \`<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><rect width="9" height="9" fill="\${colour}"/></svg>\`;
const colour = process.env.COLOUR ?? "red";`;

/** One run of a test runner: its shell command, which may set variables and flags, and the expected exit status. */
type Step = [line: string, status: number];

/**
 * Runs the same scenario with `toMatchSnapshot` and with `toMatchSvgSnapshot`: writes `files`, replacing `MATCH` with
 * the matcher's name, and then runs `steps`, replacing `RUN` with `command`. Returns the output of the last step with
 * the SVG matcher.
 */
function compare(project: Project, command: string, files: Record<string, string>, steps: Step[]): string {
  let printed = "";
  for (const matcher of ["toMatchSnapshot", "toMatchSvgSnapshot"]) {
    project.ok("rm -rf case");
    for (const [name, text] of Object.entries(files)) project.write(`case/${name}`, text.replaceAll("MATCH", matcher));
    for (const [line, status] of steps) {
      printed = project.ok(`cd case; : ${matcher}; ${line.replace("RUN", `../node_modules/.bin/${command}`)}`, status);
    }
  }
  return printed;
}

test("Vitest: polling, retries and projects end as with its own snapshots", ({ project }) => {
  project.installNode("vitest");
  const head = `import { expect, test, vi } from "vitest";\nimport "jigsvg-node/vitest";\n${SVG}\n`;
  const run = (body: string, steps: Step[], config = "{}") =>
    compare(
      project,
      "vitest run",
      { "a.test.js": head + body, "vitest.config.mjs": `export default ${config}` },
      steps,
    );

  const polled = run('test("a", () => expect.poll(() => svg(colour), { timeout: 100 }).MATCH());', [["RUN", 1]]);
  expect(polled).toContain("vi.waitFor");
  expect(project.snapshots()).toEqual([]);

  const flaky = `let tries = 0;
    test("a", { retry: 1 }, () => expect(svg(tries++ ? "red" : colour)).MATCH());
    test("b", () => { for (const one of [colour, "lime"]) expect.soft(svg(one)).MATCH(); });`;
  const softly = run(flaky, [
    ["RUN", 0],
    ["COLOUR=blue RUN -t '^a'", 0],
    ["COLOUR=blue RUN", 1],
  ]);
  expect(softly).toMatch(/Snapshots +1 failed/);

  const projects = `{ test: {
    resolveSnapshotPath: (path, ending, { config }) => path.replace(/[^/]*$/, (file) => \`snaps/\${config.name}/\${file}\${ending}\`),
    projects: ["white", "black"].map((name) => ({ test: { name, env: { COLOUR: name } } })) } }`;
  const steps: Step[] = [
    ["RUN -u", 0],
    ["CI=true RUN", 0],
  ];
  run('test("a", () => expect(svg(colour)).MATCH());', steps, projects);
  expect(project.snapshots()).toHaveLength(2);

  // Release b4ddb5e stored the pictures beside the test file, wherever the runner's own snapshot file was.
  project.ok("cd case; mkdir __snapshots__; mv snaps/white/a.test.js.snap-svg __snapshots__/a.test.js");
  project.ok("cd case; CI=true ../node_modules/.bin/vitest run");

  // Inside `waitFor`, Vitest's own matcher would store the changed picture as a second snapshot.
  project.write(
    "b.test.js",
    `${head}test("b", () => vi.waitFor(() => expect(svg(colour)).toMatchSvgSnapshot(), 300));`,
  );
  project.ok("npx vitest run b.test.js");
  project.fails("COLOUR=blue npx vitest run b.test.js");
  expect(project.snapshots().filter((name) => name.includes("b.test"))).toHaveLength(1);
});

test("Jest: retries and failing tests end as with its own snapshots", ({ project }) => {
  project.installNode("jest");
  const run = (body: string, steps: Step[]) =>
    compare(
      project,
      "jest",
      { "a.test.js": `require("jigsvg-node/jest");\n${SVG}\n${body}`, "package.json": "{}" },
      steps,
    );
  const flaky = `jest.retryTimes(1);
    let tries = 0;
    test("a", () => {
      expect(svg(tries++ ? "red" : colour)).MATCH();
      if (process.env.THROW && tries === 1) throw new Error("flaky");
    });`;
  const retried = run(flaky, [
    ["COLOUR=blue THROW=1 RUN", 0],
    ["RUN --ci", 0],
    ["COLOUR=blue RUN", 0],
  ]);
  expect(retried).toMatch(/Snapshots: +1 passed, 1 total/);
  run('(process.env.COLOUR ? test.failing : test)("a", () => expect(svg(colour)).MATCH());', [
    ["RUN", 0],
    ["COLOUR=blue RUN -u", 0],
    ["RUN --ci", 0],
  ]);
});

const PLAYWRIGHT_HEAD = `import { expect, test } from "jigsvg-node/playwright";\n${SVG}\n`;

test("Playwright: attempts, retries, update modes and templates end as with its own snapshots", ({ project }) => {
  project.installNode("@playwright/test");
  const run = (body: string, steps: Step[]) =>
    compare(project, "playwright test", { "a.spec.mjs": PLAYWRIGHT_HEAD + body }, steps);

  const attempts = `test("toPass", () => expect(() => {
      expect(svg("lime")).MATCH("first.txt");
      expect(svg(colour)).MATCH("second.txt");
    }).toPass({ timeout: 500, intervals: [50] }));
    test("poll", () => expect.poll(() => svg(colour), { timeout: 500, intervals: [50] }).MATCH("polled.txt"));
    test("settles", async () => {
      let tries = 0;
      await expect(() => {
        expect(svg("lime")).MATCH("settled.txt");
        expect(tries++).toBe(2);
      }).toPass({ intervals: [50] });
    });`;
  const changed = run(attempts, [
    ["RUN -u", 0],
    ["COLOUR=blue RUN", 1],
    ["COLOUR=blue RUN", 1],
  ]);
  expect(changed).toMatch(/2 failed.*1 passed/s);
  expect(project.snapshots()).toHaveLength(4);

  const three =
    'test("a", () => { for (const one of ["red", "blue", "lime"]) expect(svg(one)).MATCH(one + ".txt"); });';
  for (const first of [
    ["RUN --retries=1", 1],
    ["RUN --update-snapshots=missing", 0],
  ] satisfies Step[]) {
    run(three, [first, ["RUN --update-snapshots=none", 0]]);
    expect(project.snapshots()).toHaveLength(3);
  }

  const renders = (one: string) => `${PLAYWRIGHT_HEAD}test("renders", () => expect(svg("${one}")).MATCH("n.txt"));`;
  const files = {
    "a.spec.mjs": renders("red"),
    "b.spec.mjs": renders("blue"),
    "playwright.config.mjs": 'export default { snapshotPathTemplate: "snaps/{testFileName}-{arg}{ext}" };',
  };
  const shared = compare(project, "playwright test", files, [
    ["RUN -u", 0],
    ["RUN", 0],
  ]);
  expect([shared.includes("obsolete"), project.snapshots().length]).toEqual([false, 2]);
});

test("Playwright: obsolete snapshots are reported and removed, and no others are", ({ project }) => {
  project.installNode("@playwright/test");
  project.write("playwright.config.mjs", 'export default { projects: [{ name: "wide" }, { name: "narrow" }] };');
  const write = (tests: Record<string, string[]>) => {
    const declared = Object.entries(tests).map(([title, names]) => {
      const takes = names.map((name) => `expect(svg("red")).toMatchSvgSnapshot("${name}");`);
      return `test("${title}", () => { test.skip(process.env.SKIP === "${title}"); ${takes.join("")} });`;
    });
    project.write("a.spec.mjs", `${PLAYWRIGHT_HEAD}test.describe("all", () => { ${declared.join("\n")} });`);
  };
  const reported = (line: string) => project.ok(line).match(/(?<=obsolete snapshot:? \S+\/)\w+(?=_\w+\.snap)/g) ?? [];
  write({ chart: ["", "", "big"], "chart big": ["x"], map: [""], pie: [""] });
  project.ok("npx playwright test -u");
  expect(reported("SKIP=pie npx playwright test -u --project wide --grep-invert map")).toEqual([]);
  expect(project.snapshots()).toHaveLength(12);

  write({ chart: ["", "big"], "chart big": ["x"], pie: [""] });
  expect(reported("npx playwright test --project wide").toSorted()).toEqual(["all_chart_wide_2", "all_map_wide_1"]);
  expect(project.snapshots()).toHaveLength(12);
  project.ok("npx playwright test -u; npx playwright test --update-snapshots=none");
  expect(project.snapshots()).toHaveLength(8);

  const skipping = 'test.describe("all", () => test("chart", () => test.step.skip("draws", () => {})));';
  project.write("a.spec.mjs", PLAYWRIGHT_HEAD + skipping);
  expect(reported("npx playwright test --project wide")).not.toContain("all_chart_wide_1");
});

test("Playwright: a locator sees whatever the page's style changes", ({ project }) => {
  test.skip(lacks("chromium"), "needs Chromium");
  project.installNode("@playwright/test");
  project.write("playwright.config.mjs", `export default ${JSON.stringify({ use: { launchOptions: CHROMIUM } })};`);
  project.copy("page-styles.mjs", "styles.spec.mjs");
  project.ok("npx playwright test -u");
});
