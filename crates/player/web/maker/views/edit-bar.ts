/** The bar under the picture. It has the tools that steer the cut, or else the controls of the selected item. */

import { make, svg } from "../../game/dom.ts";
import { squared, wholeOf } from "../box.ts";
import type { Editor } from "../editor.ts";
import { add, isMotif, itemOf, remove, reshape, rewrite } from "../placing.ts";
import { type StringName, say } from "../strings.ts";
import { button, dialog, icon, iconButton } from "./controls.ts";
import { STEPS } from "./dragging.ts";
import { setText } from "./notices.ts";
import { type Stage, showOutline } from "./stage.ts";

const LONGEST_NAME = 40;

const HINTS = { crop: "crop", keep: "keep", word: "motif", figure: "motif" } as const;

export function editBar(editor: Editor, stage: Stage): HTMLElement {
  const selected = () => itemOf(editor, editor.selected)!;
  const name = make("input", {
    type: "text",
    maxlength: LONGEST_NAME,
    "aria-label": say("name"),
    placeholder: say("name"),
    autocomplete: "off",
  });
  name.addEventListener("input", () => void rewrite(editor, selected().id, name.value));
  name.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    stage.focus(editor.selected);
  });

  const figures = figureDialog(editor, stage);
  const actions = {
    crop: () => (editor.select("crop"), stage.focus("crop")),
    keep: () => (add(editor, "keep"), stage.focus(editor.selected)),
    word: () => (add(editor, "word"), name.focus()),
    figure: () => void figures.open(),
  };
  const kinds = Object.keys(actions) as (keyof typeof actions)[];
  const tools = make("div", { class: "tools" }, ...kinds.map((kind) => button([icon(kind), say(kind)], actions[kind])));

  const step = (kind: keyof typeof STEPS) =>
    iconButton(kind, say(kind), () => reshape(editor, selected(), STEPS[kind](selected().box)));
  const square = button(say("square"), () => reshape(editor, selected(), squared(selected().box)));
  const whole = button(say("whole"), () => reshape(editor, selected(), wholeOf(editor.picture!.size)));
  const [left, right] = [step("turnLeft"), step("turnRight")];
  const bin = iconButton("remove", say("remove"), () => remove(editor, selected().id));
  const done = button(say("done"), () => editor.select(undefined), "done");
  const controls = make(
    "div",
    { class: "selection" },
    name,
    step("smaller"),
    step("larger"),
    left,
    right,
    square,
    whole,
    bin,
    done,
  );
  const [hint, keys] = [make("span"), make("span", { class: "for-mouse" })];

  let before: ReturnType<typeof itemOf>;
  editor.watch(() => {
    const item = itemOf(editor, editor.selected);
    const hadFocus = controls.contains(document.activeElement) || document.activeElement === document.body;
    [tools.hidden, controls.hidden] = [item !== undefined, !item];
    setText(hint, say(item ? `${HINTS[item.kind]}Hint` : "steerHint"));
    setText(keys, item && say(`${HINTS[item.kind]}Keys`));
    if (item) {
      name.hidden = item.kind !== "word";
      left.hidden = right.hidden = !isMotif(item);
      square.hidden = whole.hidden = !(bin.hidden = item.kind === "crop");
      // While the user types, the design lags behind the field.
      if ("text" in item && (document.activeElement !== name || item.id !== before?.id)) name.value = item.text;
    }
    const previous = before?.id !== item?.id ? before : undefined;
    before = item;
    if (previous && !item && hadFocus)
      (tools.children[kinds.indexOf(previous.kind)] as HTMLElement).focus({ preventScroll: true });
    if (previous?.kind === "word") void dropIfEmpty(editor, previous.id);
  });
  return make(
    "div",
    { class: "edit-bar" },
    tools,
    controls,
    make("p", { id: "hint" }, hint, " ", keys),
    figures.element,
  );
}

/** Removes the word `id` if it was left without letters. */
async function dropIfEmpty(editor: Editor, id: string): Promise<void> {
  // Any letters that were typed arrive first.
  await editor.cutter.catchUp();
  const placements = editor.design?.cut.placements ?? [];
  const kept = placements.filter((one) => one.id !== id || one.text.trim());
  if (kept.length < placements.length) editor.change({ cut: { placements: kept } }, `text ${id}`);
}

function figureDialog(editor: Editor, stage: Stage): { element: HTMLElement; open(): Promise<void> } {
  const all = make("div", { class: "figures" });
  const element = dialog(say("figure"), all);
  const open = async () => {
    for (const { name, outline } of all.hasChildNodes() ? [] : await editor.cutter.run("figures")) {
      const picture = svg("svg", { "aria-hidden": "true" }, svg("path"));
      showOutline(picture, outline);
      const choose = () => {
        element.close();
        add(editor, "figure", name, outline);
        stage.focus(editor.selected);
      };
      if (!all.querySelector(`.${name}`)) all.append(button([picture, say(name as StringName)], choose, name));
    }
    element.showModal();
  };
  return { element, open };
}
