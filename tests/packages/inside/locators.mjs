import { expect, test } from "jigsvg-node/playwright";

const PAGE = `<style>
  body { color: navy; --bar: teal; font: 20px sans-serif }
  .dark rect { fill: var(--bar) }
  .dark circle { transform: translateX(60px) }
  svg { width: 200px }
</style>
<div class="dark">
  <svg viewBox="0 0 100 50">
    <rect width="20" height="50" fill="red"/><path d="M30 0h9v9z" fill="var(--bar)"/><circle cx="10" cy="40" r="5"/>
    <text x="40" y="25" fill="currentColor">Figs</text>
  </svg>
</div>`;

test("a locator has the page's styles and size", async ({ page }) => {
  await page.setContent(PAGE);
  const chart = page.locator(".dark");
  await expect(chart).toHaveColour("rect, path", "teal");
  await expect(chart).toHaveColour("text", "navy");
  await expect(chart).toBeClear("circle", "rect", { gap: 80 });
  await expect(chart).not.toBeClear("circle", "rect", { gap: 95 });
  await expect(chart).toMatchSvgSnapshot();
  await page.addStyleTag({ content: "text { opacity: 0.5 }" });
  await expect(chart).not.toMatchSvgSnapshot();
});

test("a locator is judged until the page has drawn", async ({ page }) => {
  await page.setContent('<svg width="50" height="50"></svg>');
  await page.evaluate(() => {
    setTimeout(() => (document.querySelector("svg").innerHTML = '<rect width="9" height="9"/>'), 400);
  });
  await expect.configure({ timeout: 20_000 })(page.locator("svg")).toShow("rect", 1);
});

test("text needs no await", () => {
  expect(() => expect('<svg width="9" height="9"><rect width="20" height="9"/></svg>').toBeInside()).toThrow("cut off");
});
