/** What a player can do. Each move is made in the engine, and the store then mirrors it. */

import type { Engine, Status } from "#wasm";
import { IDENTITY, type Matrix, type Point } from "../geometry.ts";
import type { Camera } from "./camera.ts";
import { type Region, type Store, byDepth } from "./store.ts";

/** What the rest of the player is told. */
export interface Observer {
  grabbed(pieces: number[]): void;
  /** `joined` holds the whole new region, if the drop made one. */
  dropped(pieces: number[], joined: number[] | undefined): void;
  cancelled(pieces: number[]): void;
  changed(): void;
}

export class Play {
  readonly engine: Engine;
  readonly store: Store;
  readonly camera: Camera;
  readonly #observer: Observer;

  constructor(engine: Engine, store: Store, camera: Camera, observer: Observer) {
    [this.engine, this.store, this.camera, this.#observer] = [engine, store, camera, observer];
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
    const keys = new Set(
      this.status.solved ? [] : [...pieces].flatMap((piece) => this.store.regionOf(piece)?.key ?? []),
    );
    this.store.set({ selected: [...keys], outlined: true });
  }

  toggle(key: number): void {
    this.select(this.selected.includes(key) ? this.selected.filter((other) => other !== key) : [...this.selected, key]);
  }

  showEdgesOnly(edgesOnly: boolean): void {
    this.cancel();
    this.engine.setEdgesOnly(edgesOnly);
    this.store.set({ edgesOnly, selected: [] });
  }

  /** Picks up a region, with the rest of the selection if it is part of that. */
  grab(key: number): void {
    const selected = this.selected.includes(key) ? this.selected : [key];
    const held = selected.flatMap((one) => this.store.regionOf(one) ?? []).toSorted(byDepth);
    this.engine.grab(Uint32Array.from(selected));
    this.store.set({ selected, held, motion: IDENTITY });
    this.#observer.grabbed(piecesOf(held));
  }

  drag(dx: number, dy: number): void {
    this.engine.drag(dx, dy);
    this.#moved();
  }

  turn(steps: number, pivot: Point): void {
    this.engine.turn(steps, pivot.x, pivot.y);
    this.#moved();
  }

  drop(): void {
    if (this.holding) this.#release(this.engine.drop(), this.selected, this.selected.length > 1);
  }

  /** Ends a press that did not move. In a group, that singles the region out. */
  tap(key: number, at: Point, wasSelected: boolean): void {
    const alone = this.store.state.held.length === 1;
    if (this.holding) this.#release(this.engine.tap(key, at.x, at.y, wasSelected && alone), [key], true);
  }

  /** Puts back what is held, and joins nothing. */
  cancel(): void {
    if (!this.holding) return;
    const pieces = piecesOf(this.store.state.held);
    this.engine.cancel();
    this.store.set({ held: [], outlined: true });
    this.#observer.cancelled(pieces);
  }

  /** Makes a change that no hand makes: undo, tidying, loading and the like. */
  change(action: (engine: Engine) => void): void {
    this.cancel();
    action(this.engine);
    this.store.sync({ selected: [], hinted: [] });
    this.#observer.changed();
  }

  #release(joins: Uint32Array, selected: readonly number[], outlined: boolean): void {
    const [pieces, hasJoined] = [piecesOf(this.store.state.held), joins.length > 0];
    this.store.sync({ held: [], hinted: [], selected: hasJoined ? [] : selected, outlined });
    this.#observer.dropped(pieces, hasJoined ? this.store.regionOf(pieces[0]!)?.pieces.slice() : undefined);
  }

  #moved(): void {
    this.store.set({ motion: [...this.engine.motion()] as unknown as Matrix });
  }
}

function piecesOf(regions: readonly Region[]): number[] {
  return regions.flatMap((region) => region.pieces).toSorted((a, b) => a - b);
}
