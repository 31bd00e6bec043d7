/** The bar along the bottom: progress, the clock and the tools. */

import { make, set, svg } from "../dom.ts";
import type { Say } from "../words.ts";

/** Each tool's icon, on a grid of 20, in the order shown. */
const ICONS = {
  picture: "M3 4h14v12H3zM3 13l4-4 4 4 2-2 4 4M13 7.5v.01",
  guide: "M3 7V4h3M14 4h3v3M17 13v3h-3M6 16H3v-3M9 4h2M9 16h2M7 12l2-3 2 2 1-1 1 2z",
  edges: "M3 3h14v14H3zM7 7h6v6H7z",
  tidy: "M4 4h4v4H4zM12 4h4v4h-4zM4 12h4v4H4zM12 12h4v4h-4z",
  select: "M3 6V3h3M10 3h1M15 3h2v3M3 10v1M3 15v2h3M10 10l3 8 1.5-3.5L18 13z",
  hint: "M8 17h4M7.5 14c0-2.5-2.5-3-2.5-6a5 5 0 0 1 10 0c0 3-2.5 3.5-2.5 6z",
  undo: "M7 4 3 8l4 4M3 8h9a4 4 0 0 1 0 8H9",
  redo: "M13 4l4 4-4 4M17 8H8a4 4 0 0 0 0 8h3",
  zoomOut: "M9 3a6 6 0 1 0 .01 0M17 17l-3.7-3.7M6.5 9h5",
  zoomIn: "M9 3a6 6 0 1 0 .01 0M17 17l-3.7-3.7M6.5 9h5M9 6.5v5",
  fit: "M3 7V3h4M13 3h4v4M17 13v4h-4M7 17H3v-4M7.5 8h5v4h-5z",
  colour: "M10 3c3 4 5 6 5 9a5 5 0 0 1-10 0c0-3 2-5 5-9z",
  sound: "M3 8h3l4-4v12l-4-4H3zM13 7.5a3.5 3.5 0 0 1 0 5M15 5a7 7 0 0 1 0 10",
  fullScreen: "M12 3h5v5M17 3l-5 5M8 17H3v-5M3 17l5-5",
  save: "M10 3v10M6 9l4 4 4-4M4 17h12",
  restart: "M4 10a6 6 0 1 0 2-4.5L3.5 8M3.5 4v4h4",
};

export type Tool = keyof typeof ICONS;

/** The tools that stay in a narrow bar, as far as it has room. */
const FAVOURITES: Tool[] = ["picture", "undo", "hint", "fit"];

/** In pixels: a button, and what the progress, the clock and the menu's button take. */
const WIDTHS = { button: 44, rest: 170 };

export class Toolbar {
  readonly element: HTMLElement;
  readonly #say: Say;
  readonly #buttons = new Map<Tool, HTMLButtonElement>();
  readonly #progress = make("span", { dir: "auto" });
  readonly #time = make("span", { role: "timer" });
  readonly #meter = make("div");
  readonly #extra = make("div", { class: "extra" });
  readonly #more: HTMLButtonElement;
  #inBar: number | undefined;

  constructor(say: Say, credit: string, use: (tool: Tool) => void) {
    this.#say = say;
    const tools = Object.keys(ICONS) as Tool[];
    for (const tool of tools) {
      const button = iconButton(say(tool), ICONS[tool]);
      button.addEventListener("click", () => {
        const inMenu = this.#extra.classList.contains("open");
        if (!tool.startsWith("zoom")) this.showMenu(false);
        if (inMenu && !this.#extra.classList.contains("open")) this.#more.focus();
        if (button.getAttribute("aria-disabled") !== "true") use(tool);
      });
      this.#buttons.set(tool, button);
    }
    this.#more = iconButton(say("more"), "M4 10a.5.5 0 1 0 .01 0M10 10a.5.5 0 1 0 .01 0M16 10a.5.5 0 1 0 .01 0");
    set(this.#more, { class: "more", "aria-expanded": "false" });
    this.#more.addEventListener("click", () => this.showMenu(!this.#extra.classList.contains("open")));
    const credits = () => (credit ? [make("span", { class: "credit" }, credit)] : []);
    this.#extra.append(...credits());
    const status = make("div", { class: "status" }, this.#progress, this.#time, ...credits());
    const meter = make("div", { class: "meter" }, this.#meter);
    this.element = make(
      "div",
      { class: "bar", role: "group", "aria-label": say("toolbar") },
      meter,
      status,
      this.#more,
      this.#extra,
    );
    this.element.addEventListener("keydown", (event) => {
      if (event.key !== "Escape" || !this.#extra.classList.contains("open")) return;
      event.preventDefault();
      this.showMenu(false);
      this.#more.focus();
    });
  }

  /** Puts every tool in the bar, or if it is `narrow` most of them in the menu. */
  arrange(narrow: boolean, width: number): void {
    const favourites = FAVOURITES.slice(0, Math.max(0, (width - WIDTHS.rest) / WIDTHS.button));
    const inBar = [...this.#buttons].filter(([tool]) => !narrow || favourites.includes(tool));
    if (inBar.length === this.#inBar) return;
    this.#inBar = inBar.length;
    this.#extra.prepend(...this.#buttons.values());
    this.#more.before(...inBar.map(([, button]) => button));
    this.showMenu(false);
  }

  showMenu(open: boolean): void {
    this.#extra.classList.toggle("open", open);
    set(this.#more, { "aria-expanded": String(open) });
  }

  press(tool: Tool, pressed: boolean): void {
    set(this.#buttons.get(tool)!, { "aria-pressed": String(pressed) });
  }

  isPressed(tool: Tool): boolean {
    return this.#buttons.get(tool)?.getAttribute("aria-pressed") === "true";
  }

  /** A tool that is off keeps the focus, which a `disabled` button would lose. */
  enable(tool: Tool, enabled: boolean): void {
    set(this.#buttons.get(tool)!, { "aria-disabled": String(!enabled) });
  }

  isEnabled(tool: Tool): boolean {
    return this.#buttons.get(tool)?.getAttribute("aria-disabled") !== "true";
  }

  showProgress(joined: number, total: number): void {
    this.#progress.textContent = this.#say("progress", { joined, total });
    this.#meter.style.width = `${(100 * joined) / total}%`;
  }

  showTime(text: string): void {
    if (this.#time.textContent !== text) this.#time.textContent = text;
  }
}

function iconButton(label: string, icon: string): HTMLButtonElement {
  const picture = svg("svg", { viewBox: "0 0 20 20", "aria-hidden": "true" }, svg("path", { d: icon }));
  return make("button", { type: "button", "aria-label": label, title: label }, picture, make("span", {}, label));
}
