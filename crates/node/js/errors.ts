/** The errors that jigsvg's functions throw. */

/** The category of an error. */
export type ErrorCode =
  | "Read"
  | "Write"
  | "Limit"
  | "UnsupportedFormat"
  | "Corrupt"
  | "LinkedPicture"
  | "Strict"
  | "NoElement"
  | "InvalidValue"
  | "TooManyPieces"
  | "OpaqueMask"
  | "BadShape"
  | "NotAPuzzle"
  | "DamagedPuzzle"
  | "NewerPuzzle"
  | "Moves"
  | "NoWorkspace"
  | "Git"
  | "Internal";

/** An error thrown by jigsvg. Its message names the cause and the remedy, and `code` is its category. */
export interface JigsvgError extends Error {
  code: ErrorCode;
}

export function errorOf(code: ErrorCode, message: string): JigsvgError {
  return Object.assign(new Error(message), { code });
}
