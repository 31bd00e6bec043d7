/** Times whole runs of each Node test runner, in which 200 charts are compared with their snapshots. */

import { expect } from "@playwright/test";
import { CHROMIUM } from "../browser/support/programs.ts";
import { test } from "../packages/project.ts";
import { figures, median } from "./figures.ts";

const [CHARTS, TURNS] = [200, 3];

const EACH_CHART = `const { readFileSync, readdirSync } = require("node:fs");
const charts = readdirSync("charts").map((name) => [name, readFileSync("charts/" + name, "utf8")]);
for (const [name, svg] of charts)`;

const SIDES = {
  jigsvg: {
    file: "ours.test.js",
    command: "npx jest ours",
    text: `require("jigsvg-node/jest");
      ${EACH_CHART} test(name, () => expect(svg).toMatchSvgSnapshot());`,
    target: 0,
  },
  "resvg-js with jest-image-snapshot": {
    file: "resvg.test.js",
    command: "npx jest resvg",
    text: `const { Resvg } = require("@resvg/resvg-js");
      expect.extend({ toMatchImageSnapshot: require("jest-image-snapshot").toMatchImageSnapshot });
      ${EACH_CHART} test(name, () => expect(new Resvg(svg).render().asPng()).toMatchImageSnapshot());`,
    target: 3,
  },
  "Playwright's toHaveScreenshot": {
    file: "shots.spec.js",
    command: "npx playwright test",
    text: `const { expect, test } = require("@playwright/test");
      ${EACH_CHART} test(name, async ({ page }) => {
        await page.setContent(svg);
        await expect(page.locator("svg")).toHaveScreenshot();
      });`,
    target: 50,
  },
};

/** Returns a 640×400 SVG chart with bars, a line, a grid and twenty labels. `number` varies the data. */
function chart(number: number): string {
  const values = Array.from({ length: 12 }, (_, month) => 40 + ((number * 37 + month * month * 53) % 260));
  const bars = values.map((value, month) => {
    const x = 60 + month * 46;
    return `<rect x="${x}" y="${350 - value}" width="34" height="${value}" fill="#4c78a8"/><text x="${x}" y="370">M${month + 1}</text>`;
  });
  const grid = [0, 50, 100, 150, 200, 250, 300].map(
    (value) => `<path d="M50 ${350.5 - value}H620" stroke="#ddd"/><text x="20" y="${354 - value}">${value}</text>`,
  );
  const points = values.map((value, month) => `${77 + month * 46},${350 - value * 0.7}`).join(" ");
  return `<svg xmlns="http://www.w3.org/2000/svg" width="640" height="400" font-family="Liberation Sans" font-size="12">
    <rect width="640" height="400" fill="white"/><text x="50" y="28" font-size="18">Sales in region ${number}</text>
    ${grid.join("")}${bars.join("")}<polyline points="${points}" fill="none" stroke="#f58518" stroke-width="2"/></svg>`;
}

test("snapshots of charts", ({ project }) => {
  test.setTimeout(1_800_000);
  project.installNode("jest", "@playwright/test");
  project.ok("npm install --no-audit --no-fund @resvg/resvg-js@2.6.2 jest-image-snapshot@6.5.2");
  const config = {
    testMatch: "*.spec.js",
    use: { launchOptions: CHROMIUM },
    fullyParallel: true,
    workers: 2,
    reporter: "dot",
  };
  project.write("playwright.config.js", `module.exports = ${JSON.stringify(config)};`);
  for (let number = 0; number < CHARTS; number++) project.write(`charts/${number}.svg`, chart(number));

  const sides = Object.entries(SIDES).map(([name, side]) => ({ name, ...side, times: [] as number[] }));
  for (const { file, text, command } of sides) {
    project.write(file, text);
    project.ok(`${command} -u`);
  }
  project.write("floor.test.js", `${EACH_CHART} test(name, () => expect(svg).toBeTruthy());`);
  const floor = { command: "npx jest floor", times: [] as number[] };
  for (let turn = 0; turn < TURNS; turn++) {
    for (const { command, times } of [...sides, floor]) {
      // A run of over a minute already averages out changes in the machine's load, so it is not repeated.
      if (times.some((time) => time > 60_000)) continue;
      const start = performance.now();
      expect(project.ok(`CI=true ${command}`)).toContain(`${CHARTS} passed`);
      times.push(performance.now() - start);
    }
  }
  // Change one chart, to check that every matcher being timed really detects a difference.
  project.write("charts/7.svg", chart(8));
  for (const { command } of sides)
    project.fails(command.includes("playwright") ? `${command} -g " 7.svg"` : `${command} -t "^7.svg"`);

  const [ours, ...peers] = sides;
  for (const { name, times, target } of peers) {
    const ratio = median(times) / median(ours!.times);
    const verdict = `≥ ${target}, ${ratio >= target ? "met" : "**missed**"}`;
    console.log(
      `| Compare ${CHARTS} charts | ${figures(ours!.times)} | ${name} | ${figures(times)} | ${ratio.toFixed(2)} | ${verdict} |`,
    );
  }
  console.log(`| The floor: Jest with ${CHARTS} empty tests | ${figures(floor.times)} | | | | |`);
});
