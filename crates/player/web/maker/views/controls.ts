/** The page's icons, buttons and dialogs. */

import { make, svg } from "../../game/dom.ts";
import { say } from "../strings.ts";

/** SVG path data in a 20 by 20 viewBox. */
const ICONS = {
  logo: "M2 6h4a2.8 2.8 0 1 1 4 0h4v4a2.8 2.8 0 1 1 0 4v4h-4a2.8 2.8 0 1 0-4 0H2z",
  picture: "M3 4h14v12H3zM3 13l4-4 4 4 2-2 4 4M13 7.5v.01",
  undo: "M7 4 3 8l4 4M3 8h9a4 4 0 0 1 0 8H9",
  redo: "M13 4l4 4-4 4M17 8H8a4 4 0 0 0 0 8h3",
  download: "M10 3v10M6 9l4 4 4-4M4 17h12",
  play: "M6 4l10 6-10 6z",
  back: "M16 10H4M9 5l-5 5 5 5",
  more: "M4 10a.6.6 0 1 0 .01 0M10 10a.6.6 0 1 0 .01 0M16 10a.6.6 0 1 0 .01 0",
  close: "M5 5l10 10M15 5 5 15",
  lock: "M5 9h10v8H5zM7 9V6a3 3 0 0 1 6 0v3",
  crop: "M5.5 2v12.5H18M2 5.5h12.5V18",
  keep: "M2.5 6V2.5H6M14 2.5h3.5V6M17.5 14v3.5H14M6 17.5H2.5V14M7.5 8v.5M12.5 8v.5M7 12a3.6 3.6 0 0 0 6 0",
  word: "M4 17 10 3l6 14M6.3 12h7.4",
  figure: "M10 2.5l2.3 5 5.4.6-4 3.7 1.1 5.4-4.8-2.7-4.8 2.7 1.1-5.4-4-3.7 5.4-.6z",
  smaller: "M4 10h12",
  larger: "M4 10h12M10 4v12",
  turnLeft: "M4 10a6 6 0 1 0 2-4.5L3.5 8M3.5 4v4h4",
  turnRight: "M16 10a6 6 0 1 1-2-4.5L16.5 8M16.5 4v4h-4",
  remove: "M4 6h12M8 6V3.5h4V6M5.5 6l.8 11h7.4l.8-11",
};

type Content = Node | string;

export function icon(name: keyof typeof ICONS): SVGSVGElement {
  return drawing(ICONS[name], "0 0 20 20", `icon ${name}`);
}

/** Creates an `<svg>` with one path, which screen readers skip. */
export function drawing(path: string, viewBox: string, style: string): SVGSVGElement {
  return svg("svg", { viewBox, class: style, "aria-hidden": "true" }, svg("path", { d: path }));
}

export function button(content: Content | Content[], press: () => void, style = ""): HTMLButtonElement {
  const element = make("button", { type: "button", class: style }, ...[content].flat());
  element.addEventListener("click", press);
  return element;
}

/** Creates a button with an icon. Its `name` shows only if its `style` is `labelled`, and the window has room. */
export function iconButton(
  picture: keyof typeof ICONS,
  name: string,
  press: () => void,
  style = "",
): HTMLButtonElement {
  const element = button([icon(picture), make("span", {}, name)], press, `iconic ${style}`);
  return Object.assign(element, { title: name });
}

/** Creates a modal dialog, which a click outside it closes. */
export function dialog(title: string, ...content: Content[]): HTMLDialogElement {
  const head = make(
    "div",
    { class: "head" },
    make("h2", {}, title),
    iconButton("close", say("close"), () => element.close()),
  );
  const element: HTMLDialogElement = make("dialog", { "aria-label": title }, make("div", {}, head, ...content));
  element.addEventListener("click", ({ target }) => target === element && element.close());
  return element;
}
