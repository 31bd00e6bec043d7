/** The files and texts that the maker page hands out. */

import { copyFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { PNG } from "pngjs";
import { expect, mouse, tableIn } from "./support/fixtures.ts";
import { metadataOf, test, verified } from "./support/maker.ts";
import { savedFile } from "./support/painted.ts";
import { ROOT, jigsvg, shell } from "./support/programs.ts";
import { ELEMENT } from "./support/table.ts";

const HOSTILE = `-Mia's "</title></script><b>" & $(touch owned) ]]> \\ 🎈`;

test("a photo becomes an unplayed puzzle that plays by itself", async ({ maker, page, site, context }) => {
  await maker.choose();
  await maker.field("Small child").check();
  await maker.button("Try it").click();
  await (await tableIn(page, mouse(page), ELEMENT).ready()).place(0, 1);
  const name = await maker.download();
  expect(verified(site, name)).toMatchObject({ pieces: 12, metadata: { clock: { moves: 0 }, guide: true } });
  expect(maker.requests).toEqual([]);

  const game = await context.newPage();
  await game.goto(site.fileUrl(name));
  expect(maker.requests.splice(0)).toEqual([site.fileUrl(name)]);
  expect(await (await tableIn(game, mouse(game)).ready()).regions()).toHaveLength(12);
});

test("the command and the tag give the same cut, and the user's words stay text", async ({ maker, page, site }) => {
  copyFileSync(site.path("photo.png"), site.path("-my #1 'photo'.png"));
  await maker.choose("-my #1 'photo'.png");
  for (const choice of ["Wild", "Heart", "Pieces can turn"]) await maker.field(choice).check();
  await maker.button("Add a name").click();
  await page.keyboard.type("O'Hara");
  for (const field of ["Title", "Message at the end"]) await maker.field(field).fill(HOSTILE);
  await maker.lines();
  await expect(page.locator(".problem")).toBeEmpty();
  const name = await maker.download();
  expect(name).toBe("Mia's title script b & $(touch owned) ]] 🎈.html");
  const { metadata } = verified(site, name);
  expect(metadata.text).toMatchObject({ title: HOSTILE, message: HOSTILE });
  const essence = ({ edges, pieces, rules, text }: typeof metadata) => [edges.flat(), pieces, rules, text];

  await maker.button("Other formats").click();
  expect(await maker.download(() => maker.button("Shape: heart.png").click())).toBe("heart.png");
  shell(site.folder, `rm ./Mia*; ${await maker.field("Command").inputValue()}; test ! -e owned`);
  expect(essence(metadataOf(site.read(name)))).toEqual(essence(metadata));

  copyFileSync(join(ROOT, "crates/player/dist/jigsvg.script.js"), site.path("jigsvg.script.js"));
  const other = await page.context().browser()!.newPage();
  await other.goto(site.page(await maker.field("Tag for a web page").inputValue()));
  const saved = await savedFile(await tableIn(other, mouse(other), ELEMENT).ready());
  expect(essence(metadataOf(saved))).toEqual(essence(metadata));
  await other.goto(site.fileUrl(name));
  expect([await other.title(), await other.locator("b").count()]).toEqual([HOSTILE, 0]);
  await other.close();
});

test("a small drawing is enlarged, in the page and by the command", async ({ maker, site }) => {
  site.write(
    "icon.svg",
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 40 30"><circle r="25" fill="teal"/></svg>',
  );
  await maker.choose("icon.svg");
  const { metadata } = verified(site, await maker.download());
  expect(metadata.picture).toEqual({ width: 1600, height: 1200 });
  shell(site.folder, `rm puzzle.html; ${await maker.command()}`);
  expect(metadataOf(site.read("puzzle.html")).edges).toEqual(metadata.edges);
});

test("a heart for wood is as wide as asked, at a width that suits its pieces", async ({ maker, page, site }) => {
  await maker.choose();
  for (const choice of ["Heart", "Expert"]) await maker.field(choice).check();
  await maker.button("Other formats").click();
  await expect(page.getByText("too small for scissors")).toBeVisible();
  const width = Number(await maker.field("Width in mm").inputValue());
  const name = await maker.download(() => maker.button("Cut lines").click());
  const viewer = await page
    .context()
    .browser()!
    .newPage({ viewport: { width: 3000, height: 3000 } });
  await viewer.goto(site.fileUrl(name));
  const pixels = await viewer.locator("#border").evaluate((border) => border.getBoundingClientRect().width);
  expect((pixels * 25.4) / 96 / width).toBeCloseTo(1, 1);
  await viewer.close();
});

test("every style gives the cut that the preview shows", async ({ maker, page, site }) => {
  await maker.choose();
  await maker.field("Pieces").fill("30");
  const drawn = new Set<string>();
  for (const style of ["Classic", "Hexagon", "Wild", "No tabs", "Along colours"]) {
    await maker.field(style).check();
    drawn.add(await maker.lines());
    await expect(page.getByRole("status")).toHaveText(`${verified(site, await maker.download()).pieces} pieces`);
  }
  expect(drawn.size).toBe(5);
});

test("nothing that was cropped or masked away is in a download, nor any EXIF data", async ({ maker, page, site }) => {
  // The picture is magenta except in a green disc, which the circle of a square crop just fits in.
  const picture = new PNG({ width: 900, height: 600 });
  for (let at = 0; at < 900 * 600; at++) {
    const isShown = Math.hypot((at % 900) - 450, Math.floor(at / 900) - 300) < 318;
    picture.data.set(isShown ? [at % 61, 200, at % 47, 255] : [255, 0, 255, 255], 4 * at);
  }
  const jpeg = await page.evaluate(
    async (url) => {
      const context = new OffscreenCanvas(900, 600).getContext("2d")!;
      context.drawImage(await createImageBitmap(await (await fetch(url)).blob()), 0, 0);
      return [...new Uint8Array(await (await context.canvas.convertToBlob({ type: "image/jpeg" })).arrayBuffer())];
    },
    `data:image/png;base64,${PNG.sync.write(picture).toString("base64")}`,
  );
  const exif = Buffer.from("\xff\xe1\0\x20Exif\0\0MM\0*\0\0\0\x08\0\0\0\0\0\0GPS secret", "latin1");
  site.write("secret.jpg", Buffer.concat([Buffer.from(jpeg.slice(0, 2)), exif, Buffer.from(jpeg.slice(2))]));

  const magentaIn = (name: string) => {
    const images = [...site.read(name).matchAll(/href="data:image\/\w+;base64,([^"]+)"/g)];
    expect(images).not.toEqual([]);
    expect(site.read(name)).not.toContain("secret");
    return images.filter(([, base64]) => {
      expect(Buffer.from(base64!, "base64").toString("latin1")).not.toMatch(/Exif|secret/);
      site.write("embedded", Buffer.from(base64!, "base64"));
      jigsvg("render", site.path("embedded"), "-o", site.path("embedded.png"));
      return site.pixels("embedded.png").some((red, at, all) => at % 4 === 0 && red - all[at + 1]! > 100);
    }).length;
  };
  await maker.choose("secret.jpg");
  await maker.field("Small child").check();
  expect(magentaIn(await maker.download())).toBeGreaterThan(0);
  await maker.button("Crop").click();
  await maker.button("Square").click();
  await maker.field("Circle").check();
  expect(magentaIn(await maker.download())).toBe(0);
});

test("the other formats are an SVG, a sheet for scissors and files for a laser", async ({ maker, page, site }) => {
  await maker.choose();
  await maker.field("Title").fill("Lake");
  await maker.button("Other formats").click();
  const save = (button: string) => maker.download(() => maker.button(button).click());
  expect(await save("SVG")).toBe("Lake.svg");
  verified(site, "Lake.svg");
  const pageSize = (name: string) =>
    /MediaBox\s*\[([^\]]+)/
      .exec(readFileSync(site.path(name), "latin1"))![1]!
      .split(" ")
      .slice(2)
      .map((side) => Math.round(Number(side)));
  expect(pageSize(await save("A4"))).toEqual([842, 595]);
  expect(pageSize(await save("Letter"))).toEqual([792, 612]);

  await maker.field("Width in mm").fill("60");
  await maker.button("Cut lines").click();
  const refusal = page.locator("dialog .notice");
  await expect(refusal).toContainText("the pieces would break");
  const width = /(\d+) mm/.exec(await refusal.innerText())![1]!;
  await maker.field("Width in mm").fill(width);
  expect(await save("Cut lines")).toBe(`Lake ${width}mm.svg`);
  expect(await save("Print to glue on")).toBe(`Lake ${width}mm.pdf`);
  shell(site.folder, `jigsvg cut photo.png --size ${width}mm; jigsvg export puzzle.svg --cut-lines lines.svg --marks`);
  expect(site.read(`Lake ${width}mm.svg`)).toBe(site.read("lines.svg"));
});
