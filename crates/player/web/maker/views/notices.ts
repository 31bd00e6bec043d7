/** The messages that float over the page: progress, results and errors. */

import { make, set } from "../../game/dom.ts";
import type { Editor } from "../editor.ts";
import { say } from "../strings.ts";
import { iconButton } from "./controls.ts";

/** Returns the elements that show `editor`'s task and its notice. */
export function notices(editor: Editor): HTMLElement[] {
  const [task, bar, message] = [make("span"), make("progress"), make("span", { role: "alert" })];
  const progress = make("div", { class: "toast progress" }, task, bar);
  const notice = make(
    "div",
    { class: "toast notice" },
    message,
    iconButton("close", say("close"), () => editor.tell(undefined)),
  );
  editor.watch(() => {
    [progress.hidden, notice.hidden] = [!editor.task, !editor.notice];
    set(bar, { "aria-label": editor.task });
    notice.classList.toggle("error", editor.notice?.isError === true);
    setText(task, editor.task);
    setText(message, editor.notice?.message);
  });
  return [progress, notice];
}

/** Sets the text of `element` only if it differs, since a screen reader would announce the same text again. */
export function setText(element: Element, text = ""): void {
  if (element.textContent !== text) element.textContent = text;
}
