/* Generated from the Rust types by `cargo xtask types`. */

/**
 * How a picture changed between two versions.
 */
export type Status = "same" | "changed" | "added" | "removed" | "finding";
/**
 * How an element changed between two versions of an SVG.
 */
export type ElementChange = "changed" | "added" | "removed";
/**
 * The kind of check that an element failed. Its lower-case name is the name of the rule.
 */
export type Check = "clear" | "inside" | "visible" | "colour" | "contrast" | "fits" | "crossed" | "broken";
/**
 * How two files, or two folders, differ.
 */
export type DiffResult = Difference | FolderDifference;
/**
 * A check that [`verify`](crate::verify) makes on a puzzle file.
 */
export type PuzzleCheck =
  "structure" | "outline" | "coverage" | "picture" | "reach" | "solve" | "drawable" | "neck" | "lock" | "unique";
/**
 * The result of a snapshot assertion, in the categories that Jest counts.
 */
export type SnapshotStatus = "matched" | "added" | "updated" | "unmatched";

/**
 * The snapshots that were accepted.
 */
export interface AcceptResult {
  /**
   * The names of the accepted snapshots.
   */
  accepted: string[];
  /**
   * The choices that were made for the user, such as a changed number of pieces.
   */
  notes: string[];
  /**
   * The names of the snapshots that were skipped, because their pictures were rejected before.
   */
  skipped: string[];
  /**
   * Warnings about everything that may be wrong in the output.
   */
  warnings: Warning[];
}
/**
 * A warning that the output may be wrong, for example because a browser draws part of an SVG
 * differently.
 */
export interface Warning {
  /**
   * The input or the output that the warning is about.
   */
  file: string;
  /**
   * The warning's category, such as `glyph` or `thin-neck`.
   */
  kind: string;
  /**
   * The line in the file, if the warning has one.
   */
  line: number | null;
  /**
   * The cause and the remedy.
   */
  message: string;
}
/**
 * A rectangle of whole pixels. Its text form, for parsing, is `X,Y,WIDTH,HEIGHT`.
 */
export interface Area {
  /**
   * The rectangle's height in pixels.
   */
  height: number;
  /**
   * The rectangle's width in pixels.
   */
  width: number;
  /**
   * The x coordinate of the rectangle's leftmost column of pixels.
   */
  x: number;
  /**
   * The y coordinate of the rectangle's top row of pixels.
   */
  y: number;
}
/**
 * One entry of a [`Report`](crate::Report): a comparison of two versions of a picture, or a
 * check's findings. Its pictures are held as compressed PNGs.
 */
export interface Change {
  /**
   * Bounding boxes of the changed pixels.
   */
  areas: Area[];
  /**
   * The change's id: its name, a colon, and a hash of the later picture.
   */
  id: string;
  /**
   * The comparison's tolerance: the number of levels, out of 255, by which each channel may
   * differ.
   */
  levels: number;
  /**
   * The name of the snapshot or the file.
   */
  name: string;
  /**
   * The number of pixels that changed, were added or were removed.
   */
  pixels: number;
  status: Status;
  /**
   * A one-line description of the difference or of the findings.
   */
  summary: string;
}
/**
 * An element that differs between two SVGs inside one changed area. The fields describe the
 * element in the later SVG, or in the earlier SVG if the element was removed.
 */
export interface ChangedElement {
  /**
   * The bounding box of the changed pixels in which the element was found.
   */
  area: Area;
  /**
   * Whether the element was changed, added or removed.
   */
  change: ElementChange;
  /**
   * The number of elements that this entry stands for. It is 1, unless at least 20 elements with
   * this tag changed alike in the area. The other fields then describe the first of them.
   */
  count: number;
  /**
   * The element's `id` attribute, if it has one.
   */
  id: string | null;
  /**
   * The line of the SVG source on which the element starts, counted from 1.
   */
  line: number;
  /**
   * Whether the element has a new position, and the same size and text.
   */
  moved: boolean;
  /**
   * A description that identifies the element in messages, such as
   * `the text "Apples" (line 13)`.
   */
  name: string;
  /**
   * The element's tag name, such as `rect`.
   */
  tag: string;
  /**
   * The element's text content, if it has any.
   */
  text: string | null;
  /**
   * The element's text content in the earlier SVG, if the text changed.
   */
  was: string | null;
}
/**
 * Where two pictures overlap.
 */
