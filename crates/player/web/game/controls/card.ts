/** A card: a dialog box with text and buttons over the table. A sandboxed frame may not open native dialogs. */

import { make } from "../dom.ts";
import type { Shell } from "../page/shell.ts";

export interface Choice {
  label: string;
  action?: () => void;
}

export interface Message {
  /** The kind of dialog, also used as a CSS class. `question` confirms a destructive action or reports a failure. */
  kind: "question" | "result" | "help" | "pause";
  /** The dialog's lines of text. The first line is the headline. */
  lines: string[];
  /** The dialog's buttons. The last must be the harmless choice, since it gets the focus and Escape activates it. */
  choices: Choice[];
}

export class Card {
  /** The element of the open dialog, or undefined if no dialog is open. */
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
      // Otherwise Escape would also close a `<dialog>` of the host page that contains the puzzle.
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
