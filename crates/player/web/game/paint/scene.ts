/** What lies on the table: its cloth, the space for the puzzle, the regions that are not held, and the marks on them. */

import type { Rect } from "#wasm";
import { IDENTITY, overlap, union } from "../geometry.ts";
import { type Region, type State, type Store, type Update, byDepth, exchanged } from "../state/store.ts";
import type { Artwork } from "./artwork.ts";
import type { Context, View } from "./canvas.ts";
import type { Cardboard, Mark } from "./cardboard.ts";
import type { Subject } from "./sheet.ts";

const SPACE: Mark = { stroke: "#ffffff1f", width: 1, fill: "#00000029" };
const GUIDE_OPACITY = 0.35;

/** Past this many changes, it is quicker to paint everything than to work out where they are. */
const MOST_CHANGES = 200;

export class Scene implements Subject {
  extent: Rect;
  readonly opaque = true;
  /** Whether a finished puzzle still has its seams. */
  keepsSeams = false;
  readonly #store: Store;
  readonly #artwork: Artwork;
  readonly #cardboard: Cardboard;
  readonly #shape: Path2D;

  constructor(store: Store, artwork: Artwork, cardboard: Cardboard) {
    [this.#store, this.#artwork, this.#cardboard] = [store, artwork, cardboard];
    this.#shape = new Path2D(store.about.shape);
    this.extent = store.about.picture;
  }

  reach(view: View): number {
    return this.#cardboard.reach(view, false);
  }

  /** The areas of the table that `update` changes. */
  changedBy({ before, removed, added }: Update): Rect[] | "all" {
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
      ...exchanged(before.taken, state.taken),
      ...exchanged(before.sliding, state.sliding),
      ...(state.tray === before.tray ? [] : this.#passedThroughTray(before)),
      ...(marksDiffer ? [...this.#marked(before), ...this.#marked(state)] : []),
    ];
    const places = marksDiffer
      ? [before, state].flatMap((one) => this.#store.pieceBoxes[placeHinted(one) ?? -1] ?? [])
      : [];
    return regions.length > MOST_CHANGES ? "all" : [...regions.map(({ bounds }) => bounds), ...places];
  }

  paint(context: Context, view: View, area: Rect): void {
    const [store, cardboard] = [this.#store, this.#cardboard];
    const { status, held, taken, sliding, selected, outlined, palette } = store.state;
    context.fillStyle = palette.table;
    context.fillRect(0, 0, context.canvas.width, context.canvas.height);
    if (!status.solved && overlap(store.about.picture, area)) this.#paintSpace(context, view);

    const lying = new Set<Region>();
    for (const region of store.regions.values())
      if (overlap(region.bounds, area) && store.isShown(region)) lying.add(region);
    const lifted = [...taken, ...sliding].flatMap(({ regions }) => regions);
    for (const { key } of [...held, ...lifted]) lying.delete(store.regionOf(key)!);
    const seams = store.about.look.seams !== "off" && (!status.solved || this.keepsSeams);
    cardboard.paint(context, view, area, [...lying].toSorted(byDepth), { lifted: false, seams });

    for (const key of outlined ? selected : []) {
      const region = store.regionOf(key)!;
      if (lying.has(region)) cardboard.markSelected(context, view, region);
    }
    cardboard.markHint(context, view, lying);
    const place = placeHinted(store.state);
    if (place !== undefined) cardboard.markHinted(context, view, place, IDENTITY);
  }

  #paintSpace(context: Context, view: View): void {
    this.#cardboard.mark(context, view, this.#shape, IDENTITY, SPACE);
    if (!this.#store.state.guide) return;
    [context.globalAlpha, context.fillStyle] = [GUIDE_OPACITY, this.#artwork.pattern(view.scale)];
    context.fill(this.#shape);
    context.globalAlpha = 1;
  }

  #marked({ selected, outlined, hinted }: State): Region[] {
    return [...(outlined ? selected : []), ...hinted].flatMap((piece) => this.#store.regionOf(piece) ?? []);
  }

  /** The regions that have gone into the tray or come out of it. */
  #passedThroughTray({ tray: was }: State): Region[] {
    const { tray } = this.#store.state;
    const pieces = [...(was ?? []), ...(tray ?? [])].filter((piece) => !was?.has(piece) || !tray?.has(piece));
    return pieces.map((piece) => this.#store.regionOf(piece)!);
  }
}

/** The piece whose own place a hint marks, if it marks a place. */
function placeHinted({ hinted }: State): number | undefined {
  return hinted.length === 1 ? hinted[0] : undefined;
}