export interface Collision {
  /**
   * The bounding box of the colliding pixels.
   */
  area: Area | null;
  /**
   * The leftmost colliding pixel of the topmost row.
   *
   * @minItems 2
   * @maxItems 2
   */
  first: [number, number] | null;
  /**
   * Whether the two pictures or elements collide.
   */
  hit: boolean;
  /**
   * The choices that were made for the user, such as a changed number of pieces.
   */
  notes: string[];
  /**
   * The number of colliding pixels.
   */
  pixels: number;
  /**
   * A short translation that moves A clear of B.
   *
   * @minItems 2
   * @maxItems 2
   */
  separation: [number, number] | null;
  /**
   * Warnings about everything that may be wrong in the output.
   */
  warnings: Warning[];
}
/**
 * How much of a picture is painted.
 */
export interface Coverage {
  /**
   * The mean alpha over the measured rectangle, from 0 to 1.
   */
  coverage: number;
  /**
   * The number of pixels that are fully transparent or have the background colour.
   */
  empty: number;
  /**
   * The rectangle of pixels that was measured.
   */
  measured: Area;
  /**
   * The choices that were made for the user, such as a changed number of pieces.
   */
  notes: string[];
  /**
   * Whether the coverage lies in the required range.
   */
  ok: boolean;
  /**
   * The number of fully opaque pixels.
   */
  opaque: number;
  /**
   * The bounding box of the painted pixels, if there are any.
   */
  painted: Area | null;
  /**
   * The number of partly transparent pixels.
   */
  partial: number;
  /**
   * Warnings about everything that may be wrong in the output.
   */
  warnings: Warning[];
}
/**
 * A puzzle that has been cut.
 */
export interface CutResult {
  /**
   * The picture's height in the puzzle, in pixels.
   */
  height: number;
  /**
   * The puzzle's id, which is a hash of the picture, the options and the cut.
   */
  id: string;
  /**
   * The choices that were made for the user, such as a changed number of pieces.
   */
  notes: string[];
  /**
   * The file that was written, unless the output was returned in memory.
   */
  output?: string | null;
  /**
   * The number of pieces.
   */
  pieces: number;
  /**
   * Warnings about everything that may be wrong in the output.
   */
  warnings: Warning[];
  /**
   * The picture's width in the puzzle, in pixels.
   */
  width: number;
}
/**
 * The result of comparing two versions of a picture or an SVG.
 */
export interface Difference {
  /**
   * The bounding boxes of the clusters of changed pixels.
   */
  areas: Area[];
  /**
   * The elements that changed in each changed area. The list is empty unless both versions are
   * SVGs and their pixels do not match.
   */
  elements: ChangedElement[];
  /**
   * The largest difference in any channel of any pixel, from 0 to 255, whatever the tolerance.
   */
  levels: number;
  /**
   * Whether the two pictures have the same size and their differences are within the tolerance.
   */
  matches: boolean;
  /**
   * The number of pixels that changed.
   */
  pixels: number;
  /**
   * The width and height of each of the two pictures, in pixels.
   *
   * @minItems 2
   * @maxItems 2
   */
  sizes: [[number, number], [number, number]];
  /**
   * Descriptions of the differences in content that is not drawn, and so does not appear in the
   * pixels.
   */
  undrawn: string[];
}
/**
 * How two folders differ.
 */
export interface FolderDifference {
  /**
   * The relative paths of the pictures that are only in the second folder.
   */
  added: string[];
  /**
   * The relative paths of the pictures that differ, in their pixels or in content that is
   * [`Undrawn`](crate::Undrawn).
   */
  changed: string[];
  /**
   * The result of the comparison for each picture that could be read.
   */
  files: FileDiff[];
  /**
   * Whether every file could be read, and none was added, removed or changed.
   */
  matches: boolean;
  /**
   * The total number of changed pixels in all the changed pictures.
   */
  pixels: number;
  /**
   * The relative paths of the pictures that are only in the first folder.
   */
  removed: string[];
  /**
   * The number of pictures that match in both folders.
   */
  same: number;
  /**
   * The pictures and subfolders that could not be read, and so were not compared.
   */
  unreadable: Unreadable[];
}
/**
 * The result of comparing one picture between two folders.
 */
