/**
 * The tray on the screen: a strip that scrolls, with a small canvas for each piece.
 *
 * Only the pieces in view have one, so it costs the same for 50 pieces as for 20,000.
 */

import { make, prefersReducedMotion } from "../dom.ts";
import { centreOf, scaleToFit } from "../geometry.ts";
import { wheelPixels } from "../input/wheel.ts";
import { SLOT, TRAY_PADDING } from "../page/layout.ts";
import type { Shell } from "../page/shell.ts";
import { type Context, free, newContext } from "../paint/canvas.ts";
import type { Cardboard } from "../paint/cardboard.ts";
import type { Play } from "../state/play.ts";
import type { Region, Update } from "../state/store.ts";
import type { Say } from "../words.ts";

/** A piece with its tabs is about this many sides across. */
const ACROSS = 1.6;

/** The pixels that a slot keeps free for a piece's shadow and outline. */
const SHADOW = 8;

/** A fling slows to a third of its speed in this time. */
const FLING_MS = 325;

/** It ends below this speed, in pixels a millisecond. */
const SLOWEST = 0.03;

interface Slot {
  context: Context;
  /** What it shows, to tell when it is out of date. */
  look: string;
}

export class Strip {
  readonly element: HTMLElement;
  readonly #play: Play;
  readonly #shell: Shell;
  readonly #cardboard: Cardboard;
  readonly #rail = make("div", { class: "rail", "aria-hidden": "true" });
  readonly #empty: HTMLElement;
  readonly #slots = new Map<number, Slot>();
  #regions: Region[] = [];
  #isRunning = false;
  #isUpright = false;
  #frame = 0;

