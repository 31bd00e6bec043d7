import { mkdirSync } from "node:fs";
import { expect, test } from "./support/fixtures.ts";
import { status } from "./support/programs.ts";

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
  for (const key of ["j", "j", "ArrowDown", "k"]) await page.keyboard.press(key);
  await expect(page.locator("#name")).toHaveText("<i>1003.svg");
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
