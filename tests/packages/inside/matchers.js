const svg = (content) => `<svg xmlns="http://www.w3.org/2000/svg" width="118" height="60">${content}</svg>`;
const BARS =
  svg(`<rect id="a" width="20" height="60" fill="teal"/><rect id="b" x="30" width="20" height="60" fill="teal"/>
  <circle cx="40" cy="30" r="8"/><text x="60" y="20">Figs</text>`);

test("each matcher can hold and can fail", () => {
  const cases = [
    ["toBeClear", ["rect"], ["rect", { gap: 11 }]],
    ["toBeClear", ["#a", "circle"], ["#b", "circle"]],
    ["toCollide", ["#b", "circle"], ["#a", "circle"]],
    ["toBeInside", [], [{ margin: 1 }]],
    ["toBeInside", ["circle", { margin: 1 }], ["rect", { margin: 1 }]],
    ["toShow", ["rect", 0.8], ["rect", 0.9]],
    ["toHaveColour", ["rect", "teal"], ["rect", "navy"]],
    ["toHaveContrast", ["text", 20], ["circle", 20]],
    ["toHaveCoverage", [0.3, 0.4], [0.3, 0.4, { select: "#a" }]],
  ];
  for (const [matcher, right, wrong] of cases) {
    expect(BARS)[matcher](...right);
    expect(BARS).not[matcher](...wrong);
    expect(() => expect(BARS)[matcher](...wrong)).toThrow();
    expect(() => expect(BARS).not[matcher](...right)).toThrow("expected the opposite");
  }
  expect(() => expect(BARS).toBeClear("#b", "circle")).toThrow(/the rect #b \(line 1\) overlaps the circle/);
});

test("what cannot be judged fails, with not too", () => {
  expect(() => expect(BARS).not.toBeClear(".typo")).toThrow(".typo");
  expect(() => expect(BARS).toShow("rect")).toThrow("visible");
  expect(() => expect(undefined).not.toBeLegible()).toThrow("SVG text");
  expect(() => expect(svg("<text y='20'>a漢</text>")).toBeLegible()).toThrow("glyph");
  expect(svg("<text y='20'>a漢</text>")).toBeLegible({ allow: "glyph" });
});

test("text has a browser's widths", () => {
  const digits = svg('<text y="20" font-size="20" font-family="sans-serif">0000000000</text>');
  expect(digits).toBeLegible();
  expect(digits).not.toBeLegible({ fonts: "dejavu" });
});

describe("snapshots", () => {
  test("are numbered", () => {
    document.body.innerHTML = `<div>${BARS}</div>`;
    expect(document.querySelector("svg")).toMatchSvgSnapshot();
    expect(BARS.replace("teal", "red")).not.toMatchSvgSnapshot();
    expect(() => expect(BARS).not.toMatchSvgSnapshot()).toThrow("matches the snapshot");
    expect(document.querySelector("div")).toMatchSvgSnapshot({ hide: "text" });
    expect(BARS).toMatchSvgSnapshot("large", { scale: 2 });
  });
});
