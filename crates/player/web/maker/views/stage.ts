/** The picture, with the cut drawn over it and the items that steer the cut. */

import type { MotifOutline } from "#wasm";
import { make, set, svg } from "../../game/dom.ts";
import type { Point } from "../../game/geometry.ts";
import { type Box, around, confined, rectOf, wholeOf } from "../box.ts";
import { type Placement, cutArea } from "../design.ts";
import type { Editor } from "../editor.ts";
import { type Item, cropOf, isMotif, itemOf } from "../placing.ts";
import { type StringName, say } from "../strings.ts";
import { button } from "./controls.ts";
import { drawLines } from "./cut-lines.ts";
import { Dragging, pressKey } from "./dragging.ts";
import { setText } from "./notices.ts";

export class Stage {
  readonly element: HTMLElement;
  readonly #editor: Editor;
  readonly #canvas = make("canvas");
  readonly #outside = svg("path", { class: "outside" });
  readonly #lines = svg("g", { class: "lines" });
  readonly #cut = svg("svg", { class: "cut", preserveAspectRatio: "none" }, this.#outside, this.#lines);
  readonly #picture = make(
    "div",
    { class: "preview", role: "img", "aria-label": say("preview") },
    this.#canvas,
    this.#cut,
  );
  readonly #reason = make("span", { role: "alert" });
  readonly #remedy = button("", () => this.#editor.change({ cut: { pieces: this.#editor.problem!.pieces! } }));
  readonly #problem = make("p", { class: "problem" }, this.#reason, this.#remedy);
  readonly #count = make("p", { class: "pieces", role: "status" });
  readonly #frame = make("div", { class: "frame", dir: "ltr" }, this.#picture, this.#problem);
  readonly #items = new Map<string, HTMLButtonElement>();
  readonly #dragging: Dragging;
  /** The part of the picture that the frame shows. */
  #view = wholeOf({ width: 1, height: 1 });
  #drawn: { shown?: ImageBitmap; preview?: Editor["preview"] } = {};

  constructor(editor: Editor) {
    this.#editor = editor;
    this.#problem.dir = document.dir;
    this.element = make("div", { class: "stage" }, this.#frame, this.#count);
    this.#dragging = new Dragging(editor, this.element, (event) => this.#pointOf(event));
    editor.watch(() => this.#update());
  }

  focus(id: string | undefined): void {
    this.#items.get(id ?? "")?.focus();
  }

  #update(): void {
    const { picture, design, preview, selected } = this.#editor;
    if (!picture || design?.cut.picture !== picture.id) return;
    const whole = wholeOf(picture.size);
    const items = [...design.cut.placements, ...(selected === "crop" ? [itemOf(this.#editor, selected)!] : [])];
    // The view includes any placement that a crop has left outside, and holds still during a drag.
    const wanted =
      selected === "crop"
        ? whole
        : around([cropOf(this.#editor), ...items.map(({ box }) => ({ ...box, width: 0, height: 0 }))]);
    if (!this.#dragging.isActive) this.#view = confined(wanted, whole);
    this.element.style.setProperty("--whole", String(whole.width / whole.height));
    this.#frame.style.setProperty("--aspect", String(this.#view.width / this.#view.height));
    set(this.element, { "data-selected": selected && (selected === "crop" ? selected : "placement") });

    if (this.#drawn.shown !== picture.shown) {
      Object.assign(this.#canvas, { width: picture.shown.width, height: picture.shown.height });
      this.#canvas.getContext("2d")!.drawImage(picture.shown, 0, 0);
    }
    if (this.#drawn.preview !== preview) this.#drawCut();
    this.#drawn = { shown: picture.shown, preview };
    this.#lay(this.#canvas, whole);
    this.#lay(this.#cut, preview ? cutArea(preview.cut, preview.cut.crop ?? whole) : whole);
    this.#showItems(items);
    this.#showProblem();
  }

  #drawCut(): void {
    const { pieces, width, height, lines, border } = this.#editor.preview?.drawing ?? {
      pieces: 0,
      width: 1,
      height: 1,
      lines: "",
      border: "",
    };
    set(this.#cut, { viewBox: `0 0 ${width} ${height}` });
    set(this.#outside, { d: border && `M-1e6-1e6H1e6V1e6H-1e6z${border}` });
    drawLines(this.#lines, lines + border);
    // Many pieces get finer lines, which would otherwise hide the picture.
    this.#cut.style.setProperty("--weight", String(Math.min(1.4, (100 / pieces) ** 0.25)));
    setText(this.#count, pieces ? say("count", { count: pieces }) : "");
  }

  #showItems(items: (Item | Placement)[]): void {
    for (const [id, element] of this.#items) {
      if (items.some((item) => item.id === id)) continue;
      element.remove();
      this.#items.delete(id);
    }
    for (const item of items) {
      const element = this.#items.get(item.id) ?? this.#addItem(item);
      const isAtFault = this.#editor.problem?.placements.includes(item.id);
      this.#lay(element, item.box);
      element.style.rotate = `${item.box.degrees}deg`;
      set(element, {
        "aria-label": labelOf(item),
        "aria-pressed": String(item.id === this.#editor.selected),
        class: `item ${item.kind}${isAtFault ? " at-fault" : ""}`,
      });
      if ("outline" in item) showOutline(element.querySelector("svg")!, item.outline);
    }
  }

  #addItem(item: Item): HTMLButtonElement {
    const handles = ["nw", "ne", "sw", "se", ...(isMotif(item) ? ["turn"] : [])];
    const element = make(
      "button",
      { type: "button", "data-item": item.id, "aria-describedby": "hint" },
      svg("svg", { "aria-hidden": "true" }, svg("path")),
      ...handles.map((handle) => make("span", { "data-handle": handle })),
    );
    element.addEventListener("focus", () => this.#editor.select(item.id));
    element.addEventListener("keydown", (event) => pressKey(this.#editor, item.id, event));
    this.#items.set(item.id, element);
    this.#problem.before(element);
    return element;
  }

  /** Shows any problem beside the placement that has it, on the side that has more room. */
  #showProblem(): void {
    const { problem, selected = "", preview } = this.#editor;
    const id = problem?.placements.includes(selected) ? selected : (problem?.placements[0] ?? selected);
    const box = (id !== "crop" && itemOf(this.#editor, id)?.box) || { ...this.#view, height: 0 };
    const [view, turn] = [rectOf(this.#view), (box.degrees * Math.PI) / 180];
    const reach = (Math.abs(box.width * Math.sin(turn)) + Math.abs(box.height * Math.cos(turn))) / 2;
    const isAbove = box.y > this.#view.y;
    const top = (box.y + (isAbove ? -reach : reach) - view.y) / view.height;
    this.#problem.classList.toggle("above", isAbove);
    this.#problem.style.setProperty("--x", percent((box.x - view.x) / view.width));
    this.#problem.style.setProperty("--y", percent(top));
    setText(this.#reason, problem && (preview ? `${problem.message} ${say("lastCut")}` : problem.message));
    setText(this.#remedy, problem?.pieces ? say("count", { count: problem.pieces }) : "");
  }

  /** Places `element` in the frame, over `box`. */
  #lay({ style }: HTMLElement | SVGElement, box: Box): void {
    const view = this.#view;
    style.left = percent(0.5 + (box.x - box.width / 2 - view.x) / view.width);
    style.top = percent(0.5 + (box.y - box.height / 2 - view.y) / view.height);
    [style.width, style.height] = [percent(box.width / view.width), percent(box.height / view.height)];
  }

  #pointOf({ clientX, clientY }: PointerEvent): Point {
    const [frame, view] = [this.#frame.getBoundingClientRect(), this.#view];
    return {
      x: view.x + ((clientX - frame.x) / frame.width - 0.5) * view.width,
      y: view.y + ((clientY - frame.y) / frame.height - 0.5) * view.height,
    };
  }
}

function percent(fraction: number): string {
  return `${100 * fraction}%`;
}

function labelOf(item: Item | Placement): string {
  if (!("text" in item) || item.kind === "keep") return say(item.kind === "keep" ? "keptArea" : "croppedArea");
  return item.kind === "figure" ? say(item.text as StringName) : item.text.trim() || say("name");
}

export function showOutline(element: SVGSVGElement, outline: MotifOutline | undefined): void {
  const height = outline?.height ?? 1;
  set(element, { viewBox: `-0.5 ${-height / 2} 1 ${height}` });
  set(element.firstElementChild!, { d: outline?.path });
}
