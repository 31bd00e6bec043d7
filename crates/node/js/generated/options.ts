/* Generated from the command line's flags, by `JIGSVG_REGENERATE=1 cargo test bindings`. */

import type { AreaLike, Input, Path, Some } from "../values.js";

export interface DrawingOptions {
  /** Draw this file in place of a linked picture. */
  picture?: Input | undefined;
  /** Let an SVG take pictures and fonts from this folder too. */
  folder?: Some<Path> | undefined;
  /** Add a TTF, OTF, WOFF or WOFF2 font to the built-in ones. */
  font?: Some<Input> | undefined;
  /** The fonts for sans-serif, serif and unknown families: web, as in browsers, or dejavu [default: JIGSVG_FONTS, or web]. */
  fonts?: string | undefined;
  /** Draw one family with another. */
  fontAlias?: Record<string, string | number> | undefined;
  /** Apply a style sheet of the page around the SVG. */
  style?: Some<Input> | undefined;
  /** The page's colour scheme: light or dark. */
  scheme?: string | undefined;
  /** Fail if anything would be drawn otherwise than in a browser. */
  strict?: boolean | undefined;
  /** Change a limit: pixels, output-pixels, file-bytes, inflated-bytes, depth, elements, pieces, dashes or work. */
  limit?: Record<string, string | number> | undefined;
}

export interface CutOptions extends DrawingOptions {
  /** Prove the file right before writing it. */
  verify?: boolean | undefined;
  /** How many pieces to cut. Unless it is set, about 100. */
  pieces?: number | undefined;
  /** Cut exactly this grid. */
  grid?: string | undefined;
  /** A colour for table, bar, text or accent, or the font, as in table=#f6efe0. */
  theme?: Record<string, string | number> | undefined;
  /** Leave out the player. */
  static?: boolean | undefined;
  /** The shape of the pieces before they get tabs: grid, hex or voronoi [default: grid]. */
  cells?: string | undefined;
  /** The style of the tabs: organic, classic or none [default: organic]. */
  tabs?: string | undefined;
  /** A tab's height as a fraction of a piece's side, from 0.05 to 0.4 [default: 0.27]. */
  tabSize?: number | undefined;
  /** How much edges differ, from 0 to 1. Unless it is set, it is 0.5 for organic tabs and 0 for the others. */
  jitter?: number | undefined;
  /** How many pieces are built-in figures, such as a cat or a star. Each needs about ten pieces [default: 0]. */
  figures?: number | undefined;
  /** The number that chooses one of the many possible cuts, and the scatter [default: 0]. */
  seed?: number | undefined;
  /** The step by which pieces turn: none, or degrees that divide 360 [default: none]. */
  rotation?: number | string | undefined;
  /** How near a piece must be dropped to join, as a fraction of its side, from 0.01 to 1 [default: 0.22]. */
  snap?: number | undefined;
  /** The pieces' starting layout: scattered, or solved (in place, but not joined) [default: scattered]. */
  layout?: string | undefined;
  /** What a piece does near its true place: free (nothing), snap (it settles there) or lock (it then stays). Unless it is set, it is snap, or free with the solved layout. */
  board?: string | undefined;
  /** Start with a faint copy of the picture on the table. */
  guide?: boolean | undefined;
  /** The player's tools, as in hint,undo,clock. An empty list gives none, and no-save,no-clock all but those. Unless it is set, it has all. */
  tools?: string | readonly string[] | undefined;
  /** Whether the table can be panned and zoomed: free or fixed. Unless it is set, it is free. */
  view?: string | undefined;
  /** Whether the player shows a fine line between joined pieces: on or off. Unless it is set, it is on. */
  seams?: string | undefined;
  /** How the picture is embedded: jpeg, png, or auto (PNG for flat artwork, otherwise JPEG) [default: auto]. */
  tiles?: string | undefined;
  /** The most pixels that the picture's longest side may have. A larger picture is shrunk [default: 3072]. */
  maxSize?: number | undefined;
  /** A URL of the picture, for the file to refer to instead of embedding the picture. */
  link?: string | undefined;
  /** The start of every id in the file. Unless it is set, it is drawn from the content. */
  idPrefix?: string | undefined;
  /** Give the puzzle the shape of this picture or SVG. */
  mask?: Input | undefined;
  /** Cut the shape in this picture or SVG as one piece, or a built-in figure such as cat. Give it once for each. */
  figure?: Some<Input> | undefined;
  /** What lets the picture through the mask: alpha or luminance [default: alpha]. */
  mode?: string | undefined;
  /** Show what the mask hides. */
  invert?: boolean | undefined;
  /** How picture and mask are fitted together: stretch, cover, contain or none [default: stretch]. */
  fit?: string | undefined;
  /** JSON that replaces the player's own strings, which `jigsvg strings` prints. */
  strings?: Input | Record<string, string> | undefined;
  /** The puzzle's name. */
  title?: string | undefined;
  /** What the picture shows, for those who cannot see it. */
  description?: string | undefined;
  /** The message that is shown at the finish. */
  message?: string | undefined;
  /** Who made the picture. */
  credit?: string | undefined;
  /** The language, as a tag such as de or ar-EG. It translates the player, and sets the direction. */
  lang?: string | undefined;
}

