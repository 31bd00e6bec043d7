import { expect, test } from "@playwright/test";
import { firefox, webkit } from "./support/engines.ts";
import { FEW, canvasOf, differenceFromRender, savedFile } from "./support/painted.ts";
import { jigsvg, lacks } from "./support/programs.ts";
import { MODULE, Site } from "./support/site.ts";
import { ELEMENT, FILE, Table } from "./support/table.ts";

/** An SVG with a `foreignObject`, which in some browsers taints a canvas so that its pixels cannot be read. */
const LABELLED = `<svg xmlns="http://www.w3.org/2000/svg" width="600" height="400"><foreignObject width="600" height="400">
  <div xmlns="http://www.w3.org/1999/xhtml" style="height:400px;background:gold">A label</div></foreignObject></svg>`;

for (const [launch, programs] of [
  [firefox, ["firefox-esr"]],
  [webkit, ["WebKitWebDriver", "Xvfb", "xauth"]],
] as const) {
  test(`${launch.name} drags, joins, resumes, saves and finishes`, async () => {
    test.skip(lacks(...programs), `needs ${programs.join(", ")}`);
    test.slow();
    const site = await new Site(test.info().outputPath("site")).start();
    const engine = await launch();
    try {
      site.cut("puzzle.svg", "--grid", "3x2", "--rotation", "90", "--seams", "off");
      site.write("labelled.svg", LABELLED);
      const pages = [
        [site.url("puzzle.svg"), FILE],
        [site.page(site.read("puzzle.svg").replace("<svg ", '<svg height="700" '), "inlined.html"), FILE],
        [site.page(`${MODULE}<jig-svg src="puzzle.svg"></jig-svg>`), ELEMENT],
        [site.page(`${MODULE}<jig-svg src="labelled.svg" grid="3x2" seams="off"></jig-svg>`, "cutting.html"), ELEMENT],
      ] as const;
      for (const [index, [url, root]] of pages.entries()) {
        await engine.goto(url);
        const table = await new Table(engine.evaluate, engine.pointer, root).ready();
        await table.place(0, 1);
        const regions = await table.regions();
        expect(regions).toHaveLength(5);

        // The layout can be correct while the painting is wrong, so check that a screenshot shows the piece in its
        // place.
        site.write(`${index}.png`, await engine.screenshot());
        const painted = ({ x, y }: { x: number; y: number }) =>
          JSON.parse(
            jigsvg(
              "coverage",
              site.path(`${index}.png`),
              "--rect",
              `${x - 8},${y - 8},16,16`,
              "--background",
              "#44545a",
              "--json",
            ),
          ).coverage;
        for (const { pieces } of regions) expect(painted((await table.find(pieces[0]!)).at)).toBeGreaterThan(0.9);

        await engine.goto("about:blank");
        await engine.goto(url);
        expect(await (await table.ready()).regions()).toEqual(regions);
        site.write("saved.svg", await savedFile(table));
        expect(await differenceFromRender(site, table, site.read("saved.svg"))).toBeLessThan(FEW);
        jigsvg("verify", site.path("saved.svg"));
        await table.finish();
        expect(await table.isSolved()).toBe(true);
      }
    } finally {
      await engine.close();
      site.stop();
    }
  });

  test(`${launch.name} takes a page's theme, and plays from the tray`, async () => {
    test.skip(lacks(...programs), `needs ${programs.join(", ")}`);
    const site = await new Site(test.info().outputPath("site")).start();
    const engine = await launch();
    try {
      site.cut("puzzle.svg", "--grid", "10x10");
      const style = "width:390px;height:700px;--jigsvg-table:hsl(60 100% 90%);--jigsvg-bar:#6d1a2a";
      await engine.goto(site.page(`${MODULE}<jig-svg src="puzzle.svg" style="${style}"></jig-svg>`));
      const table = await new Table(engine.evaluate, engine.pointer, ELEMENT).ready();
      const { piece, at } = await table.look((root) => {
        const slot = root.querySelector("foreignObject > div")!.shadowRoot!.querySelector<HTMLElement>(".tray canvas")!;
        const { x, y, width, height } = slot.getBoundingClientRect();
        return { piece: Number(slot.dataset["piece"]), at: { x: x + width / 2, y: y + height / 2 } };
      });
      await table.drag(at, (await table.find(piece)).home);
      expect((await table.regionOf(piece)).matrix).toEqual([1, 0, 0, 1, 0, 0]);
      site.write("canvas.png", await canvasOf(table));
      expect([...site.pixels("canvas.png").subarray(0, 3)]).toEqual([255, 255, 204]);
    } finally {
      await engine.close();
      site.stop();
    }
  });
}