export interface FileDiff {
  /**
   * The bounding boxes of the clusters of changed pixels.
   */
  areas?: Area[];
  /**
   * The elements that changed in each changed area. The list is empty unless both versions are
   * SVGs and their pixels do not match.
   */
  elements?: ChangedElement[];
  /**
   * The largest difference in any channel of any pixel, from 0 to 255, whatever the tolerance.
   */
  levels?: number;
  /**
   * Whether the two pictures have the same size and their differences are within the tolerance.
   */
  matches?: boolean;
  /**
   * The path, relative to the two compared folders.
   */
  name: string;
  /**
   * The number of pixels that changed.
   */
  pixels?: number;
  /**
   * The width and height of each of the two pictures, in pixels.
   *
   * @minItems 2
   * @maxItems 2
   */
  sizes?: [[number, number], [number, number]];
  /**
   * Whether the picture is the same, changed, added or removed.
   */
  status: Status;
  /**
   * Descriptions of the differences in content that is not drawn, and so does not appear in the
   * pixels.
   */
  undrawn?: string[];
}
/**
 * A file or subfolder that could not be read or drawn when two folders were compared.
 */
export interface Unreadable {
  /**
   * The error message. It includes the full path, which shows which of the two folders had the
   * error.
   */
  cause: string;
  /**
   * The path, relative to the two compared folders.
   */
  name: string;
}
/**
 * The measurements of an export. A field is null unless one of the outputs has it.
 */
export interface Export {
  /**
   * The print's resolution, in pixels per inch.
   */
  dpi: number | null;
  /**
   * What the checks `neck`, `lock` and `unique` found.
   */
  findings: PuzzleFinding[] | null;
  /**
   * The total length of the cut lines, in millimetres.
   */
  length: number | null;
  /**
   * The narrowest neck of any piece.
   */
  neck: NarrowestNeck | null;
  /**
   * The choices that were made for the user, such as a changed number of pieces.
   */
  notes: string[];
  /**
   * The puzzle's physical size.
   */
  size: RealSize | null;
  /**
   * Those of the three checks that do not apply to this cut.
   */
  skipped: SkippedCheck[] | null;
  /**
   * The sheet on which the pieces are laid apart.
   */
  spread: SpreadSheet | null;
  /**
   * Warnings about everything that may be wrong in the output.
   */
  warnings: Warning[];
}
/**
 * A problem that verification found in a puzzle file.
 */
export interface PuzzleFinding {
  /**
   * The check that failed.
   */
  check: PuzzleCheck;
  /**
   * A description of the problem, for people.
   */
  message: string;
  /**
   * The numbers of the pieces that have the problem. It is empty if the finding is about the
   * whole file.
   */
  pieces: number[];
  /**
   * The (x, y) position of the problem in the picture's pixels, if it has one.
   *
   * @minItems 2
   * @maxItems 2
   */
  place: [number, number] | null;
}
/**
 * The narrowest part of any piece.
 */
export interface NarrowestNeck {
  /**
   * The number of the piece that has the neck.
   */
  piece: number;
  /**
   * The neck's width between the cut lines, in millimetres. The kerf takes its own width from
   * that.
   */
  width: number;
  /**
   * The neck's distance from the picture's left edge, in millimetres.
   */
  x: number;
  /**
   * The neck's distance from the picture's top edge, in millimetres.
   */
  y: number;
}
/**
 * A physical size.
 */
export interface RealSize {
  /**
   * The height in millimetres.
   */
  height: number;
  /**
   * The width in millimetres.
   */
  width: number;
}
/**
 * A check that was not made, because it does not apply.
 */
export interface SkippedCheck {
  /**
   * The check.
   */
  check: PuzzleCheck;
  /**
   * Why the check does not apply.
   */
  reason: string;
}
/**
 * The sheet on which the pieces are laid apart.
 */
export interface SpreadSheet {
  /**
   * The total length of the outlines, in millimetres.
   */
  length: number;
  /**
   * The sheet's size.
   */
  size: RealSize;
}
/**
 * A problem that a check found with an SVG element.
 */
