/**
 * Identifies a puzzle's location on a site, so that each copy of a puzzle has its own saved game.
 *
 * A location counts only the copies of the same puzzle, so that adding or removing a banner, a frame or another puzzle
 * does not change it. The URL's query string is ignored, since links and routers change it during a game.
 */

export interface SaveLocation {
  name: string;
  /**
   * The location part of the local storage key under which the first release saved this puzzle's game: the page's path,
   * the index of the puzzle's `<iframe>` if it has one, and the puzzle's index among all the puzzles in its document.
   */
  formerName: string;
  /** Whether this is the page's only copy of the puzzle, so that no other copy could own a game saved on this page. */
  isOnlyCopy: boolean;
  /** The URL by which the page embeds the puzzle, if the puzzle is in an element or a frame of its own. */
  url?: string | undefined;
  /** The other URLs by which the page embeds puzzles in the same way. */
  otherUrls?: string[];
}

/** Returns the save location that an author has named with the `save-key` attribute. */
export function namedLocation(key: string): SaveLocation {
  return { name: `key:${key}`, formerName: key, isOnlyCopy: false };
}

/** Returns the save location of the element `puzzle`, from the page's path and the element's index in `copies`. */
export function locationOf(puzzle: Element, copies: Element[]): SaveLocation {
  const page = location.pathname;
  const ofItsKind = puzzle.localName === "svg" ? "svg.jigsvg" : puzzle.localName;
  const index = [...(puzzle.getRootNode() as ParentNode).querySelectorAll(ofItsKind)].indexOf(puzzle);
  const own = {
    name: `${withoutIndex(page)}#${puzzle.localName}${copies.indexOf(puzzle)}`,
    formerName: `${page}#${index}`,
  };
  if (parent === window) return { ...own, isOnlyCopy: copies.length === 1 };

  const frames = Array.from({ length: parent.length }, (_, at) => parent[at]!);
  const url = addressOf(window);
  const twins = frames.filter((frame) => addressOf(frame) === url);
  return {
    name: `${withoutIndex(parentPage())}#${Math.max(0, twins.indexOf(window))}>${own.name}`,
    formerName: `${parentPage()}#${frames.indexOf(window)}>${own.formerName}`,
    isOnlyCopy: copies.length === 1 && twins.length <= 1,
    url,
    otherUrls: frames.flatMap((frame) => (twins.includes(frame) ? [] : (addressOf(frame) ?? []))),
  };
}

/** Returns the elements that match `selector` in document order, including those inside open shadow roots. */
export function everywhere(selector: string, root: ParentNode = document): Element[] {
  return [...root.querySelectorAll(":not(.jigsvg *)")].flatMap((element) => {
    if (element.matches(selector)) return element;
    return element.shadowRoot ? everywhere(selector, element.shadowRoot) : [];
  });
}

/**
 * Returns a frame's URL, or undefined if the same-origin policy hides it. Prefers the frame element's attribute, which
 * is available even before the frame has loaded.
 */
function addressOf(frame: Window): string | undefined {
  try {
    const element = frame.frameElement;
    return element?.getAttribute("src") ?? element?.getAttribute("data") ?? frame.location.href;
  } catch {
    return undefined;
  }
}

/** Removes a trailing `index.html` or `index.htm` from `path`, since servers send the same page for the folder. */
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
