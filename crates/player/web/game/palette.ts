/** The colours that the player uses, worked out from the few that an author gives so that all stay legible. */

/** Red, green and blue, from 0 to 255. */
export type Rgb = readonly [number, number, number];

export interface Chosen {
  table?: Rgb | undefined;
  bar?: Rgb | undefined;
  text?: Rgb | undefined;
  accent?: Rgb | undefined;
}

/** Each is `#rrggbb`. */
export interface Palette {
  table: string;
  tray: string;
  /** Text on the table or the tray. */
  onTable: string;
  /** The outlines of what is selected, and of what a hint marks. */
  selected: string;
  hinted: string;
  bar: string;
  /** A button on the bar's colour. */
  raised: string;
  /** These three are for text on the bar, and on its buttons. */
  text: string;
  muted: string;
  accent: string;
}

/** The colour of a hint. */
export const GLOW = "#7df9ff";

const BLACK: Rgb = [0, 0, 0];
const WHITE: Rgb = [255, 255, 255];
const USUAL = { table: rgb("#44545a"), bar: rgb("#1f282b"), accent: rgb("#ffe082"), hint: rgb(GLOW) };

/** WCAG's least contrasts for text and for graphics, with a little to spare. */
const LEAST = { text: 4.55, mark: 3.05 };

export function paletteOf({ table = USUAL.table, bar = USUAL.bar, text, accent = USUAL.accent }: Chosen): Palette {
  const [tray, raised] = [shade(table, 0.08), shade(bar, 0.12)];
  const ink = text ?? mix(opposite(bar), bar, 0.08);
  const onBar = (colour: Rgb) => hex(legible(colour, bar, raised, LEAST.text));
  const onTable = (colour: Rgb, least: number) => hex(legible(colour, table, tray, least));
  return {
    table: hex(table),
    tray: hex(tray),
    onTable: onTable(ink, LEAST.text),
    selected: onTable(accent, LEAST.mark),
    hinted: onTable(USUAL.hint, LEAST.mark),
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

/** WCAG's contrast ratio, from 1 to 21. */
export function contrast(a: Rgb, b: Rgb): number {
  const [first, second] = [luminance(a) + 0.05, luminance(b) + 0.05];
  return Math.max(first / second, second / first);
}

/** `colour`, moved towards black or white just far enough to stand out from a ground and from its shade. */
function legible(colour: Rgb, ground: Rgb, shaded: Rgb, least: number): Rgb {
  for (let share = 0; share < 1; share += 0.04) {
    const tried = mix(colour, opposite(ground), share);
    if (Math.min(contrast(tried, ground), contrast(tried, shaded)) >= least) return tried;
  }
  return opposite(ground);
}

/** A little nearer to the colour of text on `ground`, or further from it where contrast is scarce. */
function shade(ground: Rgb, share: number): Rgb {
  const pole = opposite(ground);
  const nearer = mix(ground, pole, share);
  return contrast(nearer, pole) >= LEAST.text ? nearer : mix(ground, pole === WHITE ? BLACK : WHITE, share);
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
