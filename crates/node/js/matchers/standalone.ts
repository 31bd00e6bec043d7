/** Taking an SVG out of a live page, with the looks that the page gives it. */

/** Whether what lies behind an SVG is left out, is taken along as a colour, or is itself judged, as for contrast. */
export type Backdrop = "none" | "colour" | "judged";

/**
 * The markup of the `<svg>` that `element` is, or of the largest that it holds. It is `null` if none is displayed.
 *
 * A copy is put where the page's style sheets do not reach. Each property that then comes out otherwise than in the page
 * is written into the copy, parents first. So the markup gains only what the page adds, and selectors still work on it.
 * Properties are copied whether or not jigsvg can draw them, since one that it cannot draw must give its warning.
 *
 * This runs in the browser, so it can use nothing outside itself.
 */
export function standaloneSvg(element: Element, backdrop: Backdrop): string | null {
  /** Properties that paint nothing, or that only repeat another under a second name. */
  const IGNORED = new RegExp(
    `^(-webkit-(?!text-(fill|stroke-width|security)|box-reflect|mask-box-image-source)|--)|
    ^(anchor|animation|app|caret|interactivity|interest|interpolate|math|overscroll|perspective|position-|reading)|
    ^(scroll|timeline|transition|trigger|view-|container-name|contain-|font-synthesis-|dynamic-range)|
    ^(column-rule|row-rule|text-emphasis|text-decoration)-color$|^text-decoration$|(^|-)(block|inline|start|end)-(?!image)|
    ^overflow-(block|inline|clip-margin)$|^(text-wrap-style|hyphenate-.*|caption-side|empty-cells|ruby-.*)$`.replace(
      /\s/g,
      "",
    ),
  );
  /** Properties that place a box in a page, and mean nothing to a shape or to the picture as a whole. */
  const PLACING =
    /^(align-|aspect|bottom|clear|column|contain|flex|float|gap|grid|justify|left|margin|max|min|order|position|right|row|top|vertical|z-)/;
  /** Properties whose values follow from the layout, and so are compared once all else is in place. */
  const MEASURED = ["width", "height", "top", "right", "bottom", "left", "transform-origin"];
  /** Properties that others follow, as `currentColor` and `em` do. */
  const LEADING = ["color", "font-size", "direction", "writing-mode", "display"];
  /** A border's width computes to 0 until the border has a style, so it is compared after that. */
  const BORDER_WIDTH = /^border-.*-width$/;
  const TRANSFORMS = ["transform", "translate", "rotate", "scale", "zoom"];

  const inner = [...element.querySelectorAll("svg")];
  const largest = inner.toSorted((a, b) => b.clientWidth * b.clientHeight - a.clientWidth * a.clientHeight)[0];
  const svg = element.localName === "svg" ? (element as SVGSVGElement) : largest;
  if (!svg?.checkVisibility({ opacityProperty: true })) return null;
  const tree = svg.getRootNode() as Document | ShadowRoot;

  const all = [...getComputedStyle(svg)].filter((name) => !IGNORED.test(name));

  /** The properties that the page can set on an inner element. Reading all of them on each would take seconds. */
  const declaredProperties = (): string[] => {
    const names = new Set<string>();
    const gather = (rules: CSSRuleList) => {
      for (const rule of rules as Iterable<Partial<CSSStyleRule & CSSImportRule>>) {
        for (const name of rule.style ?? []) names.add(name);
        const nested = rule.cssRules ?? rule.styleSheet?.cssRules;
        if (nested) gather(nested);
      }
    };
    try {
      for (const sheet of [...tree.styleSheets, ...tree.adoptedStyleSheets]) gather(sheet.cssRules);
    } catch {
      // The rules of another site's sheet cannot be read.
      return all;
    }
    const isOpenEnded = names.has("all") || tree !== document || svg.getAnimations({ subtree: true }).length > 0;
    // A logical property, such as `margin-inline`, shows in the physical ones.
    return isOpenEnded
      ? all
      : all.filter((name) => names.has(name) || /^(margin|padding|border|width|height)/.test(name));
  };
  const ofHtml = declaredProperties();
  const ofShapes = ofHtml.filter((name) => !PLACING.test(name) && !/^(padding|border|box-sizing)/.test(name));
  const ofRoot = all.filter((name) => !PLACING.test(name) && ![...MEASURED, ...TRANSFORMS].includes(name));

  const copy = svg.cloneNode(true) as SVGSVGElement;
  const { width, height } = getComputedStyle(svg);
  if (width.endsWith("px") && height.endsWith("px")) Object.assign(copy.style, { width, height });
  const host = document.createElement("div");
  host.style.cssText = "all: initial !important; position: fixed !important; contain: strict !important";
  host.attachShadow({ mode: "open" }).append(copy);
  document.documentElement.append(host);

  /** Declarations that no browser knows. jigsvg warns of each, under a name that says what it cannot draw. */
  const undrawable: [SVGElement, string][] = [];

  /** The values among `names` that `copied` must be given to look like `original`. */
  const missingValues = (original: Element, copied: SVGElement, names: string[], isBrought: boolean) => {
    const [wanted, alone] = [getComputedStyle(original), getComputedStyle(copied)];
    // A symbol from elsewhere inherits from its <use>, and not from where it is kept.
    const inherited = isBrought ? getComputedStyle(original.parentElement!) : undefined;
    return names.flatMap((name): [string, string][] => {
      const value = wanted.getPropertyValue(name);
      return value !== alone.getPropertyValue(name) && value !== inherited?.getPropertyValue(name)
        ? [[name, value]]
        : [];
    });
  };

  const restyle = (source: Element, clone: SVGElement) => {
    // Each level is read before any of it is written, since every write makes the next read recompute styles.
    const levels: [Element, SVGElement][][] = [];
    for (let level: [Element, SVGElement][] = [[source, clone]]; level.length > 0;) {
      levels.push(level);
      level = level.flatMap(([original, copied]) =>
        [...original.children].map((child, index): [Element, SVGElement] => [
          child,
          copied.children[index] as SVGElement,
        ]),
      );
    }
    const copyWhere = (level: [Element, SVGElement][], isWanted: (name: string) => boolean) => {
      const [root, shapes, html] = [ofRoot, ofShapes, ofHtml].map((names) => names.filter(isWanted));
      const changes = level.map(([original, copied]) => {
        const names = copied === copy ? root : copied instanceof SVGElement ? shapes : html;
        return missingValues(original, copied, names!, source !== svg);
      });
      for (const [index, values] of changes.entries()) {
        for (const [name, value] of values) level[index]![1].style?.setProperty(name, value);
      }
    };
    for (const level of levels) {
      copyWhere(level, (name) => LEADING.includes(name));
      copyWhere(level, (name) => !LEADING.includes(name) && !MEASURED.includes(name));
      copyWhere(level, (name) => BORDER_WIDTH.test(name));
    }
    for (const level of levels) copyWhere(level, (name) => MEASURED.includes(name));

    for (const [original, copied] of levels.flat()) {
      // A variable that the page defines is inherited even here, and would be missing from the markup.
      const written = [...copied.attributes].map(({ name, value }) => [name, value] as const);
      written.push(...[...(copied.style ?? [])].map((name) => [name, copied.style.getPropertyValue(name)] as const));
      for (const [name] of written.filter(([one, value]) => value.includes("var(") && all.includes(one))) {
        copied.style.setProperty(name, getComputedStyle(original).getPropertyValue(name));
      }
      for (const pseudo of original instanceof HTMLElement ? ["before", "after"] : []) {
        const [wanted, alone] = [original, copied].map((one) => getComputedStyle(one, `::${pseudo}`).content);
        if (wanted !== alone && wanted !== '""') undrawable.push([copied, `content-${pseudo}: ${wanted}`]);
      }
    }
  };

  /** Brings along the gradients and symbols that `clone` takes from elsewhere in the page, and those that they take. */
  const bringAlong = (clone: Element) => {
    for (const [, id] of clone.outerHTML.matchAll(/(?:href="|url\((?:&quot;|['"])?)#([^"'&)]+)/g)) {
      const source = tree.getElementById(id!);
      if (!(source instanceof SVGElement) || host.shadowRoot!.getElementById(id!)) continue;
      const definitions = copy.appendChild(document.createElementNS(svg.namespaceURI, "defs"));
      const brought = definitions.appendChild(source.cloneNode(true) as SVGElement);
      restyle(source, brought);
      bringAlong(brought);
    }
  };

  /** The styles of the elements around the SVG, from the outermost, and last its own. */
  const layers: CSSStyleDeclaration[] = [];
  for (let one: Element | undefined = svg; one; one = one.parentElement ?? (one.parentNode as ShadowRoot).host) {
    layers.unshift(getComputedStyle(one));
  }
  /** The filters of these layers, from the innermost. */
  const filtersOf = (styles: CSSStyleDeclaration[]) =>
    styles
      .flatMap(({ filter }) => (filter === "none" ? [] : filter))
      .toReversed()
      .join(" ");

  restyle(svg, copy);
  if (filtersOf(layers.slice(0, -1))) copy.style.filter = filtersOf(layers);
  bringAlong(copy);
  const variables = new Set(copy.outerHTML.match(/(?<=var\(\s*)--[\w-]+/g));
  for (const name of variables) copy.style.setProperty(name, getComputedStyle(svg).getPropertyValue(name));
  host.remove();

  const opacity = layers.reduce((product, layer) => product * Number(layer.opacity), 1);
  if (opacity < 1) copy.style.opacity = String(opacity);
  for (const layer of layers.slice(0, -1)) {
    for (const name of ["clip-path", "mask-image", "mix-blend-mode"]) {
      const value = layer.getPropertyValue(name);
      if (!["none", "normal", ""].includes(value)) undrawable.push([copy, `ancestor-${name}: ${value}`]);
    }
  }

  /** How the page turns and scales the SVG. Translations only place it in the page, and are left out. */
  const matrix = layers.reduce((outer, { transform, rotate, scale, zoom }) => {
    const [angle, ...axis] = rotate === "none" ? ["0deg"] : rotate.split(" ").toReversed();
    const turn = axis.length === 3 ? `3d(${axis.toReversed().join()},` : `${axis[0]?.toUpperCase() ?? ""}(`;
    const size = scale === "none" ? 1 : scale.split(" ").slice(0, 2).join();
    const { a, b, c, d } = new DOMMatrix(`rotate${turn}${angle}) scale(${size})`).multiply(new DOMMatrix(transform));
    return outer.multiply(new DOMMatrix([a, b, c, d, 0, 0])).scale(Number(zoom) || 1);
  }, new DOMMatrix());
  if (TRANSFORMS.some((name) => copy.style.getPropertyValue(name) || copy.hasAttribute(name))) {
    for (const name of TRANSFORMS) copy.style.setProperty(name, "initial", "important");
  }
  let picture: SVGElement = copy;
  if (!matrix.isIdentity) {
    const [across, down] = [parseFloat(width), parseFloat(height)];
    const box = new DOMQuad(
      ...[0, 1, 2, 3].map((at) => matrix.transformPoint({ x: (at & 1) * across, y: (at >> 1) * down })),
    ).getBounds();
    picture = document.createElementNS("http://www.w3.org/2000/svg", "svg");
    for (const side of ["width", "height"] as const) picture.setAttribute(side, box[side].toFixed(2));
    const group = picture.appendChild(document.createElementNS(svg.namespaceURI, "g"));
    group.setAttribute("transform", `translate(${-box.x} ${-box.y}) ${matrix}`);
    group.append(copy);
    picture.style.backgroundColor = copy.style.backgroundColor;
  }

  // The colours behind it are mixed on a canvas, which reads every way of writing one.
  const schemes = layers[0]!.colorScheme;
  const isDark =
    schemes.includes("dark") && (!schemes.includes("light") || matchMedia("(prefers-color-scheme: dark)").matches);
  const mixer = new OffscreenCanvas(1, 1).getContext("2d")!;
  const backgrounds = [isDark ? "#121212" : "white", ...layers.map((layer) => layer.backgroundColor)];
  for (const [depth, fillStyle] of backgrounds.entries()) {
    // A filter's shadow or blur must not thin the one pixel that is read, so the area is far larger.
    const filter = filtersOf(layers.slice(0, Math.max(depth, 1))) || "none";
    Object.assign(mixer, { fillStyle, filter }).fillRect(-500, -500, 1000, 1000);
  }
  if (backdrop !== "none")
    picture.style.backgroundColor = `rgb(${mixer.getImageData(0, 0, 1, 1).data.slice(0, 3).join()})`;

  // A background picture shows unless an opaque colour lies over it.
  const front = layers.findLast(
    (layer) => layer.backgroundImage !== "none" || layer.backgroundColor.startsWith("rgb("),
  );
  if (backdrop === "judged" && front && front.backgroundImage !== "none") {
    undrawable.push([copy, `ancestor-background-image: ${front.backgroundImage}`]);
  }

  for (const [owner, declaration] of undrawable) {
    owner.setAttribute("style", `${owner.getAttribute("style") ?? ""};${declaration}`);
  }
  return new XMLSerializer().serializeToString(picture);
}
