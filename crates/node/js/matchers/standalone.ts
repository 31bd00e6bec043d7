/** Extracts an SVG from a live web page as standalone markup, including the styles that the page applies to it. */

/**
 * How the page's background behind an extracted SVG is treated. `none` omits it, and `colour` copies it as a flat
 * colour. `judged` is for contrast checks: it copies the colour, and also causes a warning about a background image.
 */
export type Backdrop = "none" | "colour" | "judged";

/**
 * Returns standalone markup for `element` if it is an `<svg>`, or else for the largest `<svg>` inside it. Returns
 * `null` if that SVG is missing or not displayed.
 *
 * A copy of the SVG is placed in a shadow root, where the page's style sheets do not apply. Each property whose
 * computed value then differs from the original's is set inline on the copy, parents first. The markup thus gains only
 * the styles that the page adds, and selectors still match it. Properties that jigsvg cannot draw are copied too, so
 * that jigsvg warns about them.
 *
 * This function is serialised and run in the browser, so it must not refer to anything outside its own body.
 */
export function standaloneSvg(element: Element, backdrop: Backdrop): string | null {
  /** Matches the CSS properties that are never copied, because they paint nothing or are aliases of others. */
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
  /** Matches the CSS properties that position a box in a page, and do not affect SVG shapes or the root `<svg>`. */
  const POSITIONING =
    /^(align-|aspect|bottom|clear|column|contain|flex|float|gap|grid|justify|left|margin|max|min|order|position|right|row|top|vertical|z-)/;
  /** The CSS properties whose computed values depend on layout, and so are compared after all the others. */
  const LAYOUT_DEPENDENT = ["width", "height", "top", "right", "bottom", "left", "transform-origin"];
  /**
   * The CSS properties that are copied first, because other values, such as `currentColor` and `em`, depend on them.
   */
  const COPIED_FIRST = ["color", "font-size", "direction", "writing-mode", "display"];
  /** Matches border widths. They compute to 0 until the border has a style, so they are compared after the style. */
  const BORDER_WIDTH = /^border-.*-width$/;
  const TRANSFORMS = ["transform", "translate", "rotate", "scale", "zoom"];

  const inner = [...element.querySelectorAll("svg")];
  const largest = inner.toSorted((a, b) => b.clientWidth * b.clientHeight - a.clientWidth * a.clientHeight)[0];
  const svg = element.localName === "svg" ? (element as SVGSVGElement) : largest;
  if (!svg?.checkVisibility({ opacityProperty: true })) return null;
  const tree = svg.getRootNode() as Document | ShadowRoot;

  const all = [...getComputedStyle(svg)].filter((name) => !IGNORED.test(name));

  /**
   * Returns the names of the CSS properties that the page could set on a descendant of the SVG. Only these are
   * compared, because reading every property of every element would take seconds.
   */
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
      // The rules of a cross-origin style sheet cannot be read, so any property may be set.
      return all;
    }
    const isOpenEnded = names.has("all") || tree !== document || svg.getAnimations({ subtree: true }).length > 0;
    // Box properties are always compared, since a logical property such as `margin-inline` sets the physical ones.
    return isOpenEnded
      ? all
      : all.filter((name) => names.has(name) || /^(margin|padding|border|width|height)/.test(name));
  };
  const htmlProperties = declaredProperties();
  const shapeProperties = htmlProperties.filter(
    (name) => !POSITIONING.test(name) && !/^(padding|border|box-sizing)/.test(name),
  );
  const rootProperties = all.filter(
    (name) => !POSITIONING.test(name) && ![...LAYOUT_DEPENDENT, ...TRANSFORMS].includes(name),
  );

  const copy = svg.cloneNode(true) as SVGSVGElement;
  const { width, height } = getComputedStyle(svg);
  if (width.endsWith("px") && height.endsWith("px")) Object.assign(copy.style, { width, height });
  const host = document.createElement("div");
  host.style.cssText = "all: initial !important; position: fixed !important; contain: strict !important";
  host.attachShadow({ mode: "open" }).append(copy);
  document.documentElement.append(host);

  /**
   * Fake CSS declarations, each paired with the element to set it on. Each property is named after a visual effect of
   * the page that cannot be copied, so that the warning tells the user which effect is missing. The style crate lists
   * these names as `PAGE_EFFECTS`.
   */
  const undrawable: [SVGElement, string][] = [];

  /**
   * Returns the name and value of each property in `names` that must be set on `copied` to make it look like
   * `original`. `isReferenced` is true for an element that the SVG references elsewhere in the page.
   */
  const missingValues = (original: Element, copied: SVGElement, names: string[], isReferenced: boolean) => {
    const [wanted, actual] = [getComputedStyle(original), getComputedStyle(copied)];
    // A symbol defined elsewhere in the page inherits from its <use>, so values from its DOM parent are skipped.
    const inherited = isReferenced ? getComputedStyle(original.parentElement!) : undefined;
    return names.flatMap((name): [string, string][] => {
      const value = wanted.getPropertyValue(name);
      return value !== actual.getPropertyValue(name) && value !== inherited?.getPropertyValue(name)
        ? [[name, value]]
        : [];
    });
  };

  /** Sets inline styles on `clone` and its descendants so that they look like `source` and its descendants. */
  const restyle = (source: Element, clone: SVGElement) => {
    // All elements at one depth are read before any is written, since each write forces a style recalculation.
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
      const [root, shapes, html] = [rootProperties, shapeProperties, htmlProperties].map((names) =>
        names.filter(isWanted),
      );
      const changes = level.map(([original, copied]) => {
        const names = copied === copy ? root : copied instanceof SVGElement ? shapes : html;
        return missingValues(original, copied, names!, source !== svg);
      });
      for (const [index, values] of changes.entries()) {
        for (const [name, value] of values) level[index]![1].style?.setProperty(name, value);
      }
    };
    for (const level of levels) {
      copyWhere(level, (name) => COPIED_FIRST.includes(name));
      copyWhere(level, (name) => !COPIED_FIRST.includes(name) && !LAYOUT_DEPENDENT.includes(name));
      copyWhere(level, (name) => BORDER_WIDTH.test(name));
    }
    for (const level of levels) copyWhere(level, (name) => LAYOUT_DEPENDENT.includes(name));

    for (const [original, copied] of levels.flat()) {
      // Resolve `var()` values. The copy still inherits the page's CSS variables, but the final markup will not.
      const written = [...copied.attributes].map(({ name, value }) => [name, value] as const);
      written.push(...[...(copied.style ?? [])].map((name) => [name, copied.style.getPropertyValue(name)] as const));
      for (const [name] of written.filter(([one, value]) => value.includes("var(") && all.includes(one))) {
        copied.style.setProperty(name, getComputedStyle(original).getPropertyValue(name));
      }
      for (const pseudo of original instanceof HTMLElement ? ["before", "after"] : []) {
        const [wanted, actual] = [original, copied].map((one) => getComputedStyle(one, `::${pseudo}`).content);
        if (wanted !== actual && wanted !== '""') undrawable.push([copied, `content-${pseudo}: ${wanted}`]);
      }
    }
  };

  /** Copies into the SVG, recursively, the gradients and symbols that `clone` references elsewhere in the page. */
  const copyReferences = (clone: Element) => {
    for (const [, id] of clone.outerHTML.matchAll(/(?:href="|url\((?:&quot;|['"])?)#([^"'&)]+)/g)) {
      const source = tree.getElementById(id!);
      if (!(source instanceof SVGElement) || host.shadowRoot!.getElementById(id!)) continue;
      const definitions = copy.appendChild(document.createElementNS(svg.namespaceURI, "defs"));
      const referenced = definitions.appendChild(source.cloneNode(true) as SVGElement);
      restyle(source, referenced);
      copyReferences(referenced);
    }
  };

  /** The computed styles of the SVG's ancestors, outermost first, followed by the SVG's own computed style. */
  const layers: CSSStyleDeclaration[] = [];
  for (let one: Element | undefined = svg; one; one = one.parentElement ?? (one.parentNode as ShadowRoot).host) {
    layers.unshift(getComputedStyle(one));
  }
  /** Returns the CSS filters of `styles` as one `filter` value, with the innermost element's filter first. */
  const filtersOf = (styles: CSSStyleDeclaration[]) =>
    styles
      .flatMap(({ filter }) => (filter === "none" ? [] : filter))
      .toReversed()
      .join(" ");

  restyle(svg, copy);
  if (filtersOf(layers.slice(0, -1))) copy.style.filter = filtersOf(layers);
  copyReferences(copy);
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

  /** The combined rotation and scale that the page applies to the SVG. Translation only positions it, so is omitted. */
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

  // The background colours behind the SVG are composited on a canvas, which parses every CSS colour syntax.
  const schemes = layers[0]!.colorScheme;
  const isDark =
    schemes.includes("dark") && (!schemes.includes("light") || matchMedia("(prefers-color-scheme: dark)").matches);
  const mixer = new OffscreenCanvas(1, 1).getContext("2d")!;
  const backgrounds = [isDark ? "#121212" : "white", ...layers.map((layer) => layer.backgroundColor)];
  for (const [depth, fillStyle] of backgrounds.entries()) {
    // Fill far more than the one pixel that is read, so that a filter's shadow or blur cannot make it translucent.
    const filter = filtersOf(layers.slice(0, Math.max(depth, 1))) || "none";
    Object.assign(mixer, { fillStyle, filter }).fillRect(-500, -500, 1000, 1000);
  }
  if (backdrop !== "none")
    picture.style.backgroundColor = `rgb(${mixer.getImageData(0, 0, 1, 1).data.slice(0, 3).join()})`;

  // An ancestor's background image is visible unless an opaque background colour covers it.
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
