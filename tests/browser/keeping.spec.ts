/** Tests that a saved game is not lost or corrupted in the situations that put it at risk. */

import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import { expect, heard, mouse, tableIn, test } from "./support/fixtures.ts";
import { ROOT, SAMPLE, jigsvg } from "./support/programs.ts";
import { MODULE } from "./support/site.ts";
import { localKeys, stored } from "./support/storage.ts";
import { ELEMENT } from "./support/table.ts";

const element = "document.querySelector('jig-svg')";
const cutting = (attributes = "") => `${MODULE}<jig-svg src="photo.png" grid="3x2" ${attributes}></jig-svg>`;
const released = (name: string) => readFileSync(join(ROOT, "tests/released/7be7773/site", name));

async function isStored(page: Page, count: number): Promise<void> {
  await expect.poll(async () => (await stored(page, "games")).length).toBe(count);
}

test("thirty games of 1,000 pieces all resume, and leave local storage to the site", async ({ site, open, page }) => {
  test.slow();
  site.photo();
  const game = (seed: number) =>
    open(site.page(`${MODULE}<jig-svg src="photo.png" pieces="1000" seed="${seed}"></jig-svg>`), ELEMENT);
  for (let seed = 0; seed < 30; seed++) await (await game(seed)).place(seed, seed + 1);
  for (let seed = 0; seed < 30; seed++)
    expect((await (await game(seed)).regionOf(seed)).pieces).toEqual([seed, seed + 1]);
  expect(await localKeys(page)).toEqual([]);
});

test("a finished game shrinks to its result, and opens finished", async ({ site, open, page }) => {
  site.photo();
  const url = site.page(cutting());
  const table = await open(url, ELEMENT);
  await table.place(0);
  await expect.poll(() => stored(page, "cuts")).toHaveLength(1);
  await table.finish();
  const { time, moves } = (await heard(page, "solved"))[0]!;
  await expect.poll(() => stored(page, "cuts")).toEqual([]);
  const games = await stored(page, "games");
  expect(games).toMatchObject([{ result: { milliseconds: time, moves } }]);
  expect(JSON.stringify(games).length).toBeLessThan(500);

  await open(url, ELEMENT);
  expect(await table.isSolved()).toBe(true);
  expect(JSON.parse(await page.evaluate(`${element}.save()`)).state.clock).toEqual({
    milliseconds: time,
    moves,
    hints: 0,
    guided: false,
  });
});

test("when storage is full, the oldest finished game makes room, and no other", async ({ site, open, page }) => {
  site.photo();
  const game = (name: string) => open(site.page(cutting(`save-key="${name}"`)), ELEMENT);
  for (const [index, name] of ["playing", "older", "newer"].entries()) {
    await (await game(name)).place(0, 1);
    if (index > 0) await page.evaluate(`${element}.solve()`);
    await isStored(page, index + 1);
  }
  const table = await game("latest");
  // Simulate a full quota, since a real one frees space only when the browser next compacts its files.
  await page.evaluate(() => {
    const { put, delete: remove } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.put = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
    IDBObjectStore.prototype.delete = function (key) {
      IDBObjectStore.prototype.put = put;
      return remove.call(this, key);
    };
  });
  await table.place(0);
  const names = async () => (await stored(page, "games")).map(({ key }) => /key:(\w+)/.exec(key)![1]);
  await expect.poll(names).toEqual(["latest", "newer", "playing"]);
});

test("a move made just before the tab closes is kept", async ({ site, open, context }) => {
  site.photo();
  const url = site.page(cutting());
  const tab = await context.newPage();
  await tab.goto(url);
  const table = await tableIn(tab, mouse(tab), ELEMENT).ready();
  // Make IndexedDB never respond, to simulate a page that closes before its write completes.
  await tab.evaluate(
    "IDBDatabase.prototype.transaction = () => ({ objectStore: () => ({ put() {}, transaction: {} }) })",
  );
  await table.place(0, 1);
  await tab.close();
  await expect.poll(async () => (await open(url, ELEMENT)).regions()).toHaveLength(5);
});

