/** Tests multiplayer games in which the page itself passes moves between players, with no relay. */

import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import { expect, heard, mouse, tableIn, test } from "./support/fixtures.ts";
import { SELECTED, markedIn } from "./support/painted.ts";
import { ROOT, jigsvg } from "./support/programs.ts";
import { MODULE, type Site } from "./support/site.ts";
import { ELEMENT, FILE, type Table, plus } from "./support/table.ts";

const rootOf = (id: string) => `document.getElementById("${id}").shadowRoot.querySelector("svg.jigsvg")`;

/**
 * Opens a page with two `<jig-svg>` elements of different shapes side by side, and returns their tables. The page
 * collects the moves of both in its global `sent`.
 */
async function pair(site: Site, page: Page, attribute = ""): Promise<[Table, Table]> {
  site.cut("puzzle.svg");
  const element = (id: string, style: string) =>
    `<jig-svg id="${id}" src="puzzle.svg" tools="no-tray" ${attribute} style="float:left;${style}"></jig-svg>`;
  const listen = `<script>sent = []; addEventListener("jigsvg:move", (event) => sent.push(event.detail.move))</script>`;
  await page.goto(
    site.page(listen + MODULE + element("a", "width:800px;height:380px") + element("b", "width:440px;height:600px")),
  );
  return Promise.all([
    tableIn(page, mouse(page), rootOf("a")).ready(),
    tableIn(page, mouse(page), rootOf("b")).ready(),
  ]);
}

/**
 * Applies every move queued in the page's `sent` to each element in `ids`. Returns, for each move, whether the last
 * element accepted it.
 */
function deliver(page: Page, ...ids: string[]): Promise<boolean[]> {
  return page.evaluate(`sent.splice(0).map((move) => [${ids.join()}].map((one) => one.apply(move)).at(-1))`);
}

async function sorted(table: Table): Promise<unknown> {
  return (await table.regions()).toSorted((a, b) => a.pieces[0]! - b.pieces[0]!);
}

test("windows of two shapes finish a puzzle by passing their moves on", async ({ site, page }) => {
  const [a, b] = await pair(site, page);
  expect(await sorted(a)).not.toEqual(await sorted(b));
  await page.evaluate(`all = []; solved = 0; addEventListener("jigsvg:solved", () => solved++);
    addEventListener("jigsvg:move", ({ target, detail }) => all.push(detail.move) && (target === a ? b : a).apply(detail.move))`);
  await a.place(0, 1);
  await b.place(4);
  await expect(page.locator("#a").getByRole("button", { name: "Undo", exact: true }).first()).toBeDisabled();
  for (const piece of [2, 3, 5, 6, 7, 8, 9, 10]) await (piece % 2 ? a : b).place(piece);
  expect(await a.regions()).toEqual(await b.regions());
  await a.place(11);
  expect([await a.isSolved(), await b.isSolved(), await page.evaluate("solved")]).toEqual([true, true, 2]);

  const header = {
    format: "jigsvg-moves",
    version: 2,
    puzzle: JSON.parse(/<metadata>(.*?)</s.exec(site.read("puzzle.svg"))![1]!).id,
  };
  const lines = [header, ...((await page.evaluate("all")) as object[])];
  site.write("moves.jsonl", lines.map((line) => JSON.stringify(line)).join("\n"));
  const replay = ["replay", site.path("puzzle.svg"), site.path("moves.jsonl"), "-o", site.path("out.svg"), "--json"];
  expect(JSON.parse(jigsvg(...replay)).solved).toBe(true);

  await page.evaluate("b.restart()");
  expect(await sorted(a)).toEqual(await sorted(b));
  await expect(page.getByRole("dialog")).toHaveCount(0);
});

test("a late move is refused, and an illegal one throws", async ({ site, page }) => {
  const [a, b] = await pair(site, page);
  await a.place(5);
  await deliver(page, "b");
  await a.drag((await a.find(0)).at, plus((await a.find(0)).at, 30, 10));
  await page.evaluate("late = sent.pop()");
  await b.place(1, 0);
  const before = await b.regions();
  expect(await page.evaluate("b.apply(late)")).toBe(false);
  await expect(page.evaluate("b.apply({ ...late, expects: [] })")).rejects.toThrow("does not say what it expects");
  await expect(page.evaluate("b.apply({ move: 'fly' })")).rejects.toThrow("not a move");
  expect(await b.regions()).toEqual(before);
});

