/** Takes back whatever an inlining page's style sheets would do to the player and to the regions' groups. */

import { adoptStyle } from "../dom.ts";

/** What can show a group or move it. `all` would do, but costs half a second over 1,000 of them. */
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
