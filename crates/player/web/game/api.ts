/** What a page sees of a puzzle: its events and its controls. */

/** What every event's `detail` holds. */
export interface PuzzleDetail {
  /** The puzzle's id. */
  puzzle: string;
  /** The pieces concerned, in ascending order. */
  pieces: number[];
}

/** The `detail` of `jigsvg:solved`. */
export interface SolvedDetail extends PuzzleDetail {
  /** The time played, in milliseconds. */
  time: number;
  /** How many times regions were moved or turned. */
  moves: number;
  /** False if `solve()` finished it. */
  human: boolean;
  /** How many hints were given. */
  hints: number;
  /** Whether the guide was on at any time during play. */
  guide: boolean;
}

/** A move, as a line of the log holds it. Pass it on whole: it has more fields than these. */
export interface Move {
  /** Its kind, such as `drop` or `undo`. */
  move: string;
  /** The player who made it. */
  by?: string;
}

/** The `detail` of `jigsvg:move`. */
export interface MoveDetail extends PuzzleDetail {
  move: Move;
}

/** Each event's `detail`, by the event's name. */
export interface PuzzleEvents {
  "jigsvg:ready": PuzzleDetail;
  "jigsvg:grab": PuzzleDetail;
  "jigsvg:drop": PuzzleDetail;
  "jigsvg:merge": PuzzleDetail;
  "jigsvg:move": MoveDetail;
  "jigsvg:solved": SolvedDetail;
  "jigsvg:error": { message: string };
}

/** What a script can do with a puzzle. */
export interface PuzzleControls {
  /** Scatters the pieces and resets the clock, without asking. */
  restart(): void;
  /** Finishes the puzzle by ordinary moves. */
  solve(): void;
  /** The game as JSON, with its cut and without its picture. */
  save(): string;
  /** Resumes from what `save` gave. Throws if that is of another cut. */
  load(save: string): void;
  /** The moves since the puzzle was opened, loaded or restarted, as `jigsvg replay` reads them. */
  moves(): string;
  /** Makes a move from elsewhere, and tells whether it still applied. Throws if it is no legal move. */
  apply(move: Move | string): boolean;
  /** The game as a puzzle file that resumes, or that starts from the beginning if it is to be `unplayed`. */
  toSvg(options?: { unplayed?: boolean }): string;
}
