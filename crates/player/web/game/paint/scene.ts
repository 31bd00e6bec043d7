/** The scene: the table's background, the board, the regions that nobody holds, and the highlights on them. */

import type { Rect } from "#wasm";
import { IDENTITY, overlap, union } from "../geometry.ts";
import {
  type Region,
  type State,
  type Store,
  type StoreUpdate,
  byDepth,
  carriedDifference,
  trayDifference,
} from "../state/store.ts";
import type { Texture } from "./texture.ts";
import type { Context, View } from "./canvas.ts";
import type { Cardboard, HighlightStyle } from "./cardboard.ts";
import type { Paintable } from "./cell-cache.ts";

const BOARD_STYLE: HighlightStyle = { stroke: "#ffffff1f", width: 1, fill: "#00000029" };
const GUIDE_OPACITY = 0.35;

/** The number of changed regions above which repainting everything is faster than tracking each changed area. */
const MAX_TRACKED_CHANGES = 200;

export class Scene implements Paintable {
  extent: Rect;
  readonly opaque = true;
  /** Whether to paint the seams (the lines between joined pieces) even though the puzzle is finished. */
  keepsSeams = false;
  readonly #store: Store;
  readonly #texture: Texture;
  readonly #cardboard: Cardboard;
  readonly #shape: Path2D;

  constructor(store: Store, texture: Texture, cardboard: Cardboard) {
    [this.#store, this.#texture, this.#cardboard] = [store, texture, cardboard];
    this.#shape = new Path2D(store.about.shape);
    this.extent = store.about.picture;
  }

  overdraw(view: View): number {
    return this.#cardboard.overdraw(view, false);
  }

  /** Returns the areas that a store update makes out of date, in table coordinates, or "all" to repaint everything. */
  changedBy({ before, removed, added }: StoreUpdate): Rect[] | "all" {
    const { state } = this.#store;
    for (const { bounds } of added) this.extent = union(this.extent, bounds);
    const lookOf = (of: State) =>
      [of.palette.table, of.palette.selected, of.guide, of.edgesOnly, of.status.solved].join();
    if (lookOf(state) !== lookOf(before)) return "all";
    const marksDiffer = (["selected", "outlined", "hinted"] as const).some((name) => state[name] !== before[name]);
    const regions = [
      ...removed,
      ...added,
      ...(state.held === before.held ? [] : [...before.held, ...state.held]),
      ...carriedDifference(before.taken, state.taken),
      ...carriedDifference(before.sliding, state.sliding),
      ...trayDifference(before.tray, state.tray).map((piece) => this.#store.regionOf(piece)!),
      ...(marksDiffer ? [...this.#marked(before), ...this.#marked(state)] : []),
    ];
    const places = marksDiffer
      ? [before, state].flatMap((one) => this.#store.pieceBoxes[placeHinted(one) ?? -1] ?? [])
      : [];
    return regions.length > MAX_TRACKED_CHANGES ? "all" : [...regions.map(({ bounds }) => bounds), ...places];
  }

  paint(context: Context, view: View, area: Rect): void {
    const [store, cardboard] = [this.#store, this.#cardboard];
    const { status, held, taken, sliding, selected, outlined, palette } = store.state;
    context.fillStyle = palette.table;
    context.fillRect(0, 0, context.canvas.width, context.canvas.height);
    if (!status.solved && overlap(store.about.picture, area)) this.#paintBoard(context, view);

    const lying = new Set<Region>();
    for (const region of store.regions.values())
      if (overlap(region.bounds, area) && store.isShown(region)) lying.add(region);
    const lifted = [...taken, ...sliding].flatMap(({ regions }) => regions);
    for (const { key } of [...held, ...lifted]) lying.delete(store.regionOf(key)!);
    const seams = store.about.look.seams !== "off" && (!status.solved || this.keepsSeams || store.about.hasWord);
    cardboard.paint(context, view, area, [...lying].toSorted(byDepth), { lifted: false, seams });

    for (const key of outlined ? selected : []) {
      const region = store.regionOf(key)!;
      if (lying.has(region)) cardboard.markSelected(context, view, region);
    }
    cardboard.markHint(context, view, lying);
    const place = placeHinted(store.state);
    if (place !== undefined) cardboard.markHinted(context, view, place, IDENTITY);
  }

  #paintBoard(context: Context, view: View): void {
    this.#cardboard.mark(context, view, this.#shape, IDENTITY, BOARD_STYLE);
    if (!this.#store.state.guide) return;
    [context.globalAlpha, context.fillStyle] = [GUIDE_OPACITY, this.#texture.pattern(view.scale)];
    context.fill(this.#shape);
    context.globalAlpha = 1;
  }

  #marked({ selected, outlined, hinted }: State): Region[] {
    return [...(outlined ? selected : []), ...hinted].flatMap((piece) => this.#store.regionOf(piece) ?? []);
  }
}

/** Returns the piece whose correct place on the board the hint highlights, or undefined if it highlights no place. */
function placeHinted({ hinted }: State): number | undefined {
  return hinted.length === 1 ? hinted[0] : undefined;
}
