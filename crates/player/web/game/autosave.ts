/** Keeping a game, and the player's preferences, in local storage, which may be blocked or full. */

import type { Engine } from "#wasm";

const PREFERENCES = "jigsvg:preferences";

export interface Preferences {
  version: 1;
  colour: number;
  sound: boolean;
}

/** A save in two entries: the cut, which is large and written once, and the state. */
export class Autosave {
  readonly #head: string;
  readonly #tail: string;
  #headWritten = false;
  /** The state as it was last read or written here. */
  #known: string | null = null;

  /** `place` tells apart the games of one `puzzle`. */
  constructor(puzzle: string, place: string) {
    this.#head = `jigsvg:${puzzle}@${place}:cut`;
    this.#tail = `jigsvg:${puzzle}@${place}:state`;
  }

  /** The puzzles that have a game stored at `place`. */
  static puzzlesAt(place: string): string[] {
    const [start, end] = ["jigsvg:", `@${place}:cut`];
    return keys()
      .filter((key) => key.startsWith(start) && key.endsWith(end))
      .map((key) => key.slice(start.length, -end.length));
  }

  /** Whether another tab has saved since. */
  get changedElsewhere(): boolean {
    return ![null, this.#known].includes(read(this.#tail));
  }

  read(): string | undefined {
    const [head, tail] = [read(this.#head), (this.#known = read(this.#tail))];
    return head && tail ? head + tail : undefined;
  }

  /** Tells whether the game is now stored. */
  write(head: () => string, tail: string): boolean {
    try {
      if (!this.#headWritten || localStorage.getItem(this.#tail) === null) localStorage.setItem(this.#head, head());
      this.#headWritten = true;
      localStorage.setItem(this.#tail, tail);
      this.#known = tail;
      return true;
    } catch {
      return false;
    }
  }
}

/** Names a puzzle file's game. A file saved later in the same game is another starting point. */
export function startingPoint(engine: Engine): string {
  return `${engine.about().id}.${engine.status().moves}`;
}

/**
 * Tells apart the copies of one puzzle: by page, by frame, and by `index` in its document.
 * A query does not count, since links and routers change it under a game.
 */
export function placeOnPage(index: number): string {
  const page = location.pathname;
  if (parent === window) return `${page}#${index}`;
  const frame = Array.from({ length: parent.length }, (_, at) => parent[at]).indexOf(window);
  return `${parentPage()}#${frame}>${page}#${index}`;
}

export function readPreferences(): Preferences {
  const defaults: Preferences = { version: 1, colour: 0, sound: true };
  try {
    return { ...defaults, ...JSON.parse(read(PREFERENCES) ?? "{}") };
  } catch {
    return defaults;
  }
}

export function writePreferences(preferences: Preferences): void {
  try {
    localStorage.setItem(PREFERENCES, JSON.stringify(preferences));
  } catch {
    // They then last as long as the page.
  }
}

function parentPage(): string {
  try {
    return parent.location.pathname;
  } catch {
    return document.referrer.replace(/\?.*/, "");
  }
}

function read(key: string): string | null {
  try {
    return localStorage.getItem(key);
  } catch {
    return null;
  }
}

function keys(): string[] {
  try {
    return Object.keys(localStorage);
  } catch {
    return [];
  }
}
