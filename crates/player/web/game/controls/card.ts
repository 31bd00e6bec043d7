/** A message with buttons, over the table. A sandboxed frame may not open the browser's own. */

import { make } from "../dom.ts";
import type { Shell } from "../page/shell.ts";

export interface Choice {
  label: string;
  action?: () => void;
}

export interface Message {
  /** `question` asks before harm or tells of a failure. The others are also the card's class. */
  kind: "question" | "result" | "help" | "pause";
  /** The first is the headline. */
  lines: string[];
  /** The last is the harmless one: it gets the focus, and Escape takes it. */
  choices: Choice[];
}

export class Card {
  /** The card that is shown. */
  element: HTMLElement | undefined;
  readonly #shell: Shell;

  constructor(shell: Shell) {
    this.#shell = shell;
  }

  show({ kind, lines: [headline = "", ...lines], choices }: Message): void {
    this.close();
    const buttons = choices.map(({ label, action }) => {
      const button = make("button", { type: "button" }, label);
      button.addEventListener("click", () => {
        this.close();
        action?.();
      });
      return button;
    });
    const rest = lines.filter(Boolean).map((line) => make("p", { dir: "auto" }, line));
    const text = make(
      "div",
      { class: "text", tabindex: 0 },
      make("p", { class: "headline", dir: "auto" }, headline),
      ...rest,
    );
    const attributes = {
      class: `card ${kind}`,
      role: kind === "question" ? "alertdialog" : "dialog",
      "aria-label": headline,
    };
    this.element = make("div", attributes, text, make("div", { class: "choices" }, ...buttons));
    this.element.addEventListener("keydown", (event) => {
      if (event.key !== "Escape") return;
      // A dialog of the page's own would close too.
      event.preventDefault();
      buttons.at(-1)?.click();
    });
    const hadFocus = this.#shell.element.matches(":focus-within");
    this.#shell.playArea.append(this.element);
    if (hadFocus) buttons.at(-1)?.focus({ preventScroll: true });
  }

  close(): void {
    if (this.element?.matches(":focus-within")) this.#shell.focus();
    this.element?.remove();
    this.element = undefined;
  }
}
