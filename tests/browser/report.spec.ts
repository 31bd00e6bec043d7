import { mkdirSync } from "node:fs";
import type { Page } from "@playwright/test";
import { PHONE, expect, test } from "./support/fixtures.ts";
import { shell, status } from "./support/programs.ts";
import type { Site } from "./support/site.ts";

function drawing(width: number, height: number, content: string): string {
  return `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}"><circle cx="50%" cy="50%" r="30%" fill="#39c"/>${content}</svg>`;
}

test("one pixel in a 4K picture is found and read out, in every view, offline", async ({ site, page, context }) => {
  site.write("a.svg", drawing(3840, 2160, '<rect x="3000" y="200" width="1" height="1" fill="#f00"/>'));
  site.write(
    "b.svg",
    drawing(3840, 2160, '<rect x="3000" y="200" width="1" height="1" fill="#00f" opacity=".2"/><!--</script>-->'),
  );
  expect(status("diff", site.path("a.svg"), site.path("b.svg"), "--report", site.path("report.html"))).toBe(1);
  await context.setOffline(true);
  await page.goto(site.fileUrl("report.html"));
  await expect(page.locator("#summary")).toContainText("1 pixel differs");
  await expect(page.locator("ins").first()).toContainText('fill="#00f"');
  await page.screenshot({ path: site.path("whole.png") });
  await page.keyboard.press("n");
  await expect(page.locator("#readout")).toHaveText("(3000, 200) before RGBA 255 0 0 255 after RGBA 0 0 255 51");

  const middle = (share: number, dx = 0) =>
    page.locator("canvas").evaluate(
      (canvas: HTMLCanvasElement, [at, by]) =>
        canvas
          .getContext("2d")!
          .getImageData(canvas.width * at! + by!, canvas.height / 2, 1, 1)
          .data.join(),
      [share, dx],
    );
  const RED = "255,0,0,255";
  expect([await middle(0.25), (await middle(0.75)) === RED]).toEqual([RED, false]);
  await page.keyboard.press("2");
  expect([await middle(0.5, -6), (await middle(0.5, 6)) === RED]).toEqual([RED, false]);
  await page.getByRole("slider").fill("0.8");
  expect(await middle(0.5, 6)).toBe(RED);
  await page.screenshot({ path: site.path("slider.png") });
  await page.getByRole("button", { name: "Blink" }).click();
  await expect.poll(() => middle(0.5), { intervals: [100] }).toBe(RED);
  await expect.poll(() => middle(0.5), { intervals: [100] }).not.toBe(RED);
  await page.screenshot({ path: site.path("blink.png") });
  await page.keyboard.press("4");
  expect(await middle(0.5)).toBe("255,0,64,255");
  await page.screenshot({ path: site.path("difference.png") });
});

test("500 changes are filtered and walked by keyboard", async ({ site, page }) => {
  for (const [side, folder] of ["before", "after"].entries()) {
    mkdirSync(site.path(folder));
    for (let index = side; index < 499 + side; index++)
      site.write(`${folder}/<i>${1000 + index}.svg`, drawing(60, 40, `<rect width="${5 + side}" height="9"/>`));
  }
  status("diff", site.path("before"), site.path("after"), "--report", site.path("report.html"));
  await page.goto(site.url("report.html"));
  await expect(page.locator("#count")).toHaveText("500 of 500");
  await expect(page.locator("#list li").nth(2)).toHaveText("498 identical changes");
  await expect(page.locator("#decision")).toBeHidden();
  for (const key of ["j", "j", "j", "j", "ArrowDown", "k"]) await page.keyboard.press(key);
  await expect(page.locator("#name")).toHaveText("<i>1002.svg");
  await page.keyboard.press("/");
  await page.keyboard.type("removed");
  await expect(page.locator("#count")).toHaveText("1 of 500");
  await expect(page.locator("#name")).toHaveText("<i>1000.svg");
});

test("a finding of verify is shown", async ({ site, page }) => {
  site.cut("puzzle.svg", "--static");
  site.write("broken.svg", site.read("puzzle.svg").replace(/(data-piece="5"[^>]*base64,)..../, "$1AAAA"));
  expect(status("verify", site.path("broken.svg"), "--report", site.path("report.html"))).toBe(1);
  await page.goto(site.url("report.html"));
  await expect(page.locator("#name")).toHaveText("picture: piece 5");
  await page.locator("canvas").hover();
  await expect(page.locator("#readout")).toContainText(/after RGBA \d/);
  await page.screenshot({ path: site.path("finding.png") });
});

