/** How pictures arrive in the maker page, and how it keeps the work. */

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "./support/fixtures.ts";
import { test, verified } from "./support/maker.ts";
import { ROOT } from "./support/programs.ts";

test("the sample becomes a puzzle in two actions", async ({ maker, site }) => {
  await maker.button("Use a sample").click();
  expect(verified(site, await maker.download()).pieces).toBeGreaterThan(90);
});

for (const type of ["drop", "paste"]) {
  test(`a ${type} opens a picture`, async ({ maker, page, site }) => {
    await page.evaluate(
      ([kind, base64]) => {
        const data = new DataTransfer();
        data.items.add(new File([Uint8Array.from(atob(base64!), (byte) => byte.charCodeAt(0))], "given.png"));
        const options = { dataTransfer: data, clipboardData: data, bubbles: true };
        document.body.dispatchEvent(new (kind === "drop" ? DragEvent : ClipboardEvent)(kind!, options));
      },
      [type, readFileSync(site.path("photo.png"), "base64")],
    );
    expect(await maker.command()).toContain("jigsvg cut given.png --pieces 100");
  });
}

test("a file that does not open is explained, and the work stays", async ({ maker, page, site }) => {
  await maker.choose();
  const [lines, picture] = [await maker.lines(), (path: string) => readFileSync(join(ROOT, "tests/pictures", path))];
  for (const [name, content, words] of [
    ["IMG_1.jpg", picture("heif/tiled.heic"), /IMG_1.jpg.*format is HEIC.*JPEG/],
    ["scan.tif", picture("scans/oblong.tif"), /format is TIFF/],
    ["camera.dng", picture("scans/raw.dng"), /format is RAW/],
    ["half.png", readFileSync(site.path("photo.png")).subarray(0, 9000), /half.png.*damaged, incomplete/],
    ["<b>.png", "Dear Sir", /“<b>.png” is not a picture/],
    ["empty.jpg", "", /empty.jpg.*not a picture/],
  ] as const) {
    site.write(name, content);
    await maker.choose(name);
    await expect(page.locator("main > .notice")).toContainText(words);
    expect(await maker.lines()).toBe(lines);
  }
  expect(verified(site, await maker.download()).metadata.picture).toEqual({ width: 1200, height: 800 });
});

test("the page's own thread stays free while a very large photo opens", async ({ maker, page }) => {
  const seen = await page.evaluate(async () => {
    const context = new OffscreenCanvas(9000, 6000).getContext("2d")!;
    context.drawImage(document.querySelector("image")!, 0, 0, 9000, 6000);
    const clipboardData = new DataTransfer();
    clipboardData.items.add(new File([await context.canvas.convertToBlob({ type: "image/jpeg" })], "large.jpg"));
    dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
    const progress: string[] = [];
    while (!document.querySelector(".pieces")!.textContent) {
      await new Promise(requestAnimationFrame);
      progress.push(document.querySelector("main > .progress:not([hidden])")?.textContent ?? "");
    }
    return progress;
  });
  // A frame was drawn for each entry.
  expect(seen.filter((text) => text === "Opening the picture…").length).toBeGreaterThan(5);
  expect(await maker.lines()).not.toBe("");
});

test("undo, a trial, Back and a reload all keep the work", async ({ maker, page, site }) => {
  await maker.choose();
  const first = await maker.lines();
  await maker.field("Small child").check();
  await maker.field("Title").pressSequentially("Lake");
  await maker.button("Add a figure").click();
  await maker.button("Fish").click();
  const [command, lines] = [await maker.command(), await maker.lines()];
  expect(command).toMatch(/--pieces 12 --figure fish@.*--board lock --guide --title Lake/);
  const expectKept = async () => expect([await maker.command(), await maker.lines()]).toEqual([command, lines]);

  for (let step = 0; step < 3; step++) await maker.button("Undo").click();
  expect([await maker.lines(), await maker.field("Title").inputValue()]).toEqual([first, ""]);
  for (let step = 0; step < 3; step++) await page.keyboard.press("Control+Shift+Z");
  await expectKept();

  for (const leave of [() => maker.button("Back").click(), () => page.goBack()]) {
    await maker.button("Try it").click();
    await page.locator("jig-svg .jigsvg-region").first().waitFor({ state: "attached" });
    await leave();
    await expectKept();
  }
  await page.reload();
  await expectKept();
  await page.goto("about:blank");
  await page.goBack();
  await expectKept();
  await expect(maker.field("Small child")).toBeChecked();
  expect(await maker.download()).toBe("Lake.html");
  expect(verified(site, "Lake.html").metadata.rules.board).toBe("lock");
});

test("work that was stored in version 1 opens", async ({ maker, page, site }) => {
  // On a page from disk, Chromium sometimes gives an empty storage to a script that runs as early as an init script.
  await page.goto(site.url("maker.html"));
  await maker.choose();
  await expect.poll(() => maker.storedCounts()).toEqual([1, 1, 1]);
  await page.addInitScript(
    (sample) => {
      const { picture } = JSON.parse(sessionStorage.getItem("jigsvg-maker")!).design.cut;
      sessionStorage.setItem("jigsvg-maker", sample.replaceAll("PICTURE", picture));
    },
    readFileSync(join(ROOT, "tests/samples/maker-work.json"), "utf8"),
  );
  await page.reload();
  expect(await maker.command()).toBe(
    "jigsvg cut photo.png --mask oval.png --pieces 48 --cells hex --seed 2 --crop 100,0,1000,800 --keep 500,200,150,200 " +
      "--max-size 2048 --rotation 60 --guide --theme 'table=#f3ead6' --title Lake --message Bravo --credit Me --lang de -o Lake.html",
  );
});

test("the browser forgets the picture when asked", async ({ maker, page }) => {
  await maker.choose();
  await expect.poll(() => maker.storedCounts()).toEqual([1, 1, 1]);
  await page.getByText("More options").click();
  await maker.button("Remove my picture from this browser").click();
  await expect.poll(() => maker.storedCounts()).toEqual([0, 0, 0]);
  await page.reload();
  await expect(maker.button("Choose a picture")).toBeVisible();
});

test("a browser that stores nothing says so, and still makes the puzzle", async ({ maker, page, site }) => {
  await page.addInitScript(() => {
    for (const name of ["localStorage", "sessionStorage", "indexedDB"])
      Object.defineProperty(window, name, { get: () => JSON.parse("blocked") });
  });
  await page.reload();
  await maker.choose();
  await expect(page.locator("main > .notice")).toContainText("cannot store your work");
  verified(site, await maker.download());
});
