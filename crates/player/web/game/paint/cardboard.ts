/**
 * What a region looks like.
 *
 * Its outline is filled several times, each a little to the side of the last: as a shadow, as the cut side of the
 * card, as a rim that catches the light, and with the picture. The offsets are on the screen, so the light stays at
 * the top left however a region is turned. Blur and bevel are slow, and are left out where they would be too fine to see.
 */

import type { Rect } from "#wasm";
import { type Matrix, clamp, overlap, transformed } from "../geometry.ts";
import { GLOW } from "../palette.ts";
import type { Region, Store } from "../state/store.ts";
import type { Artwork } from "./artwork.ts";
import type { Context, View } from "./canvas.ts";

/** The least side of a piece, in CSS pixels, at which each detail is painted. */
const SHOWN_FROM = { shadow: 10, blur: 28, bevel: 28 };

/** How far a thing's shadow falls to the right, for each pixel that it falls down. */
const SLANT = 0.55;

export interface Manner {
  lifted: boolean;
  seams: boolean;
}

/** A line along an outline, and perhaps a tint inside it. */
export interface Mark {
  stroke: string;
  width: number;
  fill?: string;
}

/** Lengths on the canvas, for pieces of one size. */
function measures(side: number, { scale, ratio }: View, lifted: boolean) {
  const shownSide = (side * scale) / ratio;
  // Large pieces are seen from further off, but not so far that their thickness should keep pace.
  const thickness = Math.max(0.6, 0.2 * Math.sqrt(shownSide) + 0.006 * shownSide) * ratio;
  const lift = lifted ? 0.8 * thickness + ratio : 0;
  return { shownSide, thickness, lift, fall: 0.6 * thickness + 3.5 * lift, blur: 1.8 * thickness + 2.5 * lift };
}

export class Cardboard {
  readonly #store: Store;
  readonly #artwork: Artwork;
  /** By the region's pieces, so that a region that only moves keeps its path. */
  readonly #outlines = new WeakMap<number[], Path2D>();
  readonly #pieceOutlines: Path2D[] = [];

  constructor(store: Store, artwork: Artwork) {
    [this.#store, this.#artwork] = [store, artwork];
  }

  /** How many of the canvas's pixels beyond its outline a region, or a mark on it, can touch. */
  reach(view: View, lifted: boolean): number {
    const { thickness, fall, blur } = measures(this.#store.about.side, view, lifted);
    return Math.ceil(Math.max(thickness + fall + 1.5 * blur, 3 * view.ratio));
  }

  /** Paints `regions` in their order. Only `area` of the table has to be right. */
  paint(context: Context, view: View, area: Rect, regions: readonly Region[], { lifted, seams }: Manner): void {
    const { shownSide, thickness, lift, fall, blur } = measures(this.#store.about.side, view, lifted);
    const pattern = this.#artwork.pattern(view.scale);
    const isBlurred = lifted || shownSide >= SHOWN_FROM.blur;
    for (const region of regions) {
      const outline = this.outline(region);
      const shift = (down: number) => place(context, view, region.matrix, down - lift);
      const fill = (down: number, style: string | CanvasPattern) => {
        shift(down);
        context.fillStyle = style;
        context.fill(outline);
      };
      if (isBlurred) castShadow(context, lifted ? "#0000008c" : "#000000a6", fall, blur);
      else if (shownSide >= SHOWN_FROM.shadow) fill(thickness + 1.6 * fall, "#0000004d");
      fill(thickness, shownSide >= SHOWN_FROM.shadow ? "#85745c" : "#2b2620");
      if (isBlurred) castShadow(context, "transparent", 0, 0);
      if (shownSide >= SHOWN_FROM.shadow) fill(-0.6 * view.ratio, "#ffffff8c");
      fill(0, pattern);

      const stroke = (path: Path2D, down: number, style: string, width: number) => {
        shift(down);
        [context.strokeStyle, context.lineWidth] = [style, width / view.scale];
        context.stroke(path);
      };
      if (seams && region.pieces.length > 1) {
        // Both of its pieces paint a seam, and a thin line is only a faint one.
        const width = Math.min(0.4 * thickness, view.ratio * (1 + shownSide / 500));
        for (const piece of region.pieces) {
          if (!overlap(transformed(this.#store.pieceBoxes[piece]!, region.matrix), area)) continue;
          if (shownSide >= SHOWN_FROM.bevel) stroke(this.pieceOutline(piece), width, "#ffffff21", width);
          stroke(this.pieceOutline(piece), 0, "#00000047", width);
        }
      }
      if (shownSide >= SHOWN_FROM.bevel) {
        context.save();
        shift(0);
        context.clip(outline);
        stroke(outline, 0.22 * thickness, "#ffffff4d", 0.6 * thickness);
        stroke(outline, -0.22 * thickness, "#00000052", 0.6 * thickness);
        context.restore();
      }
    }
  }

  /** Outlines `region` as selected. */
  markSelected(context: Context, view: View, region: Region): void {
    this.mark(context, view, this.outline(region), region.matrix, {
      stroke: this.#store.state.palette.selected,
      width: 2,
    });
  }

  /** Marks a piece for a hint, where `matrix` puts it. */
  markHinted(context: Context, view: View, piece: number, matrix: Matrix): void {
    const [outline, stroke] = [this.pieceOutline(piece), this.#store.state.palette.hinted];
    // The line must not hide a small piece.
    const width = clamp((this.#store.about.side * view.scale) / view.ratio / 10, 2.5, 5);
    this.mark(context, view, outline, matrix, { stroke, width, fill: `${GLOW}1a` });
    // On a light table the outer line is dark, and would be lost against a dark piece.
    this.mark(context, view, outline, matrix, { stroke: GLOW, width: 0.4 * width });
  }

  /** Marks those of the hint's pieces that are in `regions`. */
  markHint(context: Context, view: View, regions: Iterable<Region>): void {
    const { hinted } = this.#store.state;
    for (const { key, matrix } of hinted.length > 0 ? regions : [])
      for (const piece of hinted)
        if (this.#store.regionOf(piece)!.key === key) this.markHinted(context, view, piece, matrix);
  }

  mark(context: Context, view: View, outline: Path2D, matrix: Matrix, { stroke, width, fill }: Mark): void {
    place(context, view, matrix, 0);
    if (fill) {
      context.fillStyle = fill;
      context.fill(outline);
    }
    [context.strokeStyle, context.lineWidth] = [stroke, (width * view.ratio) / view.scale];
    context.stroke(outline);
  }

  outline({ pieces, outline }: Region): Path2D {
    if (!this.#outlines.has(pieces)) this.#outlines.set(pieces, new Path2D(outline));
    return this.#outlines.get(pieces)!;
  }

  pieceOutline(piece: number): Path2D {
    return (this.#pieceOutlines[piece] ??= new Path2D(this.#store.pieceOutline(piece)));
  }
}

/** Lays the picture's coordinates on the canvas by `matrix`, and `down` pixels further from the light. */
export function place(context: Context, { scale, x, y }: View, [a, b, c, d, e, f]: Matrix, down: number): void {
  context.setTransform(a * scale, b * scale, c * scale, d * scale, e * scale + x + SLANT * down, f * scale + y + down);
}

function castShadow(context: Context, colour: string, fall: number, blur: number): void {
  Object.assign(context, { shadowColor: colour, shadowOffsetX: SLANT * fall, shadowOffsetY: fall, shadowBlur: blur });
}
