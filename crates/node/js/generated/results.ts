/* Generated from the Rust types by `cargo xtask types`. */

/**
 * What happened to a picture between two versions.
 */
export type Status = "same" | "changed" | "added" | "removed" | "finding";
/**
 * What became of an element.
 */
export type ElementChange = "changed" | "added" | "removed";
/**
 * The check that an element failed.
 */
export type Check = "clear" | "inside" | "visible" | "colour" | "contrast";
/**
 * How two files, or two folders, differ.
 */
export type DiffResult = Difference | FolderDifference;
/**
 * A check that [`verify`](crate::verify) makes on a puzzle file.
 */
export type PuzzleCheck = "structure" | "outline" | "coverage" | "picture" | "reach" | "solve" | "drawable";
/**
 * What happened to a snapshot, in the terms that Jest counts.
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
   * Everything that may have come out wrongly.
   */
  warnings: Warning[];
}
/**
 * Something that may come out wrongly, such as a part of an SVG that a browser draws differently.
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
 * One entry of a [`Report`](crate::Report). It holds its pictures compressed.
 */
export interface Change {
  /**
   * Bounding boxes of the changed pixels.
   */
  areas: Area[];
  /**
   * The name, a colon, and a hash of the later picture.
   */
  id: string;
  /**
   * The tolerance in each channel.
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
   * The difference or the findings, in one line.
   */
  summary: string;
}
/**
 * An element that changed in an area. It is described as in the later SVG, unless it was removed.
 */
export interface ChangedElement {
  /**
   * The changed area.
   */
  area: Area;
  /**
   * What became of it.
   */
  change: ElementChange;
  /**
   * Its `id`.
   */
  id: string | null;
  /**
   * The line on which it starts.
   */
  line: number;
  /**
   * Words that tell it from others.
   */
  name: string;
  /**
   * Its tag.
   */
  tag: string;
  /**
   * The text in it.
   */
  text: string | null;
  /**
   * The text that it had, if that was another.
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
   * Whether the two collide.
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
   * Everything that may have come out wrongly.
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
   * Everything that may have come out wrongly.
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
   * Everything that may have come out wrongly.
   */
  warnings: Warning[];
  /**
   * The picture's width in the puzzle, in pixels.
   */
  width: number;
}
/**
 * How two versions differ.
 */
export interface Difference {
  /**
   * The bounding boxes of the clusters of changed pixels.
   */
  areas: Area[];
  /**
   * If both are SVGs and do not match, the elements that changed in each changed area.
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
   * What differs and is not drawn, in words.
   */
  undrawn: string[];
}
/**
 * How two folders differ.
 */
export interface FolderDifference {
  /**
   * Pictures that only the second folder has.
   */
  added: string[];
  /**
   * Pictures that differ, in their pixels or in what is [`Undrawn`](crate::Undrawn).
   */
  changed: string[];
  /**
   * Each picture that could be read, with its figures.
   */
  files: FileDiff[];
  /**
   * Whether every file could be read, and none was added, removed or changed.
   */
  matches: boolean;
  /**
   * How many pixels changed, in all.
   */
  pixels: number;
  /**
   * Pictures that only the first has.
   */
  removed: string[];
  /**
   * How many pictures match.
   */
  same: number;
  /**
   * Pictures and inner folders that could not be compared.
   */
  unreadable: Unreadable[];
}
/**
 * What became of one picture between two folders.
 */
export interface FileDiff {
  /**
   * The bounding boxes of the clusters of changed pixels.
   */
  areas?: Area[];
  /**
   * If both are SVGs and do not match, the elements that changed in each changed area.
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
   * Its path inside the folders.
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
   * Whether it is the same, changed, added or removed.
   */
  status: Status;
  /**
   * What differs and is not drawn, in words.
   */
  undrawn?: string[];
}
/**
 * A file or folder that a [`FolderDiff`] could not read or draw.
 */
export interface Unreadable {
  /**
   * The error's message, which has the full path and so says which side failed.
   */
  cause: string;
  /**
   * Its path inside the folders.
   */
  name: string;
}
/**
 * The measurements of an export. A field is null unless one of the outputs has it.
 */
