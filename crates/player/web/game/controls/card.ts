/** A message with buttons, over the table. A sandboxed frame may not open the browser's own. */

import { make } from "../dom.ts";
import type { Shell } from "../page/shell.ts";

export interface Choice {
  label: string;
  action?: () => void;
}

export class Card {
  readonly #shell: Shell;
  #element: HTMLElement | undefined;

  constructor(shell: Shell) {
    this.#shell = shell;
  }

  /** The last choice is the harmless one: it gets the focus, and Escape takes it. */
  show(role: "dialog" | "alertdialog", [headline = "", ...lines]: string[], choices: Choice[]): void {
    this.close();
    const buttons = choices.map(({ label, action }) => {
      const button = make("button", { type: "button" }, label);
      button.addEventListener("click", () => {
        this.close();
        action?.();
      });
      return button;
    });
    const text = [
      make("p", { class: "headline" }, headline),
      ...lines.filter(Boolean).map((line) => make("p", {}, line)),
    ];
    this.#element = make("div", { class: "card", role, "aria-label": headline }, ...text, make("div", {}, ...buttons));
    this.#element.addEventListener("keydown", (event) => {
      if (event.key !== "Escape") return;
      // A dialog of the page's own would close too.
      event.preventDefault();
      this.close();
    });
    const hadFocus = this.#shell.element.matches(":focus-within");
    this.#shell.element.append(this.#element);
    if (hadFocus) buttons.at(-1)?.focus({ preventScroll: true });
  }

  close(): void {
    if (this.#element?.matches(":focus-within")) this.#shell.input.focus({ preventScroll: true });
    this.#element?.remove();
  }
}
