/**
 * Draws the elements of an SVG that become a puzzle's pieces, as a map with the number of a shape at each sample.
 *
 * The SVG never enters the page. An inert copy gets a style sheet that paints each shape in a colour of its own, without
 * anti-aliasing, and the browser draws that copy as an image.
 */

import type { Framing } from "#wasm";
import { pixelsOf } from "../sprites/pixels.ts";
import { decodeSvg } from "./decode.ts";

export interface DrawnShapes {
  /** The number of each sample's shape, counted from 1, or 0 for none. */
  labels: Uint16Array;
  width: number;
  /** Each shape's name, followed by a description for notes. */
  names: string[];
}

/** Mixed into a colour's blue channel, so that a blend of two shapes' colours is rarely the colour of a third. */
const CHECK_FACTOR = 167;

/** The width from which a stroke is part of its shape, as a fraction of the picture's longer side. */
const LEAST_OUTLINE = 0.006;

const STYLE = `
:not(mask, mask *) { fill: var(--jigsvg-shape, none) !important; stroke: none !important; fill-opacity: 1 !important;
  filter: none !important; marker: none !important; mix-blend-mode: normal !important; background: none !important;
  shape-rendering: crispEdges !important; animation: none !important }
:not(mask *, [opacity="0"]) { opacity: 1 !important }
.jigsvg-stroked:not(mask *) { stroke: var(--jigsvg-shape, none) !important; stroke-opacity: 1 !important }
.jigsvg-line:not(mask *) { fill: none !important }
:is(image, foreignObject, text:not([class*=jigsvg-shape-])):not(mask *) { display: none !important }`;

/** Draws the shapes that `selector` chooses in `markup`. `check` is given their number first, and may throw. */
export async function drawShapes(
  { name, markup }: { name: string; markup: string },
  selector: string,
  { crop, shapes: size }: Framing,
  check: (count: number) => void,
): Promise<DrawnShapes> {
  const copy = new DOMParser().parseFromString(markup, "image/svg+xml");
  const chosen = select(copy, selector);
  check(chosen.length);
  const names = chosen.flatMap((shape, index) => [nameOf(shape), shape.id ? `#${shape.id}` : `shape ${index + 1}`]);
  const rules = chosen.map((shape, index) => {
    const label = index + 1;
    shape.classList.add(`jigsvg-shape-${label}`);
    return `.jigsvg-shape-${label} { --jigsvg-shape: rgb(${label >> 8} ${label & 255} ${checkOf(label)}) }`;
  });
  markStrokes(copy);
  // Add the style as text, since a style element in the copy would break the page's content security policy.
  const style = `<style xmlns="http://www.w3.org/2000/svg">${STYLE}${rules.join("")}</style>`;
  const styled = new XMLSerializer().serializeToString(copy.documentElement).replace(/<\/[^<]+$/, (end) => style + end);
  const image = await decodeSvg({ name, bytes: new TextEncoder().encode(styled) }, styled);

  const { data } = pixelsOf(image, size.width, size.height, crop);
  const labels = new Uint16Array(data.length / 4);
  for (let sample = 0, at = 0; at < data.length; sample++, at += 4) {
    const label = (data[at]! << 8) | data[at + 1]!;
    if (data[at + 3] === 255 && label <= chosen.length && data[at + 2] === checkOf(label)) labels[sample] = label;
  }
  return { labels, width: size.width, names };
}

/** Returns the elements that `selector` matches, or else those that have it as a class, as on the command line. */
function select(copy: Document, selector: string): Element[] {
  try {
    const matches = copy.querySelectorAll(selector);
    return [...(matches.length > 0 ? matches : copy.getElementsByClassName(selector))];
  } catch (cause) {
    throw new Error(`the attribute shapes is wrong: "${selector}" is not a CSS selector; check its syntax`, { cause });
  }
}

/**
 * Marks the elements whose stroke is part of their shape: open lines, and thick outlines. An inert document has no
 * computed styles, so only attributes are read.
 */
function markStrokes(copy: Document): void {
  const root = copy.documentElement as Element as SVGSVGElement;
  const { width, height } = root.viewBox.baseVal ?? {};
  const longest = Math.max(
    width || root.width.baseVal.valueInSpecifiedUnits,
    height || root.height.baseVal.valueInSpecifiedUnits,
  );
  for (const element of copy.querySelectorAll("circle, ellipse, line, path, polygon, polyline, rect")) {
    if ((inherited(element, "stroke") ?? "none") === "none") continue;
    const isOpen = element.matches("line, polyline, path:not([d*=z i])");
    const isLine = isOpen && (element.matches("line") || inherited(element, "fill") === "none");
    const isThick = parseFloat(inherited(element, "stroke-width") ?? "1") >= LEAST_OUTLINE * longest;
    element.classList.toggle("jigsvg-line", isLine);
    element.classList.toggle("jigsvg-stroked", isLine || isThick);
  }
}

/** Returns the value of `property` in the style or the attributes of `element` or of its nearest ancestor that has it. */
function inherited(element: Element | null, property: string): string | undefined {
  if (!element) return undefined;
  const styled = new RegExp(`(?:^|;)\\s*${property}\\s*:([^;]+)`).exec(element.getAttribute("style") ?? "")?.[1];
  return (styled ?? element.getAttribute(property))?.trim() ?? inherited(element.parentElement, property);
}

/** Returns the name in the `<title>` or `aria-label` of `shape`, or else of the element that it copies. */
function nameOf(shape: Element): string {
  const target =
    shape instanceof SVGUseElement ? shape.ownerDocument.getElementById(shape.href.baseVal.slice(1)) : null;
  const names = [shape, target ?? shape].flatMap((element) => [
    [...element.children].find((child) => child.localName === "title")?.textContent,
    element.getAttribute("aria-label"),
  ]);
  return names.find((name) => name?.trim()) ?? "";
}

function checkOf(label: number): number {
  return (label * label * CHECK_FACTOR + (label >> 4)) & 255;
}