test("where IndexedDB is blocked, the game is kept in local storage", async ({ site, open, page }) => {
  await page.addInitScript("IDBFactory.prototype.open = () => { throw new Error('blocked') }");
  const url = site.cut("puzzle.svg");
  await (await open(url)).place(0, 1);
  expect(await (await open(url)).regions()).toHaveLength(11);
});

test("copies in an element, in a shadow root and inlined each keep their own game", async ({ site, open, page }) => {
  site.cut("puzzle.svg");
  const copy = '<jig-svg src="puzzle.svg" style="height:400px"></jig-svg>';
  const shadowed = `<div id="host"><template shadowrootmode="open">${copy}</template></div>`;
  const grid = `<div style="display:grid;grid-template-columns:1fr 1fr 1fr">${copy}${site.read("puzzle.svg")}${shadowed}</div>`;
  const url = site.page(MODULE + grid);
  const roots = [ELEMENT, undefined, ELEMENT.replace("document", "host.shadowRoot")];
  const tables = async () => {
    await open(url);
    return Promise.all(roots.map((root) => tableIn(page, mouse(page), root).ready()));
  };
  for (const [index, table] of (await tables()).entries()) {
    await table.place(...[0, 1, 2, 3].slice(0, index + 2));
    expect(await table.regions()).toHaveLength(11 - index);
  }
  expect(await Promise.all((await tables()).map(async (table) => (await table.regions()).length))).toEqual([11, 10, 9]);
});

for (const kind of ["element", "inlined file", "frame"]) {
  test(`two versions of a puzzle, each as a ${kind}, keep their own games`, async ({ site, page }) => {
    const languages = ["fr", "ja"];
    for (const lang of languages) site.cut(`${lang}.svg`, "--lang", lang);
    await page.route(/puzzle\.svg/, (route) =>
      route.fulfill({ path: site.path(`${route.request().url().slice(-2)}.svg`) }),
    );
    const embed = (lang: string) => {
      const own = `id="${lang}" style="float:left;width:600px;height:500px;border:0"`;
      if (kind === "inlined file") return site.read(`${lang}.svg`).replace(/ style="[^"]*"/, ` ${own}`);
      return kind === "frame"
        ? `<iframe src="puzzle.svg?lang=${lang}" ${own}></iframe>`
        : `<jig-svg src="${lang}.svg" ${own}></jig-svg>`;
    };
    const tableOf = async (lang: string) => {
      const root = `(${lang}.shadowRoot?.querySelector('svg') ?? ${lang})`;
      if (kind !== "frame") return tableIn(page, mouse(page), root).ready();
      const table = tableIn(page.frame({ url: new RegExp(`${lang}$`) })!, mouse(page));
      table.offset = (await page.locator(`#${lang}`).boundingBox())!;
      return table.ready();
    };
    const visit = async () => {
      await page.goto(site.page(MODULE + languages.map(embed).join("")));
      return Promise.all(languages.map(tableOf));
    };
    const counts = async () => Promise.all((await visit()).map(async (table) => (await table.regions()).length));
    await (await visit())[1]!.place(0, 1);
    expect(await counts()).toEqual([12, 11]);
    await (await visit())[0]!.place(0, 1, 2);
    expect(await counts()).toEqual([10, 11]);
  });

  test(`the game of a ${kind} is found after a frame and another puzzle appear above it`, async ({ site, page }) => {
    site.cut("puzzle.svg");
    site.cut("other.svg", "--grid", "2x2");
    const embed = (name: string, id: string, height: number) => {
      const own = `id="${id}" style="display:block;width:900px;height:${height}px;border:0"`;
      if (kind === "inlined file") return site.read(name).replace(/ style="[^"]*"/, ` ${own}`);
      return kind === "frame" ? `<iframe src="${name}" ${own}></iframe>` : `<jig-svg src="${name}" ${own}></jig-svg>`;
    };
    const show = async (above: string) => {
      await page.goto(site.page(MODULE + above + embed("puzzle.svg", "ours", 500)));
      if (kind !== "frame")
        return tableIn(page, mouse(page), "(ours.shadowRoot?.querySelector('svg') ?? ours)").ready();
      const table = tableIn(page.frame({ url: /puzzle/ })!, mouse(page));
      table.offset = (await page.locator("#ours").boundingBox())!;
      return table.ready();
    };
    await (await show("")).place(0, 1);
    const table = await show(`<iframe srcdoc="Cookies?" height="40"></iframe>${embed("other.svg", "other", 200)}`);
    expect(await table.regions()).toHaveLength(11);
  });
}

