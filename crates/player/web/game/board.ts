/**
 * The regions on the table, back to front.
 *
 * They are dealt by depth into several `<svg>` layers, so that lifting one piece redraws one layer
 * and not the whole table.
 */

import type { About, Changes, Rect } from "#wasm";
import type { Camera } from "./camera.ts";
import { make, set, svg } from "./dom.ts";
import { viewBox } from "./geometry.ts";
import { RegionView, type PuzzleParts } from "./region-view.ts";
import type { Shell } from "./shell.ts";

const DEPTHS_PER_LAYER = 256;

export class Board {
  readonly views = new Map<number, RegionView>();
  readonly guide = make("canvas", { class: "guide", hidden: "" });
  readonly #shell: Shell;
  readonly #shared: PuzzleParts;
  readonly #picture: Rect;
  readonly #space: SVGSVGElement;
  readonly #layers = new Map<number, SVGSVGElement>();
  readonly #depths = new WeakMap<Element, number>();
  /** The file's groups that have no view yet, by their lowest piece. */
  readonly #unclaimed: Map<number, SVGGElement>;
  #viewBox = "0 0 1 1";
  #edgesOnly = false;

  constructor(groups: SVGGElement[], shell: Shell, camera: Camera, about: About, shared: PuzzleParts) {
    this.#shell = shell;
    this.#shared = shared;
    this.#picture = about.picture;
    const look = {
      fill: "#000",
      "fill-opacity": 0.16,
      stroke: "#fff",
      "stroke-opacity": 0.12,
      "vector-effect": "non-scaling-stroke",
    };
    this.#space = svg("svg", { class: "space" }, svg("path", { d: about.shape, ...look }));
    camera.sheet.append(this.#space, this.guide, make("slot"));
    this.#unclaimed = new Map(groups.map((group) => [parseInt(group.getAttribute("data-pieces") ?? ""), group]));
  }

  setTable(table: Rect): void {
    this.#viewBox = viewBox(table);
    for (const layer of [this.#space, ...this.#layers.values()]) set(layer, { viewBox: this.#viewBox });
    const [across, down] = [100 / table.width, 100 / table.height];
    const { width, height } = this.#picture;
    this.guide.style.cssText = `left:${-table.x * across}%;top:${-table.y * down}%;width:${width * across}%;height:${height * down}%`;
  }

  apply(changes: Changes, solved: boolean): void {
    for (const key of changes.gone) {
      this.views.get(key)?.group.remove();
      this.views.delete(key);
    }
    const changed = changes.regions.map((region) => {
      const view = this.views.get(region.key) ?? new RegionView(region, this.#shared, this.#unclaimed.get(region.key));
      this.views.set(region.key, view);
      view.update(region, solved);
      this.#filter(view);
      return view;
    });
    this.#unclaimed.clear();
    this.putBack(changed);
  }

  /** Puts each group at its depth, unless it is there already. */
  putBack(views: RegionView[]): void {
    const misplaced = views.filter(
      ({ group, region }) =>
        this.#depths.get(group) !== region.depth || group.parentNode !== this.#layers.get(layerOf(region.depth)),
    );
    for (const { group } of misplaced) group.remove();
    for (const { group, region } of misplaced.toSorted((a, b) => a.region.depth - b.region.depth)) {
      const layer = this.#layer(layerOf(region.depth));
      let above: Element | null = null;
      for (
        let other = layer.lastElementChild;
        other && this.#depths.get(other)! > region.depth;
        other = other.previousElementSibling
      )
        above = other;
      layer.insertBefore(group, above);
      this.#depths.set(group, region.depth);
    }
    for (const [index, layer] of this.#layers) {
      if (layer.firstChild) continue;
      layer.remove();
      this.#layers.delete(index);
    }
  }

  showEdgesOnly(on: boolean): void {
    this.#edgesOnly = on;
    for (const view of this.views.values()) this.#filter(view);
  }

  /** The regions that can be seen. */
  shown(): RegionView[] {
    return [...this.views.values()].filter((view) => !(this.#edgesOnly && view.region.inner));
  }

  #filter(view: RegionView): void {
    set(view.group, { display: this.#edgesOnly && view.region.inner ? "none" : undefined });
  }

  #layer(index: number): SVGSVGElement {
    const known = this.#layers.get(index);
    if (known) return known;
    const layer = svg("svg", { viewBox: this.#viewBox });
    const above = Math.min(...[...this.#layers.keys()].filter((other) => other > index));
    this.#shell.host.insertBefore(layer, this.#layers.get(above) ?? null);
    this.#layers.set(index, layer);
    return layer;
  }
}

/** Empties the file's table, and gives its regions' groups. Out of the document, they cost no layout. */
export function takeGroups(root: SVGSVGElement): SVGGElement[] {
  const groups = [...root.querySelectorAll<SVGGElement>(".jigsvg-region")];
  for (const group of groups) group.remove();
  root.querySelector(".jigsvg-table")?.remove();
  return groups;
}

function layerOf(depth: number): number {
  return Math.floor(depth / DEPTHS_PER_LAYER);
}
