/** Tests multiplayer games at a table served by a relay. */

import type { Browser, Page } from "@playwright/test";
import { violations } from "./support/access.ts";
import { firefox } from "./support/engines.ts";
import {
  PHONE,
  expect,
  fingers,
  heard,
  mouse,
  press,
  recordEvents,
  tableIn,
  test as base,
} from "./support/fixtures.ts";
import { markedIn } from "./support/painted.ts";
import { jigsvg, lacks } from "./support/programs.ts";
import { Relay } from "./support/relay.ts";
import { MODULE } from "./support/site.ts";
import { localKeys } from "./support/storage.ts";
import { ELEMENT, Table, plus } from "./support/table.ts";
import { piecesInTray } from "./support/tray.ts";

/** The RGB colour assigned to the first player who joins a table. */
const FIRST_PLAYER = [0xff, 0x8a, 0x80];

interface Visitor {
  page: Page;
  table: Table;
  /** Buffers this player's outgoing messages until the returned function is called. */
  delay(): () => void;
  /** Simulates the relay refusing this player's next move with `reason`. */
  refuseNext(reason: string): void;
}

const test = base.extend<{ relay: Relay; visit: (url: string, options?: object) => Promise<Visitor> }>({
  relay: async ({ site }, use) => {
    site.cut("puzzle.svg");
    const relay = await new Relay(site.path("puzzle.svg"), "--data", site.path("data")).start();
    await use(relay);
    await relay.kill();
  },
  visit: async ({ browser }, use) => {
    const [pages, errors]: [Page[], Error[]] = [[], []];
    await use(async (url, options) => {
      const visitor = await visit(browser, url, options, errors);
      pages.push(visitor.page);
      return visitor;
    });
    await Promise.all(pages.map((page) => page.context().close()));
    expect(errors).toEqual([]);
  },
});

async function visit(browser: Browser, url: string, options: object | undefined, errors: Error[]): Promise<Visitor> {
  const page = await (await browser.newContext(options)).newPage();
  page.on("pageerror", (error) => errors.push(error));
  await page.addInitScript(recordEvents);
  let backlog: (() => void)[] | undefined;
  let refusal: string | undefined;
  await page.routeWebSocket(/socket/, (socket) => {
    const server = socket.connectToServer();
    socket.onMessage((text) => {
      const { move } = JSON.parse(String(text));
      if (refusal && move) socket.send(JSON.stringify({ type: "refused", reason: refusal, message: "", move }));
      else if (backlog) backlog.push(() => server.send(text));
      else server.send(text);
      if (move) refusal = undefined;
    });
  });
  await page.goto(url);
  const table = await tableIn(page, options === PHONE ? await fingers(page) : mouse(page), ELEMENT).ready();
  const release = () => {
    for (const send of backlog ?? []) send();
    backlog = undefined;
  };
  return { page, table, delay: () => ((backlog = []), release), refuseNext: (reason) => (refusal = reason) };
}

async function agree(first: Table, ...others: Table[]): Promise<void> {
  await expect(async () => {
    for (const other of others) expect(await other.regions()).toEqual(await first.regions());
  }).toPass({ timeout: 30_000 });
}

test("three browsers, one of them Firefox, finish a puzzle together", async ({ site, relay, visit: enter }) => {
  test.skip(lacks("firefox-esr"), "needs firefox-esr");
  test.slow();
  const [host, guest] = [
    await enter(relay.hostUrl),
    await enter(relay.url, { viewport: { width: 900, height: 1000 } }),
  ];
  const engine = await firefox();
  try {
    await engine.goto(relay.url);
    const tables = [
      host.table,
      guest.table,
      await new Table(engine.evaluate, engine.pointer, ELEMENT).ready(),
    ] as const;
    for (let piece = 0; piece < 12; piece += 3) {
      await Promise.all(
        tables.map((table, index) => table.place([0, 2, 5, 7, 8, 10, 1, 3, 4, 6, 9, 11][piece + index]!)),
      );
      await agree(...tables);
    }
    for (const table of tables) await table.until((root) => root.hasAttribute("data-solved"));
  } finally {
    await engine.close();
  }
  await expect.poll(() => heard(host.page, "solved")).toHaveLength(1);
  expect(await heard(guest.page, "solved")).toEqual(await heard(host.page, "solved"));
  const folder = site.path(`data/${relay.url.split("/").at(-2)}`);
  const replay = ["replay", site.path("puzzle.svg"), `${folder}/moves.jsonl`, "-o", site.path("out.svg"), "--json"];
  expect(JSON.parse(jigsvg(...replay)).solved).toBe(true);

  await expect(guest.page.getByRole("dialog").getByRole("button")).toHaveText(["Close"]);
  await host.page.getByRole("dialog").getByRole("button", { name: "Start again" }).click();
  await host.page.getByRole("alertdialog").getByRole("button", { name: "Start again" }).click();
  await agree(host.table, guest.table);
  expect(await guest.table.regions()).toHaveLength(12);
  await expect(guest.page.getByRole("dialog")).toHaveCount(0);
});

