/** The actions that a player can take. Each move is made in the engine, and then copied into the store. */

import type { Engine, Status } from "#wasm";
import { IDENTITY, type Matrix, type Point, centreOf, distance, inflated, union } from "../geometry.ts";
import type { Camera } from "./camera.ts";
import { slideBack } from "./sliding.ts";
import { type Region, type RegionChanges, type Store, byDepth, isLoose, trayDifference } from "./store.ts";

/** Callbacks through which the interface is told of grabs, drops and other changes to the game. */
export interface PlayListener {
  grabbed(pieces: number[]): void;
  /**
   * Called after `pieces` are dropped. If the drop joined regions, `joined` lists every piece of the new region.
   * `settled` is true if the drop snapped the region into its place on the board.
   */
  dropped(pieces: number[], joined: number[] | undefined, settled: boolean): void;
  cancelled(pieces: number[]): void;
  changed(): void;
  /** Called after an undo or a redo, with one piece of each region that moved, or entered or left the tray. */
  stepped(pieces: number[], isTableResized: boolean): void;
}

export class Play {
  readonly engine: Engine;
  readonly store: Store;
  readonly camera: Camera;
  readonly #listener: PlayListener;
  readonly #colours: () => Uint8Array;
  #order: Uint32Array | undefined;

  /** Creates the actions for a game. `colours` returns each piece's mean RGB colour, or no bytes while unknown. */
  constructor(engine: Engine, store: Store, camera: Camera, colours: () => Uint8Array, listener: PlayListener) {
    [this.engine, this.store, this.camera, this.#listener, this.#colours] = [engine, store, camera, listener, colours];
  }

  get status(): Status {
    return this.store.state.status;
  }

  get holding(): boolean {
    return this.store.state.held.length > 0;
  }

  /** The keys of the selected regions. A region's key is the number of one of its pieces. */
  get selected(): readonly number[] {
    return this.store.state.selected;
  }

  get isTrayOpen(): boolean {
    return this.store.state.tray !== undefined;
  }

  /** Returns the regions that the tray shows, in the order of `sortedPieces`. */
  regionsInTray(): Region[] {
    const { store } = this;
    const { tray } = store.state;
    const pieces = tray?.size ? [...this.sortedPieces()].filter((piece) => tray.has(piece)) : [];
    return pieces.map((piece) => store.regionOf(piece)!).filter((region) => !store.isFilteredOut(region));
  }

  /** Returns all the pieces, sorted by whether they are edge pieces and by colour. */
  sortedPieces(): Uint32Array {
    if (this.#order) return this.#order;
    const colours = this.#colours();
    const order = this.engine.sortedPieces(colours);
    if (colours.length > 0) this.#order = order;
    return order;
  }

  select(pieces: Iterable<number>): void {
    const regions = this.status.solved ? [] : [...pieces].flatMap((piece) => this.store.regionOf(piece) ?? []);
    const keys = new Set(regions.filter((region) => !region.locked).map(({ key }) => key));
    this.store.set({ selected: [...keys], outlined: true });
  }

  toggle(key: number): void {
    this.select(this.selected.includes(key) ? this.selected.filter((other) => other !== key) : [...this.selected, key]);
  }

  showEdgesOnly(edgesOnly: boolean): void {
    this.cancel();
    const hinted = this.store.state.hinted;
    const hidesHint = edgesOnly && hinted.some((piece) => this.store.regionOf(piece)!.inner);
    this.engine.showEdgesOnly(edgesOnly);
    this.store.sync({ selected: [], hinted: hidesHint ? [] : hinted });
  }

  /** Picks up the region `key`. If it is selected, also picks up the other selected regions that are on the table. */
  grab(key: number): void {
    const { store } = this;
    if (!this.#isFree(key)) return;
    const comesAlong = (one: number) => one === key || (store.isShown(store.regionOf(one)!) && this.#isFree(one));
    const selected = this.selected.includes(key) ? this.selected.filter(comesAlong) : [key];
    this.engine.grab(Uint32Array.from(selected));
    this.#hold(selected);
  }

  /** Picks up the piece `key` from the tray, and holds it with its centre at `to`, in table coordinates. */
  lift(key: number, to: Point): void {
    if (!this.#isFree(key)) return;
    const { x, y } = centreOf(this.store.regionOf(key)!.bounds);
    this.engine.lift(key);
    this.store.sync({ selected: [] });
    this.#hold([key]);
    if (this.holding) this.drag(to.x - x, to.y - y);
  }

  drag(dx: number, dy: number): void {
    this.engine.drag(dx, dy);
    this.#moved();
  }

  turn(steps: number, pivot: Point): void {
    this.engine.turn(steps, pivot.x, pivot.y);
    this.#moved();
  }

  /**
   * Rotates the region `key` in place by `steps` clockwise rotation steps. If it is selected, the other selected
   * regions rotate too. `pivot` is in table coordinates, and defaults to the centre of the rotated regions.
   */
  turnInPlace(key: number, steps: number, pivot?: Point): void {
    this.grab(key);
    if (!this.holding) return;
    this.turn(steps, pivot ?? centreOf(this.store.state.held.map(({ bounds }) => bounds).reduce(union)));
    this.drop();
    this.store.set({ outlined: true });
  }

  /** Drops the held regions. `minSnap` is the minimum snap distance, in CSS pixels. */
  drop(minSnap = 0): void {
    if (!this.holding) return;
    this.#configureDrop(minSnap);
    this.#release(this.engine.drop(), this.selected, this.selected.length > 1);
  }

  wouldSnap(minSnap: number): boolean {
    this.#configureDrop(minSnap);
    return this.engine.wouldSnap();
  }

  /**
   * Ends a press on region `key` that did not become a drag: releases the held regions, and raises, snaps or rotates
   * that region, which becomes the only selection. `at` is the pressed point, in table coordinates.
   */
  tap(key: number, at: Point, wasSelected: boolean): void {
    if (!this.holding) return;
    this.#configureDrop(0);
    const alone = this.store.state.held.length === 1;
    this.#release(this.engine.tap(key, at.x, at.y, wasSelected && alone), [key], true);
  }

  /** Returns the held regions to where they were picked up, without joining anything. */
  cancel(): void {
    if (!this.holding) return;
    const pieces = piecesOf(this.store.state.held);
    this.engine.cancel();
    this.store.sync({ held: [], outlined: true });
    this.#listener.cancelled(pieces);
  }

  /** Whether the tray is open and at least one held region is a loose piece that could go into it. */
  get mayPutAside(): boolean {
    return this.isTrayOpen && this.store.state.held.some(isLoose);
  }

  /** Moves the held loose pieces into the tray, and returns the other held regions to where they were picked up. */
  putAside(): void {
    this.engine.putAside(Uint32Array.from(this.store.state.held, ({ key }) => key));
    this.store.sync({ selected: [] });
    this.#listener.changed();
    this.cancel();
  }

  /** Arranges the loose pieces in rows on the table. */
  tidy(): void {
    this.change((engine) => engine.tidy(this.sortedPieces()));
  }

  undo(): void {
    this.#step((engine) => engine.undo());
  }

  redo(): void {
    this.#step((engine) => engine.redo());
  }

  /**
   * Cancels any drag, runs `action` on the engine and updates the store. Used for undo, tidying, loading and so on.
   * Afterwards the regions `selected` are selected.
   */
  change(action: (engine: Engine) => void, selected: readonly number[] = []): RegionChanges {
    this.cancel();
    action(this.engine);
    const changes = this.store.sync({ selected });
    this.#endHintIfFollowed();
    this.#listener.changed();
    return changes;
  }

  /**
   * Runs `action` on the engine to apply a remote change, and updates the store. Selected pieces stay selected if their
   * regions are joined. A local drag continues unless a held region changed, in which case `interrupt` is called to end
   * the drag.
   */
  applyChange(action: (engine: Engine) => void, interrupt: () => void): void {
    const { store } = this;
    const { refusals } = this.status;
    try {
      action(this.engine);
    } finally {
      const changes = store.sync({});
      const isIntact = ({ key, pieces, transform }: Region) =>
        store.regions.get(key)?.pieces === pieces && store.regions.get(key)?.transform === transform;
      if (!store.state.held.every(isIntact)) interrupt();
      const isSelectable = (key: number) => store.regions.get(key)?.locked === false;
      if (!this.selected.every(isSelectable)) this.select(this.selected);
      if (this.status.refusals > refusals) slideBack(store, changes);
      this.#endHintIfFollowed();
    }
    this.#listener.changed();
  }

  #hold(selected: number[]): void {
    const held = selected.flatMap((key) => this.store.regionOf(key) ?? []).toSorted(byDepth);
    if (this.store.state.guide) this.engine.markGuided();
    this.store.set({ selected, held, motion: IDENTITY, sliding: [] });
    this.#listener.grabbed(piecesOf(held));
  }

  /** Runs `step`, an undo or a redo, and tells the listener what has moved. */
  #step(step: (engine: Engine) => void): void {
    const { store } = this;
    this.cancel();
    const { tray, status } = store.state;
    const { removed, added } = this.change(step);
    const former = new Map(removed.flatMap(({ pieces, transform }) => pieces.map((piece) => [piece, transform])));
    const moved = added.filter(({ key, transform }) => former.get(key) !== transform).map(({ key }) => key);
    const { width, height } = this.status.table;
    const isTableResized = width !== status.table.width || height !== status.table.height;
    this.#listener.stepped([...moved, ...trayDifference(tray, store.state.tray)], isTableResized);
  }

  /** Returns true if no other player holds the region that contains `piece`. */
  #isFree(piece: number): boolean {
    return !this.store.isHeldByOther(this.store.regionOf(piece)!);
  }

  /**
   * Gives the engine the minimum snap distance (`minSnap`, in CSS pixels) and the area in which regions may be dropped.
   * That area covers the table and the view or, if panning is disabled, the view less a margin.
   */
  #configureDrop(minSnap: number): void {
    const { area, isFixed, scale } = this.camera;
    // A fixed view cannot pan to show a piece that overhangs its edge, so keep drops a margin inside the view.
    const margin = Math.min(this.store.about.side / 2, area.width / 4, area.height / 4);
    const { x, y, width, height } = isFixed ? inflated(area, -margin) : union(this.status.table, area);
    this.engine.setDropArea(x, y, width, height);
    this.engine.setMinSnapDistance(minSnap / scale);
  }

  #release(joins: Uint32Array, selected: readonly number[], outlined: boolean): void {
    const { held } = this.store.state;
    const [pieces, hasJoined] = [piecesOf(held), joins.length > 0];
    this.store.sync({ held: [], selected: hasJoined ? [] : selected, outlined });
    const region = this.store.regionOf(joins[0] ?? pieces[0]!)!;
    const settled = region.placed && !held.some(({ placed }) => placed);
    if (settled) this.store.set({ selected: [] });
    this.#endHintIfFollowed();
    this.#listener.dropped(pieces, hasJoined ? region.pieces.slice() : undefined, settled);
  }

  /**
   * Clears the hint once its two pieces are joined or, for a one-piece hint, once that piece is in its correct place.
   */
  #endHintIfFollowed(): void {
    const { store } = this;
    const [piece, other] = store.state.hinted;
    if (piece === undefined) return;
    const region = store.regionOf(piece)!;
    const away = distance(centreOf(region.bounds), centreOf(store.pieceBoxes[piece]!));
    const isAtItsPlace = region.pieces.length > 1 || (region.turn === 0 && away <= store.about.rules.snap);
    if (other === undefined ? isAtItsPlace : store.regionOf(other) === region) store.set({ hinted: [] });
  }

  #moved(): void {
    this.store.set({ motion: [...this.engine.motion()] as unknown as Matrix });
  }
}

function piecesOf(regions: readonly Region[]): number[] {
  return regions.flatMap((region) => region.pieces).toSorted((a, b) => a - b);
}
