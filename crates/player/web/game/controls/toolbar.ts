/** The bar along the bottom: progress, the clock, a few labelled tools, and a menu with the rest. */

import { make, set } from "../dom.ts";
import type { Say } from "../words.ts";
import { iconButton } from "./icons.ts";

/** What a button or a key can ask for, in the order shown. */
export const COMMANDS = [
  "result",
  "picture",
  "hint",
  "turn",
  "undo",
  "redo",
  "tray",
  "fit",
  "zoomIn",
  "zoomOut",
  "pause",
  "guide",
  "edges",
  "tidy",
  "select",
  "colour",
  "sound",
  "fullScreen",
  "save",
  "restart",
  "choose",
  "help",
] as const;

export type Command = (typeof COMMANDS)[number];

/** Those that stand in the bar, as far as it has room, the most needed first. */
const FAVOURITES: Command[] = ["result", "picture", "turn", "hint", "undo", "fit", "tray", "pause"];

/** Below this width, a label stands under its icon and not beside it. */
const NARROW = 860;

/** In pixels: what a button may take, and what the progress and the clock take. */
const WIDTHS = { narrow: { button: 56, status: 88 }, wide: { button: 112, status: 180 } };

interface Parts {
  say: Say;
  credit: string;
  hasClock: boolean;
  use(command: Command): void;
  /** Gives the keys back to the table. */
  leave(): void;
}

export class Toolbar {
  readonly element: HTMLElement;
  readonly #say: Say;
  readonly #buttons = new Map<Command, HTMLButtonElement>();
  readonly #progress = make("span", { dir: "auto" });
  readonly #time = make("span", { role: "timer" });
  readonly #meter = make("div");
  readonly #menu = make("div", { class: "menu", hidden: "" });
  readonly #more: HTMLButtonElement;
  /** What was last arranged, so that buttons are not moved, and lose the focus, for nothing. */
  #arrangement = "";

  constructor({ say, credit, hasClock, use, leave }: Parts) {
    this.#say = say;
    for (const command of COMMANDS) {
      const short = command === "picture" || command === "fit" ? (`${command}Short` as const) : command;
      const button = iconButton(command, say(command), label("short", say(short)), label("long", say(command)));
      button.addEventListener("click", ({ detail: clicks }) => {
        const closesMenu = !this.#menu.hidden && !command.startsWith("zoom");
        if (closesMenu) this.showMenu(false);
        if (clicks > 0) leave();
        else if (closesMenu) this.#more.focus();
        use(command);
      });
      this.#buttons.set(command, button);
    }
    this.#more = iconButton("more", say("more"), label("short", say("more")));
    set(this.#more, { "aria-expanded": "false" });
    this.#more.addEventListener("click", () => this.showMenu(this.#menu.hidden === true));
    const credits = () => (credit ? [make("span", { class: "credit", dir: "auto", title: credit }, credit)] : []);
    this.#menu.append(...credits());
    this.#time.hidden = !hasClock;
    const status = make("div", { class: "status" }, this.#progress, this.#time, ...credits());
    const meter = make("div", { class: "meter" }, this.#meter);
    const attributes = { class: "bar", role: "group", "aria-label": say("toolbar") };
    this.element = make("div", attributes, meter, status, this.#more, this.#menu);
    this.element.addEventListener("keydown", (event) => this.#navigate(event));
  }

  /** Shows the `offered` commands in a bar of this `width`. If they all fit, there is no menu. */
  arrange(offered: Command[], width: number): void {
    const isNarrow = width < NARROW;
    const widths = isNarrow ? WIDTHS.narrow : WIDTHS.wide;
    const places = Math.floor((width - widths.status) / widths.button);
    const favourites = FAVOURITES.filter((command) => offered.includes(command)).slice(0, Math.max(0, places - 1));
    const inBar = offered.length <= places ? offered : offered.filter((command) => favourites.includes(command));
    const arrangement = JSON.stringify([offered, inBar, isNarrow]);
    if (arrangement === this.#arrangement) return;
    this.#arrangement = arrangement;
    this.element.classList.toggle("narrow", isNarrow);
    for (const button of this.#buttons.values()) button.remove();
    this.#menu.prepend(...offered.map((command) => this.#buttons.get(command)!));
    this.#more.before(...inBar.map((command) => this.#buttons.get(command)!));
    this.#more.hidden = inBar.length === offered.length;
    this.showMenu(false);
  }

  showMenu(open: boolean): void {
    this.#menu.hidden = !open;
    set(this.#more, { "aria-expanded": String(open) });
  }

  press(command: Command, pressed: boolean): void {
    set(this.#buttons.get(command)!, { "aria-pressed": String(pressed) });
  }

  /** A tool that is off keeps the focus, which a `disabled` button would lose. */
  enable(command: Command, enabled: boolean): void {
    set(this.#buttons.get(command)!, { "aria-disabled": String(!enabled) });
  }

  showProgress(joined: number, total: number): void {
    const text = this.#say("progress", { joined, total });
    if (this.#progress.textContent === text) return;
    this.#progress.textContent = text;
    this.#meter.style.width = `${(100 * joined) / total}%`;
  }

  showTime(text: string): void {
    if (this.#time.textContent !== text) this.#time.textContent = text;
  }

  /** While the menu is open, Escape closes it and the arrows walk through it. */
  #navigate(event: KeyboardEvent): void {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (this.#menu.hidden || (!step && event.key !== "Escape")) return;
    event.preventDefault();
    const buttons = [this.#more, ...this.#menu.querySelectorAll("button")];
    const next = step ? buttons.indexOf(event.target as HTMLButtonElement) + step : 0;
    buttons.at(next % buttons.length)?.focus();
    if (!step) this.showMenu(false);
  }
}

function label(length: "short" | "long", text: string): HTMLElement {
  return make("span", { class: length }, text);
}