test("of two who grab one piece at once, only one gets it", async ({ relay, visit: enter }) => {
  const [quick, slow] = [await enter(relay.url), await enter(relay.url)];
  const { at, home } = await slow.table.find(5);
  const release = slow.delay();
  await slow.table.pointer.down(at);
  await slow.table.pointer.move(home);
  await quick.table.pointer.down(at);
  await expect.poll(() => heard(slow.page, "drop")).toHaveLength(1);
  release();
  await slow.table.pointer.up();
  expect(await heard(slow.page, "move")).toEqual([]);

  await quick.table.pointer.move(plus(home, 90, 60));
  await quick.table.pointer.up();
  await agree(quick.table, slow.table);
  expect((await slow.table.find(5)).at.x).toBeCloseTo(home.x + 90, 0);
});

test("a held region is marked, moves, and is free again when its player leaves", async ({ relay, visit: enter }) => {
  const [holder, watcher] = [await enter(relay.url), await enter(relay.url, { bypassCSP: true })];
  const name = "<b>Ada</b> & h";
  await holder.page.getByLabel("Your name").pressSequentially(name);
  await holder.page.keyboard.press("Enter");
  await expect(watcher.page.getByRole("list", { name: "Other players" })).toHaveText(name);

  const { at, home } = await holder.table.find(5);
  await holder.table.pointer.down(at);
  await expect.poll(() => markedIn(watcher.table, FIRST_PLAYER)).toEqual([5]);
  await watcher.table.drag(at, plus(at, 0, 1));
  expect(await heard(watcher.page, "grab")).toEqual([]);
  expect(await violations(watcher.page)).toEqual([]);

  await holder.table.pointer.move(home);
  const label = watcher.page.locator(".pointer bdi");
  await expect(label).toHaveText(name);
  await expect.poll(async () => Math.abs((await label.boundingBox())!.x - home.x)).toBeLessThan(20);
  await expect.poll(() => markedIn(watcher.table, FIRST_PLAYER)).toEqual([]);
  await watcher.page.screenshot({ path: test.info().outputPath("held.png") });

  await holder.page.close();
  await expect(label).toHaveCount(0);
  await watcher.table.place(5);
  expect((await watcher.table.regionOf(5)).matrix).toEqual([1, 0, 0, 1, 0, 0]);
});

test("a hold that is idle ends, and its drag takes it up again", async ({ relay, visit: enter }) => {
  const [holder, watcher] = [await enter(relay.url), await enter(relay.url)];
  const [{ at, home }, holding] = [await holder.table.find(5), watcher.page.locator(".pointer.holding")];
  await holder.table.pointer.down(at);
  await expect(holding).toHaveCount(1);
  await expect(holding).toHaveCount(0, { timeout: 40_000 });
  await holder.table.pointer.move(home);
  await expect(holding).toHaveCount(1);
  await holder.table.pointer.up();
  await expect.poll(async () => (await watcher.table.regionOf(5)).matrix).toEqual([1, 0, 0, 1, 0, 0]);
});

test("one's own move shows at once, and goes back if it loses or is not stored", async ({ relay, visit: enter }) => {
  const [winner, loser] = [await enter(relay.url), await enter(relay.url)];
  const release = loser.delay();
  await loser.table.place(0, 1);
  expect((await loser.table.regionOf(0)).pieces).toEqual([0, 1]);
  const { at } = await winner.table.find(0);
  await winner.table.drag(at, plus(at, 40, 20));
  await expect.poll(async () => (await loser.table.regionOf(0)).pieces).toEqual([0]);
  release();
  await agree(winner.table, loser.table);

  const before = await loser.table.regions();
  loser.refuseNext("storage");
  await loser.table.place(7);
  await expect(loser.page.getByText("cannot store moves")).toBeVisible();
  expect(await loser.table.regions()).toEqual(before);
});

test("neighbours that are settled at the same moment, or while one player is cut off, join", async ({
  relay,
  visit: enter,
}) => {
  const [quick, slow] = [await enter(relay.url), await enter(relay.url)];
  const releases = [quick.delay(), slow.delay()];
  await quick.table.place(0);
  await slow.table.place(1);
  for (const release of releases) release();
  await expect.poll(async () => (await quick.table.regionOf(0)).pieces).toEqual([0, 1]);

  await slow.page.context().setOffline(true);
  await expect(slow.page.getByText("The connection is lost")).toBeVisible();
  const release = slow.delay();
  await slow.table.place(11);
  await quick.table.place(10);
  await slow.page.context().setOffline(false);
  release();
  await expect.poll(async () => (await quick.table.regionOf(10)).pieces, { timeout: 30_000 }).toEqual([10, 11]);
  await agree(quick.table, slow.table);
});

