/**
 * The player's frame, inside the puzzle's own `<svg>`.
 *
 * The canvas and the controls live in a shadow root, out of the page's reach. The regions' groups are
 * slotted into it, so that they stay in the document.
 */

import type { About } from "#wasm";
import css from "#shell-style";
import { adoptStyle, make, set, svg } from "../dom.ts";
import { LOADING_STYLE, loadingSign } from "./loading.ts";
import { guardAgainstPage } from "./guard.ts";
import type { Point, Size } from "../geometry.ts";
import { type Say, language } from "../words.ts";
import { BAR_HEIGHT, type TrayShape, trayShape } from "./layout.ts";

export class Shell {
  readonly host = make("div");
  readonly element: HTMLElement;
  readonly stage = make("div", { class: "stage" });
  /** It holds the stage and the tray. */
  readonly playArea = make("div", { class: "play-area" }, this.stage);
  readonly input: HTMLElement;
  readonly #root: SVGSVGElement;
  readonly #window = svg("foreignObject", { class: "jigsvg-shell" }, this.host);
  readonly #loading: HTMLElement;
  readonly #live = make("p", { class: "unseen", "aria-live": "polite" });
  readonly #probes = ["left:0;top:0", "left:100%;top:0", "left:0;top:100%"].map((place) => {
    const probe = make("div", { class: "probe" });
    probe.style.cssText = place;
    return probe;
  });
  /** The stage's size in CSS pixels. */
  width = 1;
  height = 1;
  /** The size of the stage and the tray together. */
  room: Size = { width: 1, height: 1 };
  /** The tray's shape, while it is open. */
  tray: TrayShape | undefined;
  hasBar = true;

  constructor(root: SVGSVGElement, about: About, say: Say, inlined: boolean) {
    this.#root = root;
    const label = [about.text.title ?? say("title"), about.text.description, say("table")].filter(Boolean).join(". ");
    this.input = make(
      "div",
      { class: "input", tabindex: 0, role: "application", "aria-label": label, "aria-describedby": "keys" },
      ...this.#probes,
    );
    const keys = make("p", { id: "keys", hidden: "" }, say("keys"));
    this.#loading = loadingSign(say);
    this.stage.append(make("div", { class: "groups" }, make("slot")), this.#loading, this.input);
    const attributes = { class: "shell", "aria-busy": "true", ...language(about.text, about.translation) };
    this.element = make("div", attributes, this.playArea, keys, this.#live);
    const shadow = this.host.attachShadow({ mode: "open" });
    adoptStyle(shadow, css + LOADING_STYLE);
    shadow.append(this.element);
    if (inlined) {
      guardAgainstPage(root);
      // The viewBox is about to follow the size, so it can no longer be what sets the height.
      const { width, height } = root.viewBox.baseVal;
      if (getComputedStyle(root).aspectRatio === "auto") root.style.aspectRatio = `${width} / ${height}`;
    } else if (root.isConnected) {
      // Without this, a phone lays a file that is opened by itself out as wide as a desktop.
      this.#window.prepend(make("meta", { name: "viewport", content: "width=device-width,initial-scale=1" }));
    }
    // A title would follow the pointer about as a tooltip.
    set(root, { role: "group", "aria-label": about.text.title ?? say("title") });
    set(this.input, { title: "" });
    // A pinch would zoom the whole page, and once play has begun nothing could zoom it back.
    if (about.look.view === "fixed") this.element.style.touchAction = "pan-x pan-y";
  }

  /** Whether the puzzle is all that its page shows, so that no scrolling and no key can be meant for anything else. */
  get fillsPage(): boolean {
    return document.documentElement.scrollHeight <= innerHeight + 1 && this.room.height > 0.8 * innerHeight;
  }

  isOverTray({ x, y }: Point): boolean {
    return this.tray !== undefined && (this.tray.upright ? x > this.width : y > this.height);
  }

  focus(): void {
    this.input.focus({ preventScroll: true });
  }

  /** Takes the place of the table that the file draws. */
  attach(): void {
    for (const drawn of this.#root.querySelectorAll(".jigsvg-region, .jigsvg-table")) drawn.remove();
    this.#root.append(this.#window);
  }

  showLoaded(): void {
    this.#loading.remove();
    set(this.element, { "aria-busy": undefined });
  }

  /** Fits the shell to its container, and tells whether the stage's size changed. */
  measure(isTrayOpen: boolean): boolean {
    const alone = this.#root === (document.documentElement as Element);
    // As a popover, the shell fills the screen and has left its container.
    const { clientWidth, clientHeight } = this.element.popover ? this.element : this.#root;
    const [width, height] = alone ? [innerWidth, innerHeight] : [clientWidth, clientHeight];
    if (width === 0 || height === 0) return false;
    // One unit must be one pixel: WebKit paints positioned HTML as if there were no viewBox.
    set(this.#root, { viewBox: `0 0 ${width} ${height}` });
    set(this.#window, { width, height });
    const before = `${this.width} ${this.height}`;
    // These sizes are worked out and not measured, since WebKit may not have applied the style sheet yet.
    const room = (this.room = { width, height: Math.max(1, height - (this.hasBar ? BAR_HEIGHT : 0)) });
    const tray = (this.tray = isTrayOpen ? trayShape(room) : undefined);
    this.width = Math.max(1, room.width - (tray?.upright ? tray.thickness : 0));
    this.height = Math.max(1, room.height - (tray && !tray.upright ? tray.thickness : 0));
    this.playArea.classList.toggle("upright", tray?.upright === true);
    this.element.style.setProperty("--room-height", `${room.height}px`);
    this.element.style.setProperty("--tray-thickness", `${tray?.thickness ?? 0}px`);
    return before !== `${this.width} ${this.height}`;
  }

  /**
   * Where an event is on the stage.
   *
   * An ancestor may be transformed or zoomed. Three points fix an affine matrix, so probes in three corners of the stage
   * give the matrix from the stage to the window, and its inverse is applied to the event.
   */
  locate(event: { clientX: number; clientY: number }): Point {
    const [origin, right, bottom] = this.#probes.map((probe) => probe.getBoundingClientRect()) as [
      DOMRect,
      DOMRect,
      DOMRect,
    ];
    const across = [(right.x - origin.x) / this.width, (right.y - origin.y) / this.width];
    const down = [(bottom.x - origin.x) / this.height, (bottom.y - origin.y) / this.height];
    const toClient = new DOMMatrix([...across, ...down, origin.x, origin.y]);
    const { x, y } = toClient.inverse().transformPoint({ x: event.clientX, y: event.clientY });
    return { x, y };
  }

  announce(text: string): void {
    // A screen reader passes over text that has not changed.
    this.#live.textContent = this.#live.textContent === text ? `${text}\u00a0` : text;
  }
}