test("a move from elsewhere disturbs no drag, selection or view", async ({ site, page }) => {
  const [a, b] = await pair(site, page);
  await a.place(5);
  await deliver(page, "b");
  await a.place(6);
  await b.tap((await b.find(3)).at);
  await page.mouse.wheel(0, -100);
  await page.waitForTimeout(300);
  const { at, home, scale } = await b.find(3);
  await page.evaluate("b.apply(sent.shift())");
  expect(await b.find(3)).toEqual({ at, home, scale });
  await expect.poll(() => markedIn(b, SELECTED)).toEqual([3]);

  await deliver(page, "a");
  await a.place(9);
  await b.pointer.down(at);
  await b.pointer.move(plus(at, 20, 20));
  await deliver(page, "b");
  await b.pointer.move(home);
  await b.pointer.up();
  expect((await b.regionOf(3)).matrix).toEqual([1, 0, 0, 1, 0, 0]);
  expect((await b.regionOf(9)).pieces).toEqual([5, 6, 9]);
});

test("with the attribute shared, the channel's order decides a race", async ({ site, page }) => {
  const [a, b] = await pair(site, page, "shared");
  const start = await sorted(a);
  await page.evaluate(`b.style.height = "200px"; new Promise((done) => setTimeout(done, 200))`);
  await page.evaluate(`b.style.height = "600px"; new Promise((done) => setTimeout(done, 200))`);
  expect(await sorted(b)).toEqual(start);
  await a.drag((await a.find(0)).at, plus((await a.find(0)).at, 40, 0));
  await b.place(0, 1, 7);
  expect(await deliver(page, "a", "b")).toEqual([true, false, false, true]);
  expect(await b.regions()).toEqual(await a.regions());
  expect(await b.regions()).toHaveLength(12);
});

test("a puzzle file takes the lines of a log, and tells of its own moves", async ({ site, open, page }) => {
  const table = await open(site.cut("puzzle.svg"), FILE);
  await table.place(3);
  expect(await heard(page, "move")).toMatchObject([{ pieces: [3], move: { move: "drop" } }]);
  const log = (await page.evaluate(`${FILE}.jigsvg.moves()`)) as string;
  expect(log).toContain('"version":1');
  await page.evaluate(`${FILE}.jigsvg.apply({ move: "undo" })`);
  expect((await table.regionOf(3)).matrix).not.toEqual([1, 0, 0, 1, 0, 0]);
  await page.evaluate(`${FILE}.jigsvg.apply(${JSON.stringify(log.trim().split("\n").at(-1))})`);
  expect((await table.regionOf(3)).matrix).toEqual([1, 0, 0, 1, 0, 0]);
  expect(await heard(page, "move")).toHaveLength(1);
});

test("peers who move at the same moment end alike, and their neighbours join", async ({ site, page }) => {
  const [a, b] = await pair(site, page);
  for (const [table, offset] of [
    [a, 40],
    [b, -30],
  ] as const) {
    const { home, at } = await table.find(7);
    await table.drag(at, plus(home, offset, offset));
  }
  await a.place(0);
  await b.place(1);
  await deliver(page, "a", "b");
  expect((await a.regionOf(0)).pieces).toEqual([0, 1]);
  expect(await b.regions()).toEqual(await a.regions());
});

test("the docs' example plays to the end in two tabs, which also share a saved game", async ({
  site,
  open,
  context,
}) => {
  site.cut("puzzle.svg");
  const example = /```html\n(<jig-svg[^`]*BroadcastChannel[^`]*)```/.exec(
    readFileSync(join(ROOT, "docs/together.md"), "utf8"),
  )!;
  const url = site.page(MODULE + example[1]!);
  const [first, tab] = [await open(url, ELEMENT), await context.newPage()];
  await tab.goto(url);
  const second = await tableIn(tab, mouse(tab), ELEMENT).ready();
  await first.place(0);
  // Each tab's drag outlasts the other tab's move, and the save that follows it.
  for (const [holder, mover, piece] of [
    [first, second, 1],
    [second, first, 3],
  ] as const) {
    const { at, home } = await holder.find(piece);
    await holder.pointer.down(at);
    await holder.pointer.move(plus(at, 20, 20));
    await mover.place(piece + 1);
    await tab.waitForTimeout(400);
    await holder.pointer.move(home);
    await holder.pointer.up();
    await expect.poll(async () => (await mover.regionOf(0)).pieces).toHaveLength(piece + 2);
  }
  await tab.reload();
  await (await second.ready()).place(5);
  await expect.poll(async () => (await first.regionOf(0)).pieces).toHaveLength(6);
  await second.finish();
  await tab.waitForTimeout(400);
  for (const one of context.pages()) await expect(one.getByRole("dialog")).toBeVisible();
});
