/**
 * Keeps an SVG `<g>` element for each region, for the page's scripts to read. These groups are never painted.
 *
 * Each group has the same class, id, `data-pieces`, transform and clip path as in the puzzle file, with a rectangle in
 * place of each piece's tile. Between gestures, the groups lie where the canvas shows the regions. A piece in the tray
 * keeps its position on the table.
 */

import { set, svg } from "../dom.ts";
import type { Camera } from "../state/camera.ts";
import { type Region, type Store, type StoreUpdate, byDepth } from "../state/store.ts";

export class Groups {
  readonly layer = svg("svg", { "aria-hidden": "true" });
  readonly #store: Store;
  readonly #idPrefix: string;
  /**
   * Each region's `<g>` element, keyed by the region's `pieces` array, so a region that only moves keeps its element.
   */
  readonly #groups = new WeakMap<number[], SVGGElement>();
  readonly #depths = new WeakMap<Element, number>();
  readonly #boxes: SVGRectElement[] = [];
  readonly #template = svg("g", { class: "jigsvg-region" }, svg("clipPath", {}, svg("path")), svg("g"));

  constructor(store: Store, camera: Camera, idPrefix: string) {
    [this.#store, this.#idPrefix] = [store, idPrefix];
    store.follow((update) => this.#follow(update));
    const followCamera = () => {
      const { x, y, width, height } = camera.area;
      if (!camera.moving) set(this.layer, { viewBox: `${x} ${y} ${width} ${height}` });
    };
    camera.follow(followCamera);
    if (store.regions.size === 0) return;
    this.#follow({ before: store.state, removed: [], added: [...store.regions.values()] });
    followCamera();
  }

  #follow({ before, removed, added }: StoreUpdate): void {
    for (const { pieces } of removed) this.#groups.get(pieces)?.remove();
    for (const region of added.toSorted(byDepth)) this.#insert(region);
    const filtered = before.edgesOnly === this.#store.state.edgesOnly ? added : this.#store.regions.values();
    for (const region of filtered)
      set(this.#groups.get(region.pieces)!, { display: this.#store.isFilteredOut(region) ? "none" : undefined });
  }

  #insert(region: Region): void {
    const group = this.#groups.get(region.pieces) ?? this.#make(region);
    set(group, { transform: region.transform });
    let [below, above]: (Element | null)[] = [this.layer.lastElementChild, null];
    while (below && this.#depths.get(below)! > region.depth) [below, above] = [below.previousElementSibling, below];
    this.layer.insertBefore(group, above ?? null);
    this.#depths.set(group, region.depth);
  }

  #make({ pieces, outline }: Region): SVGGElement {
    const group = this.#template.cloneNode(true) as SVGGElement;
    const [clip, clipped] = [group.firstElementChild!, group.lastElementChild!];
    const id = (kind: string) => `${this.#idPrefix}-${kind}${pieces[0]}`;
    set(group, { id: id("r"), "data-pieces": pieces.join(" ") });
    set(clip, { id: id("c") });
    set(clip.firstElementChild!, { id: id("o"), d: outline });
    set(clipped, { "clip-path": `url(#${id("c")})` });
    for (const piece of pieces)
      clipped.append((this.#boxes[piece] ??= svg("rect", { "data-piece": piece, ...this.#store.pieceBoxes[piece] })));
    this.#groups.set(pieces, group);
    return group;
  }
}
