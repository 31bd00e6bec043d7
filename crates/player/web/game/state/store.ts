/**
 * The game as plain data, mirrored from the engine.
 *
 * Input changes it through `Play`. The painter, the page's groups and the controls follow it, and never each other.
 */

import type { About, Engine, Rect, Region as Described, Status, Tool } from "#wasm";
import { IDENTITY, type Matrix, clamp, rectsOf } from "../geometry.ts";
import { type Palette, paletteOf } from "../palette.ts";

/** A region is replaced whole when it changes. It keeps the same array of `pieces` until it is joined or split. */
export interface Region extends Described {
  /** As path data, in the picture's coordinates. */
  outline: string;
}

/** Regions that are on their way, and not in this player's hand. */
export interface Carried {
  /** The same array for as long as they look the same. */
  regions: readonly Region[];
  /** The colour of the player who holds them, if anyone does. */
  colour?: string;
  /** Their motion goes from one matrix to the other, starting at a time of `performance.now()`. */
  from: Matrix;
  to: Matrix;
  startedAt: number;
  duration: number;
}

/** A field that has not changed keeps the same value, so followers compare with `===`. */
export interface State {
  status: Status;
  /** The regions in the hand, back to front, as they lay when they were picked up. */
  held: readonly Region[];
  /** How far they have been moved and turned since. */
  motion: Matrix;
  /** What other players hold, which cannot be picked up or joined. */
  taken: readonly Carried[];
  /** What is sliding back, since a move has been refused. */
  sliding: readonly Carried[];
  /** The keys of the selected regions. */
  selected: readonly number[];
  /** Whether the selection is shown. One region that was only dragged needs no outline. */
  outlined: boolean;
  /** The piece that a hint says to move, and then the one that it fits. Alone, it fits its own place. */
  hinted: readonly number[];
  /** The loose pieces in the tray, if that is open. They keep their places in the game. */
  tray: ReadonlySet<number> | undefined;
  edgesOnly: boolean;
  guide: boolean;
  paused: boolean;
  palette: Palette;
}

export interface Update {
  before: State;
  /** The regions that changed, as they were and as they are. */
  removed: Region[];
  added: Region[];
}

export class Store {
  readonly about: About;
  /** Each piece's box in the picture. */
  readonly pieceBoxes: Rect[];
  /** By key, in no order. */
  readonly regions = new Map<number, Region>();
  state: State;
  readonly #engine: Engine;
  /** The key of each piece's region. */
  readonly #keys: Uint32Array;
  readonly #followers: ((update: Update) => void)[] = [];
  readonly #withheld: readonly Tool[];

