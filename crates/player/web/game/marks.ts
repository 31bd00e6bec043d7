/** What is drawn over the pieces: the selection, a hint, the flash of a join, and confetti. */

import type { Rect } from "#wasm";
import { make, prefersReducedMotion, set, svg } from "./dom.ts";
import { viewBox } from "./geometry.ts";

const FLASH_MS = 450;
const CONFETTI = ["#ffe082", "#ff8a80", "#80d8ff", "#b9f6ca", "#ea80fc"];

export class Marks {
  readonly #sheet: HTMLElement;
  readonly #selection = svg("g");
  readonly #hint = svg("g");
  readonly #layer = svg("svg", {}, this.#selection, this.#hint);

  constructor(sheet: HTMLElement) {
    this.#sheet = sheet;
    sheet.append(this.#layer);
  }

  setTable(table: Rect): void {
    set(this.#layer, { viewBox: viewBox(table) });
  }

  select(outlines: SVGPathElement[]): void {
    this.#selection.replaceChildren(...outlines);
  }

  hint(outlines: SVGPathElement[]): void {
    this.#hint.replaceChildren(...outlines);
  }

  /** A layer of its own fades without redrawing the board. */
  flash(outline: SVGPathElement): void {
    const layer = svg("svg", { viewBox: this.#layer.getAttribute("viewBox") ?? "" }, outline);
    this.#sheet.append(layer);
    if (prefersReducedMotion()) setTimeout(() => layer.remove(), FLASH_MS);
    else layer.animate({ opacity: [1, 0] }, { duration: FLASH_MS, easing: "ease-out" }).onfinish = () => layer.remove();
  }
}

export function throwConfetti(stage: HTMLElement): void {
  if (prefersReducedMotion()) return;
  for (let index = 0; index < 70; index++) {
    const scrap = make("div", { class: "confetti" });
    scrap.style.cssText = `left:${Math.random() * 100}%;background:${CONFETTI[index % CONFETTI.length]}`;
    stage.append(scrap);
    const landing = `translate(${(Math.random() - 0.5) * 240}px,${stage.clientHeight + 40}px) rotate(${(Math.random() - 0.5) * 1400}deg)`;
    const timing = { duration: 1700 + Math.random() * 1300, delay: Math.random() * 700, easing: "ease-in" };
    scrap.animate({ transform: landing }, timing).onfinish = () => scrap.remove();
  }
}

export function sweepConfetti(stage: HTMLElement): void {
  for (const scrap of stage.querySelectorAll(".confetti")) scrap.remove();
}