export interface VerifyOptions extends DrawingOptions {
  /** Show each finding, enlarged and marked, in this HTML file. */
  report?: Path | undefined;
}

export interface RenderOptions extends DrawingOptions {
  /** Scale it to this width. */
  width?: number | undefined;
  /** Scale it by this factor. */
  scale?: number | undefined;
  /** Draw only this element, cropped to what it paints. */
  id?: string | undefined;
}

export interface ExportOptions extends DrawingOptions {
  /** Write a PNG of the puzzle half finished, for a link's preview. */
  poster?: Path | undefined;
  /** The real size, like 300x200mm or 12x8in, or a width alone. Or the poster's in pixels, like 800x800 [default: 300mm, and 1200x630]. */
  size?: string | undefined;
  /** Write a PNG for each piece, and pieces.json, into this folder. Without a puzzle: how many pieces to cut. */
  pieces?: Path | number | undefined;
  /** Write the pieces packed in sheets, each with its JSON for PixiJS or Phaser. */
  atlas?: Path | undefined;
  /** The largest side of a sheet. */
  sheetSize?: number | undefined;
  /** Write a PDF of the picture with bleed and registration marks, and of the cut on a second page. */
  print?: Path | undefined;
  /** Make the print one sheet for scissors, with the lines over the picture: a4 or letter. */
  paper?: string | undefined;
  /** How far the print goes on past the border, up to 6 mm [default: 3]. */
  bleed?: number | string | undefined;
  /** Write an SVG or a DXF with each edge once, in real units. */
  cutLines?: Path | undefined;
  /** Give the cut lines the print's page and registration marks. */
  marks?: boolean | undefined;
  /** Write an SVG of each piece's outline, and outlines.json, into this folder. */
  outlines?: Path | undefined;
  /** The width that the cutter burns away. Each outline lies half of it outside its piece. */
  kerf?: number | string | undefined;
  /** Warn if a piece has a narrower neck than this [default: 2]. */
  leastNeck?: number | string | undefined;
  /** Cut exactly this grid. */
  grid?: string | undefined;
  /** The shape of the pieces before they get tabs: grid, hex or voronoi [default: grid]. */
  cells?: string | undefined;
  /** The style of the tabs: organic, classic or none [default: organic]. */
  tabs?: string | undefined;
  /** A tab's height as a fraction of a piece's side, from 0.05 to 0.4 [default: 0.27]. */
  tabSize?: number | undefined;
  /** How much edges differ, from 0 to 1. Unless it is set, it is 0.5 for organic tabs and 0 for the others. */
  jitter?: number | undefined;
  /** How many pieces are built-in figures, such as a cat or a star. Each needs about ten pieces [default: 0]. */
  figures?: number | undefined;
  /** The number that chooses one of the many possible cuts, and the scatter [default: 0]. */
  seed?: number | undefined;
  /** Cut the shape in this picture or SVG as one piece, or a built-in figure such as cat. Give it once for each. */
  figure?: Some<Input> | undefined;
}

export interface CoverageOptions extends DrawingOptions {
  /** Render this element alone, and measure it over its own box. */
  id?: string | undefined;
  /** Render the elements that this CSS selector matches alone, and measure them over their own box. */
  select?: string | undefined;
  /** Count only what later elements leave showing. */
  visible?: boolean | undefined;
  /** Measure these pixels of the rendered picture. */
  rect?: AreaLike | undefined;
  /** Count this colour as empty. */
  background?: string | undefined;
  /** Fail below this coverage. */
  min?: number | undefined;
  /** Fail above this coverage. */
  max?: number | undefined;
}

export interface InspectOptions extends DrawingOptions {
  /** The elements that this CSS selector matches [default: every text, shape and picture]. */
  select?: string | undefined;
}

export interface CheckOptions extends DrawingOptions {
  /** Judge each element that this CSS selector matches [default: the text, or all for inside and margin]. */
  select?: string | undefined;
  /** They must be clear of each other. */
  clear?: boolean | undefined;
  /** They must be clear of these elements. */
  clearOf?: string | undefined;
  /** To be clear, they must be this far apart. */
  gap?: number | undefined;
  /** They must lie inside the picture and their clips. */
  inside?: boolean | undefined;
  /** They must also stay this far from the picture's edges. */
  margin?: number | undefined;
  /** At least this share of each must show, from 0 to 1. */
  visible?: number | undefined;
  /** Each must have this main colour. */
  colour?: string | undefined;
  /** Each must have at least this WCAG contrast with what lies behind it. */
  contrast?: number | undefined;
  /** Show each file's findings, marked, in this HTML file. */
  report?: Path | undefined;
}