export interface Finding {
  /**
   * The kind of check that the element failed.
   */
  check: Check;
  /**
   * The element that failed the check, followed by the element that it overlaps or is covered
   * by, if there is one.
   */
  elements: InspectedElement[];
  /**
   * One sentence that names the elements and describes the problem.
   */
  message: string;
}
/**
 * An SVG element and its measurements. The measured shape excludes filter effects and any halo (a
 * contrasting outline) around text.
 */
export interface InspectedElement {
  /**
   * The element's bounding box in the picture's pixels, before clipping. An element that paints
   * nothing has no box.
   */
  box: Area | null;
  /**
   * The element's `class` attribute, if it has one.
   */
  class: string | null;
  /**
   * The element's most common colour, if the element paints anything inside the picture.
   */
  colour: string | null;
  /**
   * The WCAG contrast ratio between the element and its background, from 1 to 21.
   */
  contrast: number | null;
  /**
   * The element's `id` attribute, if it has one.
   */
  id: string | null;
  /**
   * The fraction of the element that lies inside the picture and the element's clip paths, from
   * 0 to 1.
   */
  inside: number;
  /**
   * The line of the SVG source on which the element starts, counted from 1.
   */
  line: number;
  /**
   * The element's tag name, such as `rect`.
   */
  tag: string;
  /**
   * The element's text content with white space collapsed, if it has any.
   */
  text: string | null;
  /**
   * The source line of the `<use>` that draws this copy of the element, if the element is drawn
   * through a `<use>`.
   */
  used_on: number | null;
  /**
   * The fraction of the element that is visible, from 0 to 1: the part inside the picture and
   * its clip paths, minus what masks and later elements hide.
   */
  visible: number;
}
/**
 * The state of a game.
 */
export interface GameState {
  /**
   * The choices that were made for the user, such as a changed number of pieces.
   */
  notes: string[];
  /**
   * The loose pieces and the groups of joined pieces, from back to front.
   */
  regions: RegionState[];
  /**
   * Whether the puzzle is finished.
   */
  solved: boolean;
  /**
   * Warnings about everything that may be wrong in the output.
   */
  warnings: Warning[];
}
/**
 * A loose piece, or a group of joined pieces.
 */
export interface RegionState {
  /**
   * The SVG matrix from the picture's coordinates to the table's.
   *
   * @minItems 6
   * @maxItems 6
   */
  matrix: [number, number, number, number, number, number];
  /**
   * The pieces' numbers, in ascending order.
   */
  pieces: number[];
}
/**
 * An SVG's elements, with their measurements.
 */
export interface Inspection {
  /**
   * The elements, in the document's order.
   */
  elements: InspectedElement[];
  /**
   * The choices that were made for the user, such as a changed number of pieces.
   */
  notes: string[];
  /**
   * Warnings about everything that may be wrong in the output.
   */
  warnings: Warning[];
}
/**
 * A picture that has been masked.
 */
export interface MaskResult {
  /**
   * The choices that were made for the user, such as a changed number of pieces.
   */
  notes: string[];
  /**
   * The file that was written, unless the output was returned in memory.
   */
  output?: string | null;
  /**
   * Warnings about everything that may be wrong in the output.
   */
  warnings: Warning[];
}
/**
 * The real size and limits at which a puzzle was checked, and what was measured there. Lengths are
 * in millimetres.
 */
export interface MaterialVerification {
  /**
   * The width that the cutter burns away.
   */
  kerf: number;
  /**
   * The least width of any part of a piece, after the kerf.
   */
  leastNeck: number;
  /**
   * The narrowest neck of any piece, or null if no piece has a neck.
   */
  neck: NarrowestNeck | null;
  /**
   * The checks of the material that were made, and found nothing.
   */
  passed: PuzzleCheck[];
  /**
   * The puzzle's real size.
   */
  size: RealSize;
  /**
   * The checks of the material that do not apply to this cut. They have not passed.
   */
  skipped: SkippedCheck[];
}
/**
 * The snapshots that no test needs.
 */
export interface ObsoletePaths {
  /**
   * The choices that were made for the user, such as a changed number of pieces.
   */
  notes: string[];
  paths: string[];
  /**
   * Warnings about everything that may be wrong in the output.
   */
  warnings: Warning[];
}
/**
 * The result of an assertion that ran without an error.
 */
