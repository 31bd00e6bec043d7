/** The layer that carries what is held. It moves by scrolling, so a drag redraws nothing. */

import { make, set, svg } from "./dom.ts";
import type { RegionView } from "./region-view.ts";
import type { Shell } from "./shell.ts";

export class Hand {
  readonly #shell: Shell;
  readonly #carried = svg("g");
  readonly #outlines = svg("g");
  readonly #room = make("div", { class: "room sheet" }, make("slot", { name: "hand" }), svg("svg", {}, this.#outlines));
  readonly #scroller = make("div", { class: "scroller hand", tabindex: -1, "aria-hidden": "true" }, this.#room);
  readonly #layer = svg("svg", { slot: "hand" }, this.#carried);
  /** From the table to the stage, when the layer was last drawn. */
  #drawn: DOMMatrix | undefined;

  constructor(shell: Shell) {
    this.#shell = shell;
    // Firefox scrolls this cheaply only if it comes before the board.
    shell.stage.prepend(this.#scroller);
    shell.host.append(this.#layer);
  }

  take(views: RegionView[]): void {
    this.#carried.append(...views.map((view) => view.group));
    this.#outlines.replaceChildren(...views.map((view) => view.trace("outline")));
    this.#scroller.classList.add("holding");
    this.#drawn = undefined;
  }

  /**
   * Shows what is held under `matrix`, from the table to the stage.
   *
   * The layer is three stages wide and high, and is drawn with the stage in its middle. While the matrix differs from
   * the drawn one only by a translation of under one stage, scrolling shows it. Otherwise the layer is drawn again.
   */
  show(matrix: DOMMatrix): void {
    const { width, height } = this.#shell;
    const drawn = this.#drawn;
    const reusable =
      drawn?.a === matrix.a &&
      drawn.b === matrix.b &&
      Math.abs(matrix.e - drawn.e) < width &&
      Math.abs(matrix.f - drawn.f) < height;
    if (reusable) return this.#scroller.scrollTo(width - (matrix.e - drawn.e), height - (matrix.f - drawn.f));
    this.#drawn = matrix;
    this.#room.style.cssText = `width:${3 * width}px;height:${3 * height}px`;
    const transform = new DOMMatrix().translate(width, height).multiply(matrix).toString();
    for (const group of [this.#carried, this.#outlines]) set(group, { transform });
    this.#scroller.scrollTo(width, height);
  }

  /** The board takes the groups back itself. */
  empty(): void {
    this.#outlines.replaceChildren();
    this.#scroller.classList.remove("holding");
  }
}
