/** Giving a hint: marking what fits, saying the way, and pointing to a mark that is out of view. */

import { make } from "../dom.ts";
import { type Point, centreOf, contains, inflated, nearestIn, transformed } from "../geometry.ts";
import { type Keyboard, pickUpPoint } from "../input/keyboard.ts";
import type { Shell } from "../page/shell.ts";
import type { Play } from "../state/play.ts";
import type { Region } from "../state/store.ts";
import type { Say, Word } from "../words.ts";

/** How far inside the stage the arrow stands, in pixels. */
const ARROW_INSET = 22;

interface Parts {
  play: Play;
  shell: Shell;
  keyboard: Keyboard;
  say: Say;
}

export class Hints {
  readonly #parts: Parts;
  readonly #arrow = make("div", { class: "hint-arrow", hidden: "" });

  constructor(parts: Parts) {
    const { play, shell } = (this.#parts = parts);
    shell.stage.append(this.#arrow);
    play.camera.follow(() => this.#pointToMark());
    play.store.follow(() => this.#pointToMark());
  }

  give(): void {
    const { play, shell, keyboard } = this.#parts;
    const { store, camera } = play;
    play.cancel();
    const [piece, other] = this.#pair();
    if (piece === undefined || other === undefined) return;
    const [moving, still] = [store.regionOf(piece)!, store.regionOf(other)!];
    // Nothing can be joined in the tray, so a piece whose neighbour is there too is shown its own place.
    const hinted = store.isInTray(still) ? [piece] : [piece, other];
    keyboard.point(moving.key);
    store.sync({ hinted });
    for (const point of this.#marks().toReversed()) if (!contains(camera.area, point)) camera.reveal(point);
    shell.announce(this.#way(moving, hinted.length > 1 ? still : undefined));
    shell.focus();
  }

  /** The piece to move, and the one that it fits. The edge filter is lifted only if no two that it shows fit. */
  #pair(): number[] {
    const { play } = this.#parts;
    const { store, engine } = play;
    const asked = play.selected.length === 1 ? play.selected[0] : undefined;
    let pieces = engine.hint(asked, store.state.edgesOnly);
    if (pieces.length === 0 && store.state.edgesOnly) {
      play.showEdgesOnly(false);
      pieces = engine.hint(asked, false);
    }
    const weight = (piece: number) => {
      const region = store.regionOf(piece)!;
      if (region.placed) return Number.MAX_SAFE_INTEGER;
      return store.isInTray(region) ? 0 : region.pieces.length;
    };
    // Of two alike, the one that was asked about moves.
    return (asked === undefined ? [...pieces].toReversed() : [...pieces]).toSorted((a, b) => weight(a) - weight(b));
  }

  /** Tells a keyboard player how to carry `moving` to `still`, or else to its own place. */
  #way(moving: Region, still: Region | undefined): string {
    const { play, say } = this.#parts;
    const { snap, turns: fullTurn } = play.store.about.rules;
    const toPlace = new DOMMatrix(still?.matrix).multiply(new DOMMatrix(moving.matrix).inverse());
    const [from, to] = [pickUpPoint(play, moving), toPlace.transformPoint(centreOf(moving.bounds))];
    const [across, down] = [Math.round((to.x - from.x) / snap) + 0, Math.round((to.y - from.y) / snap) + 0];
    const turns = ((still?.turn ?? 0) - moving.turn + fullTurn) % fullTurn;
    const legs: [Word, number][] = [
      ["stepsRight", across],
      ["stepsLeft", -across],
      ["stepsDown", down],
      ["stepsUp", -down],
      ["stepsRound", turns],
    ];
    const way = legs.filter(([, steps]) => steps > 0).map(([word, steps]) => say(word, { steps }));
    // An author's own string may still name the three numbers.
    return say("hinted", { way: way.join(", ") || say("stepsNone"), across, down, turns });
  }

  /** Where the hint's marks lie on the table. One in the hand or the tray is left out. */
  #marks(): Point[] {
    const { store } = this.#parts.play;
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
    const { play, shell } = this.#parts;
    const mark = this.#marks().find((point) => !contains(play.camera.area, point));
    if (this.#arrow.hidden !== !mark) this.#arrow.hidden = !mark;
    if (!mark) return;
    const to = play.camera.toStage(mark);
    const { x, y } = nearestIn(inflated({ x: 0, y: 0, width: shell.width, height: shell.height }, -ARROW_INSET), to);
    this.#arrow.style.transform = `translate(${x}px, ${y}px) rotate(${Math.atan2(to.y - y, to.x - x)}rad)`;
  }
}
