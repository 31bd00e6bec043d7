/**
 * Resolves the theme's colours and font from the page's CSS custom properties, falling back to the puzzle's theme.
 *
 * Each colour is set on a hidden swatch element, so that the browser parses any colour notation. A CSS transition on
 * the swatch signals when the page changes that colour, for example on a switch to dark mode.
 */

import type { Theme as OwnTheme } from "#wasm";
import { make } from "../dom.ts";
import { type ThemeColours, type Palette, type Rgb, paletteOf } from "../palette.ts";
import { clamp } from "../geometry.ts";

const COLOURS = ["table", "bar", "text", "accent"] as const;

export class Theme {
  onChange: (palette: Palette) => void = () => {};
  /** The table colour that the player has chosen, which overrides the theme's. Undefined if none was chosen. */
  table: Rgb | undefined;
  readonly #element: HTMLElement;
  readonly #swatches = new Map(COLOURS.map((name) => [name, make("div")]));

  /**
   * Creates a theme that styles `element` and its descendants through a CSS custom property for each palette colour.
   * `own` holds the puzzle's colours and font, which apply unless the page sets the matching `--jigsvg-*` property.
   */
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

  /**
   * Recomputes the palette, sets its CSS properties and calls `onChange`. The themed element must be in the document.
   */
  apply(): void {
    const chosen: ThemeColours = {};
    for (const [name, swatch] of this.#swatches) chosen[name] = colourOf(swatch);
    const palette = paletteOf({ ...chosen, table: this.table ?? chosen.table });
    for (const [name, colour] of Object.entries(palette)) this.#element.style.setProperty(`--${name}`, colour);
    this.onChange(palette);
  }
}

/**
 * Returns the computed background colour of `swatch`, or undefined if it is transparent, which means that the theme
 * colour is unset or invalid. Parses `color(srgb r g b / a)`, the form in which browsers report a `color-mix` in sRGB.
 */
function colourOf(swatch: HTMLElement): Rgb | undefined {
  const [, ...numbers] =
    /srgb (\S+) (\S+) ([^\s)]+)(?: \/ ([^)]+))?/.exec(getComputedStyle(swatch).backgroundColor) ?? [];
  const level = (at: number) => Math.round(255 * clamp(Number(numbers[at]), 0, 1));
  return numbers.length > 0 && numbers[3] !== "0" ? [level(0), level(1), level(2)] : undefined;
}
