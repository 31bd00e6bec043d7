/**
 * The theme in force: the page's custom properties, or else the puzzle's own.
 *
 * A hidden swatch takes each colour, so the browser resolves any notation. Its transition tells when the page has
 * changed that colour, as on a switch to dark mode.
 */

import type { Theme as OwnTheme } from "#wasm";
import { make } from "../dom.ts";
import { type Chosen, type Palette, type Rgb, paletteOf } from "../palette.ts";
import { clamp } from "../geometry.ts";

const COLOURS = ["table", "bar", "text", "accent"] as const;

export class Theme {
  onChange: (palette: Palette) => void = () => {};
  /** A player's own colour for the table. */
  table: Rgb | undefined;
  readonly #element: HTMLElement;
  readonly #swatches = new Map(COLOURS.map((name) => [name, make("div")]));

  /** It styles `element` and what is inside, through a custom property for each colour of the palette. */
  constructor(element: HTMLElement, own: OwnTheme = {}) {
    this.#element = element;
    for (const [name, swatch] of this.#swatches) {
      swatch.style.cssText = "position:absolute;transition:background-color 1ms";
      swatch.style.setProperty("--own", own[name] ?? "transparent");
      swatch.style.backgroundColor = `color-mix(in srgb, var(--jigsvg-${name}, var(--own)) 100%, transparent)`;
      swatch.addEventListener("transitionend", () => this.apply());
      element.append(swatch);
    }
    element.style.setProperty("--font", own.font ?? "system-ui, sans-serif");
    element.style.fontFamily = "var(--jigsvg-font, var(--font))";
  }

  /** The element must be in the document. */
  apply(): void {
    const chosen: Chosen = {};
    for (const [name, swatch] of this.#swatches) chosen[name] = colourOf(swatch);
    const palette = paletteOf({ ...chosen, table: this.table ?? chosen.table });
    for (const [name, colour] of Object.entries(palette)) this.#element.style.setProperty(`--${name}`, colour);
    this.onChange(palette);
  }
}

/** A mix in sRGB is computed as `color(srgb r g b / a)`. A colour that is not set, or is no colour, is transparent. */
function colourOf(swatch: HTMLElement): Rgb | undefined {
  const [, ...numbers] =
    /srgb (\S+) (\S+) ([^\s)]+)(?: \/ ([^)]+))?/.exec(getComputedStyle(swatch).backgroundColor) ?? [];
  const level = (at: number) => Math.round(255 * clamp(Number(numbers[at]), 0, 1));
  return numbers.length > 0 && numbers[3] !== "0" ? [level(0), level(1), level(2)] : undefined;
}
