/**
 * Paints regions so that they look like pieces of cardboard.
 *
 * A region's outline is filled several times at slightly different offsets: as a shadow, as the cardboard's cut side,
 * as a lit rim, and with the picture. The offsets are in screen space, so the light comes from the top left however the
 * region is turned. Blur and bevel are slow, so they are skipped when they would be too fine to see.
 */

import type { Rect } from "#wasm";
import { type Matrix, clamp, overlap, transformed } from "../geometry.ts";
import { GLOW } from "../palette.ts";
import type { Region, Store } from "../state/store.ts";
import type { Texture } from "./texture.ts";
import type { Context, View } from "./canvas.ts";

/** The smallest on-screen side length of a piece, in CSS pixels, at which each visual effect is painted. */
const MIN_SIDE_FOR = { shadow: 10, blur: 28, bevel: 28 };

/** The horizontal offset of a shadow, to the right, for each pixel of its downward offset. */
const SHADOW_SLANT = 0.55;

export interface PaintOptions {
  lifted: boolean;
  seams: boolean;
}

/** The style of a highlight on an outline: a stroke colour, a width in CSS pixels, and an optional fill colour. */
export interface HighlightStyle {
  stroke: string;
  width: number;
  fill?: string;
}

/**
 * Returns the thickness, lift height, shadow offset (`fall`) and shadow blur, in canvas pixels, for pieces whose side
 * is `side` table units. Also returns that side in CSS pixels, as `shownSide`.
 */
function effectSizes(side: number, { scale, ratio }: View, lifted: boolean) {
  const shownSide = (side * scale) / ratio;
  // Thickness grows with a piece's size on screen, but less than proportionally, so large pieces do not look too thick.
  const thickness = Math.max(0.6, 0.2 * Math.sqrt(shownSide) + 0.006 * shownSide) * ratio;
  const lift = lifted ? 0.8 * thickness + ratio : 0;
  return { shownSide, thickness, lift, fall: 0.6 * thickness + 3.5 * lift, blur: 1.8 * thickness + 2.5 * lift };
}

export class Cardboard {
  readonly #store: Store;
  readonly #texture: Texture;
  /** The cached outline of each region, keyed by its `pieces` array, so a region that only moves keeps its path. */
  readonly #outlines = new WeakMap<number[], Path2D>();
  readonly #pieceOutlines: Path2D[] = [];

  constructor(store: Store, texture: Texture) {
    [this.#store, this.#texture] = [store, texture];
  }

  /** Returns how many canvas pixels a region's shadow, thickness or highlight can extend beyond its outline. */
  overdraw(view: View, lifted: boolean): number {
    const { thickness, fall, blur } = effectSizes(this.#store.about.side, view, lifted);
    return Math.ceil(Math.max(thickness + fall + 1.5 * blur, 3 * view.ratio));
  }

  /** Paints `regions` in the order given. The result need only be correct inside `area`, in table coordinates. */
  paint(context: Context, view: View, area: Rect, regions: readonly Region[], { lifted, seams }: PaintOptions): void {
    const { shownSide, thickness, lift, fall, blur } = effectSizes(this.#store.about.side, view, lifted);
    const pattern = this.#texture.pattern(view.scale);
    const isBlurred = lifted || shownSide >= MIN_SIDE_FOR.blur;
    for (const region of regions) {
      const outline = this.outline(region);
      const shift = (down: number) => applyTransform(context, view, region.matrix, down - lift);
      const fill = (down: number, style: string | CanvasPattern) => {
        shift(down);
        context.fillStyle = style;
        context.fill(outline);
      };
      if (isBlurred) castShadow(context, lifted ? "#0000008c" : "#000000a6", fall, blur);
      else if (shownSide >= MIN_SIDE_FOR.shadow) fill(thickness + 1.6 * fall, "#0000004d");
      fill(thickness, shownSide >= MIN_SIDE_FOR.shadow ? "#85745c" : "#2b2620");
      if (isBlurred) castShadow(context, "transparent", 0, 0);
      if (shownSide >= MIN_SIDE_FOR.shadow) fill(-0.6 * view.ratio, "#ffffff8c");
      fill(0, pattern);

      const stroke = (path: Path2D, down: number, style: string, width: number) => {
        shift(down);
        [context.strokeStyle, context.lineWidth] = [style, width / view.scale];
        context.stroke(path);
      };
      if (seams && region.pieces.length > 1) {
        // Both pieces stroke their seam (the line between joined pieces), and a thin line only looks faint.
        const width = Math.min(0.4 * thickness, view.ratio * (1 + shownSide / 500));
        for (const piece of region.pieces) {
          if (!overlap(transformed(this.#store.pieceBoxes[piece]!, region.matrix), area)) continue;
          if (shownSide >= MIN_SIDE_FOR.bevel) stroke(this.pieceOutline(piece), width, "#ffffff21", width);
          stroke(this.pieceOutline(piece), 0, "#00000047", width);
        }
      }
      if (shownSide >= MIN_SIDE_FOR.bevel) {
        context.save();
        shift(0);
        context.clip(outline);
        stroke(outline, 0.22 * thickness, "#ffffff4d", 0.6 * thickness);
        stroke(outline, -0.22 * thickness, "#00000052", 0.6 * thickness);
        context.restore();
      }
    }
  }

  /** Strokes the outline of `region` in the selection colour. */
  markSelected(context: Context, view: View, region: Region): void {
    this.mark(context, view, this.outline(region), region.matrix, {
      stroke: this.#store.state.palette.selected,
      width: 2,
    });
  }

  /** Paints the hint highlight on the outline of `piece`, which `matrix` maps from the picture to the table. */
  markHinted(context: Context, view: View, piece: number, matrix: Matrix): void {
    const [outline, stroke] = [this.pieceOutline(piece), this.#store.state.palette.hinted];
    // Scale the highlight's width with the piece, so that the line does not hide a small piece.
    const width = clamp((this.#store.about.side * view.scale) / view.ratio / 10, 2.5, 5);
    this.mark(context, view, outline, matrix, { stroke, width, fill: `${GLOW}1a` });
    // Add a bright inner line: on a light table the outer line is dark, and would be lost against a dark piece.
    this.mark(context, view, outline, matrix, { stroke: GLOW, width: 0.4 * width });
  }

  /** Paints the hint highlight on each hinted piece that belongs to one of `regions`. */
  markHint(context: Context, view: View, regions: Iterable<Region>): void {
    const { hinted } = this.#store.state;
    for (const { key, matrix } of hinted.length > 0 ? regions : [])
      for (const piece of hinted)
        if (this.#store.regionOf(piece)!.key === key) this.markHinted(context, view, piece, matrix);
  }

  mark(context: Context, view: View, outline: Path2D, matrix: Matrix, { stroke, width, fill }: HighlightStyle): void {
    applyTransform(context, view, matrix, 0);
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

/**
 * Sets the context's transform to map picture coordinates through the matrix and the view to the canvas, with an offset
 * of `down` canvas pixels in the direction in which shadows fall.
 */
export function applyTransform(
  context: Context,
  { scale, x, y }: View,
  [a, b, c, d, e, f]: Matrix,
  down: number,
): void {
  context.setTransform(
    a * scale,
    b * scale,
    c * scale,
    d * scale,
    e * scale + x + SHADOW_SLANT * down,
    f * scale + y + down,
  );
}

function castShadow(context: Context, colour: string, fall: number, blur: number): void {
  Object.assign(context, {
    shadowColor: colour,
    shadowOffsetX: SHADOW_SLANT * fall,
    shadowOffsetY: fall,
    shadowBlur: blur,
  });
}
