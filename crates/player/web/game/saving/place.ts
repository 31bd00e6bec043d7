/**
 * Where a puzzle stands, which tells apart the games of its copies.
 *
 * Only copies of the same puzzle are counted, so that a banner, a frame or another puzzle can come and go above it.
 * A page's query does not count, since links and routers change it under a game.
 */

export interface Place {
  name: string;
  /** The name that it had in local storage, which counted every puzzle and every frame. */
  formerName: string;
  /** Whether no other copy could own a game that was stored on this page. */
  isOnlyCopy: boolean;
}

/** The place that an author has named with `save-key`. */
export function namedPlace(key: string): Place {
  return { name: `key:${key}`, formerName: key, isOnlyCopy: false };
}

/** The place of `puzzle`, which is one of `copies`. */
export function placeOf(puzzle: Element, copies: Element[]): Place {
  const page = location.pathname;
  const ofItsKind = puzzle.localName === "svg" ? "svg.jigsvg" : puzzle.localName;
  const index = [...(puzzle.getRootNode() as ParentNode).querySelectorAll(ofItsKind)].indexOf(puzzle);
  const own = {
    name: `${withoutIndex(page)}#${puzzle.localName}${copies.indexOf(puzzle)}`,
    formerName: `${page}#${index}`,
  };
  if (parent === window) return { ...own, isOnlyCopy: copies.length === 1 };

  const frames = Array.from({ length: parent.length }, (_, at) => parent[at]!);
  const twins = frames.filter((frame) => addressOf(frame) === addressOf(window));
  return {
    name: `${withoutIndex(parentPage())}#${Math.max(0, twins.indexOf(window))}>${own.name}`,
    formerName: `${parentPage()}#${frames.indexOf(window)}>${own.formerName}`,
    isOnlyCopy: copies.length === 1 && twins.length <= 1,
  };
}

/** The elements that match `selector` in the page's order, with those in open shadow roots. */
export function everywhere(selector: string, root: ParentNode = document): Element[] {
  return [...root.querySelectorAll(":not(.jigsvg *)")].flatMap((element) => {
    if (element.matches(selector)) return element;
    return element.shadowRoot ? everywhere(selector, element.shadowRoot) : [];
  });
}

/** What a frame shows, as far as this page may know. Its element knows that even before it has loaded. */
function addressOf(frame: Window): string | undefined {
  try {
    const element = frame.frameElement;
    return element?.getAttribute("src") ?? element?.getAttribute("data") ?? frame.location.href;
  } catch {
    return undefined;
  }
}

/** Servers give one page for a folder and for its index. */
function withoutIndex(path: string): string {
  return path.replace(/\/index\.html?$/, "/");
}

function parentPage(): string {
  try {
    return parent.location.pathname;
  } catch {
    return document.referrer.replace(/\?.*/, "");
  }
}
