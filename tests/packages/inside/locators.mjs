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

test("symbols and gradients come along from elsewhere in the page", async ({ page }) => {
  await page.setContent(`<svg width="0" height="0"><linearGradient id="ink"><stop stop-color="red"/></linearGradient>
      <symbol id="icon"><rect width="9" height="9" fill="url(#ink)"/></symbol>
      <symbol id="plain"><rect width="9" height="9"/></symbol></svg>
    <svg id="chart" width="50" height="50"><use id="a" href="#icon"/><use id="b" href="#plain" x="20" fill="teal"/></svg>`);
  await expect(page.locator("#chart")).toHaveColour("#a", "red");
  await expect(page.locator("#chart")).toHaveColour("#b", "teal");
});

test("the page lies behind it, and can hide it", async ({ page }) => {
  await page.setContent(`<body style="background: #111"><div><svg width="90" height="50">
    <text id="dark" y="20">Figs</text><text id="light" y="40" fill="white">Figs</text></svg></div>`);
  const chart = page.locator("svg");
  await expect(chart).toHaveContrast("#light", 18);
  await expect(chart).not.toHaveContrast("#dark", 2);
  await expect(chart).toHaveCoverage(0.01, 0.2);
  for (const style of ["display: none", "opacity: 0"]) {
    await page.locator("div").evaluate((parent, text) => (parent.style.cssText = text), style);
    await expect(expect(chart).toShow("text", 0.9)).rejects.toThrow("no displayed <svg>");
  }
  await expect(expect(page.locator("#missing")).toBeLegible()).rejects.toThrow("Timeout 1500ms");
});
