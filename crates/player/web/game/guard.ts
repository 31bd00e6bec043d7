/** Takes back whatever an inlining page's style sheets would do to the regions. */

import { adoptStyle } from "./dom.ts";

/** What can change how a region looks. `all` would do, but costs half a second over 1,000 of them. */
const PROPERTIES = [
  "display visibility opacity filter mask-image mix-blend-mode outline-style animation-name transition-property",
  "transform transform-box transform-origin translate rotate scale x y width height d clip-path clip-rule",
  "fill fill-opacity stroke stroke-width stroke-opacity stroke-dasharray stroke-linejoin marker",
  "vector-effect shape-rendering image-rendering",
].flatMap((line) => line.split(" "));

// The copy inside a `<use>` has no ancestors to match, so outlines are named by their class.
const RULES = `
.jigsvg-shell, .jigsvg-shell :is(div, div > svg, div > svg > g:not(.jigsvg-region)) { all: revert-layer !important }
.jigsvg-shell .jigsvg-region, .jigsvg-shell .jigsvg-region *, .jigsvg-outline {
  ${PROPERTIES.map((name) => `${name}: revert-layer !important`).join(";")}
}`;

export function guardAgainstPage(root: SVGSVGElement): void {
  adoptStyle(root.getRootNode() as Document | ShadowRoot, RULES);
}
