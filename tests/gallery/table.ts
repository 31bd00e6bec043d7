/** The README's pictures: a game with a piece in the hand, and the maker page. `cargo xtask gallery` runs this. */

import { join } from "node:path";
import { test } from "../browser/support/maker.ts";
import { ROOT } from "../browser/support/programs.ts";
import { plus } from "../browser/support/table.ts";

test("the README's picture", async ({ site, open, page }) => {
  const table = await open(site.cut("puzzle.svg", "--grid", "8x5", "--tiles", "png"));
  await table.place(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 15, 16, 17, 18, 19, 24, 25, 26, 32);
  const { at, home } = await table.find(20);
  await table.pointer.down(at);
  await table.pointer.move(plus(home, 34, 34));
  await page.screenshot({ path: join(ROOT, "docs/pictures/table.png"), animations: "disabled" });
});

test("the README's picture of the maker page", async ({ maker, page }) => {
  await page.setViewportSize({ width: 1280, height: 800 });
  await maker.button("Use a sample").click();
  await maker.field("Pieces").fill("70");
  await maker.field("Title").fill("Happy birthday!");
  await maker.button("Add a name").click();
  await page.keyboard.type("Mia");
  await maker.lines();
  await page.keyboard.press("Enter");
  await page.waitForTimeout(500);
  await page.screenshot({ path: join(ROOT, "docs/pictures/maker.jpg"), quality: 85, animations: "disabled" });
});
