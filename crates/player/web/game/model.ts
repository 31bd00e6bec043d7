/** The shapes of the engine's JSON. */

export interface Point {
  x: number;
  y: number;
}

export interface Rect extends Point {
  width: number;
  height: number;
}

export interface AuthorText {
  title?: string;
  description?: string;
  message?: string;
  credit?: string;
  lang?: string;
  strings?: Record<string, string>;
}

export interface About {
  id: string;
  idPrefix: string;
  pieces: number;
  picture: Rect;
  shape: string;
  side: number;
  rules: { turns: number; snap: number };
  text: AuthorText;
}

export interface Status {
  table: Rect;
  clock: { milliseconds: number; moves: number };
  regions: number;
  solved: boolean;
  unplayed: boolean;
  canUndo: boolean;
  canRedo: boolean;
}

export interface Region {
  key: number;
  pieces: number[];
  depth: number;
  turn: number;
  transform: string;
  /** On the table. */
  bounds: Rect;
  /** One loose piece with no edge on the border. */
  inner: boolean;
  bevel: { width: string; shifts: [string, string][] };
}

export interface Changes {
  gone: number[];
  regions: Region[];
}

export function centreOf(rect: Rect): Point {
  return { x: rect.x + rect.width / 2, y: rect.y + rect.height / 2 };
}

export function distance(a: Point, b: Point): number {
  return Math.hypot(a.x - b.x, a.y - b.y);
}

export function clamp(value: number, least: number, most: number): number {
  return Math.min(most, Math.max(least, value));
}

export function viewBox(rect: Rect): string {
  return `${rect.x} ${rect.y} ${rect.width} ${rect.height}`;
}

export function matrixOf(region: Region): DOMMatrix {
  return new DOMMatrix(region.transform.slice("matrix(".length, -1).split(" ").map(Number));
}