  constructor(play: Play, shell: Shell, cardboard: Cardboard, say: Say, signal: AbortSignal) {
    [this.#play, this.#shell, this.#cardboard] = [play, shell, cardboard];
    this.#empty = make("p", {}, say("trayEmpty"));
    const attributes = { class: "tray", role: "group", "aria-label": say("tray"), tabindex: 0, hidden: "" };
    this.element = make("div", attributes, this.#empty, this.#rail);
    this.element.addEventListener("scroll", () => this.refresh());
    this.element.addEventListener("wheel", (event) => this.#wheeled(event), { passive: false });
    play.store.follow((update) => this.#follow(update));
    // The view is fitted again whenever the stage, and with it the tray, has changed shape.
    play.camera.follow(() => play.camera.moving || this.refresh());
    signal.addEventListener("abort", () => {
      this.#isRunning = false;
      this.fling(0);
      for (const { context } of this.#slots.values()) free(context);
    });
  }

  /** Shows the pieces, now that the picture has loaded. */
  start(): void {
    this.#isRunning = true;
    this.#regions = this.#play.tray.regions();
    this.refresh();
  }

  /** The piece whose slot an event is in. */
  pieceOf({ target }: Event): number | undefined {
    return [...this.#slots].find(([, { context }]) => context.canvas === target)?.[0];
  }

  scrollBy(pixels: number): void {
    this.element[this.#axis] += pixels;
  }

  /** Lets it run on from this speed, in pixels a millisecond. */
  fling(speed: number): void {
    cancelAnimationFrame(this.#frame);
    if (Math.abs(speed) < SLOWEST || prefersReducedMotion()) return;
    const before = performance.now();
    this.#frame = requestAnimationFrame(() => {
      const lasted = performance.now() - before;
      this.scrollBy(speed * lasted);
      this.fling(speed * Math.exp(-lasted / FLING_MS));
    });
  }

  /** Gives each piece in view its slot, and frees the others. */
  refresh(): void {
    const shape = this.#shell.tray;
    if (!this.#isRunning || (!shape && this.#slots.size === 0)) return;
    const { upright = false, lanes = 1 } = shape ?? {};
    const length = `${Math.ceil(this.#regions.length / lanes) * SLOT}px`;
    Object.assign(this.#rail.style, upright ? { width: "", height: length } : { width: length, height: "" });
    this.#empty.hidden = this.#regions.length > 0;

    // A tray that has turned with the phone starts again from its beginning.
    if (upright !== this.#isUpright) this.#reveal(this.#play.store.state.hinted[0]);
    this.#isUpright = upright;
    const scrolled = this.element[this.#axis];
    const first = lanes * Math.max(0, Math.floor(scrolled / SLOT) - 1);
    const inView = this.#regions.slice(first, lanes * Math.ceil((scrolled + this.#length) / SLOT + 1));
    for (const [piece, { context }] of this.#slots) {
      if (inView.some(({ key }) => key === piece)) continue;
      context.canvas.remove();
      free(context);
      this.#slots.delete(piece);
    }
    inView.forEach((region, index) => {
      const [along, across] = [
        Math.floor((first + index) / lanes) * SLOT,
        ((first + index) % lanes) * SLOT + TRAY_PADDING / 3,
      ];
      this.#painted(region).style.translate = upright ? `${across}px ${along}px` : `${along}px ${across}px`;
    });
  }

  get #axis(): "scrollTop" | "scrollLeft" {
    return this.#shell.tray?.upright ? "scrollTop" : "scrollLeft";
  }

  get #length(): number {
    return this.#shell.tray?.upright ? this.#shell.height : this.#shell.width;
  }

  #follow({ before, added }: Update): void {
    const { store, tray } = this.#play;
    const { state } = store;
    if (!state.tray && !before.tray) return;
    this.element.hidden = !state.tray;
    // A drag changes only the motion.
    if (!this.#isRunning || (state.motion !== before.motion && state.held === before.held)) return;
    const isChanged = state.tray !== before.tray || state.edgesOnly !== before.edgesOnly;
    if (isChanged || added.some((region) => store.isInTray(region))) this.#regions = tray.regions();
    if (state.selected !== before.selected) this.#reveal(state.selected.at(-1));
    this.refresh();
  }

  #reveal(piece: number | undefined): void {
    const index = this.#regions.findIndex(({ key }) => key === piece);
    if (index < 0) return;
    const start = Math.floor(index / (this.#shell.tray?.lanes ?? 1)) * SLOT - this.element[this.#axis];
    this.scrollBy(Math.min(0, start) + Math.max(0, start + SLOT - this.#length));
  }

  #painted(region: Region): HTMLCanvasElement {
    const { state, about } = this.#play.store;
    const size = Math.ceil(SLOT * devicePixelRatio);
    const slot = this.#slots.get(region.key) ?? this.#newSlot(region.key);
    const { context } = slot;
    const isSelected = state.selected.includes(region.key);
    const look = [region.turn, size, isSelected && state.palette.selected, state.hinted.includes(region.key)].join();
    if (slot.look === look) return context.canvas;
    slot.look = look;
    context.canvas.width = context.canvas.height = size;
    context.lineJoin = "round";
    const [ratio, room] = [size / SLOT, { width: SLOT - SHADOW, height: SLOT - SHADOW }];
    const scale = ratio * Math.min(room.width / (ACROSS * about.side), scaleToFit(region.bounds, room));
    const { x, y } = centreOf(region.bounds);
    const view = { scale, ratio, x: size / 2 - x * scale, y: size / 2 - y * scale };
    this.#cardboard.paint(context, view, region.bounds, [region], { lifted: false, seams: false });
    if (isSelected) this.#cardboard.markSelected(context, view, region);
    this.#cardboard.markHint(context, view, [region]);
    return context.canvas;
  }

  #newSlot(piece: number): Slot {
    const slot = { context: newContext(1, 1, { opaque: false }), look: "" };
    const { canvas } = slot.context;
    canvas.dataset["piece"] = String(piece);
    canvas.style.width = canvas.style.height = `${SLOT}px`;
    canvas.addEventListener("contextrestored", () => {
      slot.look = "";
      requestAnimationFrame(() => this.refresh());
    });
    this.#rail.append(canvas);
    this.#slots.set(piece, slot);
    return slot;
  }

  /** A mouse's wheel only turns up and down, and must scroll a tray that lies flat too. */
  #wheeled(event: WheelEvent): void {
    if (this.#shell.tray?.upright || event.ctrlKey || Math.abs(event.deltaX) > Math.abs(event.deltaY)) return;
    event.preventDefault();
    this.scrollBy(wheelPixels(event));
  }
}