export interface Outcome {
  /**
   * Whether the asserted condition is true.
   */
  holds: boolean;
  /**
   * A description of what was found. It is the failure message if the assertion, or its
   * negation, fails.
   */
  message: string;
  /**
   * The choices that were made for the user, such as a changed number of pieces.
   */
  notes: string[];
  /**
   * Warnings about everything that may be wrong in the output.
   */
  warnings: Warning[];
}
/**
 * The snapshots that were rejected.
 */
export interface RejectResult {
  /**
   * The choices that were made for the user, such as a changed number of pieces.
   */
  notes: string[];
  /**
   * The names of the rejected snapshots and checks.
   */
  rejected: string[];
  /**
   * Warnings about everything that may be wrong in the output.
   */
  warnings: Warning[];
}
/**
 * The warnings and notes that come with every result.
 */
export interface Remarks {
  /**
   * The choices that were made for the user, such as a changed number of pieces.
   */
  notes: string[];
  /**
   * Warnings about everything that may be wrong in the output.
   */
  warnings: Warning[];
}
/**
 * A picture that has been drawn.
 */
export interface RenderResult {
  /**
   * The picture's height in pixels.
   */
  height: number;
  /**
   * The choices that were made for the user, such as a changed number of pieces.
   */
  notes: string[];
  /**
   * The file that was written, unless the output was returned in memory.
   */
  output?: string | null;
  /**
   * Warnings about everything that may be wrong in the output.
   */
  warnings: Warning[];
  /**
   * The picture's width in pixels.
   */
  width: number;
}
/**
 * The snapshots and checks that await review.
 */
export interface ReviewResult {
  /**
   * The entries of the report.
   */
  changes: Change[];
  /**
   * The choices that were made for the user, such as a changed number of pieces.
   */
  notes: string[];
  /**
   * Warnings about everything that may be wrong in the output.
   */
  warnings: Warning[];
}
/**
 * The result of comparing an SVG or a picture with its accepted snapshot.
 */
export interface SnapshotOutcome {
  /**
   * The folder to which the failure was written for review, if there is one.
   */
  folder: string | null;
  /**
   * Whether the asserted condition is true.
   */
  holds: boolean;
  /**
   * A description of what was found. It is the failure message if the assertion, or its
   * negation, fails.
   */
  message: string;
  /**
   * The choices that were made for the user, such as a changed number of pieces.
   */
  notes: string[];
  /**
   * Whether the snapshot was matched, added, updated or unmatched. A negated assertion has no
   * status, since test runners do not count it.
   */
  status: SnapshotStatus | null;
  /**
   * Warnings about everything that may be wrong in the output.
   */
  warnings: Warning[];
}
/**
 * The findings in one SVG.
 */
export interface Verdict {
  /**
   * The number of elements that were checked. It is 0 if the checks apply to text and the SVG
   * has no text, though its markup is still checked for `broken` values.
   */
  checked: number;
  /**
   * The SVG's name.
   */
  file: string;
  /**
   * The problems that were found, grouped by check.
   */
  findings: Finding[];
  /**
   * The number of further problems that were found, but that a baseline lists as known. The
   * field is absent if there are none.
   */
  known?: number | null;
  /**
   * The choices that were made for the user, such as a changed number of pieces.
   */
  notes: string[];
  /**
   * Whether the checks passed, with no findings.
   */
  ok: boolean;
  /**
   * Warnings about everything that may be wrong in the output.
   */
  warnings: Warning[];
}
/**
 * The findings in a puzzle file.
 */
export interface Verification {
  /**
   * Every problem that was found. It is empty if the puzzle is correct.
   */
  findings: PuzzleFinding[];
  /**
   * The real size at which the material was checked, if the puzzle has one.
   */
  material?: MaterialVerification | null;
  /**
   * The choices that were made for the user, such as a changed number of pieces.
   */
  notes: string[];
  /**
   * Whether every check passed.
   */
  ok: boolean;
  /**
   * The number of pieces in the puzzle.
   */
  pieces: number;
  /**
   * Warnings about everything that may be wrong in the output.
   */
  warnings: Warning[];
}
/**
 * The warnings and notes that come with every result.
 */
export interface Null {
  /**
   * The choices that were made for the user, such as a changed number of pieces.
   */
  notes: string[];
  /**
   * Warnings about everything that may be wrong in the output.
   */
  warnings: Warning[];
}
