import { readFileSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { firefox, webkit } from "./support/engines.ts";
import { verified, writeMaker } from "./support/maker.ts";
import { FEW, canvasOf, differenceFromRender, savedFile } from "./support/painted.ts";
import { jigsvg, lacks } from "./support/programs.ts";
import { MODULE, Site } from "./support/site.ts";
import { ELEMENT, FILE, type Point, Table } from "./support/table.ts";

/** An SVG with a `foreignObject`, which in some browsers taints a canvas so that its pixels cannot be read. */
const LABELLED = `<svg xmlns="http://www.w3.org/2000/svg" width="600" height="400"><foreignObject width="600" height="400">
  <div xmlns="http://www.w3.org/1999/xhtml" style="height:400px;background:gold">A label</div></foreignObject></svg>`;

function pastePhoto(base64: string): void {
  const file = new File([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))], "photo.png");
  dispatchEvent(Object.assign(new Event("paste"), { clipboardData: { files: [file] } }));
}

function centreOfControl(text: string): Point {
  const control = [...document.querySelectorAll("button, label")].find((one) => one.textContent === text)!;
  const { x, y, width, height } = control.getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2 };
}

/**
 * Records the page's requests, whether or not its policy blocked them. Also reads a download from its link, since these
 * drivers cannot answer a dialog for saving it.
 */
function watchMaker(): void {
  const requests: string[] = [];
  Object.assign(window, { requests });
  addEventListener("securitypolicyviolation", ({ blockedURI }) => requests.push(blockedURI));
  new PerformanceObserver((entries) => {
    for (const { name } of entries.getEntries()) if (!/^(blob|data):/.test(name)) requests.push(name);
  }).observe({ type: "resource", buffered: true });
  HTMLAnchorElement.prototype.click = async function () {
    Object.assign(window, { downloaded: { name: this.download, text: await (await fetch(this.href)).text() } });
  };
}

for (const [launch, programs] of [
  [firefox, ["firefox-esr"]],
  [webkit, ["WebKitWebDriver", "Xvfb", "xauth"]],
] as const) {
  test(`${launch.name} makes a puzzle in the maker page, from disk and with no request`, async () => {
    test.skip(lacks(...programs), `needs ${programs.join(", ")}`);
    test.slow();
    const site = await new Site(test.info().outputPath("site")).start();
    const engine = await launch();
    try {
      const until = (expression: string) => expect.poll(() => engine.evaluate(expression), { timeout: 90_000 });
      const click = async (text: string) => {
        await engine.pointer.down((await engine.evaluate(`(${centreOfControl})("${text}")`)) as Point);
        await engine.pointer.up();
      };
      const status = "document.querySelector('.pieces').textContent";
      await engine.goto(writeMaker(site));
      await engine.evaluate(`(${pastePhoto})("${readFileSync(site.path("photo.png"), "base64")}")`);
      await until(status).toMatch(/\d\d pieces/);
      await click("Small child");
      await until(status).toBe("12 pieces");
      await engine.goto("about:blank");
      await engine.goto(site.fileUrl("maker.html"));
      await engine.evaluate(`(${watchMaker})()`);
      await until(status).toBe("12 pieces");

      await click("Oval");
      await click("Try it");
      await (await new Table(engine.evaluate, engine.pointer, ELEMENT).ready()).place(0, 1);
      await click("Back");
      site.write("maker.png", await engine.screenshot());
      await click("Download");
      await until("window.downloaded?.name").toBe("puzzle.html");
      site.write("puzzle.html", (await engine.evaluate("window.downloaded.text")) as string);
      expect(`${verified(site, "puzzle.html").pieces} pieces`).toBe(await engine.evaluate(status));

      expect(await engine.evaluate("window.requests")).toEqual([]);
      await engine.evaluate(`fetch("${site.url("photo.png")}").catch(() => {}) && 0`);
      await until("window.requests.join()").toContain(site.url("").slice(0, -1));
    } finally {
      await engine.close();
      site.stop();
    }
  });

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
