/* Generated from the Rust types by `cargo xtask types`. */

/**
 * What happened to a picture between two versions.
 */
export type Status = "same" | "changed" | "added" | "removed" | "finding";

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
 * A change, with what the page needs for grouping it. Hashes are text, since JavaScript's numbers
 * cannot hold 64 bits.
 */
export interface Change {
  /**
   * Bounding boxes of the changed pixels.
   */
  areas: Area[];
  /**
   * Whether `jigsvg accept` and `jigsvg reject` take the change's id.
   */
  decidable: boolean;
  /**
   * A hash that is equal for changes in whose SVG text the same words were edited.
   */
  edit: string | null;
  /**
   * The number of words that were added to or removed from the SVG text.
   */
  editCount: number;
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
  /**
   * A hash that is equal for changes with identical changed pixels.
   */
  signature: string | null;
  status: Status;
  /**
   * The difference or the findings, in one line.
   */
  summary: string;
}
/**
 * The large part of a change, which the page parses only when the change is opened.
 */
export interface EncodedDetail {
  after: EncodedPicture | null;
  before: EncodedPicture | null;
  /**
   * The picture of the changed pixels, as a PNG in base64, if there are two versions.
   */
  difference: string | null;
  /**
   * The diff of the SVG text. A line starts with `+`, `-`, a space, or `@` between hunks.
   */
  lines: string[];
  notes: Note[];
}
/**
 * A picture as two opaque PNGs in base64. Colour and alpha are separate because a browser's canvas
 * rounds the colour of translucent pixels.
 */
export interface EncodedPicture {
  /**
   * Absent if the picture is opaque.
   */
  alpha: string | null;
  colour: string;
}
/**
 * A line of text about a change, which the page links to a place in the picture.
 */
export interface Note {
  /**
   * The place's x, y, width and height.
   *
   * @minItems 4
   * @maxItems 4
   */
  place: [number, number, number, number] | null;
  text: string;
}
/**
 * The data that the page reads when it opens.
 */
export interface ReportData {
  changes: Change[];
  title: string;
}