test("a piece that is settled beside a held one joins it when its holder lets go", async ({ relay, visit: enter }) => {
  const [holder, other] = [await enter(relay.url), await enter(relay.url)];
  await holder.table.place(0);
  const { at } = await holder.table.find(0);
  await holder.table.pointer.down(at);
  await holder.table.pointer.move(plus(at, -30, -30));
  await expect(other.page.locator(".pointer.holding")).toHaveCount(1);
  await other.table.place(1);
  expect((await other.table.regionOf(1)).pieces).toEqual([1]);
  await holder.page.keyboard.press("Escape");
  await expect.poll(async () => (await holder.table.regionOf(0)).pieces).toEqual([0, 1]);
});

test("undo is each player's own, and tidy and restart are the host's", async ({ relay, visit: enter }) => {
  const [host, guest] = [await enter(relay.hostUrl), await enter(relay.url)];
  await guest.table.place(0, 1);
  await agree(guest.table, host.table);
  await host.table.place(11);
  await agree(host.table, guest.table);
  await press(guest.page, "Undo");
  await agree(guest.table, host.table);
  expect((await host.table.regionOf(0)).pieces).toEqual([0]);
  expect((await host.table.regionOf(11)).matrix).toEqual([1, 0, 0, 1, 0, 0]);
  await host.table.place(4);
  await expect(guest.page.getByRole("button", { name: "Undo", exact: true }).first()).toBeDisabled();

  await guest.page.getByRole("button", { name: "More" }).click();
  await expect(guest.page.getByRole("button", { name: /Tidy|Start again/ })).toHaveCount(0);
  await expect(guest.page.evaluate("document.querySelector('jig-svg').restart()")).rejects.toThrow("only the host");
  const before = await guest.table.regions();
  await press(host.page, "Tidy loose pieces");
  await expect.poll(() => guest.table.regions()).not.toEqual(before);
  await agree(host.table, guest.table);
});

test("a player comes back after the relay has died, with their move and drag", async ({ relay, open, page }) => {
  const table = await open(relay.url, ELEMENT);
  await table.place(0);
  await relay.kill();
  await expect(page.getByText("The connection is lost")).toBeVisible();
  await table.place(1);
  const { at, home } = await table.find(2);
  await table.pointer.down(at);
  await table.pointer.move(plus(at, 20, 20));
  await relay.start();
  await expect(page.getByText("The connection is lost")).toHaveCount(0, { timeout: 30_000 });
  await table.pointer.move(home);
  await table.pointer.up();
  const tab = await page.context().newPage();
  await tab.goto(relay.url);
  const other = await tableIn(tab, mouse(tab), ELEMENT).ready();
  await expect.poll(async () => (await other.regionOf(0)).pieces).toEqual([0, 1, 2]);
  expect(await heard(page, "ready")).toHaveLength(1);
});

test("moves made while the relay is down are sent when the table is opened again", async ({ relay, open, page }) => {
  const table = await open(relay.url, ELEMENT);
  await table.place(0, 11);
  await expect.poll(() => localKeys(page)).toEqual([]);
  await relay.kill();
  await expect(page.getByText("The connection is lost")).toBeVisible();
  await press(page, "Undo");
  await table.place(1, 2);
  const regions = await table.regions();
  await page.goto("about:blank");
  await relay.start();
  expect(await (await open(relay.hostUrl, ELEMENT)).regions()).toEqual(regions);
  expect(await localKeys(page)).toEqual([]);
});

test("a phone has its own tray, and turning it moves no piece", async ({ site, visit: enter }) => {
  site.cut("many.svg", "--pieces", "54");
  const relay = await new Relay(site.path("many.svg"), "--data", site.path("data")).start();
  try {
    const [desk, phone] = [await enter(relay.hostUrl), await enter(relay.url, PHONE)];
    const [piece] = await piecesInTray(phone.page);
    await desk.table.place(piece!);
    await expect.poll(() => piecesInTray(phone.page)).not.toContain(piece);
    await phone.page.screenshot({ path: test.info().outputPath("phone.png") });
    const before = await desk.table.regions();
    await phone.page.setViewportSize({ width: 844, height: 390 });
    await press(phone.page, "Tray");
    await desk.page.setViewportSize({ width: 600, height: 1000 });
    await desk.page.waitForTimeout(300);
    expect([await desk.table.regions(), await phone.table.regions()]).toEqual([before, before]);
    expect(await heard(phone.page, "move")).toEqual([]);
  } finally {
    await relay.kill();
  }
});

test("an author's page joins a table, and says so if the link is wrong", async ({
  site,
  relay,
  open,
  page,
  visit: enter,
}) => {
  const table = await open(site.page(`${MODULE}<jig-svg table="${relay.url}" lang="de"></jig-svg>`), ELEMENT);
  await expect(page.getByLabel("Dein Name")).toBeVisible();
  await table.place(0, 1);
  await agree(table, (await enter(relay.url)).table);

  await page.goto(site.page(`${MODULE}<jig-svg table="${relay.url.slice(0, -2)}zz"></jig-svg>`));
  await expect.poll(async () => (await heard(page, "error"))[0]?.message).toContain("table's puzzle");
});