/** Writes the files that a failed snapshot test would leave. The new picture has a red bar `width` pixels wide. */
function leaveFailure(site: Site, name: string, width: number): void {
  const folder = `target/jigsvg/charts/${name}`;
  mkdirSync(site.path(folder), { recursive: true });
  site.write(`${folder}/expected.svg`, drawing(120, 80, ""));
  site.write(`${folder}/actual.svg`, drawing(120, 80, `<rect width="${width}" height="9" fill="red"/>`));
  shell(site.path(folder), "for side in expected actual; do jigsvg render $side.svg -o $side.png; done");
  const record = {
    version: 3,
    id: `${name}:${width}`,
    baseline: site.path(`snapshots/${name}.snap.png`),
    levels: 0,
    pixels: 0,
  };
  site.write(`${folder}/failure.json`, JSON.stringify(record));
}

test("changes are marked by key, largest first, and the command shown carries that out", async ({ site, page }) => {
  for (const [name, width] of Object.entries({ a: 5, b: 5, c: 90, d: 5, e: 40, f: 2 })) leaveFailure(site, name, width);
  shell(site.folder, "touch Cargo.toml Cargo.lock; jigsvg review || test $? = 1");
  await page.goto(site.url("review.html"));
  await expect(page.locator("#list li")).toHaveText(["c", "e", "3 identical changes", "a", "b", "d", "f"]);
  for (const key of "rrar") await page.keyboard.press(key);
  await expect(page.locator("#tally")).toHaveText("3 accepted, 3 rejected, 0 left");
  await page.keyboard.press("r");
  await page.reload();
  await expect(page.locator("#tally")).toHaveText("3 accepted, 2 rejected, 1 left");
  await page.getByRole("button", { name: "Accept the rest" }).click();
  await expect(page.locator("#command")).toHaveText("jigsvg accept a:5 b:5 d:5 f:2 && jigsvg reject c:90 e:40");
  await page.screenshot({ path: site.path("marked.png") });

  shell(site.folder, `${await page.locator("#command").textContent()} && jigsvg review`);
  expect(shell(site.folder, "echo snapshots/*").match(/\w(?=\.snap)/g)).toEqual([..."abdf"]);
  await page.reload();
  await expect(page.getByText("Everything matches.")).toBeVisible();
  await page.screenshot({ path: site.path("settled.png") });
});

test("a change that does more than the rest of its group stands alone", async ({ site, page }) => {
  for (const side of ["before", "after"]) {
    mkdirSync(site.path(side));
    for (const chart of [1, 2, 3, 4]) {
      const [legend, bars] = [side === "after", side === "after" && chart === 3].map((is) => (is ? "white" : "teal"));
      const content = `<rect x="${chart}" width="${8 + chart}" height="9" fill="${legend}"/><rect y="60" width="9" height="9" fill="${bars}"/>`;
      site.write(`${side}/${chart}.svg`, drawing(120, 80, content));
    }
  }
  status("diff", site.path("before"), site.path("after"), "--report", site.path("report.html"));
  await page.goto(site.url("report.html"));
  await expect(page.locator("#list li")).toHaveText(["3.svg", "3 with the same edit", "4.svg", "2.svg", "1.svg"]);
});

/** Opens a diff report whose only change is a ring, so that the centre of the changed area is itself unchanged. */
async function openRing(site: Site, page: Page): Promise<void> {
  site.write("a.svg", drawing(1600, 1200, ""));
  site.write("b.svg", drawing(1600, 1200, '<circle id="ring" cx="90" cy="90" r="20" fill="none" stroke="red"/>'));
  status("diff", site.path("a.svg"), site.path("b.svg"), "--report", site.path("report.html"));
  await page.goto(site.url("report.html"));
  await expect(page.locator("#notes")).toContainText("the circle #ring (line 1) is new");
}

/** Returns the number of picture pixels that span 100 screen pixels at the report's current zoom. */
async function pixelsAcross(page: Page): Promise<number> {
  const columnAt = async (x: number) => {
    await page.locator("canvas").hover({ position: { x, y: 50 } });
    return Number(/-?\d+/.exec((await page.locator("#readout").textContent())!));
  };
  return (await columnAt(120)) - (await columnAt(20));
}

test("a narrow window zooms to a changed pixel, and keeps the zoom in every view", async ({ site, page }) => {
  await page.setViewportSize({ width: 900, height: 700 });
  await openRing(site, page);
  expect(await pixelsAcross(page)).toBeGreaterThan(200);
  await page.keyboard.press("n");
  await expect(page.locator("#readout")).toContainText("before RGBA 0 0 0 0  after RGBA 255 0 0");
  const zoomed = await pixelsAcross(page);
  expect(zoomed).toBeLessThan(30);
  await page.screenshot({ path: site.path("narrow.png") });
  for (const key of "2341") {
    await page.keyboard.press(key);
    expect(Math.abs((await pixelsAcross(page)) - zoomed)).toBeLessThanOrEqual(1);
  }
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("a tap reads a pixel out", async ({ site, page }) => {
    await openRing(site, page);
    await page.getByRole("button", { name: "Blink" }).tap();
    await page.locator("canvas").tap();
    await expect(page.locator("#readout")).toContainText("after RGBA 51 153 204 255");
    await page.screenshot({ path: site.path("phone.png") });
  });
});
