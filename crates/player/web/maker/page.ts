/** Builds the maker page, and switches between its three screens: the start, the editor and the trial game. */

import { make, set } from "../game/dom.ts";
import { Cutter } from "./cutter.ts";
import { Editor } from "./editor.ts";
import { DIRECTION, LANGUAGE, say } from "./strings.ts";
import { button, icon, iconButton } from "./views/controls.ts";
import { editBar } from "./views/edit-bar.ts";
import { notices } from "./views/notices.ts";
import { panel } from "./views/panel.ts";
import { pictureChooser } from "./views/picture-chooser.ts";
import { Stage } from "./views/stage.ts";
import { startScreen } from "./views/start.ts";
import { downloadPuzzle, formatsDialog } from "./views/takeaway.ts";
import { Trial } from "./views/trial.ts";

/** Starts the page. `source` is the text of the page's script, which the worker runs too. */
export function startPage(source: string): void {
  Object.assign(document.documentElement, { lang: LANGUAGE, dir: DIRECTION });
  document.title = say("title");

  const editor = new Editor(new Cutter(source));
  const [chooser, stage, formats] = [pictureChooser(editor), new Stage(editor), formatsDialog(editor)];
  const trial = new Trial(editor, () => update());
  const start = startScreen(editor, () => chooser.click());
  const editing = make("div", { class: "editing" }, stage.element, editBar(editor, stage), panel(editor));

  const undo = iconButton("undo", say("undo"), () => editor.undo());
  const redo = iconButton("redo", say("redo"), () => editor.redo());
  const change = iconButton("picture", say("newPicture"), () => chooser.click(), "labelled");
  const toggle = button("", () => (trial.isOpen ? trial.close() : void trial.open()));
  const others = iconButton("more", say("formats"), () => formats.open(), "labelled");
  const download = button([icon("download"), say("download")], () => void downloadPuzzle(editor), "main");
  const actions = make("footer", {}, toggle, download, others);
  document.body.append(
    make("header", {}, make("h1", {}, icon("logo"), make("span", {}, say("title"))), undo, redo, change, chooser),
    make("main", {}, start, editing, trial.element, ...notices(editor), formats.element),
    actions,
  );

  function update(): void {
    const screen = trial.isOpen ? "trial" : editor.picture ? "editing" : "start";
    const [before, hadFocus] = [document.body.dataset["screen"], start.contains(document.activeElement)];
    set(document.body, { "data-screen": screen });
    [start.hidden, editing.hidden] = [screen !== "start" || editor.isRestoring, screen !== "editing"];
    [actions.hidden, change.hidden] = [screen === "start", screen !== "editing"];
    undo.hidden = redo.hidden = screen === "trial" || (screen === "start" && !editor.canUndo && !editor.canRedo);
    // A disabled button would lose the keyboard's focus.
    set(undo, { "aria-disabled": String(!editor.canUndo) });
    set(redo, { "aria-disabled": String(!editor.canRedo) });
    if (before === screen) return;
    toggle.replaceChildren(icon(trial.isOpen ? "back" : "play"), say(trial.isOpen ? "back" : "try"));
    if (screen === "editing" && hadFocus) editing.querySelector("button")?.focus();
  }
  editor.watch(update);

  addEventListener("keydown", (event) => {
    // A text field has its own undo.
    const isTyping = event.target instanceof HTMLInputElement && event.target.type === "text";
    const key = event.key.toLowerCase();
    if (!(event.ctrlKey || event.metaKey) || isTyping || trial.isOpen || !["z", "y"].includes(key)) return;
    event.preventDefault();
    if (key === "y" || event.shiftKey) editor.redo();
    else editor.undo();
  });
  void editor.restore();
}
