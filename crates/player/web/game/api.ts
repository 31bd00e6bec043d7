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

/** Each event's `detail`, by the event's name. */
export interface PuzzleEvents {
  "jigsvg:ready": PuzzleDetail;
  "jigsvg:grab": PuzzleDetail;
  "jigsvg:drop": PuzzleDetail;
  "jigsvg:merge": PuzzleDetail;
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
  /** The game as a puzzle file that resumes, or that starts from the beginning if it is to be `unplayed`. */
  toSvg(options?: { unplayed?: boolean }): string;
}