test("a new picture at the same address is a new game, and another encoding is not", async ({ site, open, page }) => {
  const show = (source: string, format: string) => {
    site.write("source.svg", source);
    jigsvg("render", site.path("source.svg"), "--width", "600", "-o", site.path("day.png"));
    return page.goto(site.page('<img src="day.png">')).then(async () => {
      const url = await page.locator("img").evaluate((image: HTMLImageElement, type) => {
        const canvas = Object.assign(document.createElement("canvas"), { width: image.width, height: image.height });
        canvas.getContext("2d")!.drawImage(image, 0, 0);
        return canvas.toDataURL(type, 0.85);
      }, format);
      site.write("photo.png", Buffer.from(url.split(",")[1]!, "base64"));
      return open(site.page(cutting()), ELEMENT);
    });
  };
  const monday = readFileSync(SAMPLE, "utf8");
  const tuesday = monday.replace(/<\/svg>\s*$/, '<circle cx="50%" cy="50%" r="2%"/></svg>');
  await (await show(monday, "image/png")).place(0, 1);
  expect(await (await show(monday, "image/jpeg")).regions()).toHaveLength(5);
  expect(await (await show(tuesday, "image/png")).regions()).toHaveLength(6);
  await page.evaluate(`${element}.solve()`);
  expect(await (await show(monday, "image/png")).regions()).toHaveLength(5);
  expect(await (await show(tuesday, "image/png")).isSolved()).toBe(true);
});

test("a puzzle file that is renamed keeps its one game", async ({ site, open, page }) => {
  for (const [index, name] of ["first.svg", "second.svg"].entries()) {
    site.cut(name);
    const table = await open(site.page(`${MODULE}<jig-svg src="${name}"></jig-svg>`), ELEMENT);
    await table.place(2 * index, 2 * index + 1);
    expect(await table.regions()).toHaveLength(11 - 2 * index);
    await expect
      .poll(async () => (await stored(page, "games")).map(({ key }) => key.split("/").at(-1)))
      .toEqual([name]);
  }
});

test("a picture resumes under a new signature, unless its path or its file differs", async ({ site, open }) => {
  site.photo();
  site.write("other.png", readFileSync(site.path("photo.png")));
  const show = (src: string) => open(site.page(cutting().replace("photo.png", src)), ELEMENT);
  await (await show("photo.png?expires=1&sig=a,b")).place(0, 1);
  await (await show("photo.png?expires=2&sig=c")).place(2);
  expect(await (await show("photo.png")).regions()).toHaveLength(4);
  expect(await (await show("other.png?expires=2&sig=c")).regions()).toHaveLength(6);
  site.write("source.svg", readFileSync(SAMPLE, "utf8").replace(/<\/svg>\s*$/, '<circle r="2%"/></svg>'));
  jigsvg("render", site.path("source.svg"), "--width", "600", "-o", site.path("photo.png"));
  expect(await (await show("photo.png?expires=3")).regions()).toHaveLength(6);
});

test("a game under a save-key is found although the canvas gives noise", async ({ site, open, page }) => {
  site.photo();
  await page.addInitScript(() => {
    const { getImageData } = OffscreenCanvasRenderingContext2D.prototype;
    OffscreenCanvasRenderingContext2D.prototype.getImageData = function (...given) {
      const pixels = getImageData.apply(this, given);
      const noise = Math.random() * 255;
      pixels.data.forEach((_, at) => at % 4 < 3 && (pixels.data[at] = noise + (at % 7)));
      return pixels;
    };
  });
  const url = site.page(cutting('save-key="mine"'));
  await (await open(url, ELEMENT)).place(0, 1);
  expect(await (await open(url, ELEMENT)).regions()).toHaveLength(5);
});