export interface DiffOptions extends DrawingOptions {
  /** Write a PNG with the changed pixels in red. */
  output?: Path | undefined;
  /** Write an HTML page for looking at the changes. */
  report?: Path | undefined;
  /** A channel may differ by this much. */
  tolerance?: number | undefined;
  /** This many pixels may differ by more. */
  maxPixels?: number | undefined;
  /** Let the smoothed edges of shapes differ. */
  ignoreAntialiasing?: boolean | undefined;
  /** Leave out these pixels of the drawn pictures. */
  ignore?: Some<AreaLike> | undefined;
  /** Draw SVGs this many times as large. */
  scale?: number | undefined;
  /** Draw SVGs without the elements that this CSS selector matches. */
  hide?: Some<string> | undefined;
}

export interface CollideOptions extends DrawingOptions {
  /** Use only this element of A, where it stands. */
  idA?: string | undefined;
  /** Use only this element of B, where it stands. */
  idB?: string | undefined;
  /** Move A by this SVG transform. */
  transformA?: string | undefined;
  /** Move B by this SVG transform. */
  transformB?: string | undefined;
  /** An alpha of this much or less is empty. */
  threshold?: number | undefined;
  /** alpha, xor, or coverage (which lets anti-aliased edges touch). */
  method?: string | undefined;
  /** Write a PNG of both, with the overlap in red. */
  output?: Path | undefined;
}

export interface MaskOptions extends DrawingOptions {
  /** The result's size [default: the mask's]. */
  size?: string | undefined;
  /** What lets the picture through the mask: alpha or luminance [default: alpha]. */
  mode?: string | undefined;
  /** Show what the mask hides. */
  invert?: boolean | undefined;
  /** How picture and mask are fitted together: stretch, cover, contain or none [default: stretch]. */
  fit?: string | undefined;
}

export interface AssertCheckOptions extends DrawingOptions {
  /** Accept this kind of warning, which would otherwise fail the assertion. */
  allow?: Some<string> | undefined;
  /** Draw the SVG without the elements that this CSS selector matches. */
  hide?: Some<string> | undefined;
  /** Judge each element that this CSS selector matches [default: the text, or all for inside and margin]. */
  select?: string | undefined;
  /** They must be clear of each other. */
  clear?: boolean | undefined;
  /** They must be clear of these elements. */
  clearOf?: string | undefined;
  /** To be clear, they must be this far apart. */
  gap?: number | undefined;
  /** They must lie inside the picture and their clips. */
  inside?: boolean | undefined;
  /** They must also stay this far from the picture's edges. */
  margin?: number | undefined;
  /** At least this share of each must show, from 0 to 1. */
  visible?: number | undefined;
  /** Each must have this main colour. */
  colour?: string | undefined;
  /** Each must have at least this WCAG contrast with what lies behind it. */
  contrast?: number | undefined;
}

export interface AssertCollidesOptions extends DrawingOptions {
  /** Accept this kind of warning, which would otherwise fail the assertion. */
  allow?: Some<string> | undefined;
  /** Draw the SVG without the elements that this CSS selector matches. */
  hide?: Some<string> | undefined;
  /** One selector. */
  select?: string | undefined;
  /** The other. */
  other?: string | undefined;
}

export interface AssertCoverageOptions extends DrawingOptions {
  /** Accept this kind of warning, which would otherwise fail the assertion. */
  allow?: Some<string> | undefined;
  /** Draw the SVG without the elements that this CSS selector matches. */
  hide?: Some<string> | undefined;
  /** Render the elements that this CSS selector matches alone, and measure them over their own box. */
  select?: string | undefined;
  /** Count only what later elements leave showing. */
  visible?: boolean | undefined;
  /** Measure these pixels of the rendered picture. */
  rect?: AreaLike | undefined;
  /** Count this colour as empty. */
  background?: string | undefined;
  /** Fail below this coverage. */
  min?: number | undefined;
  /** Fail above this coverage. */
  max?: number | undefined;
}

export interface AssertSnapshotOptions extends DrawingOptions {
  /** Accept this kind of warning, which would otherwise fail the assertion. */
  allow?: Some<string> | undefined;
  /** Draw the SVG without the elements that this CSS selector matches. */
  hide?: Some<string> | undefined;
  /** A channel may differ by this much. */
  tolerance?: number | undefined;
  /** This many pixels may differ by more. */
  maxPixels?: number | undefined;
  /** Let the smoothed edges of shapes differ. */
  ignoreAntialiasing?: boolean | undefined;
  /** Leave out these pixels of the drawn pictures. */
  ignore?: Some<AreaLike> | undefined;
  /** Draw SVGs this many times as large. */
  scale?: number | undefined;
}
