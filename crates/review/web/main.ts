/**
 * The report page's entry point, which sets up its controls and keyboard shortcuts. Only the pictures of the open
 * change are decoded.
 */

import { type Detail, changedPixelIn, element, readDetail, readReport, valuesAt } from "./decode.ts";
import type { Note } from "./generated/data.ts";
import { List } from "./list.ts";
import { Stage, type View } from "./stage.ts";

const { title, changes } = readReport();
const stage = new Stage(element("stage"));
const list = new List(changes);
const filter = element<HTMLInputElement>("filter");
const split = element<HTMLInputElement>("split");
const viewButtons = [...element("views").querySelectorAll("button")];
let current = -1;
let detail: Detail | undefined;
let nextArea = 0;

async function open(index: number, name: string): Promise<void> {
  const change = changes[index];
  current = index;
  element("change").hidden = !change;
  element("nothing").hidden = !!change;
  if (!change) return;
  const loaded = await readDetail(index);
  if (current !== index) return;
  [detail, nextArea] = [loaded, 0];
  element("name").textContent = name;
  element("summary").textContent = change.summary;
  element("readout").textContent = "Point at a pixel or tap it to read it.";
  element("views").hidden = element("areas").hidden = !(detail.before && detail.after);
  element("notes").hidden = detail.notes.length === 0;
  element("notes").replaceChildren(...detail.notes.map(noteLine));
  element("text").hidden = detail.lines.length === 0;
  element("text").replaceChildren(...detail.lines.map(textLine));
  stage.show(change, detail);
}

function noteLine({ text, place }: Note): HTMLElement {
  const button = Object.assign(document.createElement("button"), { textContent: text, disabled: !place });
  const [x = 0, y = 0, width = 0, height = 0] = place ?? [];
  button.addEventListener("click", () => stage.focus({ x, y, width, height }));
  return button;
}

function textLine(line: string): HTMLElement {
  const tag = line.startsWith("+") ? "ins" : line.startsWith("-") ? "del" : "span";
  return Object.assign(document.createElement(tag), { textContent: line });
}

function setView(view: View): void {
  stage.view = view;
  split.hidden = view !== "slider";
  for (const button of viewButtons) button.ariaPressed = String(button.dataset["view"] === view);
  stage.refresh();
}

const actions: Record<string, () => void> = {
  "zoom-in": () => stage.zoomBy(2),
  "zoom-out": () => stage.zoomBy(0.5),
  fit: () => {
    nextArea = 0;
    stage.fit();
  },
  "next-area": () => {
    const areas = changes[current]?.areas ?? [];
    const area = areas[nextArea++ % areas.length];
    if (area && detail?.difference) stage.focus(area, changedPixelIn(detail.difference, area));
  },
  boxes: () => {
    stage.boxes = !stage.boxes;
    element("boxes").ariaPressed = String(stage.boxes);
    stage.draw();
  },
  accept: () => list.mark("accept"),
  reject: () => list.mark("reject"),
  "accept-rest": () => list.acceptRest(),
  copy: async () => {
    // Select the command, so that the user can copy it by hand if clipboard access is denied.
    getSelection()?.selectAllChildren(element("command"));
    const copying = navigator.clipboard?.writeText(element("command").textContent).then(() => "Copied");
    element("copy").textContent = (await copying?.catch(() => undefined)) ?? "Selected";
  },
};

const keys: Record<string, (() => void) | undefined> = {
  j: () => list.step(1),
  k: () => list.step(-1),
  ArrowDown: () => list.step(1),
  ArrowUp: () => list.step(-1),
  "/": () => filter.focus(),
  "+": actions["zoom-in"],
  "=": actions["zoom-in"],
  "-": actions["zoom-out"],
  0: actions["fit"],
  n: actions["next-area"],
  b: actions["boxes"],
  a: actions["accept"],
  r: actions["reject"],
};

viewButtons.forEach((button, index) => {
  const choose = () => setView(button.dataset["view"] as View);
  keys[index + 1] = choose;
  button.addEventListener("click", choose);
});
for (const [id, action] of Object.entries(actions)) element(id).addEventListener("click", action);
filter.addEventListener("input", () => list.filter(filter.value));
split.addEventListener("input", () => {
  stage.split = split.valueAsNumber;
  stage.draw();
});
addEventListener("keydown", (event) => {
  if (event.target === filter && ["Enter", "Escape"].includes(event.key)) filter.blur();
  const typing = event.target === filter && !event.key.startsWith("Arrow");
  const action = typing || event.ctrlKey || event.metaKey || event.altKey ? undefined : keys[event.key];
  if (action) event.preventDefault();
  // Ignore key repeats, so that holding a key cannot accept or reject changes that the reviewer has not seen.
  if (event.repeat && ["a", "r"].includes(event.key)) return;
  action?.();
});
stage.onHover = (x, y) => {
  const [before, after] = [detail?.before, detail?.after].map((side) => valuesAt(side, x, y)?.join(" ") ?? "none");
  element("readout").textContent = `(${x}, ${y})  before RGBA ${before}  after RGBA ${after}`;
};

document.title = element("title").textContent = title;
if (changes.every((change) => change.status === "same")) {
  element("all-match").hidden = false;
  element("nothing").textContent = "";
}
list.onOpen = (index, name) => void open(index, name);
setView("side");
list.filter("");
