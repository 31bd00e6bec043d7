/** The report's list, controls and keys. Only the open change's pictures are ever decoded. */

import { type Detail, element, readDetail, readReport, valuesAt } from "./data.ts";
import { Stage, type View } from "./stage.ts";

const { title, changes } = readReport();
const stage = new Stage(element("stage"));
const filter = element<HTMLInputElement>("filter");
const split = element<HTMLInputElement>("split");
const viewButtons = [...element("views").querySelectorAll("button")];
let current = -1;
let detail: Detail | undefined;
let nextArea = 0;

const rows = changes.map((change, index) => {
  const button = Object.assign(document.createElement("button"), { textContent: change.name });
  button.dataset["status"] = change.status;
  button.addEventListener("click", () => void open(index));
  const row = document.createElement("li");
  row.append(button);
  return row;
});

async function open(index: number): Promise<void> {
  const change = changes[index];
  rows[current]?.firstElementChild?.removeAttribute("aria-current");
  current = index;
  element("change").hidden = !change;
  element("nothing").hidden = !!change;
  if (!change) return;
  rows[index]?.firstElementChild?.setAttribute("aria-current", "true");
  rows[index]?.scrollIntoView({ block: "nearest" });
  const loaded = await readDetail(index);
  if (current !== index) return;
  [detail, nextArea] = [loaded, 0];
  element("name").textContent = change.name;
  element("summary").textContent = change.summary;
  element("readout").textContent = "Point at a pixel to read it.";
  element("views").hidden = element("areas").hidden = !(detail.before && detail.after);
  element("text").hidden = detail.lines.length === 0;
  element("text").replaceChildren(...detail.lines.map(textLine));
  stage.show(change, detail);
}

function textLine(line: string): HTMLElement {
  const tag = line.startsWith("+") ? "ins" : line.startsWith("-") ? "del" : "span";
  return Object.assign(document.createElement(tag), { textContent: line });
}

function listed(): number[] {
  return rows.flatMap((row, index) => (row.hidden ? [] : [index]));
}

function applyFilter(): void {
  const words = filter.value.toLowerCase().split(/\s+/);
  changes.forEach(({ name, status }, index) => {
    rows[index]!.hidden = !words.every((word) => `${name} ${status}`.toLowerCase().includes(word));
  });
  const shown = listed();
  element("count").textContent = `${shown.length} of ${changes.length}`;
  if (!shown.includes(current)) void open(shown[0] ?? -1);
}

function step(by: number): void {
  const shown = listed();
  const next = shown[shown.indexOf(current) + by];
  if (next !== undefined) void open(next);
}

function setView(view: View): void {
  const panesChange = (stage.view === "side") !== (view === "side");
  stage.view = view;
  split.hidden = view !== "slider";
  for (const button of viewButtons) button.ariaPressed = String(button.dataset["view"] === view);
  if (panesChange && nextArea === 0) stage.fit();
  else stage.draw();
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
    if (area) stage.focus(area);
  },
  boxes: () => {
    stage.boxes = !stage.boxes;
    element("boxes").ariaPressed = String(stage.boxes);
    stage.draw();
  },
};

const keys: Record<string, (() => void) | undefined> = {
  j: () => step(1),
  k: () => step(-1),
  ArrowDown: () => step(1),
  ArrowUp: () => step(-1),
  "/": () => filter.focus(),
  "+": actions["zoom-in"],
  "=": actions["zoom-in"],
  "-": actions["zoom-out"],
  0: actions["fit"],
  n: actions["next-area"],
  b: actions["boxes"],
};

viewButtons.forEach((button, index) => {
  const choose = () => setView(button.dataset["view"] as View);
  keys[index + 1] = choose;
  button.addEventListener("click", choose);
});
for (const [id, action] of Object.entries(actions)) element(id).addEventListener("click", action);
filter.addEventListener("input", applyFilter);
split.addEventListener("input", () => {
  stage.split = split.valueAsNumber;
  stage.draw();
});
addEventListener("keydown", (event) => {
  if (event.target === filter && ["Enter", "Escape"].includes(event.key)) filter.blur();
  const typing = event.target === filter && !event.key.startsWith("Arrow");
  const action = typing || event.ctrlKey || event.metaKey || event.altKey ? undefined : keys[event.key];
  if (action) event.preventDefault();
  action?.();
});
stage.onHover = (x, y) => {
  const [before, after] = [detail?.before, detail?.after].map((side) => valuesAt(side, x, y)?.join(" ") ?? "none");
  element("readout").textContent = `(${x}, ${y})  before RGBA ${before}  after RGBA ${after}`;
};

document.title = element("title").textContent = title;
element("list").append(...rows);
setView("side");
applyFilter();
