/**
 * The shell: the player's HTML container, inside the puzzle's `<svg>` element. It holds the stage (the viewport that
 * shows the table), the tray and the toolbar.
 *
 * The canvas and the controls are in a shadow root, isolated from the page. The regions' `<g>` elements are slotted
 * into the shadow root, so that they stay in the document.
 */

import type { PuzzleInfo, Size } from "#wasm";
import css from "#shell-style";
import { adoptStyle, make, set, svg } from "../dom.ts";
import { LOADING_STYLE, loadingSpinner } from "./loading.ts";
import { guardAgainstPage } from "./guard.ts";
import type { Point } from "../geometry.ts";
import { type Translate, language } from "../words.ts";
import { BAR_HEIGHT, type TrayShape, trayShape } from "./layout.ts";

export class Shell {
  readonly host = make("div");
  readonly element: HTMLElement;
  readonly stage = make("div", { class: "stage" });
  /** The element that contains the stage (the table's viewport) and the tray. */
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
  /** The width and height of the stage (the table's viewport), in CSS pixels. */
  width = 1;
  height = 1;
  /** The size of the play area, which is the stage and the tray together, in CSS pixels. */
  room: Size = { width: 1, height: 1 };
  /** The tray's orientation and size, or undefined while the tray is closed. */
  tray: TrayShape | undefined;
  hasBar = true;

  constructor(root: SVGSVGElement, about: PuzzleInfo, say: Translate, inlined: boolean) {
    this.#root = root;
    const label = [about.text.title ?? say("title"), about.text.description, say("table")].filter(Boolean).join(". ");
    this.input = make(
      "div",
      { class: "input", tabindex: 0, role: "application", "aria-label": label, "aria-describedby": "keys" },
      ...this.#probes,
    );
    const keys = make("p", { id: "keys", hidden: "" }, say("keys"));
    this.#loading = loadingSpinner(say);
    this.stage.append(make("div", { class: "groups" }, make("slot")), this.#loading, this.input);
    const attributes = { class: "shell", "aria-busy": "true", ...language(about.text, about.translation) };
    this.element = make("div", attributes, this.playArea, keys, this.#live);
    const shadow = this.host.attachShadow({ mode: "open" });
    adoptStyle(shadow, css + LOADING_STYLE);
    shadow.append(this.element);
    if (inlined) {
      guardAgainstPage(root);
      // The viewBox will soon track the element's size and so cannot set its height. Keep the aspect ratio in CSS.
      const { width, height } = root.viewBox.baseVal;
      if (getComputedStyle(root).aspectRatio === "auto") root.style.aspectRatio = `${width} / ${height}`;
    } else if (root.isConnected) {
      // Without a viewport tag, a phone lays out a directly opened SVG file at desktop width.
      this.#window.prepend(make("meta", { name: "viewport", content: "width=device-width,initial-scale=1" }));
    }
    // Name the puzzle with `aria-label` and blank the `title`, which would follow the pointer as a tooltip.
    set(root, { role: "group", "aria-label": about.text.title ?? say("title") });
    set(this.input, { title: "" });
    // In a fixed view, a pinch would zoom the whole page, and once play has begun nothing could zoom it back.
    if (about.look.view === "fixed") this.element.style.touchAction = "pan-x pan-y";
  }

  /**
   * Whether the puzzle nearly fills the window's height on a page that does not scroll. If so, the puzzle can take all
   * wheel, swipe and key input, since the page has no use for it.
   */
  get fillsPage(): boolean {
    return document.documentElement.scrollHeight <= innerHeight + 1 && this.room.height > 0.8 * innerHeight;
  }

  isOverTray({ x, y }: Point): boolean {
    return this.tray !== undefined && (this.tray.upright ? x > this.width : y > this.height);
  }

  focus(): void {
    this.input.focus({ preventScroll: true });
  }

  /** Removes the static table and regions from the puzzle's SVG, and inserts the interactive player in their place. */
  attach(): void {
    for (const drawn of this.#root.querySelectorAll(".jigsvg-region, .jigsvg-table, .jigsvg-picture")) drawn.remove();
    this.#root.append(this.#window);
  }

  showPainted(): void {
    this.#loading.remove();
  }

  showReady(): void {
    set(this.element, { "aria-busy": undefined, inert: undefined });
  }

  /** Resizes the player's layout to fit its container, and returns whether the stage's size changed. */
  measure(isTrayOpen: boolean): boolean {
    const alone = this.#root === (document.documentElement as Element);
    // In the full-screen fallback the shell is a popover that fills the screen, so measure it and not its container.
    const { clientWidth, clientHeight } = this.element.popover ? this.element : this.#root;
    const [width, height] = alone ? [innerWidth, innerHeight] : [clientWidth, clientHeight];
    if (width === 0 || height === 0) return false;
    // One SVG unit must be one CSS pixel, because WebKit paints positioned HTML as if there were no viewBox.
    set(this.#root, { viewBox: `0 0 ${width} ${height}` });
    set(this.#window, { width, height });
    const before = `${this.width} ${this.height}`;
    // Calculate the sizes instead of measuring them, since WebKit may not have applied the style sheet yet.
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
   * Returns a pointer event's position in stage coordinates: CSS pixels from the top left of the table's viewport.
   *
   * An ancestor may be transformed or zoomed. Three points determine an affine matrix, so probe elements in three
   * corners of the stage give the transform from the stage to the window, whose inverse is applied to the event.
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

  /** Has a screen reader speak `phrases`, with a pause between them. */
  announce(...phrases: (string | undefined)[]): void {
    const text = phrases.filter(Boolean).join(". ");
    // A screen reader ignores unchanged text, so add a no-break space to repeat an announcement.
    this.#live.textContent = this.#live.textContent === text ? `${text}\u00a0` : text;
  }
}
