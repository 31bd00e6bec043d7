/* Generated from the Rust types by `cargo xtask types`. */

import type { AreaLike, Input, JsonInput, Pairs, Path, Some, Words } from "../values.js";

export interface AcceptOptions {
  /**
   * Change a limit: pixels, output-pixels, file-bytes, inflated-bytes, depth, elements, pieces, dashes or work.
   */
  limit?: Pairs | undefined;
  /**
   * A folder inside the project [default: the working folder].
   */
  project?: Path | undefined;
}
export interface AssertCheckOptions {
  /**
   * Accept this kind of warning, which would otherwise fail the assertion.
   */
  allow?:
    | Some<
        | "glyph"
        | "css"
        | "element"
        | "foreignObject"
        | "animation"
        | "font"
        | "colour"
        | "vector-effect"
        | "@media"
        | "use"
        | "encoding"
        | "picture"
      >
    | undefined;
  /**
   * The elements must be clear of each other.
   */
  clear?: boolean | undefined;
  /**
   * The elements must be clear of those that this selector matches.
   */
  clearOf?: string | undefined;
  /**
   * Each element must have this main colour.
   */
  colour?: string | undefined;
  /**
   * Each element must have at least this WCAG contrast with its background.
   */
  contrast?: number | undefined;
  /**
   * Let an SVG take pictures and fonts from this folder too.
   */
  folder?: Some<Path> | undefined;
  /**
   * Add a TTF, OTF, WOFF or WOFF2 font to the built-in ones.
   */
  font?: Some<Input> | undefined;
  /**
   * Draw one font family with another.
   */
  fontAlias?: Pairs | undefined;
  /**
   * The fonts for sans-serif, serif and unknown families.
   */
  fonts?: ("web" | "dejavu") | undefined;
  /**
   * To be clear, elements must be this far apart.
   */
  gap?: number | undefined;
  /**
   * Draw the SVG without the elements that this CSS selector matches.
   */
  hide?: Some<string> | undefined;
  /**
   * The elements must lie inside the picture and their clips.
   */
  inside?: boolean | undefined;
  /**
   * Change a limit: pixels, output-pixels, file-bytes, inflated-bytes, depth, elements, pieces, dashes or work.
   */
  limit?: Pairs | undefined;
  /**
   * The elements must also stay this far from the picture's edges.
   */
  margin?: number | undefined;
  /**
   * Make only the checks that are named, and not the default ones too.
   */
  noDefaults?: boolean | undefined;
  /**
   * Draw this file in place of a linked picture.
   */
  picture?: Input | undefined;
  /**
   * The page's colour scheme: light or dark [default: light].
   */
  scheme?: ("light" | "dark") | undefined;
  /**
   * Check each element that this CSS selector matches [default: the text, or everything for the checks inside and margin].
   */
  select?: string | undefined;
  /**
   * Turn off a rule, or turn it off for the elements that a CSS selector matches.
   */
  skip?: Some<string> | undefined;
  /**
   * Fail if a browser would draw anything differently.
   */
  strict?: boolean | undefined;
  /**
   * Apply a style sheet of the page around the SVG.
   */
  style?: Some<Input> | undefined;
  /**
   * At least this share of each element must show, from 0 to 1.
   */
  visible?: number | undefined;
}
export interface AssertCollidesOptions {
  /**
   * Accept this kind of warning, which would otherwise fail the assertion.
   */
  allow?:
    | Some<
        | "glyph"
        | "css"
        | "element"
        | "foreignObject"
        | "animation"
        | "font"
        | "colour"
        | "vector-effect"
        | "@media"
        | "use"
        | "encoding"
        | "picture"
      >
    | undefined;
  /**
   * Let an SVG take pictures and fonts from this folder too.
   */
  folder?: Some<Path> | undefined;
  /**
   * Add a TTF, OTF, WOFF or WOFF2 font to the built-in ones.
   */
  font?: Some<Input> | undefined;
  /**
   * Draw one font family with another.
   */
  fontAlias?: Pairs | undefined;
  /**
   * The fonts for sans-serif, serif and unknown families.
   */
  fonts?: ("web" | "dejavu") | undefined;
  /**
   * Draw the SVG without the elements that this CSS selector matches.
   */
  hide?: Some<string> | undefined;
  /**
   * Change a limit: pixels, output-pixels, file-bytes, inflated-bytes, depth, elements, pieces, dashes or work.
   */
  limit?: Pairs | undefined;
  other?: string | undefined;
  /**
   * Draw this file in place of a linked picture.
   */
  picture?: Input | undefined;
  /**
   * The page's colour scheme: light or dark [default: light].
   */
  scheme?: ("light" | "dark") | undefined;
  select?: string | undefined;
  /**
   * Fail if a browser would draw anything differently.
   */
  strict?: boolean | undefined;
  /**
   * Apply a style sheet of the page around the SVG.
   */
  style?: Some<Input> | undefined;
}
export interface AssertCoverageOptions {
  /**
   * Accept this kind of warning, which would otherwise fail the assertion.
   */
  allow?:
    | Some<
        | "glyph"
        | "css"
        | "element"
        | "foreignObject"
        | "animation"
        | "font"
        | "colour"
        | "vector-effect"
        | "@media"
        | "use"
        | "encoding"
        | "picture"
      >
    | undefined;
  /**
   * Count this colour as empty.
   */
  background?: string | undefined;
  /**
   * Let an SVG take pictures and fonts from this folder too.
   */
  folder?: Some<Path> | undefined;
  /**
   * Add a TTF, OTF, WOFF or WOFF2 font to the built-in ones.
   */
  font?: Some<Input> | undefined;
  /**
   * Draw one font family with another.
   */
  fontAlias?: Pairs | undefined;
  /**
   * The fonts for sans-serif, serif and unknown families.
   */
  fonts?: ("web" | "dejavu") | undefined;
  /**
   * Draw the SVG without the elements that this CSS selector matches.
   */
  hide?: Some<string> | undefined;
  /**
   * Change a limit: pixels, output-pixels, file-bytes, inflated-bytes, depth, elements, pieces, dashes or work.
   */
  limit?: Pairs | undefined;
  /**
   * Fail above this coverage [default: 1].
   */
  max?: number | undefined;
  /**
   * Fail below this coverage [default: 0].
   */
  min?: number | undefined;
  /**
   * Draw this file in place of a linked picture.
   */
  picture?: Input | undefined;
  /**
   * Measure these pixels of the rendered picture.
   */
  rect?: AreaLike | undefined;
  /**
   * The page's colour scheme: light or dark [default: light].
   */
  scheme?: ("light" | "dark") | undefined;
  /**
   * Render the elements that this CSS selector matches alone, and measure them over their own box.
   */
  select?: string | undefined;
  /**
   * Fail if a browser would draw anything differently.
   */
  strict?: boolean | undefined;
  /**
   * Apply a style sheet of the page around the SVG.
   */
  style?: Some<Input> | undefined;
  /**
   * Count only the parts of the elements that later elements do not hide.
   */
  visible?: boolean | undefined;
}
export interface AssertSnapshotOptions {
  /**
   * Accept this kind of warning, which would otherwise fail the assertion.
   */
  allow?:
    | Some<
        | "glyph"
        | "css"
        | "element"
        | "foreignObject"
        | "animation"
        | "font"
        | "colour"
        | "vector-effect"
        | "@media"
        | "use"
        | "encoding"
        | "picture"
      >
    | undefined;
  /**
   * Let an SVG take pictures and fonts from this folder too.
   */
  folder?: Some<Path> | undefined;
  /**
   * Add a TTF, OTF, WOFF or WOFF2 font to the built-in ones.
   */
  font?: Some<Input> | undefined;
  /**
   * Draw one font family with another.
   */
  fontAlias?: Pairs | undefined;
  /**
   * The fonts for sans-serif, serif and unknown families.
   */
  fonts?: ("web" | "dejavu") | undefined;
  /**
   * Draw the SVG without the elements that this CSS selector matches.
   */
  hide?: Some<string> | undefined;
  /**
   * Leave out these pixels of the drawn pictures.
   */
  ignore?: Some<AreaLike> | undefined;
  /**
   * Let the anti-aliased edges of shapes differ.
   */
  ignoreAntialiasing?: boolean | undefined;
  /**
   * Change a limit: pixels, output-pixels, file-bytes, inflated-bytes, depth, elements, pieces, dashes or work.
   */
  limit?: Pairs | undefined;
  /**
   * This many pixels, or a share such as 0.1%, may differ by more than the tolerance [default: 0].
   */
  maxPixels?: (number | string) | undefined;
  /**
   * Draw this file in place of a linked picture.
   */
  picture?: Input | undefined;
  /**
   * Draw SVGs this many times as large [default: 1].
   */
  scale?: number | undefined;
  /**
   * The page's colour scheme: light or dark [default: light].
   */
  scheme?: ("light" | "dark") | undefined;
  /**
   * Fail if a browser would draw anything differently.
   */
  strict?: boolean | undefined;
  /**
   * Apply a style sheet of the page around the SVG.
   */
  style?: Some<Input> | undefined;
  /**
   * A channel may differ by this much.
   */
  tolerance?: number | undefined;
}
export interface CheckOptions {
  /**
   * Fail only on findings that this file does not list.
   */
  baseline?: Path | undefined;
  /**
   * The elements must be clear of each other.
   */
  clear?: boolean | undefined;
  /**
   * The elements must be clear of those that this selector matches.
   */
  clearOf?: string | undefined;
  /**
   * Each element must have this main colour.
   */
  colour?: string | undefined;
  /**
   * Each element must have at least this WCAG contrast with its background.
   */
  contrast?: number | undefined;
  /**
   * Let an SVG take pictures and fonts from this folder too.
   */
  folder?: Some<Path> | undefined;
  /**
   * Add a TTF, OTF, WOFF or WOFF2 font to the built-in ones.
   */
  font?: Some<Input> | undefined;
  /**
   * Draw one font family with another.
   */
  fontAlias?: Pairs | undefined;
  /**
   * The fonts for sans-serif, serif and unknown families.
   */
  fonts?: ("web" | "dejavu") | undefined;
  /**
   * To be clear, elements must be this far apart.
   */
  gap?: number | undefined;
  /**
   * The elements must lie inside the picture and their clips.
   */
  inside?: boolean | undefined;
  /**
   * Change a limit: pixels, output-pixels, file-bytes, inflated-bytes, depth, elements, pieces, dashes or work.
   */
  limit?: Pairs | undefined;
  /**
   * The elements must also stay this far from the picture's edges.
   */
  margin?: number | undefined;
  /**
   * Make only the checks that are named, and not the default ones too.
   */
  noDefaults?: boolean | undefined;
  /**
   * Draw this file in place of a linked picture.
   */
  picture?: Input | undefined;
  /**
   * Show each file's findings, marked, in this HTML file.
   */
  report?: Path | undefined;
  /**
   * The page's colour scheme: light or dark [default: light].
   */
  scheme?: ("light" | "dark") | undefined;
  /**
   * Check each element that this CSS selector matches [default: the text, or everything for the checks inside and margin].
   */
  select?: string | undefined;
  /**
   * Turn off a rule, or turn it off for the elements that a CSS selector matches.
   */
  skip?: Some<string> | undefined;
  /**
   * Fail if a browser would draw anything differently.
   */
  strict?: boolean | undefined;
  /**
   * Apply a style sheet of the page around the SVG.
   */
  style?: Some<Input> | undefined;
  /**
   * Write the findings to the baseline, so that they become known.
   */
  updateBaseline?: boolean | undefined;
  /**
   * At least this share of each element must show, from 0 to 1.
   */
  visible?: number | undefined;
}
export interface CollideOptions {
  /**
   * Let an SVG take pictures and fonts from this folder too.
   */
  folder?: Some<Path> | undefined;
  /**
   * Add a TTF, OTF, WOFF or WOFF2 font to the built-in ones.
   */
  font?: Some<Input> | undefined;
  /**
   * Draw one font family with another.
   */
  fontAlias?: Pairs | undefined;
  /**
   * The fonts for sans-serif, serif and unknown families.
   */
  fonts?: ("web" | "dejavu") | undefined;
  /**
   * Use only this element of A, where it stands.
   */
  idA?: string | undefined;
  /**
   * Use only this element of B, where it stands.
   */
  idB?: string | undefined;
  /**
   * Change a limit: pixels, output-pixels, file-bytes, inflated-bytes, depth, elements, pieces, dashes or work.
   */
  limit?: Pairs | undefined;
  /**
   * alpha, xor, or coverage (which lets anti-aliased edges touch) [default: alpha].
   */
  method?: ("alpha" | "xor" | "coverage") | undefined;
  /**
   * Write a PNG of both, with the overlap in red.
   */
  output?: Path | undefined;
  /**
   * Draw this file in place of a linked picture.
   */
  picture?: Input | undefined;
  /**
   * The page's colour scheme: light or dark [default: light].
   */
  scheme?: ("light" | "dark") | undefined;
  /**
   * Fail if a browser would draw anything differently.
   */
  strict?: boolean | undefined;
  /**
   * Apply a style sheet of the page around the SVG.
   */
  style?: Some<Input> | undefined;
  /**
   * An alpha of this much or less is empty.
   */
  threshold?: number | undefined;
  /**
   * Move A by this SVG transform.
   */
  transformA?: string | undefined;
  /**
   * Move B by this SVG transform.
   */
  transformB?: string | undefined;
}
export interface CoverageOptions {
  /**
   * Count this colour as empty.
   */
  background?: string | undefined;
  /**
   * Let an SVG take pictures and fonts from this folder too.
   */
  folder?: Some<Path> | undefined;
  /**
   * Add a TTF, OTF, WOFF or WOFF2 font to the built-in ones.
   */
  font?: Some<Input> | undefined;
  /**
   * Draw one font family with another.
   */
  fontAlias?: Pairs | undefined;
  /**
   * The fonts for sans-serif, serif and unknown families.
   */
  fonts?: ("web" | "dejavu") | undefined;
  /**
   * Render this element alone, and measure it over its own box.
   */
  id?: string | undefined;
  /**
   * Change a limit: pixels, output-pixels, file-bytes, inflated-bytes, depth, elements, pieces, dashes or work.
   */
  limit?: Pairs | undefined;
  /**
   * Fail above this coverage [default: 1].
   */
  max?: number | undefined;
  /**
   * Fail below this coverage [default: 0].
   */
  min?: number | undefined;
  /**
   * Draw this file in place of a linked picture.
   */
  picture?: Input | undefined;
  /**
   * Measure these pixels of the rendered picture.
   */
  rect?: AreaLike | undefined;
  /**
   * The page's colour scheme: light or dark [default: light].
   */
  scheme?: ("light" | "dark") | undefined;
  /**
   * Render the elements that this CSS selector matches alone, and measure them over their own box.
   */
  select?: string | undefined;
  /**
   * Fail if a browser would draw anything differently.
   */
  strict?: boolean | undefined;
  /**
   * Apply a style sheet of the page around the SVG.
   */
  style?: Some<Input> | undefined;
  /**
   * Count only the parts of the elements that later elements do not hide.
   */
  visible?: boolean | undefined;
}
export interface CutOptions {
  /**
   * What a piece does when dropped near its solved position: free (nothing), snap (it moves into place) or lock (it also stays there) [default: snap, or free with the solved layout].
   */
  board?: ("free" | "snap" | "lock") | undefined;
  /**
   * The shape of the pieces before tabs are added: grid, hex, voronoi, or picture (a grid whose cuts follow the picture's colour boundaries) [default: grid].
   */
  cells?: ("grid" | "hex" | "voronoi" | "picture") | undefined;
  /**
   * The credit that names the picture's creator.
   */
  credit?: string | undefined;
  /**
   * Cut only this part of the picture: X,Y,W,H in pixels or percentages, or W:H for the largest centred part with these proportions.
   */
  crop?: AreaLike | undefined;
  /**
   * A description of the picture, for people who cannot see it.
   */
  description?: string | undefined;
  /**
   * Cut the shape in this picture or SVG as one piece, or a built-in figure such as cat. X,Y is its centre. Give it once for each.
   */
  figure?: Some<Input> | undefined;
  /**
   * The number of pieces to cut as built-in figures, such as a cat or a star. The puzzle needs about ten pieces for each figure [default: 0].
   */
  figures?: number | undefined;
  /**
   * How the picture and the mask are fitted together: stretch, cover, contain or none [default: stretch].
   */
  fit?: ("stretch" | "cover" | "contain" | "none") | undefined;
  /**
   * Let an SVG take pictures and fonts from this folder too.
   */
  folder?: Some<Path> | undefined;
  /**
   * Add a TTF, OTF, WOFF or WOFF2 font to the built-in ones.
   */
  font?: Some<Input> | undefined;
  /**
   * Draw one font family with another.
   */
  fontAlias?: Pairs | undefined;
  /**
   * The fonts for sans-serif, serif and unknown families.
   */
  fonts?: ("web" | "dejavu") | undefined;
  /**
   * Cut exactly this many columns and rows of pieces.
   */
  grid?: string | undefined;
  /**
   * Start with a faint copy of the picture on the table.
   */
  guide?: boolean | undefined;
  /**
   * The prefix of every element id in the file [default: derived from the puzzle's content].
   */
  idPrefix?: string | undefined;
  /**
   * Invert the mask, to show what it would otherwise hide.
   */
  invert?: boolean | undefined;
  /**
   * How much the pieces' edges vary at random, from 0 to 1 [default: 0.5 for organic tabs, otherwise 0].
   */
  jitter?: number | undefined;
  /**
   * Keep this area inside one piece, as for a face. Lengths are pixels or percentages of the picture. Give it once for each area.
   */
  keep?: Some<AreaLike> | undefined;
  /**
   * The width that the cutter burns away, at a real size [default: plan for 0.2].
   */
  kerf?: (number | string) | undefined;
  /**
   * The puzzle's language, as a tag such as de or ar-EG. It selects the player's translation and the text direction.
   */
  lang?: string | undefined;
  /**
   * The pieces' starting layout: scattered, or solved (in place, but not joined) [default: scattered].
   */
  layout?: ("scattered" | "solved") | undefined;
  /**
   * The least width of any part of a piece after the kerf, at a real size [default: 2].
   */
  leastNeck?: (number | string) | undefined;
  /**
   * Change a limit: pixels, output-pixels, file-bytes, inflated-bytes, depth, elements, pieces, dashes or work.
   */
  limit?: Pairs | undefined;
  /**
   * A URL of the picture, for the file to refer to instead of embedding the picture.
   */
  link?: string | undefined;
  /**
   * Give the puzzle the shape of this picture or SVG.
   */
  mask?: Input | undefined;
  /**
   * The maximum length of the picture's longest side, in pixels. A larger picture is shrunk [default: 3072].
   */
  maxSize?: number | undefined;
  /**
   * The message that is shown when the puzzle is finished.
   */
  message?: string | undefined;
  /**
   * The channel of the mask that determines where the picture shows: alpha or luminance [default: alpha].
   */
  mode?: ("alpha" | "luminance") | undefined;
  /**
   * Draw this file in place of a linked picture.
   */
  picture?: Input | undefined;
  /**
   * The number of pieces to cut [default: about 100].
   */
  pieces?: number | undefined;
  /**
   * The full URL of the picture that a link to the puzzle's page shows, such as its poster.
   */
  preview?: string | undefined;
  /**
   * The angle by which a piece rotates in one step: none, or a number of degrees that divides 360 [default: none].
   */
  rotation?: (number | string) | undefined;
  /**
   * The page's colour scheme: light or dark [default: light].
   */
  scheme?: ("light" | "dark") | undefined;
  /**
   * Whether the player shows a fine line between joined pieces: on or off [default: on].
   */
  seams?: ("on" | "off") | undefined;
  /**
   * The random seed, which determines the cut and how the pieces are scattered [default: 0].
   */
  seed?: number | undefined;
  /**
   * Cut an SVG into the elements that this CSS selector chooses, with one piece for each.
   */
  shapes?: string | undefined;
  /**
   * Cut for wood or card of this real size, like 300x200mm or 12x8in, or a width alone. The pieces then hold together, and fit in only one way.
   */
  size?: string | undefined;
  /**
   * How close to its neighbour a piece must be dropped to join it, as a fraction of a piece's side, from 0.01 to 1 [default: 0.22].
   */
  snap?: number | undefined;
  /**
   * Leave the player script out of the file.
   */
  static?: boolean | undefined;
  /**
   * Fail if a browser would draw anything differently.
   */
  strict?: boolean | undefined;
  /**
   * JSON that replaces the player's own strings, which `jigsvg strings` prints.
   */
  strings?: JsonInput | undefined;
  /**
   * Apply a style sheet of the page around the SVG.
   */
  style?: Some<Input> | undefined;
  /**
   * A tab's height as a fraction of a piece's side, from 0.05 to 0.4 [default: 0.27].
   */
  tabSize?: number | undefined;
  /**
   * The style of the tabs: organic, classic or none [default: organic].
   */
  tabs?: ("organic" | "classic" | "none") | undefined;
  /**
   * Set the player's table, bar, text or accent colour, or its font, as in table=#f6efe0.
   */
  theme?: Pairs | undefined;
  /**
   * How the picture is embedded: jpeg, png, or auto (PNG for flat artwork, otherwise JPEG) [default: auto].
   */
  tiles?: ("auto" | "jpeg" | "png") | undefined;
  /**
   * The puzzle's title.
   */
  title?: string | undefined;
  /**
   * The tools that the player offers, as in hint,undo,clock. An empty list means none, and no-save,no-clock means all except those two [default: all tools].
   */
  tools?: Words | undefined;
  /**
   * Prove the file right before writing it.
   */
  verify?: boolean | undefined;
  /**
   * Whether the table can be panned and zoomed: free or fixed [default: free].
   */
  view?: ("free" | "fixed") | undefined;
  /**
   * Cut each letter of this word as one piece. X,Y is its centre, and lengths are pixels or percentages of the picture. Give it once for each word.
   */
  word?: Some<string> | undefined;
}
export interface DiffOptions {
  /**
   * Let an SVG take pictures and fonts from this folder too.
   */
  folder?: Some<Path> | undefined;
  /**
   * Add a TTF, OTF, WOFF or WOFF2 font to the built-in ones.
   */
  font?: Some<Input> | undefined;
  /**
   * Draw one font family with another.
   */
  fontAlias?: Pairs | undefined;
  /**
   * The fonts for sans-serif, serif and unknown families.
   */
  fonts?: ("web" | "dejavu") | undefined;
  /**
   * Draw SVGs without the elements that this CSS selector matches.
   */
  hide?: Some<string> | undefined;
  /**
   * Leave out these pixels of the drawn pictures.
   */
  ignore?: Some<AreaLike> | undefined;
  /**
   * Let the anti-aliased edges of shapes differ.
   */
  ignoreAntialiasing?: boolean | undefined;
  /**
   * Change a limit: pixels, output-pixels, file-bytes, inflated-bytes, depth, elements, pieces, dashes or work.
   */
  limit?: Pairs | undefined;
  /**
   * This many pixels, or a share such as 0.1%, may differ by more than the tolerance [default: 0].
   */
  maxPixels?: (number | string) | undefined;
  /**
   * Write a PNG with the changed pixels in red.
   */
  output?: Path | undefined;
  /**
   * Draw this file in place of a linked picture.
   */
  picture?: Input | undefined;
  /**
   * Write an HTML page for looking at the changes.
   */
  report?: Path | undefined;
  /**
   * Draw SVGs this many times as large [default: 1].
   */
  scale?: number | undefined;
  /**
   * The page's colour scheme: light or dark [default: light].
   */
  scheme?: ("light" | "dark") | undefined;
  /**
   * Fail if a browser would draw anything differently.
   */
  strict?: boolean | undefined;
  /**
   * Apply a style sheet of the page around the SVG.
   */
  style?: Some<Input> | undefined;
  /**
   * A channel may differ by this much.
   */
  tolerance?: number | undefined;
}
export interface ExportOptions {
  /**
   * Write the pieces packed in sheets, each with its JSON for PixiJS or Phaser.
   */
  atlas?: Path | undefined;
  /**
   * How far the print goes on past the border, up to 6 mm [default: 3].
   */
  bleed?: (number | string) | undefined;
  /**
   * The shape of the pieces before tabs are added: grid, hex, voronoi, or picture (a grid whose cuts follow the picture's colour boundaries) [default: grid].
   */
  cells?: ("grid" | "hex" | "voronoi" | "picture") | undefined;
  /**
   * Write an SVG or a DXF with each edge once, in real units.
   */
  cutLines?: Path | undefined;
  /**
   * Cut the shape in this picture or SVG as one piece, or a built-in figure such as cat. X,Y is its centre. Give it once for each.
   */
  figure?: Some<Input> | undefined;
  /**
   * The number of pieces to cut as built-in figures, such as a cat or a star. The puzzle needs about ten pieces for each figure [default: 0].
   */
  figures?: number | undefined;
  /**
   * Let an SVG take pictures and fonts from this folder too.
   */
  folder?: Some<Path> | undefined;
  /**
   * Add a TTF, OTF, WOFF or WOFF2 font to the built-in ones.
   */
  font?: Some<Input> | undefined;
  /**
   * Draw one font family with another.
   */
  fontAlias?: Pairs | undefined;
  /**
   * The fonts for sans-serif, serif and unknown families.
   */
  fonts?: ("web" | "dejavu") | undefined;
  /**
   * Cut exactly this many columns and rows of pieces.
   */
  grid?: string | undefined;
  /**
   * How much the pieces' edges vary at random, from 0 to 1 [default: 0.5 for organic tabs, otherwise 0].
   */
  jitter?: number | undefined;
  /**
   * Keep this area inside one piece, as for a face. Lengths are pixels or percentages of the picture. Give it once for each area.
   */
  keep?: Some<AreaLike> | undefined;
  /**
   * The width that the cutter burns away [default: the puzzle's, or else plan for 0.2].
   */
  kerf?: (number | string) | undefined;
  /**
   * The least width of any part of a piece after the kerf [default: the puzzle's, or else 2].
   */
  leastNeck?: (number | string) | undefined;
  /**
   * Change a limit: pixels, output-pixels, file-bytes, inflated-bytes, depth, elements, pieces, dashes or work.
   */
  limit?: Pairs | undefined;
  /**
   * Give the cut lines the print's page and registration marks.
   */
  marks?: boolean | undefined;
  /**
   * Write an SVG of each piece's outline, and outlines.json, into this folder.
   */
  outlines?: Path | undefined;
  /**
   * Make the print one sheet for scissors, with the lines over the picture: a4 or letter.
   */
  paper?: ("a4" | "letter") | undefined;
  /**
   * Draw this file in place of a linked picture.
   */
  picture?: Input | undefined;
  /**
   * Write a PNG for each piece, and pieces.json, into this folder. Without a puzzle: how many pieces to cut.
   */
  pieces?: (Path | number) | undefined;
  /**
   * Write a PNG or a JPEG of the puzzle half finished, for a link's preview.
   */
  poster?: Path | undefined;
  /**
   * Write a PDF of the picture with bleed and registration marks, and of the cut on a second page.
   */
  print?: Path | undefined;
  /**
   * The page's colour scheme: light or dark [default: light].
   */
  scheme?: ("light" | "dark") | undefined;
  /**
   * The random seed, which determines the cut and how the pieces are scattered [default: 0].
   */
  seed?: number | undefined;
  /**
   * The largest side of an atlas sheet [default: 4096].
   */
  sheetSize?: number | undefined;
  /**
   * The real size, like 300x200mm or 12x8in, or a width alone. Or the poster's in pixels, like 800x800 [default: the puzzle's or 300mm, and 1200x630].
   */
  size?: string | undefined;
  /**
   * Write an SVG or a DXF with the pieces laid apart. Like the outlines, they lie half of any kerf outside their pieces.
   */
  spread?: Path | undefined;
  /**
   * Fail if a browser would draw anything differently.
   */
  strict?: boolean | undefined;
  /**
   * Apply a style sheet of the page around the SVG.
   */
  style?: Some<Input> | undefined;
  /**
   * A tab's height as a fraction of a piece's side, from 0.05 to 0.4 [default: 0.27].
   */
  tabSize?: number | undefined;
  /**
   * The style of the tabs: organic, classic or none [default: organic].
   */
  tabs?: ("organic" | "classic" | "none") | undefined;
  /**
   * Cut each letter of this word as one piece. X,Y is its centre, and lengths are pixels or percentages of the picture. Give it once for each word.
   */
  word?: Some<string> | undefined;
}
export interface InspectOptions {
  /**
   * Let an SVG take pictures and fonts from this folder too.
   */
  folder?: Some<Path> | undefined;
  /**
   * Add a TTF, OTF, WOFF or WOFF2 font to the built-in ones.
   */
  font?: Some<Input> | undefined;
  /**
   * Draw one font family with another.
   */
  fontAlias?: Pairs | undefined;
  /**
   * The fonts for sans-serif, serif and unknown families.
   */
  fonts?: ("web" | "dejavu") | undefined;
  /**
   * Change a limit: pixels, output-pixels, file-bytes, inflated-bytes, depth, elements, pieces, dashes or work.
   */
  limit?: Pairs | undefined;
  /**
   * Draw this file in place of a linked picture.
   */
  picture?: Input | undefined;
  /**
   * The page's colour scheme: light or dark [default: light].
   */
  scheme?: ("light" | "dark") | undefined;
  /**
   * The elements that this CSS selector matches [default: every text, shape and picture].
   */
  select?: string | undefined;
  /**
   * Fail if a browser would draw anything differently.
   */
  strict?: boolean | undefined;
  /**
   * Apply a style sheet of the page around the SVG.
   */
  style?: Some<Input> | undefined;
}
export interface MaskOptions {
  /**
   * How the picture and the mask are fitted together: stretch, cover, contain or none [default: stretch].
   */
  fit?: ("stretch" | "cover" | "contain" | "none") | undefined;
  /**
   * Let an SVG take pictures and fonts from this folder too.
   */
  folder?: Some<Path> | undefined;
  /**
   * Add a TTF, OTF, WOFF or WOFF2 font to the built-in ones.
   */
  font?: Some<Input> | undefined;
  /**
   * Draw one font family with another.
   */
  fontAlias?: Pairs | undefined;
  /**
   * The fonts for sans-serif, serif and unknown families.
   */
  fonts?: ("web" | "dejavu") | undefined;
  /**
   * The format of a result in memory [default: png].
   */
  format?: ("png" | "svg") | undefined;
  /**
   * Invert the mask, to show what it would otherwise hide.
   */
  invert?: boolean | undefined;
  /**
   * Change a limit: pixels, output-pixels, file-bytes, inflated-bytes, depth, elements, pieces, dashes or work.
   */
  limit?: Pairs | undefined;
  /**
   * The channel of the mask that determines where the picture shows: alpha or luminance [default: alpha].
   */
  mode?: ("alpha" | "luminance") | undefined;
  /**
   * Draw this file in place of a linked picture.
   */
  picture?: Input | undefined;
  /**
   * The page's colour scheme: light or dark [default: light].
   */
  scheme?: ("light" | "dark") | undefined;
  /**
   * The result's size [default: the mask's].
   */
  size?: string | undefined;
  /**
   * Fail if a browser would draw anything differently.
   */
  strict?: boolean | undefined;
  /**
   * Apply a style sheet of the page around the SVG.
   */
  style?: Some<Input> | undefined;
}
export interface RejectOptions {
  /**
   * Change a limit: pixels, output-pixels, file-bytes, inflated-bytes, depth, elements, pieces, dashes or work.
   */
  limit?: Pairs | undefined;
  /**
   * A folder inside the project [default: the working folder].
   */
  project?: Path | undefined;
}
export interface RenderOptions {
  /**
   * Let an SVG take pictures and fonts from this folder too.
   */
  folder?: Some<Path> | undefined;
  /**
   * Add a TTF, OTF, WOFF or WOFF2 font to the built-in ones.
   */
  font?: Some<Input> | undefined;
  /**
   * Draw one font family with another.
   */
  fontAlias?: Pairs | undefined;
  /**
   * The fonts for sans-serif, serif and unknown families.
   */
  fonts?: ("web" | "dejavu") | undefined;
  /**
   * Draw only this element, cropped to what it paints.
   */
  id?: string | undefined;
  /**
   * Change a limit: pixels, output-pixels, file-bytes, inflated-bytes, depth, elements, pieces, dashes or work.
   */
  limit?: Pairs | undefined;
  /**
   * Draw this file in place of a linked picture.
   */
  picture?: Input | undefined;
  /**
   * Scale the picture by this factor [default: 1].
   */
  scale?: number | undefined;
  /**
   * The page's colour scheme: light or dark [default: light].
   */
  scheme?: ("light" | "dark") | undefined;
  /**
   * Fail if a browser would draw anything differently.
   */
  strict?: boolean | undefined;
  /**
   * Apply a style sheet of the page around the SVG.
   */
  style?: Some<Input> | undefined;
  /**
   * Scale the picture to this width.
   */
  width?: number | undefined;
}
export interface ReplayOptions {
  /**
   * Change a limit: pixels, output-pixels, file-bytes, inflated-bytes, depth, elements, pieces, dashes or work.
   */
  limit?: Pairs | undefined;
  /**
   * The .svg or .html file to write.
   */
  output?: Path | undefined;
}
export interface ReviewOptions {
  /**
   * Show the snapshots changed since this git revision instead.
   */
  base?: string | undefined;
  /**
   * Change a limit: pixels, output-pixels, file-bytes, inflated-bytes, depth, elements, pieces, dashes or work.
   */
  limit?: Pairs | undefined;
  /**
   * The HTML file to write [default: review.html].
   */
  output?: Path | undefined;
  /**
   * A folder inside the project [default: the working folder].
   */
  project?: Path | undefined;
}
export interface SolveOptions {
  /**
   * Change a limit: pixels, output-pixels, file-bytes, inflated-bytes, depth, elements, pieces, dashes or work.
   */
  limit?: Pairs | undefined;
  /**
   * Write the moves here, as JSON Lines.
   */
  moves?: Path | undefined;
  /**
   * The .svg or .html file to write.
   */
  output?: Path | undefined;
}
export interface UpgradeOptions {
  /**
   * Change a limit: pixels, output-pixels, file-bytes, inflated-bytes, depth, elements, pieces, dashes or work.
   */
  limit?: Pairs | undefined;
  /**
   * The .svg or .html file to write.
   */
  output?: Path | undefined;
}
export interface VerifyOptions {
  /**
   * Let an SVG take pictures and fonts from this folder too.
   */
  folder?: Some<Path> | undefined;
  /**
   * Add a TTF, OTF, WOFF or WOFF2 font to the built-in ones.
   */
  font?: Some<Input> | undefined;
  /**
   * Draw one font family with another.
   */
  fontAlias?: Pairs | undefined;
  /**
   * The fonts for sans-serif, serif and unknown families.
   */
  fonts?: ("web" | "dejavu") | undefined;
  /**
   * The width that the cutter burns away [default: the puzzle's, or else plan for 0.2].
   */
  kerf?: (number | string) | undefined;
  /**
   * The least width of any part of a piece after the kerf [default: the puzzle's, or else 2].
   */
  leastNeck?: (number | string) | undefined;
  /**
   * Change a limit: pixels, output-pixels, file-bytes, inflated-bytes, depth, elements, pieces, dashes or work.
   */
  limit?: Pairs | undefined;
  /**
   * Draw this file in place of a linked picture.
   */
  picture?: Input | undefined;
  /**
   * Show each finding, enlarged and marked, in this HTML file.
   */
  report?: Path | undefined;
  /**
   * The page's colour scheme: light or dark [default: light].
   */
  scheme?: ("light" | "dark") | undefined;
  /**
   * Check that the cut holds at this real size, like 300x200mm [default: the puzzle's, if it has one].
   */
  size?: string | undefined;
  /**
   * Fail if a browser would draw anything differently.
   */
  strict?: boolean | undefined;
  /**
   * Apply a style sheet of the page around the SVG.
   */
  style?: Some<Input> | undefined;
}
