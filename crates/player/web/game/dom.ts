/** Helpers for creating DOM elements, which work in both HTML pages and SVG documents. */

type Attributes = Record<string, string | number>;

export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  return fill(
    document.createElementNS("http://www.w3.org/1999/xhtml", tag),
    attributes,
    children,
  ) as HTMLElementTagNameMap[Tag];
}

export function svg<Tag extends keyof SVGElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Node[]
): SVGElementTagNameMap[Tag] {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * Sets attributes on `element`, and removes those whose value is undefined. Skips unchanged values, because setting an
 * attribute causes a redraw even when its value is the same.
 */
export function set(element: Element, attributes: Record<string, string | number | undefined>): void {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === undefined) element.removeAttribute(name);
    else if (element.getAttribute(name) !== String(value)) element.setAttribute(name, String(value));
  }
}

/** Adds `css` to `root` as a constructed style sheet, which needs no exception in a content security policy. */
export function adoptStyle(root: Document | ShadowRoot, css: string): void {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(css);
  root.adoptedStyleSheets = [...root.adoptedStyleSheets, sheet];
}

export function prefersReducedMotion(): boolean {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}

function fill<T extends Element>(element: T, attributes: Attributes, children: (Node | string)[]): T {
  set(element, attributes);
  element.append(...children);
  return element;
}

/** Resolves once the next frame has been painted, or after a moment in a hidden page, which has no frames. */
export function afterPaint(): Promise<void> {
  return new Promise((resolve) => {
    requestAnimationFrame(() => setTimeout(resolve));
    setTimeout(resolve, 200);
  });
}
