/** Helpers that read the pixels that the player has painted on its canvas. */

import { jigsvg } from "./programs.ts";
import type { Site } from "./site.ts";
import type { Table } from "./table.ts";

export const SELECTED = [0xff, 0xe0, 0x82];
export const HINTED = [0x7d, 0xf9, 0xff];

/** The largest difference in a colour channel (0 to 255) at which two pixels still count as equal. */
const TOLERANCE = 32;
/** How many of the canvas's million or so pixels may differ from `jigsvg render`, which scales pictures differently. */
export const FEW = 100;

/** Returns the first piece of each region whose outline is mostly painted in the RGB `colour`. */
export function markedIn(table: Table, colour: number[]): Promise<number[]> {
  return table.look((root, wanted) => {
    const canvas = root.querySelector("foreignObject > div")!.shadowRoot!.querySelector("canvas")!;
    const [shown, box] = [canvas.getContext("2d")!, canvas.getBoundingClientRect()];
    const isMarked = (group: SVGGElement) => {
      const [outline, toScreen] = [group.querySelector("path")!, group.getScreenCTM()!];
      const hits = Array.from({ length: 20 }, (_, step) => {
        const { x, y } = outline.getPointAtLength((step / 20) * outline.getTotalLength()).matrixTransform(toScreen);
        const [left, top] = [x - box.x, y - box.y].map((at) => Math.floor((at * canvas.width) / box.width));
        const { data } = shown.getImageData(left! - 1, top! - 1, 3, 3);
        return data.some(
          (_level, at) => at % 4 === 0 && wanted.every((one, by) => Math.abs(data[at + by]! - one) < 12),
        );
      });
      return hits.filter(Boolean).length > 15;
    };
    const marked = [...root.querySelectorAll<SVGGElement>(".jigsvg-region")].filter(isMarked);
    return marked.map((group) => parseInt(group.dataset["pieces"]!)).toSorted((a, b) => a - b);
  }, colour);
}

/** Returns the contents of the player's canvas as a PNG. */
export async function canvasOf(table: Table): Promise<Buffer> {
  const url = await table.look((root) =>
    root.querySelector("foreignObject > div")!.shadowRoot!.querySelector("canvas")!.toDataURL(),
  );
  return Buffer.from(url.split(",")[1]!, "base64");
}

export function savedFile(table: Table): Promise<string> {
  return table.look((root) => (Reflect.get(root, "jigsvg") ?? (root.getRootNode() as ShadowRoot).host).toSvg());
}

/**
 * Returns how many pixels of the player's canvas differ from `jigsvg render` of the SVG text `file` in the same view.
 *
 * Shadows and edges differ by design, so a band along each outline is ignored. The band is only as wide as a shadow, so
 * a missing or misplaced region is still detected. The player rounds its view to whole pixels, and either picture may
 * be sharper, so a pixel also matches if its colour lies within the range of the nearby pixels in the other picture.
 */
export async function differenceFromRender(site: Site, table: Table, file: string): Promise<number> {
  const { viewBox, width } = await table.look((root) => ({
    viewBox: root.querySelector("foreignObject svg")!.getAttribute("viewBox")!,
    width: root.querySelector("foreignObject > div")!.shadowRoot!.querySelector("canvas")!.width,
  }));
  const framed = file.replace(/<script>.*<\/script>/s, "").replace(/viewBox="[^"]*"/, `viewBox="${viewBox}"`);
  const outlines = framed
    .replace(/<g class="jigsvg-table">.*?<\/g>/s, "")
    .replace(/ style="[^"]*"/, "")
    .replaceAll(/<g clip-path.*?<\/g>|<\/?clipPath[^>]*>/gs, "")
    .replaceAll(
      "<path ",
      `<path fill="none" stroke="#000" stroke-linejoin="round" stroke-width="${band(file, viewBox, width)}" `,
    );
  for (const [name, svg] of Object.entries({ framed, outlines })) {
    site.write(`${name}.svg`, svg);
    jigsvg("render", site.path(`${name}.svg`), "--width", String(width), "-o", site.path(`${name}.png`));
  }
  site.write("canvas.png", await canvasOf(table));
  const [rendered, mask, painted] = ["framed", "outlines", "canvas"].map((name) => site.pixels(`${name}.png`));
  const around = [-width, 0, width].flatMap((row) => [row - 1, row, row + 1]).map((pixels) => 4 * pixels);
  const isAmong = (level: number, pixels: Buffer, at: number) => {
    const near = around.flatMap((by) => pixels[at + by] ?? []);
    return level >= Math.min(...near) - TOLERANCE && level <= Math.max(...near) + TOLERANCE;
  };
  const differs = (at: number) =>
    Math.abs(rendered![at]! - painted![at]!) > TOLERANCE &&
    !isAmong(painted![at]!, rendered!, at) &&
    !isAmong(rendered![at]!, painted!, at);
  let differing = 0;
  for (let at = 0; at < Math.min(rendered!.length, painted!.length); at += 4)
    if (mask![at + 3] === 0 && (differs(at) || differs(at + 1) || differs(at + 2))) differing++;
  return differing;
}

/**
 * Returns the width, in table units, of the band along each outline that the comparison ignores: 18 canvas pixels, or
 * more if the pieces are large.
 */
function band(file: string, viewBox: string, width: number): number {
  const { picture, pieces } = JSON.parse(/<metadata>(.*?)<\/metadata>/s.exec(file)![1]!);
  return Math.max(
    (18 * Number(viewBox.split(" ")[2])) / width,
    0.1 * Math.sqrt((picture.width * picture.height) / pieces.length),
  );
}
