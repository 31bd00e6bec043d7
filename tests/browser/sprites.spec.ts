import { expect, test } from "./support/fixtures.ts";

const DIST = "/repository/crates/player/dist";

test("sprites collide, mask and draw, in the module and in the script", async ({ site, page }) => {
  await page.goto(site.page(`<script src="${DIST}/jigsvg.script.js"></script>`));
  for (const source of [`await import("${DIST}/jigsvg.js")`, "window.jigsvg"]) {
    const found = await page.evaluate(`(async () => {
      const { Collider, JigSvg, Mask, Sprite, intersection, ready } = ${source};
      await ready();
      const white = new ImageData(new Uint8ClampedArray(16).fill(255), 2);
      const block = new Sprite(white, { width: 40, height: 10 });
      const bar = new Sprite(white, { x: 0, y: -20, width: 40, height: 10, scaleX: -1, scaleY: 1, opacity: 0.5 });
      const collider = new Collider({ method: "alpha", threshold: 0 });
      const before = collider.hit(block, bar);
      bar.angle = 90;
      const overlap = collider.overlap(block, bar);
      const half = new ImageData(Uint8ClampedArray.of(255, 255, 255, 255, 0, 0, 0, 255), 2);
      const mask = new Mask(half, { mode: "luminance", invert: true });
      const masked = new Sprite(white, { mask, fit: "cover", transform: new DOMMatrix().translate(50, 0) });
      const context = new OffscreenCanvas(60, 9).getContext("2d");
      masked.draw(context);
      return {
        before, overlap, separation: collider.separation(block, bar), pairs: collider.pairs([block, masked, bar]),
        clear: [collider.overlap(block, masked), collider.separation(block, masked)],
        marked: [...collider.overlapPicture(block, bar, overlap.area).data.slice(0, 4)],
        contains: [50, 51].map((x) => collider.contains(masked, x, 0)),
        shared: intersection(block.bounds, bar.bounds),
        mask: [mask.width, mask.height, ...mask.apply(white, "stretch").data],
        drawn: [...context.getImageData(50, 0, 2, 1).data],
        element: typeof JigSvg,
      };
    })()`);
    const area = { x: 15, y: 0, width: 10, height: 5 };
    expect(found).toMatchObject({
      before: false,
      overlap: { pixels: 50, area, first: [15, 0] },
      separation: [0, 5],
      pairs: [[0, 2]],
      clear: [null, null],
      marked: [255, 0, 64, 255],
      contains: [false, true],
      shared: area,
      mask: [2, 1, 255, 255, 255, 0, 255, 255, 255, 255],
      drawn: [0, 0, 0, 0, 255, 255, 255, 255],
      element: "function",
    });
  }
});
