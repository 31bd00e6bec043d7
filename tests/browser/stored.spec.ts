/**
 * Tests that games saved in a browser by earlier releases still resume. `tests/released/README.md` describes the files.
 */

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type Page, expect, test } from "@playwright/test";
import { ROOT, jigsvg } from "./support/programs.ts";

/** The origin under which the games were stored. It is never contacted, because the test intercepts every request. */
const ORIGIN = "http://released.test";
const SITE = join(ROOT, "tests/released/7be7773/site");
const PUZZLES = ["file", "cut", "keyed", "shaped", "shaped-keyed", "frame"];

const stored = (path: string) => JSON.parse(readFileSync(join(ROOT, "tests/released", path), "utf8"));

interface Database {
  games: object[];
  cuts: [key: string, save: string][];
}

test.beforeEach(async ({ page }) => {
  await page.route(`${ORIGIN}/*`, (route) => {
    const name = new URL(route.request().url()).pathname.slice(1);
    if (name === "blank.html") return route.fulfill({ contentType: "text/html", body: "" });
    if (name === "upgraded.svg") {
      const path = test.info().outputPath("old.svg");
      writeFileSync(path, readFileSync(join(SITE, "puzzle.svg"), "utf8").replace("</svg>", "<script/></svg>"));
      return route.fulfill({ contentType: "image/svg+xml", body: jigsvg("upgrade", path, "-o", "-") });
    }
    return route.fulfill({ path: join(name.endsWith(".js") ? join(ROOT, "crates/player/dist") : SITE, name) });
  });
});

/** Creates the IndexedDB database with the earlier release's schema, and fills it with the contents of `database`. */
function restore(page: Page, database: Database): Promise<void> {
  return page.evaluate(
    ({ games, cuts }) =>
      new Promise<void>((resolve) => {
        const request = indexedDB.open("jigsvg");
        request.onupgradeneeded = () => {
          const gameStore = request.result.createObjectStore("games", { keyPath: "key" });
          gameStore.createIndex("finishedAt", "finishedAt");
          for (const game of games) gameStore.put(game);
          const cutStore = request.result.createObjectStore("cuts");
          for (const [key, save] of cuts) cutStore.put(save, key);
        };
        request.onsuccess = () => resolve(request.result.close());
      }),
    database,
  );
}

/** Opens the test page, and asserts that each puzzle in it has a region whose `data-pieces` equals `pieces`. */
async function expectRegion(page: Page, pieces: string): Promise<void> {
  await page.goto(`${ORIGIN}/page.html`);
  for (const id of PUZZLES) {
    const puzzle = id === "frame" ? page.frameLocator("#frame") : page.locator(`#${id}`);
    await expect(puzzle.locator(`.jigsvg-region[data-pieces="${pieces}"]`), id).toHaveCount(1);
  }
}

test("attributes give the puzzle ids of release 7be7773", async ({ page }) => {
  await expectRegion(page, "0");
  for (const [id, puzzle] of Object.entries(stored("7be7773/site/ids.json"))) {
    const ready = `heard.filter((event) => event.id === "${id}" && event.type === "jigsvg:ready")`;
    await expect.poll(() => page.evaluate(ready)).toMatchObject([{ detail: { puzzle } }]);
  }
});

test("every game that release 7be7773 kept in local storage resumes", async ({ page }) => {
  await page.goto(`${ORIGIN}/blank.html`);
  await page.evaluate((entries) => void Object.assign(localStorage, entries), stored("7be7773/site/storage.json"));
  await expectRegion(page, "0 1");
});

test("a game that two versions of a puzzle shared resumes in both, and then each has its own", async ({ page }) => {
  await page.goto(`${ORIGIN}/blank.html`);
  await restore(page, stored("b4ddb5e/site/database.json"));
  const elements = ["fr", "ja"].map(
    (lang) => `<jig-svg id="${lang}" src="puzzle.svg?${lang}" style="height:300px"></jig-svg>`,
  );
  const body = `<script src="jigsvg.script.js"></script>${elements.join("")}`;
  await page.route(`${ORIGIN}/page.html`, (route) => route.fulfill({ contentType: "text/html", body }));
  const joined = (id: string) => page.locator(`#${id} .jigsvg-region[data-pieces="0 1"]`);
  await page.goto(`${ORIGIN}/page.html`);
  for (const id of ["fr", "ja"]) await expect(joined(id)).toHaveCount(1);
  await page.evaluate("ja.restart()");
  await page.reload();
  await expect(joined("fr")).toHaveCount(1);
  await expect(page.locator("#ja .shell:not([aria-busy])")).toHaveCount(1);
  await expect(joined("ja")).toHaveCount(0);
});

test("every game that release b4ddb5e kept in IndexedDB resumes", async ({ page }) => {
  await page.goto(`${ORIGIN}/blank.html`);
  await restore(page, stored("b4ddb5e/site/database.json"));
  await expectRegion(page, "0 1");
});
