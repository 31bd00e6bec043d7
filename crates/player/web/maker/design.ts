/** The user's choices, and the options of `jigsvg cut` that they stand for. */

import type { MotifOutline } from "#wasm";
import { type Box, rectOf, squared } from "./box.ts";
import { SHAPES, type ShapeName } from "./shapes.ts";

/** An option's name and value. A switch has no value. */
export type Option = [name: string, value?: string];

export const STYLES = {
  classic: [],
  hex: [["cells", "hex"]],
  wild: [["cells", "voronoi"]],
  plain: [["tabs", "none"]],
  colours: [["cells", "picture"]],
} satisfies Record<string, Option[]>;

/** The kinds of placement, in the order in which the cutter numbers them. Each is the name of an option. */
const KINDS = ["keep", "figure", "word"] as const;

export interface Placement {
  id: string;
  kind: (typeof KINDS)[number];
  box: Box;
  /** The word, or the figure's name. */
  text: string;
  /** The outline of a figure, or of a word that can be cut. */
  outline?: MotifOutline | undefined;
}

/** The choices that decide where the cut runs. */
export interface CutChoices {
  /** The id of the picture's file. */
  picture: string;
  pieces: number;
  style: keyof typeof STYLES;
  shape: ShapeName;
  figures: number;
  seed: number;
  crop?: Box | undefined;
  placements: Placement[];
}

/** The choices that decide how the puzzle plays, and what it says. */
export interface PlayChoices {
  turns: boolean;
  guide: boolean;
  lock: boolean;
  table: string;
  title: string;
  message: string;
  credit: string;
  lang: string;
}

export interface Design {
  cut: CutChoices;
  play: PlayChoices;
}

export const PRESETS = {
  child: { pieces: 12, turns: false, guide: true, lock: true },
  family: { pieces: 100, turns: false, guide: false, lock: false },
  expert: { pieces: 500, turns: true, guide: false, lock: false },
};

/** The numbers of pieces that the page offers. */
export const COUNTS = [4, 6, 12, 16, 20, 24, 35, 48, 70, 100, 150, 200, 300, 500, 750, 1000, 1500, 2000];

const USUAL_TABLE = "#44545a";

/**
 * Up to this many pieces, the picture is shrunk to the smaller size. Players hardly zoom in on so few pieces, and the
 * file is half as heavy.
 */
const FEW_PIECES = 200;
const SMALLER_SIZE = 2048;

export function newDesign(picture: string, lang: string): Design {
  const { pieces, ...rules } = PRESETS.family;
  return {
    cut: { picture, pieces, style: "classic", shape: "rectangle", figures: 0, seed: 0, placements: [] },
    play: { ...rules, table: USUAL_TABLE, title: "", message: "", credit: "", lang },
  };
}

/** Returns the placements that the cutter is given, in its order. A name that is still empty is left out. */
export function cutPlacements({ placements }: CutChoices): Placement[] {
  const given = placements.filter(({ kind, text }) => kind === "keep" || text.trim());
  return KINDS.flatMap((kind) => given.filter((placement) => placement.kind === kind));
}

/** Returns the part of `frame` that is cut. A shape that keeps its proportions takes the square in the middle. */
export function cutArea({ shape }: CutChoices, frame: Box): Box {
  return SHAPES[shape].keepsProportions ? squared(frame) : frame;
}

/** Returns the options for `cut`, without its mask. */
export function cutOptions(cut: CutChoices): Option[] {
  const { pieces, style, shape, figures, seed, crop } = cut;
  return [
    ["pieces", String(pieces)],
    ...(STYLES[style] as Option[]),
    ...optional("figures", figures > 0 && String(figures)),
    ...optional("seed", seed > 0 && String(seed)),
    ...optional("crop", crop ? area(cutArea(cut, crop)) : SHAPES[shape].keepsProportions && "1:1"),
    ...cutPlacements(cut).map(placementOption),
    ...optional("max-size", pieces <= FEW_PIECES && String(SMALLER_SIZE)),
  ];
}

export function allOptions({ cut, play }: Design): Option[] {
  const texts = (["title", "message", "credit"] as const).flatMap((name) => optional(name, play[name].trim()));
  return [
    ...cutOptions(cut),
    ...optional("rotation", play.turns && (cut.style === "hex" ? "60" : "90")),
    ...optional("board", play.lock && "lock"),
    ...(play.guide ? [["guide"] satisfies Option] : []),
    ...optional("theme", play.table !== USUAL_TABLE && `table=${play.table}`),
    ...texts,
    ...optional("lang", play.lang !== "en" && play.lang),
  ];
}

/** Returns `options` as attributes of `<jig-svg>`, in which semicolons separate the values of a repeated option. */
export function asAttributes(options: Option[]): Map<string, string> {
  const attributes = new Map<string, string>();
  for (const [name, value = "true"] of options) {
    const earlier = attributes.get(name);
    attributes.set(name, earlier ? `${earlier};${value}` : value);
  }
  return attributes;
}

function optional(name: string, value: string | false | undefined): Option[] {
  return value ? [[name, value]] : [];
}

function area(box: Box): string {
  const { x, y, width, height } = rectOf(box);
  return [x, y, width, height].join();
}

function placementOption({ kind, box, text }: Placement): Option {
  const position = [box.x, box.y, box.width, ...(box.degrees ? [box.degrees] : [])].map(Math.round);
  return [kind, kind === "keep" ? area(box) : `${text.trim()}@${position.join()}`];
}
