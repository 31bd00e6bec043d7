/**
 * Tests the settings that a puzzle's author controls: the theme, the tools, the language, the choices and the poster.
 */

import type { Page } from "@playwright/test";
import { violations } from "./support/access.ts";
import { expect, heard, mouse, press, tableIn, test } from "./support/fixtures.ts";
import { canvasOf, savedFile } from "./support/painted.ts";
import { jigsvg } from "./support/programs.ts";
import { MODULE, type Site } from "./support/site.ts";
import { ELEMENT, type Table } from "./support/table.ts";

async function cornerOf(site: Site, table: Table): Promise<number[]> {
  site.write("canvas.png", await canvasOf(table));
  return [...site.pixels("canvas.png").subarray(0, 3)];
}

function warningsOf(page: Page): string[] {
  const warnings: string[] = [];
  page.on("console", (message) => message.type() === "warning" && warnings.push(message.text()));
  return warnings;
}

test("a file's theme shows in play, in an img and in a render, and the page's overrules it", async ({
  site,
  open,
  page,
}) => {
  const theme = ["table=ivory", "bar=#6d1a2a", "font=Georgia, serif"].flatMap((pair) => ["--theme", pair]);
  expect(await cornerOf(site, await open(site.cut("puzzle.svg", ...theme)))).toEqual([255, 255, 240]);
  await expect(page.locator(".bar")).toHaveCSS("background-color", "rgb(109, 26, 42)");
  await expect(page.getByRole("button", { name: "Hint" })).toHaveCSS("font-family", "Georgia, serif");
  jigsvg("render", site.path("puzzle.svg"), "-o", site.path("rendered.png"));
  await page.goto(site.page('<img src="puzzle.svg" width="600" alt="">'));
  site.write("shown.png", await page.locator("img").screenshot());
  for (const [name, at] of [
    ["rendered.png", 0],
    ["shown.png", 4 * 602],
  ] as const)
    expect([...site.pixels(name).subarray(at, at + 3)]).toEqual([255, 255, 240]);

  const style = `<style>main { --jigsvg-table: hsl(0 100% 50%); --jigsvg-font: monospace }
    @media (prefers-color-scheme: dark) { main { --jigsvg-table: oklch(0 0 0) } }</style>`;
  const table = await open(site.page(`${MODULE}${style}<jig-svg src="puzzle.svg"></jig-svg>`), ELEMENT);
  expect(await cornerOf(site, table)).toEqual([255, 0, 0]);
  await expect(page.locator(".bar")).toHaveCSS("background-color", "rgb(109, 26, 42)");
  await expect(page.locator(".bar")).toHaveCSS("font-family", "monospace");
  await page.emulateMedia({ colorScheme: "dark" });
  await expect.poll(() => cornerOf(site, table)).toEqual([0, 0, 0]);
});

test("white on white stays legible", async ({ site, open, page }) => {
  site.photo();
  const theme = "table=white; bar=white; text=white; accent=#ffe";
  await open(site.page(`${MODULE}<jig-svg src="photo.png" pieces="12" theme="${theme}"></jig-svg>`), ELEMENT);
  for (const tool of ["Tray", "Help", "More"]) await press(page, tool);
  await expect(page.locator(".bar")).toHaveCSS("background-color", "rgb(255, 255, 255)");
  expect(await violations(page)).toEqual([]);
});

test("the tools are chosen down to none, and their keys go with them", async ({ site, open, page }) => {
  let table = await open(site.cut("some.svg", "--tools", "hint,restart"));
  await expect(page.getByRole("button")).toHaveText(["Hint", "Start again"], { useInnerText: true });
  await expect(page.getByRole("timer")).toBeHidden();
  await table.place(0, 1);
  await page.keyboard.press("Control+z");
  expect(await table.regions()).toHaveLength(11);

  table = await open(site.cut("none.svg", "--tools", "", "--credit", "A credit"));
  await expect(page.locator(".table")).toHaveCSS("height", "900px");
  await expect(page.getByText("A credit", { exact: true })).toBeVisible();
  await table.look((root) => Reflect.get(root, "jigsvg").solve());
  expect(await page.locator(".confetti").count()).toBe(0);

  table = await open(site.page(`${MODULE}<jig-svg src="none.svg" tools="no-clock"></jig-svg>`), ELEMENT);
  await press(page, "Hint");
  await page.evaluate("document.querySelector('jig-svg').solve()");
  expect(await page.locator(".confetti").count()).toBeGreaterThan(0);
});

