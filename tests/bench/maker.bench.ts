/** Measures how soon the maker page shows a cut of a 12-megapixel photo, and prints table rows for `cargo xtask bench`. */

import { readFileSync } from "node:fs";
import { type Page, test } from "@playwright/test";
import { jigsvg } from "../browser/support/programs.ts";
import { Site } from "../browser/support/site.ts";
import { figures, median } from "./figures.ts";

const site = new Site(process.env["JIGSVG_BENCH"]!);
const RUNS = 9;
const MOST_RATIO = 1.5;
const MOST_CHANGE_MS = 100;

/** The choices that are timed in turn. Each is kept until another in its group replaces it. */
const CHANGES = [
  "Hexagon",
  "Wild",
  "No tabs",
  "Along colours",
  "Classic",
  "Heart",
  "Oval",
  "Rectangle",
  "Small child",
  "Expert",
  "Family",
];

/** A page that only decodes the chosen photo, and draws it at about the size of the maker's preview. */
const FLOOR = `<input type="file" hidden><canvas width="960" height="720"></canvas><script>
document.querySelector("input").onchange = async ({ target }) => {
  const context = document.querySelector("canvas").getContext("2d");
  context.imageSmoothingQuality = "high";
  context.drawImage(await createImageBitmap(target.files[0]), 0, 0, 960, 720);
  context.canvas.append("drawn");
};</script>`;

/** Returns the time from the `change` event that `act` causes until the new content of `selector` is on screen. */
async function timeChange(page: Page, selector: string, act: () => Promise<unknown>): Promise<number> {
  const timing = await page.evaluateHandle((watched) => {
    const time = new Promise<number>((resolve) => {
      let start = 0;
      addEventListener("change", () => (start = performance.now()), { capture: true, once: true });
      const element = document.querySelector(watched)!;
      const observer = new MutationObserver(async () => {
        if (!element.querySelector("path") && !element.textContent) return;
        observer.disconnect();
        // The second frame starts only after the first has been painted.
        for (let frame = 0; frame < 2; frame++) await new Promise(requestAnimationFrame);
        resolve(performance.now() - start);
      });
      observer.observe(element, { childList: true });
    });
    return { time };
  }, selector);
  await act();
  return timing.evaluate(({ time }) => time);
}

test("the maker page with a 12-megapixel photo", async ({ browser, page: blank }) => {
  await site.start();
  jigsvg("maker", "-o", site.path("maker.html"));
  site.write("maker-floor.html", FLOOR);
  const enlarged = await blank.evaluate(
    async (base64) => {
      const context = Object.assign(document.createElement("canvas"), { width: 4000, height: 3000 }).getContext("2d")!;
      context.drawImage(
        await createImageBitmap(await (await fetch(`data:;base64,${base64}`)).blob()),
        0,
        0,
        4000,
        3000,
      );
      return context.canvas.toDataURL("image/jpeg", 0.92).split(",")[1]!;
    },
    readFileSync(site.path("photo.jpg"), "base64"),
  );
  site.write("maker-photo.jpg", Buffer.from(enlarged, "base64"));

  const [floor, first] = [[], []] as [number[], number[]];
  const changes = new Map(CHANGES.map((name) => [name, [] as number[]]));
  for (let run = 0; run < RUNS; run++) {
    for (const [name, selector, times] of [
      ["maker-floor.html", "canvas", floor],
      ["maker.html", ".lines", first],
    ] as const) {
      const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
      await page.goto(site.fileUrl(name));
      // A person needs longer than this to find a photo.
      await page.waitForTimeout(1500);
      times.push(
        await timeChange(page, selector, () => page.locator("[type=file]").setInputFiles(site.path("maker-photo.jpg"))),
      );
      for (const [choice, own] of times === first ? changes : []) {
        await page.waitForTimeout(300);
        own.push(await timeChange(page, selector, () => page.getByLabel(choice, { exact: true }).check()));
      }
      await page.close();
    }
  }

  site.stop();

  const verdict = (isMet: boolean) => (isMet ? "met" : "**missed**");
  const ratio = median(first) / median(floor);
  console.log(
    `\n| The maker page's first preview | ${figures(first)} | decoding and drawing | ${figures(floor)} | ` +
      `${ratio.toFixed(2)} times as long | ≤ ${MOST_RATIO}, ${verdict(ratio <= MOST_RATIO)} |`,
  );
  for (const [choice, times] of changes)
    console.log(
      `| Choosing “${choice}” | ${figures(times)} | | | | ≤ ${MOST_CHANGE_MS} ms, ${verdict(median(times) <= MOST_CHANGE_MS)} |`,
    );
});