test("words that were removed do not come back from the save", async ({ site, open, page }) => {
  site.photo();
  const words = `message="Bygone" credit="Bygone" lang="de" strings='{"hint":"Bygone"}'`;
  await (await open(site.page(cutting(words)), ELEMENT)).place(0, 1);
  const save: string = await page.evaluate(`${element}.save()`);
  expect(await (await open(site.page(cutting()), ELEMENT)).regions()).toHaveLength(5);
  await page.evaluate((text) => document.querySelector("jig-svg")!.load(text), save);
  expect(JSON.parse(await page.evaluate(`${element}.save()`)).puzzle.text).toEqual({});
  await expect(page.locator(".shell")).toHaveAttribute("lang", "en");
});

test("load keeps the puzzle's own rules", async ({ site, open, page }) => {
  site.photo();
  const saveOf = async (attributes: string): Promise<string> => {
    await open(site.page(cutting(attributes)), ELEMENT);
    return page.evaluate(`${element}.save()`);
  };
  const [generous, turning, own] = [await saveOf('snap="1"'), await saveOf('rotation="90"'), await saveOf("")];
  const load = (save: string) => page.evaluate((text) => document.querySelector("jig-svg")!.load(text), save);
  await load(generous);
  expect(JSON.parse(await page.evaluate(`${element}.save()`)).puzzle.rules).toEqual(JSON.parse(own).puzzle.rules);
  await expect(load(turning)).rejects.toThrow("belongs to another puzzle");
});

test("a game in local storage is moved over, though a puzzle has appeared above it", async ({ site, open, page }) => {
  site.write("puzzle.svg", released("puzzle.svg"));
  site.cut("other.svg");
  await page.goto(site.page(""));
  await page.evaluate(
    (entries) => void Object.assign(localStorage, entries),
    JSON.parse(released("storage.json").toString()),
  );
  const before = await localKeys(page);
  const url = site.page(`${MODULE}<jig-svg src="other.svg"></jig-svg><jig-svg src="puzzle.svg"></jig-svg>`);
  for (let visits = 0; visits < 2; visits++) {
    const table = await open(url, "document.querySelectorAll('jig-svg')[1].shadowRoot?.querySelector('svg')");
    expect((await table.regionOf(0)).pieces).toEqual([0, 1]);
    await isStored(page, 1);
    // Other games stay in local storage, since they may belong to puzzle files that still embed the old player.
    await expect.poll(() => localKeys(page)).toHaveLength(before.length - 2);
  }
});

test("a game in local storage is left alone by a picture of another size", async ({ site, open, page }) => {
  const entries = released("storage.json").toString().replaceAll("http://released.test/", site.url(""));
  await page.goto(site.page(""));
  await page.evaluate((all) => void Object.assign(localStorage, all), JSON.parse(entries));
  const markup = /<jig-svg[^>]*cells="voronoi"[^>]*>/.exec(released("page.html").toString())![0];
  const regions = async () => (await open(site.page(`${MODULE}${markup}</jig-svg>`), ELEMENT)).regions();
  jigsvg("render", SAMPLE, "--width", "300", "-o", site.path("picture.png"));
  expect(await regions()).toHaveLength(6);
  site.write("picture.png", released("picture.png"));
  expect(await regions()).toHaveLength(5);
});

test("a folder and its index are one page", async ({ site, open, page }) => {
  site.photo();
  await (await open(site.page(cutting(), "index.html"), ELEMENT)).place(0, 1);
  await page.route(site.url(""), (route) => route.fulfill({ path: site.path("index.html") }));
  expect(await (await open(site.url(""), ELEMENT)).regions()).toHaveLength(5);
});
