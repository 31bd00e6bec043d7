/**
 * One region's group, kept in the form that the file has.
 *
 * Only the bevel differs: the file shifts two `<use>` elements, and here they are shifted paths,
 * because a browser's work after each grab and drop grows with the number of transforms.
 */

import type { Region } from "#wasm";
import type { Artwork } from "./artwork.ts";
import { set, svg } from "./dom.ts";

const STROKES = [
  { stroke: "#fff", "stroke-opacity": ".42" },
  { stroke: "#000", "stroke-opacity": ".5" },
];

/** What every region of one puzzle shares. */
export interface PuzzleParts {
  idPrefix: string;
  artwork: Artwork;
  outline(key: number): string;
}

export class RegionView {
  readonly group: SVGGElement;
  region: Region;
  readonly #shared: PuzzleParts;
  readonly #clip: Element;
  readonly #path: Element;
  readonly #clipped: Element;
  #strokes: Element[] = [];

  /** Takes over the file's `group`, or makes one. */
  constructor(region: Region, shared: PuzzleParts, group?: SVGGElement) {
    this.region = region;
    this.#shared = shared;
    this.group = group ?? svg("g", { class: "jigsvg-region" }, svg("clipPath", {}, svg("path")), svg("g"));
    this.#clip = this.group.firstElementChild!;
    this.#path = this.#clip.firstElementChild!;
    this.#clipped = this.#clip.nextElementSibling!;
    while (this.#clipped.lastElementChild?.hasAttribute("stroke")) this.#clipped.lastElementChild.remove();
    if (!group && shared.artwork.link)
      this.#clipped.append(svg("use", { fill: "#fff" }), shared.artwork.link.cloneNode());
  }

  update(region: Region, solved: boolean): void {
    this.region = region;
    const pieces = region.pieces.join(" ");
    const [id, clipId, pathId] = ["r", "c", "o"].map((kind) => `${this.#shared.idPrefix}-${kind}${region.pieces[0]}`);
    if (this.group.getAttribute("data-pieces") !== pieces) {
      set(this.#path, { d: this.#shared.outline(region.key) });
      const tiles = region.pieces.flatMap((piece) => this.#shared.artwork.tiles[piece] ?? []);
      this.#clipped.prepend(...tiles.filter((tile) => tile.parentNode !== this.#clipped));
    }
    if (solved !== (this.#strokes.length === 0)) {
      for (const stroke of this.#strokes) stroke.remove();
      this.#strokes = solved ? [] : STROKES.map((look) => svg("path", look));
      this.#clipped.append(...this.#strokes);
    }
    set(this.group, { id, "data-pieces": pieces, transform: region.transform });
    set(this.#clip, { id: clipId });
    set(this.#path, { id: pathId, class: "jigsvg-outline" });
    set(this.#clipped, { "clip-path": `url(#${clipId})`, fill: "none", "stroke-width": region.bevel.width });
    if (this.#shared.artwork.link) set(this.#clipped.firstElementChild!, { href: `#${pathId}` });
    const outline = this.#path.getAttribute("d") ?? "";
    this.#strokes.forEach((stroke, index) => set(stroke, { d: shifted(outline, region.bevel.shifts[index]!) }));
  }

  /** A new path along its outline, or along `data`, where it lies on the table. */
  trace(kind: string, data = this.#path.getAttribute("d") ?? ""): SVGPathElement {
    return svg("path", { class: kind, d: data, transform: this.region.transform });
  }
}

/** An outline's only absolute coordinates are where its loops start. */
export function shifted(data: string, [dx, dy]: [number, number]): string {
  return data.replace(/M(-?[\d.]+) ?(-?[\d.]+)/g, (_, x: string, y: string) => `M${Number(x) + dx} ${Number(y) + dy}`);
}
