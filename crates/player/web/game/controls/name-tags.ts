/** Shows the names of pieces, such as the countries of a map, for a moment after they are placed. */

import { make } from "../dom.ts";
import { inflated, nearestIn } from "../geometry.ts";
import type { Shell } from "../page/shell.ts";
import type { Play } from "../state/play.ts";

/** The time in milliseconds for which a name shows. */
const SHOWN_MS = 3000;

/** The most pieces whose names are shown at once. */
const MAX_TAGS = 3;

export class NameTags {
  readonly #play: Play;
  readonly #shell: Shell;
  #tags: { piece: number; tag: HTMLElement }[] = [];
  #timer = 0;

  constructor(play: Play, shell: Shell, signal: AbortSignal) {
    [this.#play, this.#shell] = [play, shell];
    play.camera.follow(() => this.#position());
    play.store.follow(() => this.#position());
    signal.addEventListener("abort", () => this.hide());
  }

  /**
   * Shows the names of the `dropped` pieces, and returns them. If a large region was dropped onto a few pieces, their
   * names are shown instead. `joined` has every piece of the resulting region.
   */
  show(dropped: number[], joined: number[] = []): string[] {
    const { names } = this.#play.store.about;
    if (names.length === 0) return [];
    const held = new Set(dropped);
    const others = joined.filter((piece) => !held.has(piece));
    const fewer = others.length > 0 && others.length < dropped.length ? others : dropped;
    const named = fewer.length > MAX_TAGS ? [] : fewer.filter((piece) => names[piece]);
    this.hide();
    this.#tags = named.map((piece) => ({
      piece,
      tag: make("bdi", { class: "name-tag", "aria-hidden": "true" }, names[piece]!),
    }));
    this.#shell.stage.append(...this.#tags.map(({ tag }) => tag));
    this.#position();
    this.#timer = window.setTimeout(() => this.hide(), SHOWN_MS);
    return named.map((piece) => names[piece]!);
  }

  hide(): void {
    clearTimeout(this.#timer);
    for (const { tag } of this.#tags.splice(0)) tag.remove();
  }

  /** Puts each tag just above the middle of its piece, and wholly on the stage. */
  #position(): void {
    const { engine, store, camera } = this.#play;
    for (const { piece, tag } of this.#tags) {
      const [x, y] = engine.pieceMiddle(piece);
      const middle = camera.toStage(new DOMMatrix(store.regionOf(piece)!.matrix).transformPoint({ x: x!, y: y! }));
      const [width, height] = [tag.offsetWidth, tag.offsetHeight];
      const room = { x: 0, y: 0, width: this.#shell.width - width, height: this.#shell.height - height };
      const corner = nearestIn(inflated(room, -4), { x: middle.x - width / 2, y: middle.y - height - 10 });
      tag.style.translate = `${corner.x}px ${corner.y}px`;
    }
  }
}
