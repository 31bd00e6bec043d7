/* Generated from the Rust types by `cargo xtask types`. */

/**
 * How a picture changed between two versions.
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
 * One entry of the report, with the hashes that the page uses to group similar changes. The hashes
 * are strings, since JavaScript's numbers cannot hold 64 bits.
 */
export interface Change {
  /**
   * Bounding boxes of the changed pixels.
   */
  areas: Area[];
  /**
   * Whether the change is a failed snapshot, whose id can be passed to `jigsvg accept` or
   * `jigsvg reject`.
   */
  decidable: boolean;
  /**
   * A hash that is equal for changes that add and remove the same words in their SVG text.
   */
  edit: string | null;
  /**
   * The number of words that were added to or removed from the SVG text.
   */
  editCount: number;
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
  /**
   * A hash that is equal for changes with identical changed pixels.
   */
  signature: string | null;
  status: Status;
  /**
   * A one-line description of the difference or of the findings.
   */
  summary: string;
}
/**
 * The pictures, text diff and notes of a change. They are large, so the report page parses them
 * only when the change is opened.
 */
export interface EncodedDetail {
  after: EncodedPicture | null;
  before: EncodedPicture | null;
  /**
   * A base64 PNG that highlights the changed pixels, if the change has two versions.
   */
  difference: string | null;
  /**
   * The lines of the diff of the SVG text. Each starts with `+` (added), `-` (removed), a space
   * (unchanged) or `@` (the start of a hunk).
   */
  lines: string[];
  notes: Note[];
}
/**
 * A picture encoded as opaque base64 PNGs, one for colour and one for alpha. They are separate
 * because a browser's canvas rounds the colour of translucent pixels.
 */
export interface EncodedPicture {
  /**
   * The picture's alpha channel, as a grey base64 PNG. An opaque picture has none.
   */
  alpha: string | null;
  /**
   * The picture's RGB channels, as an opaque base64 PNG.
   */
  colour: string;
}
/**
 * A line of text about a finding or a changed element, which the report page links to a rectangle
 * in the picture.
 */
export interface Note {
  /**
   * The x, y, width and height, in pixels, of the rectangle that the note refers to, if there is
   * one.
   *
   * @minItems 4
   * @maxItems 4
   */
  place: [number, number, number, number] | null;
  text: string;
}
/**
 * The title and the list of changes, which the report page parses when it loads.
 */
export interface ReportData {
  changes: Change[];
  title: string;
}