export interface Export {
  /**
   * The print's resolution.
   */
  dpi: number | null;
  /**
   * The narrowest neck of any piece.
   */
  neck: NarrowestNeck | null;
  /**
   * The choices that were made for the user, such as a changed number of pieces.
   */
  notes: string[];
  /**
   * The puzzle's real size.
   */
  size: RealSize | null;
  /**
   * Everything that may have come out wrongly.
   */
  warnings: Warning[];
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
   * The neck's width in millimetres.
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
 * A puzzle's real size.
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
 * Something that is wrong with an element.
 */
export interface Finding {
  /**
   * The check that it failed.
   */
  check: Check;
  /**
   * The element, and then any other that it overlaps or is covered by.
   */
  elements: InspectedElement[];
  /**
   * All this in one sentence.
   */
  message: string;
}
/**
 * An element, and what was measured of it. Filters and a text's halo are no part of its shape.
 */
export interface InspectedElement {
  /**
   * The box around it in the picture's pixels, before any clip. It has none if it paints nothing.
   */
  box: Area | null;
  /**
   * Its `class`.
   */
  class: string | null;
  /**
   * Its commonest colour.
   */
  colour: string | null;
  /**
   * Its WCAG contrast ratio with what lies behind it, from 1 to 21.
   */
  contrast: number | null;
  /**
   * Its `id`.
   */
  id: string | null;
  /**
   * The share of it that lies inside the picture and its clips, from 0 to 1.
   */
  inside: number;
  /**
   * The line on which it starts.
   */
  line: number;
  /**
   * Its tag.
   */
  tag: string;
  /**
   * The text in it, with white space collapsed.
   */
  text: string | null;
  /**
   * The line of the `<use>` that it is drawn through.
   */
  used_on: number | null;
  /**
   * The share of it that shows: what is inside, less what masks and later elements hide.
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
   * Everything that may have come out wrongly.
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
   * Everything that may have come out wrongly.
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
   * Everything that may have come out wrongly.
   */
  warnings: Warning[];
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
   * Everything that may have come out wrongly.
   */
  warnings: Warning[];
}
/**
 * What came of an assertion that could be judged.
 */
export interface Outcome {
  /**
   * Whether it holds.
   */
  holds: boolean;
  /**
   * What was found, which explains a failure of the assertion or of its opposite.
   */
  message: string;
  /**
   * The choices that were made for the user, such as a changed number of pieces.
   */
  notes: string[];
  /**
   * Everything that may have come out wrongly.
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
   * Everything that may have come out wrongly.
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
   * Everything that may have come out wrongly.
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
   * Everything that may have come out wrongly.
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
   * Everything that may have come out wrongly.
   */
  warnings: Warning[];
}
/**
 * What came of holding a subject against its snapshot.
 */
export interface SnapshotOutcome {
  /**
   * The folder of the failure, if it left one.
   */
  folder: string | null;
  /**
   * Whether it holds.
   */
  holds: boolean;
  /**
   * What was found, which explains a failure of the assertion or of its opposite.
   */
  message: string;
  /**
   * The choices that were made for the user, such as a changed number of pieces.
   */
  notes: string[];
  /**
   * What happened to the snapshot. It is absent for a negated assertion, which is not counted.
   */
  status: SnapshotStatus | null;
  /**
   * Everything that may have come out wrongly.
   */
  warnings: Warning[];
}
/**
 * The findings in one SVG.
 */
export interface Verdict {
  /**
   * How many elements were judged. It is 0 when text was to be judged, and there is none.
   */
  checked: number;
  /**
   * The SVG's name.
   */
  file: string;
  /**
   * What was found, check by check.
   */
  findings: Finding[];
  /**
   * The choices that were made for the user, such as a changed number of pieces.
   */
  notes: string[];
  /**
   * Whether nothing was found.
   */
  ok: boolean;
  /**
   * Everything that may have come out wrongly.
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
   * Everything that may have come out wrongly.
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
   * Everything that may have come out wrongly.
   */
  warnings: Warning[];
}
