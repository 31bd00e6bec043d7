/** Hints: highlights pieces that fit together, announces directions, and points to a highlight that is out of view. */

import { make } from "../dom.ts";
import { type Point, centreOf, contains, inflated, nearestIn, transformed } from "../geometry.ts";
import { type Keyboard, pickUpPoint } from "../input/keyboard.ts";
import type { Shell } from "../page/shell.ts";
import type { Play } from "../state/play.ts";
import type { Region } from "../state/store.ts";
import type { Translate, StringName } from "../words.ts";

/** The distance in CSS pixels from the stage's edge to the arrow that points to an off-screen hint. */
const ARROW_INSET = 22;

interface HintsDeps {
  play: Play;
  shell: Shell;
  keyboard: Keyboard;
  say: Translate;
}

export class Hints {
  readonly #deps: HintsDeps;
  readonly #arrow = make("div", { class: "hint-arrow", hidden: "" });

  constructor(deps: HintsDeps) {
    const { play, shell } = (this.#deps = deps);
    shell.stage.append(this.#arrow);
    play.camera.follow(() => this.#pointToMark());
    play.store.follow(() => this.#pointToMark());
  }

  give(): void {
    const { play, shell, keyboard } = this.#deps;
    const { store, camera } = play;
    play.cancel();
    const [piece, other] = this.#choosePair();
    if (piece === undefined || other === undefined) return;
    const [moving, still] = [store.regionOf(piece)!, store.regionOf(other)!];
    // Pieces cannot be joined in the tray. If the neighbour is in the tray, highlight the piece's place on the board.
    const hinted = store.isInTray(still) ? [piece] : [piece, other];
    keyboard.point(moving.key);
    store.sync({ hinted });
    for (const point of this.#marks().toReversed()) if (!contains(camera.area, point)) camera.reveal(point);
    shell.announce(this.#directions(moving, hinted.length > 1 ? still : undefined));
    shell.focus();
  }

  /**
   * Returns a hint as `[piece to move, piece that it fits]`, or an empty array if there is none. Turns the edges-only
   * filter off only if no two of the pieces that the filter shows fit together.
   */
  #choosePair(): number[] {
    const { play } = this.#deps;
    const { store, engine } = play;
    const asked = play.selected.length === 1 ? play.selected[0] : undefined;
    let pieces = engine.hint(asked);
    if (pieces.length === 0 && store.state.edgesOnly) {
      play.showEdgesOnly(false);
      pieces = engine.hint(asked);
    }
    const weight = (piece: number) => {
      const region = store.regionOf(piece)!;
      if (region.placed) return Number.MAX_SAFE_INTEGER;
      return store.isInTray(region) ? 0 : region.pieces.length;
    };
    // The region with the lower weight moves. In a tie, the region that the player selected moves.
    return (asked === undefined ? [...pieces].toReversed() : [...pieces]).toSorted((a, b) => weight(a) - weight(b));
  }

  /**
   * Returns directions, in key presses, for moving the region `moving` to join `still`. If `still` is undefined, the
   * directions lead to the region's correct place on the board.
   */
  #directions(moving: Region, still: Region | undefined): string {
    const { play, say } = this.#deps;
    const { snap, turns: fullTurn } = play.store.about.rules;
    const toPlace = new DOMMatrix(still?.matrix).multiply(new DOMMatrix(moving.matrix).inverse());
    const [from, to] = [pickUpPoint(play, moving), toPlace.transformPoint(centreOf(moving.bounds))];
    const [across, down] = [Math.round((to.x - from.x) / snap) + 0, Math.round((to.y - from.y) / snap) + 0];
    const turns = ((still?.turn ?? 0) - moving.turn + fullTurn) % fullTurn;
    const legs: [StringName, number][] = [
      ["stepsRight", across],
      ["stepsLeft", -across],
      ["stepsDown", down],
      ["stepsUp", -down],
      ["stepsRound", turns],
    ];
    const way = legs.filter(([, steps]) => steps > 0).map(([word, steps]) => say(word, { steps }));
    // An author's custom string may still use the placeholders `across`, `down` and `turns`.
    return say("hinted", { way: way.join(", ") || say("stepsNone"), across, down, turns });
  }

  /** Returns the centres of the hint's highlights in table coordinates, omitting pieces that are held or hidden. */
  #marks(): Point[] {
    const { store } = this.#deps.play;
    const { hinted, held } = store.state;
    const boxes = hinted.flatMap((piece) => {
      const region = store.regionOf(piece)!;
      return store.isShown(region) && !held.some(({ key }) => key === region.key)
        ? transformed(store.pieceBoxes[piece]!, region.matrix)
        : [];
    });
    return [...boxes, ...(hinted.length === 1 ? [store.pieceBoxes[hinted[0]!]!] : [])].map(centreOf);
  }

  #pointToMark(): void {
    const { play, shell } = this.#deps;
    const mark = this.#marks().find((point) => !contains(play.camera.area, point));
    if (this.#arrow.hidden !== !mark) this.#arrow.hidden = !mark;
    if (!mark) return;
    const to = play.camera.toStage(mark);
    const { x, y } = nearestIn(inflated({ x: 0, y: 0, width: shell.width, height: shell.height }, -ARROW_INSET), to);
    this.#arrow.style.transform = `translate(${x}px, ${y}px) rotate(${Math.atan2(to.y - y, to.x - x)}rad)`;
  }
}
