/** A game in progress: it makes each move in the engine, and keeps the board true to it. */

import type { Engine, Status } from "#wasm";
import type { Board } from "./board.ts";
import type { Camera } from "./camera.ts";
import type { Hand } from "./hand.ts";
import type { Marks } from "./marks.ts";
import type { Point } from "./geometry.ts";
import type { RegionView } from "./region-view.ts";

/** What the rest of the player is told. */
export interface Observer {
  grabbed(pieces: number[]): void;
  /** `joined` holds the whole new region, if the drop made one. */
  dropped(pieces: number[], joined: number[] | undefined): void;
  cancelled(pieces: number[]): void;
  changed(): void;
}

export class Play {
  status: Status;
  readonly engine: Engine;
  readonly board: Board;
  readonly camera: Camera;
  readonly marks: Marks;
  readonly #hand: Hand;
  readonly #observer: Observer;
  #selected: number[] = [];
  #held: RegionView[] = [];
  #table = "";

  constructor(engine: Engine, parts: { board: Board; camera: Camera; hand: Hand; marks: Marks }, observer: Observer) {
    this.engine = engine;
    this.board = parts.board;
    this.camera = parts.camera;
    this.marks = parts.marks;
    this.#hand = parts.hand;
    this.#observer = observer;
    this.status = engine.status();
    this.camera.onMove = () => this.#showHand();
  }

  get holding(): boolean {
    return this.#held.length > 0;
  }

  /** The keys of the selected regions. */
  get selected(): readonly number[] {
    return this.#selected;
  }

  /** The region that holds `piece`. */
  viewOf(piece: number): RegionView | undefined {
    return this.board.views.get(this.engine.keyOf(piece) ?? -1);
  }

  select(pieces: Iterable<number>): void {
    const views = new Set(this.status.solved ? [] : [...pieces].flatMap((piece) => this.viewOf(piece) ?? []));
    this.#selected = [...views].map((view) => view.region.key);
    this.marks.select([...views].map((view) => view.trace("outline")));
  }

  toggle(key: number): void {
    this.select(
      this.#selected.includes(key) ? this.#selected.filter((other) => other !== key) : [...this.#selected, key],
    );
  }

  /** Picks up a region, with the rest of the selection if it is part of that. */
  grab(key: number): void {
    if (!this.#selected.includes(key)) this.#selected = [key];
    this.#held = this.#selected
      .flatMap((one) => this.viewOf(one) ?? [])
      .toSorted((a, b) => a.region.depth - b.region.depth);
    this.engine.grab(Uint32Array.from(this.#selected));
    this.camera.settle();
    this.marks.select([]);
    this.#hand.take(this.#held);
    this.#showHand();
    this.#observer.grabbed(piecesOf(this.#held));
  }

  drag(dx: number, dy: number): void {
    this.engine.drag(dx, dy);
    this.#showHand();
  }

  turn(steps: number, pivot: Point): void {
    this.engine.turn(steps, pivot.x, pivot.y);
    this.#showHand();
  }

  drop(): void {
    this.#release(() => this.engine.drop());
  }

  /** Ends a press that did not move. In a group, that singles the region out. */
  tap(key: number, at: Point, wasSelected: boolean): void {
    const alone = this.#held.length === 1;
    this.#selected = [key];
    this.#release(() => this.engine.tap(key, at.x, at.y, wasSelected && alone));
  }

  /** Puts back what is held, and joins nothing. */
  cancel(): void {
    if (!this.holding) return;
    this.engine.cancel();
    this.#hand.empty();
    const held = this.#held.splice(0);
    this.board.putBack(held);
    this.select(this.#selected);
    this.#observer.cancelled(piecesOf(held));
  }

  /** Makes a change that no hand makes: undo, tidying, loading and the like. */
  change(action: (engine: Engine) => void): void {
    this.cancel();
    action(this.engine);
    this.#selected = [];
    this.#sync();
    this.#observer.changed();
  }

  #release(move: () => Uint32Array): void {
    if (!this.holding) return;
    const held = this.#held.splice(0);
    const [pieces, flash] = [piecesOf(held), held[0]!.trace("outline flash")];
    const joins = move();
    this.#hand.empty();
    this.#sync();
    this.board.putBack(held.filter((view) => this.board.views.get(view.region.key) === view));
    const joined = joins.length > 0 ? this.viewOf(pieces[0]!) : undefined;
    if (joined) {
      this.marks.flash(joined.trace("outline flash", flash.getAttribute("d")!));
      this.select([]);
    }
    this.#observer.dropped(pieces, joined?.region.pieces);
  }

  #sync(): void {
    this.status = this.engine.status();
    const table = JSON.stringify(this.status.table);
    if (table !== this.#table) {
      this.#table = table;
      for (const part of [this.camera, this.board, this.marks]) part.setTable(this.status.table);
    }
    this.board.apply(this.engine.takeChanges(), this.status.solved);
    this.marks.hint([]);
    this.select(this.#selected);
  }

  #showHand(): void {
    if (this.holding) this.#hand.show(this.camera.matrix.multiply(new DOMMatrix([...this.engine.motion()])));
  }
}

function piecesOf(views: RegionView[]): number[] {
  return views.flatMap((view) => view.region.pieces).toSorted((a, b) => a - b);
}
