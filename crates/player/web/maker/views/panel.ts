/** The panel of choices. Each control shows the design, and changes it. */

import { make, set } from "../../game/dom.ts";
import { clamp } from "../../game/geometry.ts";
import { COUNTS, type Design, PRESETS, STYLES } from "../design.ts";
import type { Editor } from "../editor.ts";
import { SHAPES, type ShapeName } from "../shapes.ts";
import { LANGUAGES, type StringName, say } from "../strings.ts";
import { button, drawing } from "./controls.ts";

const MOST_PIECES = 5000;
const MOST_FIGURES = 50;

const STYLE_ICONS: Record<keyof typeof STYLES, string> = {
  classic: "M2 6h4a2.8 2.8 0 1 1 4 0h4v4a2.8 2.8 0 1 1 0 4v4h-4a2.8 2.8 0 1 0-4 0H2z",
  hex: "M6 4h2.6a1.9 1.9 0 1 1 2.8 0H14l4 7-4 7h-2.6a1.9 1.9 0 1 0-2.8 0H6l-4-7z",
  wild: "M2 8l4.5-2a2 2 0 1 1 2.8-1.2L13 3l2 4.5a2 2 0 1 1 1.2 2.9L18 15l-9 3.5-2.5-3.5a1.8 1.8 0 1 0-1.7-2.5z",
  plain: "M3 3h14v14H3zM10 3v14M3 10h14",
  colours: "M3 3h14v14H3zM3 13c4-7 7 3 14-3M13 5.5a1.5 1.5 0 1 0 .01 0",
};

type Changes = Parameters<Editor["change"]>[0];

export function panel(editor: Editor): HTMLElement {
  const [choices, field] = [choicesFor(editor), fieldsFor(editor)];
  const text = (name: "title" | "message" | "credit", label: StringName) =>
    field(
      label,
      make("input", { type: "text", dir: "auto" }),
      ({ play }) => play[name],
      (value) => ({ play: { [name]: value } }),
    );
  const check = (name: "turns" | "guide" | "lock") =>
    field(
      name,
      make("input", { type: "checkbox" }),
      ({ play }) => play[name],
      (_, is) => ({ play: { [name]: is } }),
    );
  const count = (name: "pieces" | "figures", label: StringName, min: number, max: number) =>
    field(
      label,
      make("input", { type: "number", min, max }),
      ({ cut }) => String(cut[name]),
      (value) => (value === "" ? {} : { cut: { [name]: clamp(Math.round(Number(value)), min, max) } }),
    );

  const slider = make("input", { type: "range", max: COUNTS.length - 1, "aria-label": say("howMany") });
  slider.addEventListener("input", () => editor.change({ cut: { pieces: COUNTS[slider.valueAsNumber]! } }, "slider"));
  editor.watch(() => {
    const pieces = editor.design?.cut.pieces ?? 0;
    slider.valueAsNumber = COUNTS.filter((step) => step <= pieces).length - 1;
    set(slider, { "aria-valuetext": pieces });
  });

  const nameOf = (tag: string) => new Intl.DisplayNames(tag, { type: "language" }).of(tag) ?? tag;
  const languages = make("select", {}, ...LANGUAGES.map((lang) => make("option", { value: lang, lang }, nameOf(lang))));
  return make(
    "div",
    { class: "panel" },
    choices("preset", PRESETS, presetOf, (name) => {
      const { pieces, ...play } = PRESETS[name];
      return { cut: { pieces }, play };
    }),
    make("div", { class: "count" }, count("pieces", "pieces", 2, MOST_PIECES), slider),
    choices(
      "style",
      STYLES,
      ({ cut }) => cut.style,
      (style) => ({ cut: { style } }),
      (style) => drawing(STYLE_ICONS[style], "0 0 20 20", "icon"),
    ),
    choices(
      "shape",
      SHAPES,
      ({ cut }) => cut.shape,
      (shape) => ({ cut: { shape } }),
      shapeIcon,
    ),
    check("turns"),
    text("title", "puzzleTitle"),
    text("message", "message"),
    make(
      "details",
      {},
      make("summary", {}, say("more")),
      check("guide"),
      check("lock"),
      count("figures", "surprise", 0, MOST_FIGURES),
      field(
        "table",
        make("input", { type: "color" }),
        ({ play }) => play.table,
        (table) => ({ play: { table } }),
      ),
      field(
        "language",
        languages,
        ({ play }) => play.lang,
        (lang) => ({ play: { lang } }),
      ),
      text("credit", "credit"),
      button(say("shuffle"), () => editor.change({ cut: { seed: editor.design!.cut.seed + 1 } })),
      button(say("forget"), () => editor.forget()),
    ),
  );
}

function presetOf({ cut, play }: Design): string | undefined {
  const chosen: Record<string, unknown> = { ...cut, ...play };
  const isChosen = (preset: object) => Object.entries(preset).every(([name, value]) => chosen[name] === value);
  return Object.entries(PRESETS).find(([, preset]) => isChosen(preset))?.[0];
}

function shapeIcon(name: ShapeName): SVGSVGElement {
  const { path = "M0 0h20v20H0z", keepsProportions } = SHAPES[name];
  const element = drawing(path, "-1 -1 22 22", keepsProportions ? "icon" : "icon wide");
  set(element, { preserveAspectRatio: "none" });
  return element;
}

/** Returns a function that creates a labelled control, which `read` fills and whose value `write` turns into changes. */
function fieldsFor(editor: Editor) {
  return (
    label: StringName,
    control: HTMLInputElement | HTMLSelectElement,
    read: (design: Design) => string | boolean,
    write: (value: string, isChecked: boolean) => Changes,
  ): HTMLElement => {
    const isSwitch = control.type === "checkbox";
    let shown: string | boolean | undefined;
    const show = () =>
      editor.design && Object.assign(control, { [isSwitch ? "checked" : "value"]: (shown = read(editor.design)) });
    let isWriting = false;
    control.addEventListener("input", () => {
      isWriting = true;
      editor.change(write(control.value, control.matches(":checked")), isSwitch ? undefined : label);
      [isWriting, shown] = [false, editor.design && read(editor.design)];
    });
    // A number that is out of range is corrected only once the user has finished typing it.
    control.addEventListener("blur", show);
    editor.watch(() => isWriting || (editor.design && read(editor.design) !== shown && show()));
    return make("label", { class: `field ${control.type}` }, make("span", {}, say(label)), control);
  };
}

/** Returns a function that creates a group of radio buttons, with one for each key of `options`. */
function choicesFor(editor: Editor) {
  return <Name extends StringName>(
    label: StringName,
    options: Record<Name, unknown>,
    read: (design: Design) => string | undefined,
    write: (name: Name) => Changes,
    picture?: (name: Name) => Node,
  ): HTMLElement => {
    const choice = (name: Name) => {
      const input = make("input", { type: "radio", name: label });
      input.addEventListener("change", () => editor.change(write(name)));
      editor.watch(() => (input.checked = editor.design !== undefined && read(editor.design) === name));
      return make("label", {}, input, picture?.(name) ?? "", make("span", {}, say(name)));
    };
    const all = make("div", { class: "choices" }, ...(Object.keys(options) as Name[]).map(choice));
    return make("fieldset", {}, make("legend", {}, say(label)), all);
  };
}
