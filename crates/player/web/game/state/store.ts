/**
 * The store: the game's state as plain data, copied from the engine.
 *
 * Input changes the store through `Play`. The painter, the regions' SVG groups and the controls subscribe to the store,
 * and never to each other.
 */

import type { PuzzleInfo, Engine, Rect, Region as EngineRegion, Status, Tool } from "#wasm";
import { IDENTITY, type Matrix, clamp, rectsOf } from "../geometry.ts";
import { type Palette, paletteOf } from "../palette.ts";

/**
 * A set of joined pieces, with its position and outline. The object is replaced whenever the region changes, but keeps
 * the same `pieces` array until the region is joined or split.
 */
export interface Region extends EngineRegion {
  /** The region's outline as SVG path data, in picture coordinates. */
  outline: string;
}

/** Regions in motion that the local player is not holding: another player drags them, or they are sliding back. */
export interface MovingRegions {
  /** The moving regions. The array keeps its identity while their appearance is unchanged, so it can be a cache key. */
  regions: readonly Region[];
  /** The colour of the player who holds the moving regions. Undefined if nobody holds them. */
  colour?: string;
  /** The transform at the start of the animation, applied on top of the regions' positions on the table. */
  from: Matrix;
  /** The transform at the end of the animation, applied on top of the regions' positions on the table. */
  to: Matrix;
  /** The `performance.now()` time at which the animation starts. */
  startedAt: number;
  duration: number;
}

/**
 * A snapshot of the game and interface state. Unchanged fields keep their identity, so listeners compare with `===`.
 */
export interface State {
  status: Status;
  /** The regions that the local player holds, back to front, with the positions that they had when picked up. */
  held: readonly Region[];
  /** The translation and rotation of the held regions since they were picked up, in table coordinates. */
  motion: Matrix;
  /** The regions that other players hold, which the local player cannot pick up or join. */
  taken: readonly MovingRegions[];
  /** The regions that are being animated back to their positions after a refused move. */
  sliding: readonly MovingRegions[];
  /** The keys of the selected regions. A region's key is the number of one of its pieces. */
  selected: readonly number[];
  /**
   * Whether the selected regions are drawn with an outline. False when the selection is a single region that became
   * selected only by being dragged.
   */
  outlined: boolean;
  /**
   * The pieces that the hint highlights: the piece to move, then the piece that it fits. With only one entry, the hint
   * shows that piece's correct place on the board. Empty if there is no hint.
   */
  hinted: readonly number[];
  /** The pieces in the tray, or undefined if the tray is closed. They keep their positions on the table. */
  tray: ReadonlySet<number> | undefined;
  edgesOnly: boolean;
  guide: boolean;
  paused: boolean;
  palette: Palette;
}

export interface RegionChanges {
  /** The old versions of the regions that this update changed or removed. */
  removed: Region[];
  /** The new versions of the regions that this update changed or created. */
  added: Region[];
}

export interface StoreUpdate extends RegionChanges {
  before: State;
}

export class Store {
  readonly about: PuzzleInfo;
  /** The bounding box of each piece in picture coordinates, indexed by piece number. */
  readonly pieceBoxes: Rect[];
  /** Every region, by its key (the number of one of its pieces), in no particular order. */
  readonly regions = new Map<number, Region>();
  state: State;
  readonly #engine: Engine;
  /** The key of the region that contains each piece, indexed by piece number. */
  readonly #keys: Uint32Array;
  readonly #listeners: ((update: StoreUpdate) => void)[] = [];
  readonly #withheld: readonly Tool[];

  /** Creates the store for `engine`. The `withheld` tools are unavailable even if the puzzle's author enabled them. */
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

  /** Returns whether `tool` is available: enabled by the puzzle's author, and not withheld from this player. */
  has(tool: Tool): boolean {
    return !this.#withheld.includes(tool) && (this.about.look.tools?.includes(tool) ?? true);
  }

