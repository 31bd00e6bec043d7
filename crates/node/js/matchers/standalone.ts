/** Taking an SVG out of a live page, with the looks that the page gives it. */

/**
 * The markup of the `<svg>` that `element` is, or of the largest that it holds.
 *
 * A copy is put where the page's style sheets do not reach. Each property that then comes out otherwise than in the page
 * is written into the copy, parents first. So the markup gains only what the page adds, and selectors still work on it.
 *
 * This runs in the browser, so it can use nothing outside itself.
 */
export function standaloneSvg(element: Element): string {
  const properties = `color display visibility opacity overflow-x overflow-y fill fill-opacity fill-rule stroke
    stroke-width stroke-opacity stroke-dasharray stroke-dashoffset stroke-linecap stroke-linejoin stroke-miterlimit
    paint-order vector-effect shape-rendering marker-start marker-mid marker-end stop-color stop-opacity flood-color
    flood-opacity clip-path mask-image filter mix-blend-mode font-family font-size font-style font-weight letter-spacing
    word-spacing line-height text-align text-anchor text-decoration-line text-shadow text-transform white-space direction
    dominant-baseline background-color`.split(/\s+/);
  const ofInner = ["r", "rx", "ry", "transform", "transform-box", "translate", "rotate", "scale"];
  const ofHtml = ["margin", "padding", "border-top", "border-right", "border-bottom", "border-left", "border-radius"];

  const inner = [...element.querySelectorAll("svg")];
  const largest = inner.toSorted((a, b) => b.clientWidth * b.clientHeight - a.clientWidth * a.clientHeight)[0];
  const svg = element.localName === "svg" ? (element as SVGSVGElement) : largest;
  if (!svg)
    throw new Error(`the <${element.localName}> is no <svg> and holds none; locate the <svg>, and give a selector`);

  const copy = svg.cloneNode(true) as SVGSVGElement;
  const { width, height } = getComputedStyle(svg);
  if (width.endsWith("px") && height.endsWith("px")) Object.assign(copy.style, { width, height });
  const host = document.createElement("div");
  host.style.cssText = "all: initial !important; position: fixed !important; contain: strict !important";
  host.attachShadow({ mode: "open" }).append(copy);
  document.documentElement.append(host);

  const originals = [svg, ...svg.querySelectorAll("*")];
  for (const [index, copied] of [copy, ...copy.querySelectorAll<SVGElement>("*")].entries()) {
    const [wanted, alone] = [getComputedStyle(originals[index]!), getComputedStyle(copied)];
    const further = index === 0 ? [] : copied.namespaceURI === svg.namespaceURI ? ofInner : ofHtml;
    for (const name of [...properties, ...further]) {
      const value = wanted.getPropertyValue(name);
      // A variable that the page defines is inherited even here, and would be missing from the markup.
      const usesVariable = `${copied.getAttribute(name)} ${copied.style.getPropertyValue(name)}`.includes("var(");
      if (usesVariable || value !== alone.getPropertyValue(name)) copied.style.setProperty(name, value);
    }
    if (copied.style.transform || copied.style.rotate || copied.style.scale) {
      copied.style.transformOrigin = wanted.transformOrigin;
    }
  }
  const names = new Set(copy.outerHTML.match(/(?<=var\(\s*)--[\w-]+/g));
  for (const name of names) copy.style.setProperty(name, getComputedStyle(svg).getPropertyValue(name));
  host.remove();
  return new XMLSerializer().serializeToString(copy);
}
