/**
 * The game as plain data, mirrored from the engine.
 *
 * Input changes it through `Play`. The painter, the page's groups and the controls follow it, and never each other.
 */

import type { About, Engine, Rect, Region as Described, Status, Tool } from "#wasm";
import { IDENTITY, type Matrix, rectsOf } from "../geometry.ts";
import { type Palette, paletteOf } from "../palette.ts";

/** A region is replaced whole when it changes. It keeps the same array of `pieces` until it is joined or split. */
export interface Region extends Described {
  /** As path data, in the picture's coordinates. */
  outline: string;
}

/** A field that has not changed keeps the same value, so followers compare with `===`. */
export interface State {
  status: Status;
  /** The regions in the hand, back to front, as they lay when they were picked up. */
  held: readonly Region[];
  /** How far they have been moved and turned since. */
  motion: Matrix;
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

  constructor(engine: Engine) {
    this.#engine = engine;
    this.about = engine.about();
    this.pieceBoxes = rectsOf(engine.pieceBoxes());
    this.#keys = new Uint32Array(this.about.pieces);
    const hand = { held: [], motion: IDENTITY };
    const marks = { selected: [], outlined: false, hinted: [] };
    const modes = { tray: undefined, edgesOnly: false, guide: this.about.look.guide ?? false, paused: false };
    this.state = { status: engine.status(), ...hand, ...marks, ...modes, palette: paletteOf({}) };
  }

  /** Whether the author has left the player this tool. */
  has(tool: Tool): boolean {
    return this.about.look.tools?.includes(tool) ?? true;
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
  sync(change: Partial<State>): void {
    const { gone, regions } = this.#engine.takeChanges();
    const removed = [...gone, ...regions.map(({ key }) => key)].flatMap((key) => this.regions.get(key) ?? []);
    const added = regions.map((described) => this.#withOutline(described));
    for (const key of gone) this.regions.delete(key);
    for (const region of added) {
      this.regions.set(region.key, region);
      for (const piece of region.pieces) this.#keys[piece] = region.key;
    }
    this.#publish({ ...change, tray: this.#stillLoose(added), status: this.#engine.status() }, removed, added);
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
    if (isViewChanged || (mayHide && added.length > 0)) {
      const hidden = [...this.regions.values()].filter((region) => !this.isShown(region));
      this.#engine.hide(Uint32Array.from(hidden, ({ key }) => key));
    }
    for (const follower of this.#followers) follower({ before, removed, added });
  }
}

/** Whether it is one piece, which is joined to nothing and is not on the board. */
export function isLoose(region: Region): boolean {
  return region.pieces.length === 1 && !region.placed;
}

/** Orders regions from back to front. */
export function byDepth(a: Region, b: Region): number {
  return a.depth - b.depth;
}
