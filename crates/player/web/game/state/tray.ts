/** Which loose pieces wait in the tray. It is this player's own, and no part of the game or its log. */

import { type Region, type Store, isLoose } from "./store.ts";

export class Tray {
  readonly #store: Store;
  readonly #order: () => Uint32Array;
  /** For each piece that was played from the tray, its transforms before and after that move. */
  readonly #trips = new Map<number, { from: string; to: string }>();

  /** `order` gives every piece, sorted. */
  constructor(store: Store, order: () => Uint32Array) {
    [this.#store, this.#order] = [store, order];
  }

  get isOpen(): boolean {
    return this.#store.state.tray !== undefined;
  }

  /** What it shows, by edge and by colour. */
  regions(): Region[] {
    const store = this.#store;
    const { tray } = store.state;
    const pieces = tray?.size ? [...this.#order()].filter((piece) => tray.has(piece)) : [];
    return pieces.map((piece) => store.regionOf(piece)!).filter((region) => !store.isFilteredOut(region));
  }

  /** Opens it if it is closed, and puts in those of `pieces` that are loose. */
  add(pieces: Iterable<number>): void {
    const loose = [...pieces].filter((piece) => {
      const region = this.#store.regionOf(piece);
      return region && isLoose(region);
    });
    this.#store.set({ tray: new Set([...(this.#store.state.tray ?? []), ...loose]) });
  }

  remove(piece: number): void {
    const tray = new Set(this.#store.state.tray);
    if (tray.delete(piece)) this.#store.set({ tray });
  }

  /** Its pieces show on the table again, where they lay before. */
  close(): void {
    this.#trips.clear();
    if (this.isOpen) this.#store.set({ tray: undefined });
  }

  /** Notes that a piece, which lay in the tray as `was`, has been played. */
  noteTrip(was: Region): void {
    this.#trips.set(was.key, { from: was.transform, to: this.#store.regionOf(was.key)!.transform });
  }

  /** Runs an undo or a redo. A piece whose move from the tray it takes back goes back in, and out again with a redo. */
  retrace(step: () => void): void {
    const transformOf = (piece: number) => this.#store.regionOf(piece)!.transform;
    const trips = [...this.#trips].map(([piece, trip]) => ({ piece, ...trip, was: transformOf(piece) }));
    step();
    for (const { piece, from, to, was } of trips) {
      const now = transformOf(piece);
      if (now !== was && now === from) this.add([piece]);
      if (now !== was && now === to) this.remove(piece);
    }
  }
}
