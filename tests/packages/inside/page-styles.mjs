import { expect, test } from "jigsvg-node/playwright";

const PAGE = `<main><svg width="120" height="80">
  <rect x="5" y="5" width="30" height="30" fill="teal"/><path d="M60 5h20v20z"/><text x="50" y="50">Figs</text>
  <foreignObject y="55" width="120" height="25"><span>Pears</span></foreignObject>
</svg></main>`;

const DRAWN = [
  "rect { fill: red }",
  "rect { width: 80px }",
  "rect { height: 0 }",
  "rect { x: 70px }",
  "path { d: path('M0 0h50v50z') }",
  "path { rotate: 30deg; transform-origin: center; transform-box: fill-box }",
  "svg { transform: scaleX(-1) }",
  "svg { rotate: 180deg }",
  "main { width: 120px; transform: rotate(90deg) }",
  "main { filter: invert(1) }",
  "text { font-variant: small-caps }",
  "text { writing-mode: vertical-rl }",
  "text { alignment-baseline: hanging }",
  "text { baseline-shift: 12px }",
  "body { font-stretch: condensed; font-kerning: none; word-spacing: 2px; font-style: italic }",
  "span { margin-inline-start: 20px }",
];

const UNDRAWN = {
  "rect { outline: 3px solid red }": "outline",
  "svg { border: 3px solid red }": "border",
  "body { text-shadow: 2px 2px red }": "text-shadow",
  "main { clip-path: inset(20px) }": "ancestor-clip-path",
  "span::before { content: 'Ripe ' }": "content-before",
};

/** A typical CSS reset, which applies to every element but does not change how the SVG looks. */
const RESET = `*, ::before, ::after { box-sizing: border-box; border: 0 solid #ddd; margin: 0; padding: 0; transition: color 1s }
  html { -webkit-text-size-adjust: 100%; tab-size: 4; -webkit-font-smoothing: antialiased; scroll-behavior: smooth;
    -webkit-tap-highlight-color: transparent; overscroll-behavior: none; scrollbar-color: red blue; user-select: none }
  body { display: grid; place-items: center; caret-color: red; overflow-wrap: anywhere; text-wrap: pretty; hyphens: auto }
  main { translate: 20px 30px; padding: 9px; box-shadow: 0 0 9px }
  svg { display: block; vertical-align: middle; max-width: 100%; flex-shrink: 0; position: relative; cursor: pointer }`;

test("each change that the browser shows is seen, or gives a warning", async ({ page }) => {
  const [chart, quick] = [page.locator("svg"), expect.configure({ timeout: 3000 })];
  await page.setContent(PAGE);
  const before = await page.screenshot();
  await expect(chart).toMatchSvgSnapshot();
  for (const css of [...DRAWN, ...Object.keys(UNDRAWN)]) {
    await page.setContent(`<style>${css}</style>${PAGE}`);
    expect(before.equals(await page.screenshot()), css).toBe(false);
    const judged = quick(chart, css).not.toMatchSvgSnapshot();
    await (UNDRAWN[css] ? expect(judged, css).rejects.toThrow(UNDRAWN[css]) : judged);
  }
  await page.setContent(`<html lang="de"><style>${RESET}</style>${PAGE}`);
  await expect(chart)
    .not.toMatchSvgSnapshot()
    .then(
      () => expect(false, "a reset changes nothing").toBe(true),
      (error) => expect(error.message).toContain("matches the snapshot"),
    );
});

test("an ancestor's filter and scale reach the checks", async ({ page }) => {
  await page.setContent(`<style>html { filter: invert(1) } main { scale: 2 }</style>${PAGE}`);
  await expect(page.locator("svg")).toHaveColour("path", "white");
  await expect(page.locator("svg")).toHaveContrast("text", 20);
  await expect(page.locator("svg")).toBeClear("rect", "path", { gap: 45 });
  await expect(page.locator("svg")).toBeLegible();
});

test("contrast is not judged against a background picture", async ({ page }) => {
  await page.setContent(`<style>body { background: linear-gradient(black, navy) }</style>${PAGE}`);
  await expect(page.locator("svg")).toBeLegible({ skip: "contrast" });
  await expect(expect(page.locator("svg")).toBeLegible()).rejects.toThrow("background-image");
  await expect(expect(page.locator("svg")).toHaveContrast("text", 4.5)).rejects.toThrow("background-image");
  await page.addStyleTag({ content: "main { background: white }" });
  await expect(page.locator("svg")).toHaveContrast("text", 4.5);
});
