/** The buttons' icons, as SVG path data in a 20 by 20 viewBox. */

import { make, svg } from "../dom.ts";

const ICONS = {
  picture: "M3 4h14v12H3zM3 13l4-4 4 4 2-2 4 4M13 7.5v.01",
  guide: "M3 7V4h3M14 4h3v3M17 13v3h-3M6 16H3v-3M9 4h2M9 16h2M7 12l2-3 2 2 1-1 1 2z",
  edges: "M3 3h14v14H3zM7 7h6v6H7z",
  tidy: "M4 4h4v4H4zM12 4h4v4h-4zM4 12h4v4H4zM12 12h4v4h-4z",
  select: "M3 6V3h3M10 3h1M15 3h2v3M3 10v1M3 15v2h3M10 10l3 8 1.5-3.5L18 13z",
  hint: "M8 17h4M7.5 14c0-2.5-2.5-3-2.5-6a5 5 0 0 1 10 0c0 3-2.5 3.5-2.5 6z",
  undo: "M7 4 3 8l4 4M3 8h9a4 4 0 0 1 0 8H9",
  redo: "M13 4l4 4-4 4M17 8H8a4 4 0 0 0 0 8h3",
  zoomOut: "M9 3a6 6 0 1 0 .01 0M17 17l-3.7-3.7M6.5 9h5",
  zoomIn: "M9 3a6 6 0 1 0 .01 0M17 17l-3.7-3.7M6.5 9h5M9 6.5v5",
  fit: "M3 7V3h4M13 3h4v4M17 13v4h-4M7 17H3v-4M7.5 8h5v4h-5z",
  colour: "M10 3c3 4 5 6 5 9a5 5 0 0 1-10 0c0-3 2-5 5-9z",
  sound: "M3 8h3l4-4v12l-4-4H3zM13 7.5a3.5 3.5 0 0 1 0 5M15 5a7 7 0 0 1 0 10",
  fullScreen: "M12 3h5v5M17 3l-5 5M8 17H3v-5M3 17l5-5",
  save: "M10 3v10M6 9l4 4 4-4M4 17h12",
  restart: "M4 10a6 6 0 1 0 2-4.5L3.5 8M3.5 4v4h4",
  turn: "M16 10a6 6 0 1 1-2-4.5L16.5 8M16.5 4v4h-4M8.5 8.5h3v3h-3z",
  tray: "M3 11v5h14v-5h-4l-1 2H8l-1-2zM10 3v6M7.5 6.5 10 9l2.5-2.5",
  pause: "M7 4v12M13 4v12",
  result: "M6 3h8v5a4 4 0 0 1-8 0zM6 5H3c0 2.5 1 4 3 4M14 5h3c0 2.5-1 4-3 4M10 12v5M7 17h6",
  choose: "M3 3h14v14H3zM10 3v14M3 10h14M13.5 10v7M10 13.5h7",
  help: "M10 2.5a7.5 7.5 0 1 0 .01 0M7.8 8a2.2 2.2 0 1 1 3.3 1.9c-.7.4-1.1.8-1.1 1.6M10 14v.01",
  more: "M4 10a.5.5 0 1 0 .01 0M10 10a.5.5 0 1 0 .01 0M16 10a.5.5 0 1 0 .01 0",
  close: "M5 5l10 10M15 5 5 15",
};

/** Creates a button with an icon. `name` is its accessible name and tooltip, and `labels` are its visible text. */
export function iconButton(icon: keyof typeof ICONS, name: string, ...labels: HTMLElement[]): HTMLButtonElement {
  const picture = svg("svg", { viewBox: "0 0 20 20", "aria-hidden": "true" }, svg("path", { d: ICONS[icon] }));
  return make("button", { type: "button", "aria-label": name, title: name }, picture, ...labels);
}
