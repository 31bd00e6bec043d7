/** Moves, resizes and turns an item on the picture, by pointer or by keyboard. */

import type { Point } from "../../game/geometry.ts";
import { type Box, between, nearestIn, scaled, turned, wholeOf } from "../box.ts";
import type { Editor } from "../editor.ts";
import { type Item, cropOf, isMotif, itemOf, remove, reshape } from "../placing.ts";

/** The factor and the angle by which one press of a key or a button resizes and turns an item. */
const SIZE_STEP = 1.1;
const TURN_STEP = 15;

/** The distance that an arrow key moves an item, as a fraction of the puzzle's longer side. */
const MOVE_STEP = 0.01;

/** A turn by pointer snaps to a right angle from this many degrees. */
const SNAP_DEGREES = 4;

const ARROWS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

export const STEPS = {
  smaller: (box: Box) => scaled(box, 1 / SIZE_STEP),
  larger: (box: Box) => scaled(box, SIZE_STEP),
  turnLeft: (box: Box) => turned(box, -TURN_STEP),
  turnRight: (box: Box) => turned(box, TURN_STEP),
};

const KEYS: Record<string, (box: Box) => Box> = {
  "-": STEPS.smaller,
  "+": STEPS.larger,
  "=": STEPS.larger,
  r: STEPS.turnRight,
  R: STEPS.turnLeft,
};

export function pressKey(editor: Editor, id: string, event: KeyboardEvent): void {
  const [item, arrow, step] = [itemOf(editor, id), ARROWS[event.key], KEYS[event.key]];
  if (!item || event.ctrlKey || event.metaKey || event.altKey) return;
  const { box } = item;
  if (arrow) {
    const { width, height } = cropOf(editor);
    const [x, y] = arrow.map((sign) => sign * MOVE_STEP * Math.max(width, height)) as typeof arrow;
    const resizes = event.shiftKey && !isMotif(item);
    const wanted = resizes ? { width: box.width + x, height: box.height + y } : {};
    const share = resizes ? 0.5 : 1;
    reshape(editor, item, { ...box, ...wanted, x: box.x + share * x, y: box.y + share * y }, `keys ${id}`);
  } else if (step) reshape(editor, item, step(box), `keys ${id}`);
  else if (["Delete", "Backspace"].includes(event.key) && item.kind !== "crop") remove(editor, id);
  else if (event.key === "Escape") editor.select(undefined);
  else return;
  event.preventDefault();
}

interface Drag {
  /** The item, and each pointer's position, when the last pointer came or went. */
  item: Item;
  starts: Point[];
  handle: string | undefined;
  group: string;
}

export class Dragging {
  readonly #editor: Editor;
  readonly #pointers = new Map<number, Point>();
  #drag: Drag | undefined;

  /** Listens to the pointers on `area`. `pointOf` returns a pointer's position in the picture. */
  constructor(editor: Editor, area: HTMLElement, pointOf: (event: PointerEvent) => Point) {
    this.#editor = editor;
    area.addEventListener("pointerdown", (event) => {
      const target = event.target as HTMLElement;
      if (event.button !== 0 || target.closest(".problem")) return;
      const element = target.closest<HTMLElement>("[data-item]");
      // A second finger may land anywhere.
      const item = itemOf(editor, this.#drag?.item.id ?? element?.dataset["item"]);
      if (!item) return editor.select(undefined);
      area.setPointerCapture(event.pointerId);
      this.#pointers.set(event.pointerId, pointOf(event));
      this.#restart(item, target.dataset["handle"], this.#drag?.group ?? `drag ${event.timeStamp}`);
      element?.focus({ preventScroll: true });
      editor.select(item.id);
    });
    // Safari would otherwise take the focus from a button that is clicked.
    area.addEventListener("mousedown", (event) => this.isActive && event.preventDefault());
    area.addEventListener("pointermove", (event) => {
      if (!this.#drag || !this.#pointers.has(event.pointerId)) return;
      this.#pointers.set(event.pointerId, pointOf(event));
      reshape(editor, this.#drag.item, this.#dragged(this.#drag), this.#drag.group);
    });
    for (const type of ["pointerup", "pointercancel"] as const) {
      area.addEventListener(type, ({ pointerId }) => {
        if (!this.#drag || !this.#pointers.delete(pointerId)) return;
        this.#restart(itemOf(editor, this.#drag.item.id), undefined, this.#drag.group);
        editor.select(editor.selected);
      });
    }
  }

  get isActive(): boolean {
    return this.#drag !== undefined;
  }

  #restart(item: Item | undefined, handle: string | undefined, group: string): void {
    const starts = [...this.#pointers.values()];
    this.#drag = item && starts.length > 0 ? { item, starts, handle, group } : undefined;
  }

  /** Returns the box that the pointers now ask for. */
  #dragged({ item, starts: [start, secondStart], handle }: Drag): Box {
    const [{ box }, [now, second]] = [item, [...this.#pointers.values()]];
    const [from, to] = [start!, now!];
    if (secondStart && second) {
      const { factor, degrees } = change(from, secondStart, to, second);
      const shift = {
        x: (to.x + second.x - from.x - secondStart.x) / 2,
        y: (to.y + second.y - from.y - secondStart.y) / 2,
      };
      return snapped(turned(scaled({ ...box, x: box.x + shift.x, y: box.y + shift.y }, factor), degrees));
    }
    const shift = { x: to.x - from.x, y: to.y - from.y };
    if (!handle) return { ...box, x: box.x + shift.x, y: box.y + shift.y };
    if (handle === "turn") return snapped(turned(box, change(box, from, box, to).degrees));
    if (isMotif(item)) return scaled(box, change(box, from, box, to).factor);
    const [across, down] = [
      (handle.endsWith("e") ? 0.5 : -0.5) * box.width,
      (handle.startsWith("s") ? 0.5 : -0.5) * box.height,
    ];
    const corner = { x: box.x + across + shift.x, y: box.y + down + shift.y };
    return between({ x: box.x - across, y: box.y - down }, nearestIn(wholeOf(this.#editor.picture!.size), corner));
  }
}

/** Returns how the line from `a` to `b` is stretched and turned to become the line from `c` to `d`. */
function change(a: Point, b: Point, c: Point, d: Point): { factor: number; degrees: number } {
  const [before, after] = [Math.hypot(b.x - a.x, b.y - a.y), Math.hypot(d.x - c.x, d.y - c.y)];
  const radians = Math.atan2(d.y - c.y, d.x - c.x) - Math.atan2(b.y - a.y, b.x - a.x);
  return { factor: Math.max(after, 1) / Math.max(before, 1), degrees: (radians * 180) / Math.PI };
}

function snapped(box: Box): Box {
  const square = 90 * Math.round(box.degrees / 90);
  return Math.abs(box.degrees - square) <= SNAP_DEGREES ? { ...box, degrees: square } : box;
}
