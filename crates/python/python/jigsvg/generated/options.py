"""Generated from the command line's flags, by `JIGSVG_REGENERATE=1 cargo test bindings`."""

from collections.abc import Mapping, Sequence
from typing import TypedDict

from ..values import AreaLike, Input, Path


class DrawingOptions(TypedDict, total=False):
    picture: Input
    """Draw this file in place of a linked picture."""
    folder: Path | Sequence[Path]
    """Let an SVG take pictures and fonts from this folder too."""
    font: Input | Sequence[Input]
    """Add a TTF, OTF, WOFF or WOFF2 font to the built-in ones."""
    fonts: str
    """The fonts for sans-serif, serif and unknown families: web, as in browsers, or dejavu [default: JIGSVG_FONTS, or web]."""
    font_alias: Mapping[str, str | int]
    """Draw one family with another."""
    style: Input | Sequence[Input]
    """Apply a style sheet of the page around the SVG."""
    scheme: str
    """The page's colour scheme: light or dark."""
    strict: bool
    """Fail if anything would be drawn otherwise than in a browser."""
    limit: Mapping[str, str | int]
    """Change a limit: pixels, output-pixels, file-bytes, inflated-bytes, depth, elements, pieces, dashes or work."""


class CutOptions(DrawingOptions, total=False):
    verify: bool
    """Prove the file right before writing it."""
    pieces: float
    """How many pieces to cut. Unless it is set, about 100."""
    grid: str
    """Cut exactly this grid."""
    theme: Mapping[str, str | int]
    """A colour for table, bar, text or accent, or the font, as in table=#f6efe0."""
    static: bool
    """Leave out the player."""
    cells: str
    """The shape of the pieces before they get tabs: grid, hex or voronoi [default: grid]."""
    tabs: str
    """The style of the tabs: organic, classic or none [default: organic]."""
    tab_size: float
    """A tab's height as a fraction of a piece's side, from 0.05 to 0.4 [default: 0.27]."""
    jitter: float
    """How much edges differ, from 0 to 1. Unless it is set, it is 0.5 for organic tabs and 0 for the others."""
    figures: float
    """How many pieces are built-in figures, such as a cat or a star. Each needs about ten pieces [default: 0]."""
    seed: float
    """The number that chooses one of the many possible cuts, and the scatter [default: 0]."""
    rotation: float | str
    """The step by which pieces turn: none, or degrees that divide 360 [default: none]."""
    snap: float
    """How near a piece must be dropped to join, as a fraction of its side, from 0.01 to 1 [default: 0.22]."""
    layout: str
    """The pieces' starting layout: scattered, or solved (in place, but not joined) [default: scattered]."""
    board: str
    """What a piece does near its true place: free (nothing), snap (it settles there) or lock (it then stays). Unless it is set, it is snap, or free with the solved layout."""
    guide: bool
    """Start with a faint copy of the picture on the table."""
    tools: str | Sequence[str]
    """The player's tools, as in hint,undo,clock. An empty list gives none, and no-save,no-clock all but those. Unless it is set, it has all."""
    view: str
    """Whether the table can be panned and zoomed: free or fixed. Unless it is set, it is free."""
    seams: str
    """Whether the player shows a fine line between joined pieces: on or off. Unless it is set, it is on."""
    tiles: str
    """How the picture is embedded: jpeg, png, or auto (PNG for flat artwork, otherwise JPEG) [default: auto]."""
    max_size: float
    """The most pixels that the picture's longest side may have. A larger picture is shrunk [default: 3072]."""
    link: str
    """A URL of the picture, for the file to refer to instead of embedding the picture."""
    id_prefix: str
    """The start of every id in the file. Unless it is set, it is drawn from the content."""
    mask: Input
    """Give the puzzle the shape of this picture or SVG."""
    figure: Input | Sequence[Input]
    """Cut the shape in this picture or SVG as one piece, or a built-in figure such as cat. Give it once for each."""
    mode: str
    """What lets the picture through the mask: alpha or luminance [default: alpha]."""
    invert: bool
    """Show what the mask hides."""
    fit: str
    """How picture and mask are fitted together: stretch, cover, contain or none [default: stretch]."""
    strings: Input | Mapping[str, str]
    """JSON that replaces the player's own strings, which `jigsvg strings` prints."""
    title: str
    """The puzzle's name."""
    description: str
    """What the picture shows, for those who cannot see it."""
    message: str
    """The message that is shown at the finish."""
    credit: str
    """Who made the picture."""
    lang: str
    """The language, as a tag such as de or ar-EG. It translates the player, and sets the direction."""


