/** The toolbar along the bottom: progress, the clock, a few labelled buttons, and a menu with the other commands. */

import { make, set } from "../dom.ts";
import type { Translate } from "../words.ts";
import { iconButton } from "./icons.ts";

/** The commands that a toolbar button or a key can run, in display order. */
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

/** The commands that get a button in the toolbar itself while there is room, highest priority first. */
const PRIORITY_COMMANDS: Command[] = ["result", "picture", "turn", "hint", "undo", "fit", "tray", "pause"];

/** The toolbar width in CSS pixels below which each button's label goes under its icon instead of beside it. */
const NARROW_WIDTH = 860;

/** The CSS pixels of width allowed for one button and for the progress and clock, in a narrow and a wide toolbar. */
const WIDTHS = { narrow: { button: 56, status: 88 }, wide: { button: 112, status: 180 } };

interface ToolbarDeps {
  say: Translate;
  credit: string;
  hasClock: boolean;
  use(command: Command): void;
  /** Moves keyboard focus from the toolbar back to the table. */
  focusTable(): void;
}

export class Toolbar {
  readonly element: HTMLElement;
  readonly #say: Translate;
  readonly #buttons = new Map<Command, HTMLButtonElement>();
  readonly #progress = make("span", { dir: "auto" });
  readonly #time = make("span", { role: "timer" });
  readonly #meter = make("div");
  readonly #menu = make("div", { class: "menu", hidden: "" });
  readonly #more: HTMLButtonElement;
  /**
   * Identifies the current button layout, so that an unchanged layout is skipped. Moving a button in the DOM makes it
   * lose keyboard focus.
   */
  #arrangement = "";

  constructor({ say, credit, hasClock, use, focusTable }: ToolbarDeps) {
    this.#say = say;
    for (const command of COMMANDS) {
      const short = command === "picture" || command === "fit" ? (`${command}Short` as const) : command;
      const button = iconButton(command, say(command), label("short", say(short)), label("long", say(command)));
      button.addEventListener("click", ({ detail: clicks }) => {
        const closesMenu = !this.#menu.hidden && !command.startsWith("zoom");
        if (closesMenu) this.showMenu(false);
        if (clicks > 0) focusTable();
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

  /** Divides the `offered` commands between a toolbar `width` pixels wide and its menu, which is hidden if all fit. */
  arrange(offered: Command[], width: number): void {
    const isNarrow = width < NARROW_WIDTH;
    const widths = isNarrow ? WIDTHS.narrow : WIDTHS.wide;
    const places = Math.floor((width - widths.status) / widths.button);
    const favourites = PRIORITY_COMMANDS.filter((command) => offered.includes(command)).slice(
      0,
      Math.max(0, places - 1),
    );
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

  /** Enables or disables a command's button. Uses `aria-disabled`, since a `disabled` button loses the focus. */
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

  /** Handles keys while the toolbar's menu is open: Escape closes it, and the up and down arrows move the focus. */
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