test("the guide can start on, and its use is told", async ({ site, open, page }) => {
  await open(site.cut("guided.svg", "--guide"));
  await press(page, "More");
  await expect(page.getByRole("button", { name: "Faint guide" })).toHaveAttribute("aria-pressed", "true");
  const table = await open(site.cut("puzzle.svg", "--grid", "2x1"));
  for (let times = 0; times < 2; times++) await press(page, "Faint guide on the table");
  await table.finish();
  expect(await heard(page, "solved")).toMatchObject([{ guide: true, hints: 0 }]);
});

test("a language alone translates, and a file carries no other", async ({ site, open, page }) => {
  const strings = (lang: string) => JSON.parse(jigsvg("strings", "--lang", lang));
  for (const lang of ["ar", "ja", "zh-CN"]) {
    const table = await open(site.cut(`${lang}.svg`, "--lang", lang, "--grid", "2x1"));
    await press(page, strings(lang).hint);
    await table.finish();
    await expect(page.locator(".shell")).toHaveAttribute("lang", lang);
    expect(await page.locator(".shell").evaluate((shell: HTMLElement) => shell.innerText)).not.toMatch(/[a-z{]/i);
  }
  expect(site.read("ja.svg")).toContain(strings("ja").confirmRestart);
  expect(site.read("ja.svg")).not.toContain(strings("de").confirmRestart);

  const table = await open(site.page(`${MODULE}<jig-svg src="ja.svg" lang="de"></jig-svg>`), ELEMENT);
  await press(page, "Tipp");
  expect(await savedFile(table)).not.toContain(strings("ja").confirmRestart);

  const warnings = warningsOf(page);
  await open(site.page(`${MODULE}<jig-svg src="ja.svg" lang="sw"></jig-svg>`), ELEMENT);
  await expect(page.locator(".shell")).toHaveAttribute("lang", "en");
  expect(warnings).toEqual([expect.stringContaining('no "sw"')]);
});

test("each choice has its own game and best time", async ({ site, page }) => {
  site.photo();
  await page.goto(site.page(`${MODULE}<jig-svg src="photo.png" title="Balloons" choices="2 12, 48"></jig-svg>`));
  const [card, table] = [page.getByRole("group", { name: "Number of pieces" }), tableIn(page, mouse(page), ELEMENT)];
  const choose = async (pieces: number) => {
    await card.getByRole("button", { name: new RegExp(`^${pieces} pieces`) }).click();
    await table.ready();
  };
  await expect(card).toContainText("Balloons");
  await expect(card.getByRole("img")).toBeVisible();
  await choose(12);
  await table.place(0, 1);
  await press(page, "Number of pieces");
  await choose(2);
  await table.finish();

  await page.reload();
  await expect(card.getByRole("button")).toHaveText([
    /^2 pieces Best time 0:0\d$/,
    "12 pieces In progress",
    "48 pieces",
  ]);
  await choose(2);
  await table.place(0);
  expect(await table.isSolved()).toBe(false);
  await press(page, "Number of pieces");
  await expect(card.getByRole("button").first()).toHaveText(/In progress Best time/);
  await choose(12);
  expect(await table.regions()).toHaveLength(11);
});

test("a poster stands in until play starts, and the puzzle is not fetched before", async ({ site, page }) => {
  site.cut("puzzle.svg");
  jigsvg("export", site.path("puzzle.svg"), "--poster", site.path("poster.png"));
  const fetched: string[] = [];
  page.on("request", (request) => fetched.push(request.url()));
  await page.goto(site.page(`${MODULE}<jig-svg src="puzzle.svg" poster="poster.png"></jig-svg>`));
  await expect(page.locator(".poster")).toHaveJSProperty("naturalWidth", 1200);
  expect(await violations(page)).toEqual([]);
  expect(fetched).not.toContain(site.url("puzzle.svg"));
  await page.getByRole("button", { name: "Play" }).press("Enter");
  await expect(page.getByRole("application")).toBeFocused();
  await expect(page.locator(".poster")).toHaveCount(0);
});

test("an attribute that cannot apply warns, and one that is wrong fails", async ({ site, open, page }) => {
  site.cut("puzzle.svg");
  site.photo();
  const warnings = warningsOf(page);
  await open(
    site.page(
      `${MODULE}<jig-svg src="puzzle.svg" pieces="48" choices="2 4" board="lock" tools="" title="A"></jig-svg>`,
    ),
    ELEMENT,
  );
  expect(warnings.map((warning) => /attribute (\S+) does nothing/.exec(warning)?.[1])).toEqual(["choices", "pieces"]);
  for (const [name, value] of Object.entries({
    choices: "12 many",
    tools: "hnit",
    theme: "table=burgundy",
    view: "still",
  })) {
    await page.goto(site.page(`${MODULE}<jig-svg src="photo.png" ${name}="${value}"></jig-svg>`));
    await expect(page.getByRole("alert")).toContainText(`attribute ${name} is wrong`);
  }
});