class VerifyOptions(DrawingOptions, total=False):
    report: Path
    """Show each finding, enlarged and marked, in this HTML file."""


class RenderOptions(DrawingOptions, total=False):
    width: float
    """Scale it to this width."""
    scale: float
    """Scale it by this factor."""
    id: str
    """Draw only this element, cropped to what it paints."""


class ExportOptions(DrawingOptions, total=False):
    poster: Path
    """Write a PNG of the puzzle half finished, for a link's preview."""
    size: str
    """The real size, like 300x200mm or 12x8in, or a width alone. Or the poster's in pixels, like 800x800 [default: 300mm, and 1200x630]."""
    pieces: Path | int
    """Write a PNG for each piece, and pieces.json, into this folder. Without a puzzle: how many pieces to cut."""
    atlas: Path
    """Write the pieces packed in sheets, each with its JSON for PixiJS or Phaser."""
    sheet_size: float
    """The largest side of a sheet."""
    print: Path
    """Write a PDF of the picture with bleed and registration marks, and of the cut on a second page."""
    paper: str
    """Make the print one sheet for scissors, with the lines over the picture: a4 or letter."""
    bleed: float | str
    """How far the print goes on past the border, up to 6 mm [default: 3]."""
    cut_lines: Path
    """Write an SVG or a DXF with each edge once, in real units."""
    marks: bool
    """Give the cut lines the print's page and registration marks."""
    outlines: Path
    """Write an SVG of each piece's outline, and outlines.json, into this folder."""
    kerf: float | str
    """The width that the cutter burns away. Each outline lies half of it outside its piece."""
    least_neck: float | str
    """Warn if a piece has a narrower neck than this [default: 2]."""
    grid: str
    """Cut exactly this grid."""
    cells: str
    """The shape of the pieces before they get tabs: grid, hex or voronoi [default: grid]."""
    tabs: str
    """The style of the tabs: organic, classic or none [default: organic]."""
    tab_size: float
    """A tab's height as a fraction of a piece's side, from 0.05 to 0.4 [default: 0.27]."""
    jitter: float
    """How much edges differ, from 0 to 1. Unless it is set, it is 0.5 for organic tabs and 0 for the others."""
    figures: float
    """How many pieces are built-in figures, such as a cat or a star. Each needs about ten pieces [default: 0]."""
    seed: float
    """The number that chooses one of the many possible cuts, and the scatter [default: 0]."""
    figure: Input | Sequence[Input]
    """Cut the shape in this picture or SVG as one piece, or a built-in figure such as cat. Give it once for each."""


class CoverageOptions(DrawingOptions, total=False):
    id: str
    """Render this element alone, and measure it over its own box."""
    select: str
    """Render the elements that this CSS selector matches alone, and measure them over their own box."""
    visible: bool
    """Count only what later elements leave showing."""
    rect: AreaLike
    """Measure these pixels of the rendered picture."""
    background: str
    """Count this colour as empty."""
    min: float
    """Fail below this coverage."""
    max: float
    """Fail above this coverage."""


class InspectOptions(DrawingOptions, total=False):
    select: str
    """The elements that this CSS selector matches [default: every text, shape and picture]."""


class CheckOptions(DrawingOptions, total=False):
    select: str
    """Judge each element that this CSS selector matches [default: the text, or all for inside and margin]."""
    clear: bool
    """They must be clear of each other."""
    clear_of: str
    """They must be clear of these elements."""
    gap: float
    """To be clear, they must be this far apart."""
    inside: bool
    """They must lie inside the picture and their clips."""
    margin: float
    """They must also stay this far from the picture's edges."""
    visible: float
    """At least this share of each must show, from 0 to 1."""
    colour: str
    """Each must have this main colour."""
    contrast: float
    """Each must have at least this WCAG contrast with what lies behind it."""
    report: Path
    """Show each file's findings, marked, in this HTML file."""


