/**
 * Tracks which loose pieces are in the tray. The tray is local to one player, and is not in the game or its move log.
 */

import { type Region, type Store, isLoose } from "./store.ts";

export class Tray {
  readonly #store: Store;
  readonly #order: () => Uint32Array;
  /** For each piece that was moved out of the tray, its transforms before and after that move, for undo and redo. */
  readonly #movesOut = new Map<number, { from: string; to: string }>();

  /** Creates the tray's model. `order` returns the numbers of all pieces in the order in which the tray shows them. */
  constructor(store: Store, order: () => Uint32Array) {
    [this.#store, this.#order] = [store, order];
  }

  get isOpen(): boolean {
    return this.#store.state.tray !== undefined;
  }

  /** Returns the regions that the tray shows, sorted by whether they are edge pieces and by colour. */
  regions(): Region[] {
    const store = this.#store;
    const { tray } = store.state;
    const pieces = tray?.size ? [...this.#order()].filter((piece) => tray.has(piece)) : [];
    return pieces.map((piece) => store.regionOf(piece)!).filter((region) => !store.isFilteredOut(region));
  }

  /** Opens the tray if it is closed, and adds those of `pieces` that are loose (neither joined nor placed). */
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

  /** Closes the tray. Its pieces reappear on the table where they lay before. */
  close(): void {
    this.#movesOut.clear();
    if (this.isOpen) this.#store.set({ tray: undefined });
  }

  /** Records that a piece was moved from the tray to the table, for undo. `was` is its region before the move. */
  recordMoveOut(was: Region): void {
    this.#movesOut.set(was.key, { from: was.transform, to: this.#store.regionOf(was.key)!.transform });
  }

  /**
   * Runs `step`, an undo or a redo, and updates the tray to match. Undoing a piece's move out of the tray puts the
   * piece back into the tray, and redoing that move takes it out again.
   */
  trackUndoRedo(step: () => void): void {
    const transformOf = (piece: number) => this.#store.regionOf(piece)!.transform;
    const moves = [...this.#movesOut].map(([piece, move]) => ({ piece, ...move, was: transformOf(piece) }));
    step();
    for (const { piece, from, to, was } of moves) {
      const now = transformOf(piece);
      if (now !== was && now === from) this.add([piece]);
      if (now !== was && now === to) this.remove(piece);
    }
  }
}
