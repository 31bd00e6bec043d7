/** The public API that a web page uses: a puzzle's events and its control methods. */

/** The fields that the `detail` of every puzzle event has, except for `jigsvg:error`. */
export interface PuzzleDetail {
  /** The puzzle's id. */
  puzzle: string;
  /** The numbers of the pieces that the event concerns, in ascending order. */
  pieces: number[];
  /** The name of each of `pieces`, or an empty string for one that has none. Present only if the puzzle has names. */
  names?: string[];
}

/** The `detail` of the `jigsvg:solved` event, which fires when the puzzle is finished. */
export interface SolvedDetail extends PuzzleDetail {
  /** The time played, in milliseconds. */
  time: number;
  /** The number of times that regions were moved or turned. */
  moves: number;
  /** True if a person finished the puzzle, and false if a script called `solve()`. */
  human: boolean;
  /** The number of hints that were given during the game. */
  hints: number;
  /** Whether the guide, a faint copy of the picture on the board, was on at any time during play. */
  guide: boolean;
}

/** One move, in the format of a line of the move log. Pass the whole object on: it has more fields than these. */
export interface Move {
  /** The kind of move, such as `drop` or `undo`. */
  move: string;
  /** The id of the player who made the move. */
  by?: string;
}

/** The `detail` of the `jigsvg:move` event, which fires for each move that the local player makes. */
export interface MoveDetail extends PuzzleDetail {
  move: Move;
}

/** Maps the name of each puzzle event to the type of its `detail`. */
export interface PuzzleEvents {
  "jigsvg:ready": PuzzleDetail;
  "jigsvg:grab": PuzzleDetail;
  "jigsvg:drop": PuzzleDetail;
  "jigsvg:merge": PuzzleDetail;
  "jigsvg:move": MoveDetail;
  "jigsvg:solved": SolvedDetail;
  "jigsvg:error": { message: string };
}

/** The methods with which a page's script controls a puzzle. */
export interface PuzzleControls {
  /** Scatters the pieces and resets the clock, without asking the player to confirm. */
  restart(): void;
  /** Finishes the puzzle by making ordinary moves until every piece is joined. */
  solve(): void;
  /** Returns the game as JSON, including the cut but not the picture. */
  save(): string;
  /** Resumes the game from a string that `save()` returned. Throws if the save belongs to a different cut. */
  load(save: string): void;
  /** Returns the log of moves since the puzzle was opened, loaded or restarted, in `jigsvg replay`'s format. */
  moves(): string;
  /**
   * Applies a move that was made in another copy of the puzzle. Returns false if the move no longer applies to the
   * current game. Throws if the move is not legal.
   */
  apply(move: Move | string): boolean;
  /** Returns an SVG puzzle file that resumes the current game, or starts from the beginning if `unplayed` is true. */
  toSvg(options?: { unplayed?: boolean }): string;
}
