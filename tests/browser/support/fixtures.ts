/** Fixtures and helpers shared by the Chromium tests. Any error in a page fails its test. */

import { type Frame, type Page, test as base, expect } from "@playwright/test";
import { Site } from "./site.ts";
import { FILE, type Point, type Pointer, Table } from "./table.ts";

export { expect };

export const PHONE = { viewport: { width: 390, height: 844 }, deviceScaleFactor: 3, hasTouch: true, isMobile: true };

export const test = base.extend<{ site: Site; open: (url: string, root?: string) => Promise<Table> }>({
  site: async ({ page }, use, info) => {
    const errors: Error[] = [];
    page.on("pageerror", (error) => errors.push(error));
    const site = await new Site(info.outputPath("site")).start();
    await use(site);
    site.stop();
    expect(errors).toEqual([]);
  },
  open: async ({ page, hasTouch }, use) => {
    await page.addInitScript(recordEvents);
    await use(async (url, root) => {
      await page.goto(url);
      return tableIn(page, hasTouch ? await fingers(page) : mouse(page), root).ready();
    });
  },
});

export function tableIn(frame: Page | Frame, pointer: Pointer, root = FILE): Table {
  return new Table((expression) => frame.evaluate(expression), pointer, root);
}

export function mouse(page: Page): Pointer {
  return {
    down: ({ x, y }) => page.mouse.move(x, y).then(() => page.mouse.down()),
    move: ({ x, y }) => page.mouse.move(x, y),
    up: () => page.mouse.up(),
  };
}

export interface Fingers extends Pointer {
  touch(type: "touchStart" | "touchMove" | "touchEnd" | "touchCancel", ...points: Point[]): Promise<void>;
}

export async function fingers(page: Page): Promise<Fingers> {
  const session = await page.context().newCDPSession(page);
  const touch: Fingers["touch"] = async (type, ...points) => {
    await session.send("Input.dispatchTouchEvent", {
      type,
      touchPoints: points.map((point, id) => ({ ...point, id })),
    });
    await page.evaluate(() => new Promise(requestAnimationFrame));
  };
  return {
    touch,
    down: (at) => touch("touchStart", at),
    move: (to) => touch("touchMove", to),
    up: () => touch("touchEnd"),
  };
}

interface Heard {
  type: string;
  detail: { pieces: number[]; time: number; moves: number; human: boolean; message: string; move: object };
}

/** Returns the `detail` of each `jigsvg:<type>` event that has bubbled to the window or been posted to it. */
export async function heard(page: Page, type: string): Promise<Heard["detail"][]> {
  const all = (await page.evaluate("window.heard")) as Heard[];
  return all.filter((event) => event.type === `jigsvg:${type}`).map((event) => event.detail);
}

/** Clicks the player's button called `name`, first opening the "More" menu if the button is not visible. */
export async function press(page: Page | Frame, name: string): Promise<void> {
  const button = page.getByRole("button", { name, exact: true }).first();
  if (!(await button.isVisible())) await page.getByRole("button", { name: "More" }).first().click();
  await button.click();
}

export function recordEvents(): void {
  const all: unknown[] = [];
  Object.assign(window, { heard: all });
  for (const name of ["ready", "grab", "drop", "merge", "move", "solved", "error"]) {
    addEventListener(`jigsvg:${name}`, (event) =>
      all.push({ type: event.type, detail: (event as CustomEvent).detail }),
    );
  }
  addEventListener("message", (event) => all.push(event.data));
}
