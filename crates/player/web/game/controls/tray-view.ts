/**
 * The tray's user interface: a scrolling strip with a small canvas for each piece.
 *
 * Only the pieces in view have a canvas, so a tray of 20,000 pieces costs the same as a tray of 50.
 */

import { make, prefersReducedMotion } from "../dom.ts";
import { centreOf, scaleToFit } from "../geometry.ts";
import { wheelPixels } from "../input/wheel.ts";
import { SLOT, TRAY_PADDING } from "../page/layout.ts";
import type { Shell } from "../page/shell.ts";
import { type Context, free, newContext } from "../paint/canvas.ts";
import type { Cardboard } from "../paint/cardboard.ts";
import type { Play } from "../state/play.ts";
import type { Region, StoreUpdate } from "../state/store.ts";
import type { Translate } from "../words.ts";

/** The approximate width of a piece including its tabs, as a multiple of a piece's side length. */
const WIDTH_WITH_TABS = 1.6;

/** The CSS pixels of each tray slot's width and height that are reserved for the piece's shadow and outline. */
const SHADOW_MARGIN = 8;

/** The time in milliseconds in which the tray's momentum scrolling slows to about a third of its speed. */
const FLING_MS = 325;

/** The speed below which the tray's momentum scrolling stops, in CSS pixels per millisecond. */
const MIN_FLING_SPEED = 0.03;

interface Slot {
  context: Context;
  /** A cache key for what the slot's canvas shows. The canvas is repainted when the key changes. */
  cacheKey: string;
}

export class TrayView {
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