class DiffOptions(DrawingOptions, total=False):
    output: Path
    """Write a PNG with the changed pixels in red."""
    report: Path
    """Write an HTML page for looking at the changes."""
    tolerance: float
    """A channel may differ by this much."""
    max_pixels: float
    """This many pixels may differ by more."""
    ignore_antialiasing: bool
    """Let the smoothed edges of shapes differ."""
    ignore: AreaLike | Sequence[AreaLike]
    """Leave out these pixels of the drawn pictures."""
    scale: float
    """Draw SVGs this many times as large."""
    hide: str | Sequence[str]
    """Draw SVGs without the elements that this CSS selector matches."""


class CollideOptions(DrawingOptions, total=False):
    id_a: str
    """Use only this element of A, where it stands."""
    id_b: str
    """Use only this element of B, where it stands."""
    transform_a: str
    """Move A by this SVG transform."""
    transform_b: str
    """Move B by this SVG transform."""
    threshold: float
    """An alpha of this much or less is empty."""
    method: str
    """alpha, xor, or coverage (which lets anti-aliased edges touch)."""
    output: Path
    """Write a PNG of both, with the overlap in red."""


class MaskOptions(DrawingOptions, total=False):
    size: str
    """The result's size [default: the mask's]."""
    mode: str
    """What lets the picture through the mask: alpha or luminance [default: alpha]."""
    invert: bool
    """Show what the mask hides."""
    fit: str
    """How picture and mask are fitted together: stretch, cover, contain or none [default: stretch]."""


class AssertCheckOptions(DrawingOptions, total=False):
    allow: str | Sequence[str]
    """Accept this kind of warning, which would otherwise fail the assertion."""
    hide: str | Sequence[str]
    """Draw the SVG without the elements that this CSS selector matches."""
    select: str
    """Judge each element that this CSS selector matches [default: the text, or all for inside and margin]."""
    clear: bool
    """They must be clear of each other."""
    clear_of: str
    """They must be clear of these elements."""
    gap: float
    """To be clear, they must be this far apart."""
    inside: bool
    """They must lie inside the picture and their clips."""
    margin: float
    """They must also stay this far from the picture's edges."""
    visible: float
    """At least this share of each must show, from 0 to 1."""
    colour: str
    """Each must have this main colour."""
    contrast: float
    """Each must have at least this WCAG contrast with what lies behind it."""


class AssertCollidesOptions(DrawingOptions, total=False):
    allow: str | Sequence[str]
    """Accept this kind of warning, which would otherwise fail the assertion."""
    hide: str | Sequence[str]
    """Draw the SVG without the elements that this CSS selector matches."""
    select: str
    """One selector."""
    other: str
    """The other."""


class AssertCoverageOptions(DrawingOptions, total=False):
    allow: str | Sequence[str]
    """Accept this kind of warning, which would otherwise fail the assertion."""
    hide: str | Sequence[str]
    """Draw the SVG without the elements that this CSS selector matches."""
    select: str
    """Render the elements that this CSS selector matches alone, and measure them over their own box."""
    visible: bool
    """Count only what later elements leave showing."""
    rect: AreaLike
    """Measure these pixels of the rendered picture."""
    background: str
    """Count this colour as empty."""
    min: float
    """Fail below this coverage."""
    max: float
    """Fail above this coverage."""


class AssertSnapshotOptions(DrawingOptions, total=False):
    allow: str | Sequence[str]
    """Accept this kind of warning, which would otherwise fail the assertion."""
    hide: str | Sequence[str]
    """Draw the SVG without the elements that this CSS selector matches."""
    tolerance: float
    """A channel may differ by this much."""
    max_pixels: float
    """This many pixels may differ by more."""
    ignore_antialiasing: bool
    """Let the smoothed edges of shapes differ."""
    ignore: AreaLike | Sequence[AreaLike]
    """Leave out these pixels of the drawn pictures."""
    scale: float
    """Draw SVGs this many times as large."""