  /** The player does not get the `withheld` tools, whatever the author has chosen. */
  constructor(engine: Engine, withheld: readonly Tool[]) {
    [this.#engine, this.#withheld] = [engine, withheld];
    this.about = engine.about();
    this.pieceBoxes = rectsOf(engine.pieceBoxes());
    this.#keys = new Uint32Array(this.about.pieces);
    const hand = { held: [], motion: IDENTITY, taken: [], sliding: [] };
    const marks = { selected: [], outlined: false, hinted: [] };
    const modes = { tray: undefined, edgesOnly: false, guide: this.about.look.guide ?? false, paused: false };
    this.state = { status: engine.status(), ...hand, ...marks, ...modes, palette: paletteOf({}) };
  }

  /** Whether the author has left the player this tool. */
  has(tool: Tool): boolean {
    return !this.#withheld.includes(tool) && (this.about.look.tools?.includes(tool) ?? true);
  }

  follow(follower: (update: Update) => void): void {
    this.#followers.push(follower);
  }

  regionOf(piece: number): Region | undefined {
    return this.regions.get(this.#keys[piece] ?? -1);
  }

  isFilteredOut(region: Region): boolean {
    return this.state.edgesOnly && region.inner;
  }

  isInTray(region: Region): boolean {
    return this.state.tray?.has(region.key) ?? false;
  }

  isTaken({ key }: Region): boolean {
    return this.state.taken.some(({ regions }) => regions.some((region) => region.key === key));
  }

  /** Whether it can be seen on the table. */
  isShown(region: Region): boolean {
    return !this.isFilteredOut(region) && !this.isInTray(region);
  }

  shown(): Region[] {
    return [...this.regions.values()].filter((region) => this.isShown(region));
  }

  pieceOutline(piece: number): string {
    return this.#engine.pieceOutline(piece);
  }

  /** Changes what the engine does not hold. */
  set(change: Partial<State>): void {
    this.#publish(change, [], []);
  }

  /** Takes over what has changed in the engine, together with `change`. */
  sync(change: Partial<State>): Pick<Update, "removed" | "added"> {
    const { gone, regions } = this.#engine.takeChanges();
    const removed = [...gone, ...regions.map(({ key }) => key)].flatMap((key) => this.regions.get(key) ?? []);
    const added = regions.map((described) => this.#withOutline(described));
    for (const key of gone) this.regions.delete(key);
    for (const region of added) {
      this.regions.set(region.key, region);
      for (const piece of region.pieces) this.#keys[piece] = region.key;
    }
    const sliding = this.state.sliding.length > 0 && added.length > 0 ? [] : this.state.sliding;
    this.#publish({ ...change, sliding, tray: this.#stillLoose(added), status: this.#engine.status() }, removed, added);
    return { removed, added };
  }

  /** The tray without the pieces that have been joined or placed, as by a redo. */
  #stillLoose(added: Region[]): State["tray"] {
    const { tray } = this.state;
    const leaving = tray && added.flatMap((region) => (isLoose(region) ? [] : region.pieces));
    if (!tray || !leaving?.some((piece) => tray.has(piece))) return tray;
    return new Set([...tray].filter((piece) => isLoose(this.regionOf(piece)!)));
  }

  #withOutline(described: Described): Region {
    const known = this.regions.get(described.key);
    const { pieces } = described;
    if (known?.pieces.length === pieces.length && known.pieces.every((piece, index) => piece === pieces[index]))
      return { ...described, pieces: known.pieces, outline: known.outline };
    return { ...described, outline: this.#engine.outline(described.key) };
  }

  #publish(change: Partial<State>, removed: Region[], added: Region[]): void {
    const before = this.state;
    this.state = { ...before, ...change };
    const mayHide = this.state.edgesOnly || this.state.tray !== undefined;
    const isViewChanged = this.state.edgesOnly !== before.edgesOnly || this.state.tray !== before.tray;
    const taken = this.state.taken.flatMap(({ regions }) => regions);
    if (isViewChanged || (mayHide && added.length > 0) || exchanged(before.taken, this.state.taken).length > 0) {
      const hidden = [...this.regions.values()].filter((region) => !this.isShown(region)).concat(taken);
      this.#engine.hide(Uint32Array.from(hidden, ({ key }) => key));
    }
    for (const follower of this.#followers) follower({ before, removed, added });
  }
}

/** Whether it is one piece, which is joined to nothing and is not on the board. */
export function isLoose(region: Region): boolean {
  return region.pieces.length === 1 && !region.placed;
}

/** The regions that are carried in only one of the two. */
export function exchanged(before: readonly Carried[], after: readonly Carried[]): Region[] {
  const lacks = (list: readonly Carried[], { regions }: Carried) => !list.some((other) => other.regions === regions);
  return [...before, ...after].filter((one) => lacks(before, one) || lacks(after, one)).flatMap((one) => one.regions);
}

/** Where something that is carried has got to. It turns at once, and glides. */
export function motionOf({ from, to, startedAt, duration }: Carried, now: number): Matrix {
  const [a, b, c, d, x, y] = to;
  const left = a === from[0] && b === from[1] ? clamp(1 - (now - startedAt) / duration, 0, 1) : 0;
  return [a, b, c, d, x + (from[4] - x) * left, y + (from[5] - y) * left];
}

/** Orders regions from back to front. */
export function byDepth(a: Region, b: Region): number {
  return a.depth - b.depth;
}