  constructor(play: Play, shell: Shell, cardboard: Cardboard, say: Translate, signal: AbortSignal) {
    [this.#play, this.#shell, this.#cardboard] = [play, shell, cardboard];
    this.#empty = make("p", {}, say("trayEmpty"));
    const attributes = { class: "tray", role: "group", "aria-label": say("tray"), tabindex: 0, hidden: "" };
    this.element = make("div", attributes, this.#empty, this.#rail);
    this.element.addEventListener("scroll", () => this.refresh());
    this.element.addEventListener("wheel", (event) => this.#wheeled(event), { passive: false });
    play.store.follow((update) => this.#follow(update));
    // The camera also notifies after every resize of the stage, which is when the tray changes shape.
    play.camera.follow(() => play.camera.moving || this.refresh());
    signal.addEventListener("abort", () => {
      this.#isRunning = false;
      this.fling(0);
      for (const { context } of this.#slots.values()) free(context);
    });
  }

  /** Starts painting the tray's pieces. Call this once the picture has loaded. */
  start(): void {
    this.#isRunning = true;
    this.#regions = this.#play.regionsInTray();
    this.refresh();
  }

  /** Returns the number of the tray piece whose canvas is the event's target, or undefined if there is none. */
  pieceOf({ target }: Event): number | undefined {
    return [...this.#slots].find(([, { context }]) => context.canvas === target)?.[0];
  }

  scrollBy(pixels: number): void {
    this.element[this.#axis] += pixels;
  }

  /** Scrolls to the first of `pieces` in the tray's order, if any of them is in the tray. */
  reveal(pieces: readonly number[]): void {
    const wanted = new Set(pieces);
    const index = this.#regions.findIndex(({ key }) => wanted.has(key));
    if (index < 0) return;
    const start = Math.floor(index / (this.#shell.tray?.lanes ?? 1)) * SLOT - this.element[this.#axis];
    this.scrollBy(Math.min(0, start) + Math.max(0, start + SLOT - this.#length));
  }

  /** Starts momentum scrolling of the tray at `speed`, in CSS pixels per millisecond. A speed of 0 stops it. */
  fling(speed: number): void {
    cancelAnimationFrame(this.#frame);
    if (Math.abs(speed) < MIN_FLING_SPEED || prefersReducedMotion()) return;
    const before = performance.now();
    this.#frame = requestAnimationFrame(() => {
      const lasted = performance.now() - before;
      this.scrollBy(speed * lasted);
      this.fling(speed * Math.exp(-lasted / FLING_MS));
    });
  }

  /** Positions and paints a canvas for each tray piece in view, and frees the canvases of the other pieces. */
  refresh(): void {
    const shape = this.#shell.tray;
    if (!this.#isRunning || (!shape && this.#slots.size === 0)) return;
    const { upright = false, lanes = 1 } = shape ?? {};
    const length = `${Math.ceil(this.#regions.length / lanes) * SLOT}px`;
    Object.assign(this.#rail.style, upright ? { width: "", height: length } : { width: length, height: "" });
    this.#empty.hidden = this.#regions.length > 0;

    // Rotating the phone resets the tray's scroll position, so scroll the hinted piece back into view.
    if (upright !== this.#isUpright) this.reveal(this.#play.store.state.hinted.slice(0, 1));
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

  #follow({ before, added }: StoreUpdate): void {
    const { store } = this.#play;
    const { state } = store;
    if (!state.tray && !before.tray) return;
    this.element.hidden = !state.tray;
    // Skip updates during a drag, which changes only `state.motion`.
    if (!this.#isRunning || (state.motion !== before.motion && state.held === before.held)) return;
    const isChanged = state.tray !== before.tray || state.edgesOnly !== before.edgesOnly;
    if (isChanged || added.some((region) => store.isInTray(region))) this.#regions = this.#play.regionsInTray();
    if (state.selected !== before.selected) this.reveal(state.selected.slice(-1));
    this.refresh();
  }

  #painted(region: Region): HTMLCanvasElement {
    const { state, about } = this.#play.store;
    const size = Math.ceil(SLOT * devicePixelRatio);
    const slot = this.#slots.get(region.key) ?? this.#newSlot(region.key);
    const { context } = slot;
    const isSelected = state.selected.includes(region.key);
    const cacheKey = [
      region.turn,
      size,
      isSelected && state.palette.selected,
      state.hinted.includes(region.key) && state.palette.hinted,
    ].join();
    if (slot.cacheKey === cacheKey) return context.canvas;
    slot.cacheKey = cacheKey;
    context.canvas.width = context.canvas.height = size;
    context.lineJoin = "round";
    const [ratio, room] = [size / SLOT, { width: SLOT - SHADOW_MARGIN, height: SLOT - SHADOW_MARGIN }];
    const scale = ratio * Math.min(room.width / (WIDTH_WITH_TABS * about.side), scaleToFit(region.bounds, room));
    const { x, y } = centreOf(region.bounds);
    const view = { scale, ratio, x: size / 2 - x * scale, y: size / 2 - y * scale };
    this.#cardboard.paint(context, view, region.bounds, [region], { lifted: false, seams: false });
    if (isSelected) this.#cardboard.markSelected(context, view, region);
    this.#cardboard.markHint(context, view, [region]);
    return context.canvas;
  }

  #newSlot(piece: number): Slot {
    const slot = { context: newContext(1, 1, { opaque: false }), cacheKey: "" };
    const { canvas } = slot.context;
    canvas.dataset["piece"] = String(piece);
    canvas.style.width = canvas.style.height = `${SLOT}px`;
    canvas.addEventListener("contextrestored", () => {
      slot.cacheKey = "";
      requestAnimationFrame(() => this.refresh());
    });
    this.#rail.append(canvas);
    this.#slots.set(piece, slot);
    return slot;
  }

  /** Scrolls a horizontal tray on a vertical wheel event, since a mouse wheel only turns up and down. */
  #wheeled(event: WheelEvent): void {
    if (this.#shell.tray?.upright || event.ctrlKey || Math.abs(event.deltaX) > Math.abs(event.deltaY)) return;
    event.preventDefault();
    this.scrollBy(wheelPixels(event));
  }
}
