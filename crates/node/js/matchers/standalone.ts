/** Taking an SVG out of a live page, with the looks that the page gives it. */

/**
 * The markup of the `<svg>` that `element` is, or of the largest that it holds. It is `null` if none is displayed.
 *
 * A copy is put where the page's style sheets do not reach. Each property that then comes out otherwise than in the page
 * is written into the copy, parents first. So the markup gains only what the page adds, and selectors still work on it.
 *
 * This runs in the browser, so it can use nothing outside itself.
 */
export function standaloneSvg(element: Element, withBackdrop: boolean): string | null {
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
  if (!svg?.checkVisibility({ opacityProperty: true })) return null;

  const copy = svg.cloneNode(true) as SVGSVGElement;
  const { width, height } = getComputedStyle(svg);
  if (width.endsWith("px") && height.endsWith("px")) Object.assign(copy.style, { width, height });
  const host = document.createElement("div");
  host.style.cssText = "all: initial !important; position: fixed !important; contain: strict !important";
  host.attachShadow({ mode: "open" }).append(copy);
  document.documentElement.append(host);

  const restyle = (source: Element, clone: SVGElement) => {
    const originals = [source, ...source.querySelectorAll("*")];
    for (const [index, copied] of [clone, ...clone.querySelectorAll<SVGElement>("*")].entries()) {
      const [wanted, alone] = [getComputedStyle(originals[index]!), getComputedStyle(copied)];
      // A symbol from elsewhere inherits from its <use>, and not from where it is kept.
      const inherited = source === svg ? undefined : getComputedStyle(originals[index]!.parentElement!);
      const further = copied === copy ? [] : copied.namespaceURI === svg.namespaceURI ? ofInner : ofHtml;
      for (const name of [...properties, ...further]) {
        const value = wanted.getPropertyValue(name);
        const isFromPage = value !== alone.getPropertyValue(name) && value !== inherited?.getPropertyValue(name);
        // A variable that the page defines is inherited even here, and would be missing from the markup.
        const usesVariable = `${copied.getAttribute(name)} ${copied.style.getPropertyValue(name)}`.includes("var(");
        if (usesVariable || isFromPage) copied.style.setProperty(name, value);
      }
      if (copied.style.transform || copied.style.rotate || copied.style.scale) {
        copied.style.transformOrigin = wanted.transformOrigin;
      }
    }
  };

  /** Brings along the gradients and symbols that `clone` takes from elsewhere in the page, and those that they take. */
  const bringAlong = (clone: Element) => {
    for (const [, id] of clone.outerHTML.matchAll(/(?:href="|url\((?:&quot;|['"])?)#([^"'&)]+)/g)) {
      const source = (svg.getRootNode() as Document).getElementById(id!);
      if (!(source instanceof SVGElement) || host.shadowRoot!.getElementById(id!)) continue;
      const definitions = copy.appendChild(document.createElementNS(svg.namespaceURI, "defs"));
      const brought = definitions.appendChild(source.cloneNode(true) as SVGElement);
      restyle(source, brought);
      bringAlong(brought);
    }
  };

  restyle(svg, copy);
  bringAlong(copy);
  const names = new Set(copy.outerHTML.match(/(?<=var\(\s*)--[\w-]+/g));
  for (const name of names) copy.style.setProperty(name, getComputedStyle(svg).getPropertyValue(name));
  host.remove();

  // The colours behind it are mixed on a canvas, which reads every way of writing one.
  const layers: CSSStyleDeclaration[] = [];
  for (let one: Element | null = svg; one; one = one.parentElement) layers.unshift(getComputedStyle(one));
  const schemes = layers[0]!.colorScheme;
  const isDark =
    schemes.includes("dark") && (!schemes.includes("light") || matchMedia("(prefers-color-scheme: dark)").matches);
  const mixer = new OffscreenCanvas(1, 1).getContext("2d")!;
  for (const fillStyle of [isDark ? "#121212" : "white", ...layers.map((layer) => layer.backgroundColor)]) {
    Object.assign(mixer, { fillStyle }).fillRect(0, 0, 1, 1);
  }
  if (withBackdrop) copy.style.backgroundColor = `rgb(${mixer.getImageData(0, 0, 1, 1).data.slice(0, 3).join()})`;
  const opacity = layers.reduce((product, layer) => product * Number(layer.opacity), 1);
  if (opacity < 1) copy.style.opacity = String(opacity);
  return new XMLSerializer().serializeToString(copy);
}
