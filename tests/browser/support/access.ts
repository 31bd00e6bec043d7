/** Accessibility helpers: reading screen reader announcements, and running axe-core. */

import { createRequire } from "node:module";
import { type Page, expect } from "@playwright/test";

export async function announced(page: Page): Promise<string> {
  return ((await page.locator("[aria-live]").textContent()) ?? "").trim();
}

export async function violations(page: Page): Promise<unknown> {
  await page.addScriptTag({ path: createRequire(import.meta.url).resolve("axe-core/axe.min.js") });
  return page.evaluate("axe.run().then((result) => result.violations.map((one) => [one.id, one.nodes[0].html]))");
}

/** Requests a hint, then moves the hinted piece with the keyboard by following the screen reader announcement. */
export async function followHint(page: Page): Promise<void> {
  const keys = { left: "ArrowLeft", right: "ArrowRight", up: "ArrowUp", down: "ArrowDown", turn: "r" };
  await page.keyboard.press("h");
  const way = await announced(page);
  await page.keyboard.press("Enter");
  for (const [, count, plural, side] of way.matchAll(/(\d+) (?:step|turn)(s?)(?: (\w+))?/g)) {
    expect(plural === "", way).toBe(count === "1");
    for (let done = 0; done < Number(count); done++) await page.keyboard.press(keys[(side ?? "turn") as "turn"]);
  }
  await page.keyboard.press("Enter");
}
