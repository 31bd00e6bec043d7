/** What a player can do. Each move is made in the engine, and the store then mirrors it. */

import type { Engine, Status } from "#wasm";
import { IDENTITY, type Matrix, type Point, centreOf, distance, inflated, union } from "../geometry.ts";
import type { Camera } from "./camera.ts";
import { slideBack } from "./sliding.ts";
import { type Region, type Store, byDepth, isLoose } from "./store.ts";
import { Tray } from "./tray.ts";

/** What the rest of the player is told. */
export interface Observer {
  grabbed(pieces: number[]): void;
  /** `joined` holds the whole new region, if the drop made one. `settled` is whether it came on to the board. */
  dropped(pieces: number[], joined: number[] | undefined, settled: boolean): void;
  cancelled(pieces: number[]): void;
  changed(): void;
}

export class Play {
  readonly engine: Engine;
  readonly store: Store;
  readonly camera: Camera;
  readonly tray: Tray;
  readonly #observer: Observer;
  readonly #colours: () => Uint8Array;
  #order: Uint32Array | undefined;
  /** The piece in the hand, if it came from the tray. */
  #lifted: Region | undefined;

  /** `colours` gives each piece's mean colour, or nothing while those are not known. */
  constructor(engine: Engine, store: Store, camera: Camera, colours: () => Uint8Array, observer: Observer) {
    [this.engine, this.store, this.camera, this.#observer, this.#colours] = [engine, store, camera, observer, colours];
    this.tray = new Tray(store, () => this.#sorted());
  }

  get status(): Status {
    return this.store.state.status;
  }

  get holding(): boolean {
    return this.store.state.held.length > 0;
  }

  /** The keys of the selected regions. */
  get selected(): readonly number[] {
    return this.store.state.selected;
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
    this.store.set({ edgesOnly, selected: [], hinted: hidesHint ? [] : hinted });
  }

  /** Picks up a region, with the rest of the selection that is on the table if it is part of that. */
  grab(key: number): void {
    const { store } = this;
    if (!this.#isFree(key)) return;
    const comesAlong = (one: number) => one === key || (store.isShown(store.regionOf(one)!) && this.#isFree(one));
    const selected = this.selected.includes(key) ? this.selected.filter(comesAlong) : [key];
    const held = selected.flatMap((one) => this.store.regionOf(one) ?? []).toSorted(byDepth);
    this.engine.grab(Uint32Array.from(selected));
    if (this.store.state.guide) this.engine.markGuided();
    this.store.set({ selected, held, motion: IDENTITY, sliding: [] });
    this.#observer.grabbed(piecesOf(held));
  }

  /** Picks a piece up from the tray, and holds it with its middle at a point of the table. */
  lift(key: number, to: Point): void {
    if (!this.#isFree(key)) return;
    const region = (this.#lifted = this.store.regionOf(key)!);
    const { x, y } = centreOf(region.bounds);
    this.store.set({ selected: [] });
    this.tray.remove(key);
    this.grab(key);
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

  /** Turns a region where it lies, with the selection that it is part of. Without a pivot, it is their middle. */
  turnInPlace(key: number, steps: number, pivot?: Point): void {
    this.grab(key);
    if (!this.holding) return;
    this.turn(steps, pivot ?? centreOf(this.store.state.held.map(({ bounds }) => bounds).reduce(union)));
    this.drop();
    this.store.set({ outlined: true });
  }

  /** `reach` is the least distance at which it snaps, in pixels on the screen. */
  drop(reach = 0): void {
    if (!this.holding) return;
    this.#aim(reach);
    this.#release(this.engine.drop(), this.selected, this.selected.length > 1);
  }

  wouldSnap(reach: number): boolean {
    this.#aim(reach);
    return this.engine.wouldSnap();
  }

  /** Ends a press that did not move. In a group, that singles the region out. */
  tap(key: number, at: Point, wasSelected: boolean): void {
    if (!this.holding) return;
    this.#aim(0);
    const alone = this.store.state.held.length === 1;
    this.#release(this.engine.tap(key, at.x, at.y, wasSelected && alone), [key], true);
  }

  /** Puts back what is held, and joins nothing. */
  cancel(): void {
    if (!this.holding) return;
    const [pieces, lifted] = [piecesOf(this.store.state.held), this.#lifted];
    this.#lifted = undefined;
    this.engine.cancel();
    this.store.set({ held: [], outlined: true });
    if (lifted) this.tray.add([lifted.key]);
    this.#observer.cancelled(pieces);
  }

  /** Whether the tray would take any of what is held. */
  get mayPutAside(): boolean {
    return this.tray.isOpen && this.store.state.held.some(isLoose);
  }

  /** Puts the loose pieces that are held into the tray, and the rest back. */
  putAside(): void {
    const keys = this.store.state.held.map(({ key }) => key);
    this.tray.add(keys);
    this.store.set({ selected: [] });
    this.#observer.changed();
    this.cancel();
  }

  /** Puts the loose pieces in rows, or `only` these. */
  tidy(only?: number[]): void {
    const wanted = only && new Set(only);
    const moves = (piece: number) => (wanted?.has(piece) ?? true) && this.#isFree(piece);
    this.change((engine) => engine.tidy(this.#sorted().filter(moves)));
  }

  undo(): void {
    this.tray.retrace(() => this.change((engine) => engine.undo()));
  }

  redo(): void {
    this.tray.retrace(() => this.change((engine) => engine.redo()));
  }

  /** Makes a change that no hand makes: undo, tidying, loading and the like. */
  change(action: (engine: Engine) => void): void {
    this.cancel();
    action(this.engine);
    this.store.sync({ selected: [] });
    this.#endHintIfFollowed();
    this.#observer.changed();
  }

  /**
   * Takes in a change from elsewhere. The selection follows its regions, and a drag goes on. Only if what is held
   * has itself been changed is that put down, through `interrupt`.
   */
  absorb(action: (engine: Engine) => void, interrupt: () => void): void {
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
  }

  /** Whether no other player holds the region of this piece. */
  #isFree(piece: number): boolean {
    return !this.store.isTaken(this.store.regionOf(piece)!);
  }

  /** Tells the engine how near a drop snaps, and that all of the table in view may be used. */
  #aim(reach: number): void {
    const { area, isFixed, scale } = this.camera;
    // A fixed view cannot be moved to see the rest of a piece at its edge.
    const margin = Math.min(this.store.about.side / 2, area.width / 4, area.height / 4);
    const { x, y, width, height } = isFixed ? inflated(area, -margin) : union(this.status.table, area);
    this.engine.setRoom(x, y, width, height);
    this.engine.setReach(reach / scale);
  }

  #release(joins: Uint32Array, selected: readonly number[], outlined: boolean): void {
    const [{ held }, lifted] = [this.store.state, this.#lifted];
    const [pieces, hasJoined] = [piecesOf(held), joins.length > 0];
    this.#lifted = undefined;
    this.store.sync({ held: [], selected: hasJoined ? [] : selected, outlined });
    const region = this.store.regionOf(pieces[0]!)!;
    const settled = region.placed && !held.some(({ placed }) => placed);
    if (settled) this.store.set({ selected: [] });
    if (lifted) this.tray.noteTrip(lifted);
    this.#endHintIfFollowed();
    this.#observer.dropped(pieces, hasJoined ? region.pieces.slice() : undefined, settled);
  }

  /** A hint lasts until its two pieces are joined, or its one piece lies at its place. */
  #endHintIfFollowed(): void {
    const { store } = this;
    const [piece, other] = store.state.hinted;
    if (piece === undefined) return;
    const region = store.regionOf(piece)!;
    const away = distance(centreOf(region.bounds), centreOf(store.pieceBoxes[piece]!));
    const isAtItsPlace = region.pieces.length > 1 || (region.turn === 0 && away <= store.about.rules.snap);
    if (other === undefined ? isAtItsPlace : store.regionOf(other) === region) store.set({ hinted: [] });
  }

  #sorted(): Uint32Array {
    if (this.#order) return this.#order;
    const colours = this.#colours();
    const order = this.engine.sortedPieces(colours);
    if (colours.length > 0) this.#order = order;
    return order;
  }

  #moved(): void {
    this.store.set({ motion: [...this.engine.motion()] as unknown as Matrix });
  }
}

function piecesOf(regions: readonly Region[]): number[] {
  return regions.flatMap((region) => region.pieces).toSorted((a, b) => a - b);
}