  follow(listener: (update: StoreUpdate) => void): void {
    this.#listeners.push(listener);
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

  isHeldByOther({ key }: Region): boolean {
    return this.state.taken.some(({ regions }) => regions.some((region) => region.key === key));
  }

  /** Returns whether `region` is visible on the table: neither in the tray nor hidden by the edges-only filter. */
  isShown(region: Region): boolean {
    return !this.isFilteredOut(region) && !this.isInTray(region);
  }

  shown(): Region[] {
    return [...this.regions.values()].filter((region) => this.isShown(region));
  }

  pieceOutline(piece: number): string {
    return this.#engine.pieceOutline(piece);
  }

  /** Updates state that the engine does not hold, such as the selection, and notifies the listeners. */
  set(change: Partial<State>): void {
    this.#publish(change, [], []);
  }

  /**
   * Copies the engine's latest changes into the store, applies `change` too, and notifies the listeners. Returns the
   * old and new versions of the regions that changed.
   */
  sync(change: Partial<State>): RegionChanges {
    const { gone, regions } = this.#engine.takeChanges();
    const removed = [...gone, ...regions.map(({ key }) => key)].flatMap((key) => this.regions.get(key) ?? []);
    const added = regions.map((described) => this.#withOutline(described));
    for (const key of gone) this.regions.delete(key);
    for (const region of added) {
      this.regions.set(region.key, region);
      for (const piece of region.pieces) this.#keys[piece] = region.key;
    }
    const sliding = this.state.sliding.length > 0 && added.length > 0 ? [] : this.state.sliding;
    const status = this.#engine.status();
    const tray = this.#trayWithout(status.lifted);
    this.#publish({ ...change, sliding, status, tray, edgesOnly: status.edgesOnly }, removed, added);
    return { removed, added };
  }

  /** Returns the pieces in the engine's tray, except the piece `lifted`. An unchanged set keeps its identity. */
  #trayWithout(lifted: number | null): State["tray"] {
    const [known, pieces] = [this.state.tray, this.#engine.tray()?.filter((piece) => piece !== lifted)];
    const isSame = known?.size === pieces?.length && pieces?.every((piece) => known?.has(piece));
    return isSame ? known : pieces && new Set(pieces);
  }

  #withOutline(described: EngineRegion): Region {
    const known = this.regions.get(described.key);
    const { pieces } = described;
    if (known?.pieces.length === pieces.length && known.pieces.every((piece, index) => piece === pieces[index]))
      return { ...described, pieces: known.pieces, outline: known.outline };
    return { ...described, outline: this.#engine.outline(described.key) };
  }

  #publish(change: Partial<State>, removed: Region[], added: Region[]): void {
    const before = this.state;
    this.state = { ...before, ...change };
    const { taken } = this.state;
    if (carriedDifference(before.taken, taken).length > 0)
      this.#engine.setTaken(Uint32Array.from(taken.flatMap(({ regions }) => regions.map(({ key }) => key))));
    for (const listener of this.#listeners) listener({ before, removed, added });
  }
}

/** Returns whether `region` is a single piece that has not been placed on the board. */
export function isLoose(region: Region): boolean {
  return region.pieces.length === 1 && !region.placed;
}

/** Returns the pieces that have entered or left the tray between two states. */
export function trayDifference(before: State["tray"], after: State["tray"]): number[] {
  const pieces = before === after ? [] : [...(before ?? []), ...(after ?? [])];
  return pieces.filter((piece) => !before?.has(piece) || !after?.has(piece));
}

/** Returns the regions that are in only one of the two lists, and so have just started or stopped being carried. */
export function carriedDifference(before: readonly MovingRegions[], after: readonly MovingRegions[]): Region[] {
  const lacks = (list: readonly MovingRegions[], { regions }: MovingRegions) =>
    !list.some((other) => other.regions === regions);
  return [...before, ...after].filter((one) => lacks(before, one) || lacks(after, one)).flatMap((one) => one.regions);
}

/** Returns the animated regions' transform at time `now`. Translation is interpolated, but a rotation is instant. */
export function motionOf({ from, to, startedAt, duration }: MovingRegions, now: number): Matrix {
  const [a, b, c, d, x, y] = to;
  const left = a === from[0] && b === from[1] ? clamp(1 - (now - startedAt) / duration, 0, 1) : 0;
  return [a, b, c, d, x + (from[4] - x) * left, y + (from[5] - y) * left];
}

/** Compares regions for sorting from back to front. */
export function byDepth(a: Region, b: Region): number {
  return a.depth - b.depth;
}
