/**
 * Protects the player and the regions' `<g>` elements from the style sheets of a page that inlines the puzzle's SVG.
 */

import { adoptStyle } from "../dom.ts";

/**
 * The CSS properties with which the host page's style sheets could reveal or move a region's `<g>` element. Each is
 * reset with `revert-layer`. Resetting `all` would also work, but takes half a second for 1,000 regions.
 */
const PROPERTIES = [
  "display visibility animation-name transition-property clip-path",
  "transform transform-box transform-origin translate rotate scale x y width height d",
].flatMap((line) => line.split(" "));

const RULES = `
.jigsvg-shell, .jigsvg-shell :is(div, div > svg) { all: revert-layer !important }
.jigsvg-shell .jigsvg-region, .jigsvg-shell .jigsvg-region * {
  ${PROPERTIES.map((name) => `${name}: revert-layer !important`).join(";")}
}`;

export function guardAgainstPage(root: SVGSVGElement): void {
  adoptStyle(root.getRootNode() as Document | ShadowRoot, RULES);
}
