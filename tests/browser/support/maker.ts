/** Drives the maker page in Chromium, and reads the puzzles that it hands out. */

import type { Locator, Page } from "@playwright/test";
import { test as base, expect } from "./fixtures.ts";
import { SAMPLE, jigsvg } from "./programs.ts";
import type { Site } from "./site.ts";
import { records } from "./storage.ts";
import type { Point } from "./table.ts";

export class MakerPage {
  readonly page: Page;
  readonly site: Site;
  /** The address of each request that is not for the page itself, or for data that the page holds. */
  readonly requests: string[] = [];

  constructor(page: Page, site: Site) {
    [this.page, this.site] = [page, site];
    page.context().on("request", (request) => {
      if (!/^(blob|data):|maker\.html$/.test(request.url())) this.requests.push(request.url());
    });
  }

  button(name: string): Locator {
    return this.page.getByRole("button", { name, exact: true });
  }

  field(name: string): Locator {
    return this.page.getByLabel(name, { exact: true });
  }

  /** Chooses the file `name` in the file dialog, and waits until the page has dealt with it. */
  async choose(name = "photo.png"): Promise<void> {
    await this.page.locator("[type=file]").setInputFiles(this.site.path(name));
    await this.lines();
  }

  /** Returns the markup of the cut on the picture, once the page has no work left. */
  async lines(): Promise<string> {
    await this.page.evaluate(() => new Promise(requestAnimationFrame));
    await expect(this.page.locator("main > .progress")).toHaveAttribute("hidden");
    return this.page.locator(".lines").innerHTML();
  }

  /** Saves the download that `start` causes in the site's folder, and returns the name that the page gave it. */
  async download(start = () => this.button("Download").click()): Promise<string> {
    const [download] = await Promise.all([this.page.waitForEvent("download", { timeout: 90_000 }), start()]);
    await download.saveAs(this.site.path(download.suggestedFilename()));
    return download.suggestedFilename();
  }

  /** Returns the command that the page gives for its present choices. */
  async command(): Promise<string> {
    await this.lines();
    await this.button("Other formats").click();
    await this.field("Command").waitFor();
    const command = await this.field("Command").inputValue();
    await this.page.keyboard.press("Escape");
    return command;
  }

  /** Returns the number of pictures in IndexedDB, of entries in local storage, and of entries in session storage. */
  async storedCounts(): Promise<number[]> {
    if ((await this.page.evaluate(() => indexedDB.databases())).length === 0) return [];
    const pictures = await records(this.page, "jigsvg-maker", "pictures");
    return [pictures.length, ...(await this.page.evaluate(() => [localStorage.length, sessionStorage.length]))];
  }
}

/** Writes `maker.html` and the 1200 by 800 `photo.png`, and returns the page's address on disk. */
export function writeMaker(site: Site): string {
  jigsvg("maker", "-o", site.path("maker.html"));
  jigsvg("render", SAMPLE, "--width", "1200", "-o", site.path("photo.png"));
  return site.fileUrl("maker.html");
}

/** Opens the maker page from disk. A request of any kind fails the test. */
export const test = base.extend<{ maker: MakerPage }>({
  maker: async ({ page, site }, use) => {
    const maker = new MakerPage(page, site);
    await page.goto(writeMaker(site));
    await maker.button("Choose a picture").or(page.locator(".start .main")).waitFor();
    await use(maker);
    expect(maker.requests).toEqual([]);
  },
});

/** Verifies the puzzle file `name`, and returns its metadata with its number of pieces. */
export function verified(site: Site, name: string) {
  const { pieces } = JSON.parse(jigsvg("verify", site.path(name), "--json"));
  return { pieces: pieces as number, metadata: metadataOf(site.read(name)) };
}

export function metadataOf(file: string) {
  const marks: Record<string, string> = { lt: "<", gt: ">", amp: "&", apos: "'", quot: '"' };
  const text = /<metadata>(.*?)<\/metadata>/s.exec(file)![1]!;
  return JSON.parse(text.replace(/&(\w+);/g, (_, name: string) => marks[name]!));
}

export async function centreOf(element: Locator): Promise<Point> {
  const { x, y, width, height } = (await element.boundingBox())!;
  return { x: x + width / 2, y: y + height / 2 };
}

/** Returns the numbers in the value of `flag` in `command`. */
export function numbersOf(command: string, flag: string): number[] {
  return new RegExp(`--${flag} (?:\\w+@)?(\\S+)`).exec(command)![1]!.split(",").map(Number);
}
