/** Derives all the player's colours from the few that an author sets, adjusting them so that they stay legible. */

/** A colour as its red, green and blue channels, each from 0 to 255. */
export type Rgb = readonly [number, number, number];

export interface ThemeColours {
  table?: Rgb | undefined;
  bar?: Rgb | undefined;
  text?: Rgb | undefined;
  accent?: Rgb | undefined;
}

/** The colours of the player's user interface, each as a `#rrggbb` string. */
export interface Palette {
  table: string;
  tray: string;
  /** The colour of text on the table or the tray. */
  onTable: string;
  /** The outline colour of selected regions. */
  selected: string;
  /** The outline colour of the pieces that a hint highlights. */
  hinted: string;
  bar: string;
  /** The background colour of a raised button on the toolbar or in a dialog. */
  raised: string;
  /** The colour of normal text on the toolbar and its buttons. */
  text: string;
  /** The colour of secondary text on the toolbar and its buttons. */
  muted: string;
  /** The colour of emphasised text on the toolbar and its buttons. */
  accent: string;
}

/** The bright colour with which a hint highlights pieces. */
export const GLOW = "#7df9ff";

const BLACK: Rgb = [0, 0, 0];
const WHITE: Rgb = [255, 255, 255];
const DEFAULTS = { table: rgb("#44545a"), bar: rgb("#1f282b"), accent: rgb("#ffe082"), hint: rgb(GLOW) };

/** WCAG's minimum contrast ratios for text and for graphics, with a small safety margin. */
const MIN_CONTRAST = { text: 4.55, mark: 3.05 };

export function paletteOf({
  table = DEFAULTS.table,
  bar = DEFAULTS.bar,
  text,
  accent = DEFAULTS.accent,
}: ThemeColours): Palette {
  const [tray, raised] = [shade(table, 0.08), shade(bar, 0.12)];
  const ink = text ?? mix(opposite(bar), bar, 0.08);
  const onBar = (colour: Rgb) => hex(legible(colour, bar, raised, MIN_CONTRAST.text));
  const onTable = (colour: Rgb, least: number) => hex(legible(colour, table, tray, least));
  return {
    table: hex(table),
    tray: hex(tray),
    onTable: onTable(ink, MIN_CONTRAST.text),
    selected: onTable(accent, MIN_CONTRAST.mark),
    hinted: onTable(DEFAULTS.hint, MIN_CONTRAST.mark),
    bar: hex(bar),
    raised: hex(raised),
    text: onBar(ink),
    muted: onBar(mix(ink, bar, 0.18)),
    accent: onBar(accent),
  };
}

export function rgb(hexColour: string): Rgb {
  const channel = (at: number) => parseInt(hexColour.slice(at, at + 2), 16);
  return [channel(1), channel(3), channel(5)];
}

/** Returns the WCAG contrast ratio of two colours, from 1 to 21. */
export function contrast(a: Rgb, b: Rgb): number {
  const [first, second] = [luminance(a) + 0.05, luminance(b) + 0.05];
  return Math.max(first / second, second / first);
}

/**
 * Returns `colour` mixed with just enough black or white to have a contrast ratio of `least` against both the
 * backgrounds `ground` and `shaded`. Returns pure black or white if no mix is enough.
 */
function legible(colour: Rgb, ground: Rgb, shaded: Rgb, least: number): Rgb {
  for (let share = 0; share < 1; share += 0.04) {
    const tried = mix(colour, opposite(ground), share);
    if (Math.min(contrast(tried, ground), contrast(tried, shaded)) >= least) return tried;
  }
  return opposite(ground);
}

/**
 * Returns the background colour `ground` mixed by the fraction `share` with its text colour, which is black or white.
 * If text would have too little contrast on that mix, mixes with the opposite of the text colour instead.
 */
function shade(ground: Rgb, share: number): Rgb {
  const pole = opposite(ground);
  const nearer = mix(ground, pole, share);
  return contrast(nearer, pole) >= MIN_CONTRAST.text ? nearer : mix(ground, pole === WHITE ? BLACK : WHITE, share);
}

function opposite(ground: Rgb): Rgb {
  return contrast(ground, WHITE) >= contrast(ground, BLACK) ? WHITE : BLACK;
}

function mix(from: Rgb, to: Rgb, share: number): Rgb {
  const channel = (at: 0 | 1 | 2) => Math.round(from[at] + (to[at] - from[at]) * share);
  return [channel(0), channel(1), channel(2)];
}

function luminance([red, green, blue]: Rgb): number {
  const linear = (level: number) => (level <= 10 ? level / 255 / 12.92 : ((level / 255 + 0.055) / 1.055) ** 2.4);
  return 0.2126 * linear(red) + 0.7152 * linear(green) + 0.0722 * linear(blue);
}

function hex(colour: Rgb): string {
  return `#${colour.map((level) => level.toString(16).padStart(2, "0")).join("")}`;
}
