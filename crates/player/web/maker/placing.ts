/** Adds and changes what is placed on the picture. Whether a placement can be cut is for the cutter to say. */

import type { MotifOutline } from "#wasm";
import { randomId } from "../game/seat.ts";
import { type Box, confined, nearestIn, overlaps, scaled, wholeOf } from "./box.ts";
import type { Placement } from "./design.ts";
import type { Editor } from "./editor.ts";
import { SHAPES } from "./shapes.ts";

/** The places at which a new placement is tried, as fractions of the roomy area from its centre. */
const SPOTS: Record<Placement["kind"], [across: number, down: number][]> = {
  keep: [
    [0, -0.12],
    [-0.25, -0.12],
    [0.25, -0.12],
    [0, 0.2],
  ],
  word: [
    [0, 0.27],
    [0, -0.27],
    [0, 0],
  ],
  figure: [
    [-0.32, -0.25],
    [0.32, -0.25],
    [-0.32, 0.25],
    [0.32, 0.25],
    [0, 0],
    [-0.32, 0],
    [0.32, 0],
    [0, -0.25],
    [0, 0.25],
  ],
};

/** The shortest side of anything that is dragged, as a fraction of the picture's shorter side. */
const LEAST_SIDE = 0.02;

/** The item that can be dragged: a placement, or the crop. */
export interface Item {
  id: string;
  kind: Placement["kind"] | "crop";
  box: Box;
}

export function cropOf({ design, picture }: Editor): Box {
  return design?.cut.crop ?? wholeOf(picture!.size);
}

export function itemOf(editor: Editor, id: string | undefined): Item | Placement | undefined {
  if (id === "crop" && editor.picture) return { id, kind: id, box: cropOf(editor) };
  return editor.design?.cut.placements.find((placement) => placement.id === id);
}

/** Returns whether `item` has an outline, and so turns and keeps its proportions. */
export function isMotif({ kind }: Item): boolean {
  return kind === "word" || kind === "figure";
}

/** Adds a placement where it overlaps no other, and selects it. */
export function add(editor: Editor, kind: Placement["kind"], text = "", outline?: MotifOutline): void {
  const [room, { placements }] = [roomyArea(editor), editor.design!.cut];
  const side = Math.min(room.width, room.height);
  const size =
    kind === "keep"
      ? { width: 0.2 * side, height: 0.26 * side }
      : outline
        ? sizeOf(outline, Math.min(pieceSide(editor), (0.3 * side) / outline.sides / Math.max(1, outline.height)))
        : { width: 0.5 * room.width, height: 0.2 * side };
  const boxes = SPOTS[kind].map(([across, down]) => ({
    x: room.x + across * room.width,
    y: room.y + down * room.height,
    ...size,
    degrees: 0,
  }));
  const box = boxes.find((one) => !placements.some((other) => overlaps(scaled(one, 1.15), other.box))) ?? boxes[0]!;
  const id = randomId();
  editor.change({ cut: { placements: [...placements, { id, kind, box, text, outline }] } }, `text ${id}`);
  editor.select(id);
}

/** Gives `item` the box that is nearest to `wanted` and lies on the picture. */
export function reshape(editor: Editor, item: Item, wanted: Box, group?: string): void {
  const whole = wholeOf(editor.picture!.size);
  const least = Math.max(1, LEAST_SIDE * Math.min(whole.width, whole.height));
  const [shorter, longer] = [Math.min(wanted.width, wanted.height), Math.max(wanted.width, wanted.height)];
  const most = Math.hypot(whole.width, whole.height);
  const box = isMotif(item)
    ? { ...scaled(wanted, Math.min(Math.max(1, least / shorter), most / longer)), ...nearestIn(whole, wanted) }
    : confined({ ...wanted, width: Math.max(least, wanted.width), height: Math.max(least, wanted.height) }, whole);
  const isWhole = box.width > whole.width - 1 && box.height > whole.height - 1;
  if (item.kind === "crop") editor.change({ cut: { crop: isWhole ? undefined : box } }, group);
  else update(editor, item.id, { box }, group);
}

/** Changes the word `id`. Its letters have their usual size, or shrink to fit, unless the user has resized it. */
export async function rewrite(editor: Editor, id: string, text: string): Promise<void> {
  const outline = await editor.cutter.run("wordOutline", text.trim());
  const word = editor.design?.cut.placements.find((placement) => placement.id === id);
  if (!word) return;
  const room = roomyArea(editor);
  const fitting = (own: MotifOutline) =>
    Math.min(pieceSide(editor), (0.85 * room.width) / own.sides, (0.25 * room.height) / own.sides / own.height);
  const resizing = word.outline ? word.box.width / word.outline.sides / fitting(word.outline) : 1;
  const box = outline ? { ...word.box, ...sizeOf(outline, resizing * fitting(outline)) } : word.box;
  update(editor, id, { text, outline, box }, `text ${id}`);
}

export function remove(editor: Editor, id: string): void {
  editor.change({ cut: { placements: editor.design!.cut.placements.filter((placement) => placement.id !== id) } });
}

function update(editor: Editor, id: string, changes: Partial<Placement>, group?: string): void {
  const placements = editor.design!.cut.placements.map((one) => (one.id === id ? { ...one, ...changes } : one));
  editor.change({ cut: { placements } }, group);
}

/** Returns an area that lies inside the puzzle, whatever its shape. */
function roomyArea(editor: Editor): Box {
  const [crop, { path, keepsProportions }] = [cropOf(editor), SHAPES[editor.design!.cut.shape]];
  const side = Math.min(crop.width, crop.height);
  return keepsProportions ? { ...crop, width: 0.5 * side, height: 0.42 * side } : scaled(crop, path ? 0.7 : 1);
}

function pieceSide(editor: Editor): number {
  const { width, height } = cropOf(editor);
  return Math.sqrt((width * height) / editor.design!.cut.pieces);
}

/** Returns the size of a motif among pieces whose side is `side`. */
function sizeOf({ sides, height }: MotifOutline, side: number): { width: number; height: number } {
  return { width: sides * side, height: sides * side * height };
}
