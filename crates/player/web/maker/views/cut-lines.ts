/** Draws the lines of a cut, light on a dark halo, so that they show on any picture. */

import { svg } from "../../game/dom.ts";

/** The most paths into which the lines are split. */
const MOST_PATHS = 300;

/**
 * Replaces the content of `parent` with the lines in the path data `lines`. A browser paints in tiles, and would stroke
 * one long path again for each tile, so the lines are split into short paths.
 */
export function drawLines(parent: SVGElement, lines: string): void {
  const edges = lines.match(/M[^M]+/g) ?? [];
  const size = Math.ceil(edges.length / MOST_PATHS);
  const runs = edges.flatMap((_, index) => (index % size ? [] : [edges.slice(index, index + size).join("")]));
  const layer = (style: string) => svg("g", { class: style }, ...runs.map((run) => svg("path", { d: run })));
  parent.replaceChildren(layer("halo"), layer("line"));
}
