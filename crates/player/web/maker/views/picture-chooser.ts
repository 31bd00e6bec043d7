/** The three ways in which a picture arrives: the file dialog, a drop and a paste. */

import { make } from "../../game/dom.ts";
import type { Editor } from "../editor.ts";
import { say } from "../strings.ts";

/** Listens for dropped and pasted pictures, and returns the hidden input that opens the file dialog. */
export function pictureChooser(editor: Editor): HTMLInputElement {
  const input = make("input", { type: "file", accept: "image/*", hidden: "", "aria-label": say("choose") });
  const take = (files: FileList | null | undefined, event: Event) => {
    const file = files?.[0];
    if (!file) return;
    event.preventDefault();
    void editor.choosePicture(file);
  };
  input.addEventListener("change", (event) => {
    take(input.files, event);
    // Choosing the same file again must fire another event.
    input.value = "";
  });
  addEventListener("paste", (event) => take(event.clipboardData?.files, event));

  const showDropping = (isOver: boolean) => document.body.classList.toggle("dropping", isOver);
  addEventListener("dragover", (event) => {
    if (showDropping(Boolean(event.dataTransfer?.types.includes("Files")))) event.preventDefault();
  });
  addEventListener("dragleave", () => showDropping(false));
  addEventListener("drop", (event) => {
    showDropping(false);
    take(event.dataTransfer?.files, event);
  });
  return input;
}
