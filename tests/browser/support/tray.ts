/** Helpers that read which pieces are visible in the tray. */

import type { Page } from "@playwright/test";
import type { Point } from "./table.ts";

export interface Slot {
  piece: number;
  at: Point;
}

/** Waits for the tray's animations, then returns the pieces whose centres are visible in it, in display order. */
export function slots(page: Page): Promise<Slot[]> {
  return page.locator(".tray").evaluate(async (tray) => {
    await Promise.allSettled(tray.getAnimations({ subtree: true }).map((slide) => slide.finished));
    const { left, right, top, bottom } = tray.getBoundingClientRect();
    const all = [...tray.querySelectorAll("canvas")].map((canvas) => {
      const { x, y, width, height } = canvas.getBoundingClientRect();
      return { piece: Number(canvas.dataset["piece"]), at: { x: x + width / 2, y: y + height / 2 } };
    });
    const shown = all.filter(({ at }) => at.x > left && at.x < right && at.y > top && at.y < bottom);
    const [along, across] = right - left > bottom - top ? (["x", "y"] as const) : (["y", "x"] as const);
    return shown.toSorted((a, b) => a.at[along] - b.at[along] || a.at[across] - b.at[across]);
  });
}

export async function piecesInTray(page: Page): Promise<number[]> {
  return (await slots(page)).map(({ piece }) => piece);
}
