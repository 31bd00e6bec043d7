"""An exception for each kind of error."""


class Error(Exception):
    """Why something could not be done. Its message names the cause and the remedy."""


class ReadError(Error, OSError):
    """A file or folder cannot be read."""


class WriteError(Error, OSError):
    """A file cannot be written, or would replace one that jigsvg did not write."""


class LimitError(Error):
    """The input or the output is past a limit."""


class UnsupportedFormatError(Error):
    """A picture or a font is in a format that jigsvg does not read."""


class CorruptError(Error):
    """A picture, an SVG or a text is truncated or malformed."""


class LinkedPictureError(Error):
    """A picture that an SVG or a puzzle refers to cannot be drawn."""


class StrictError(Error):
    """An SVG gives a warning, and that was not allowed."""


class NoElementError(Error):
    """A selector matches nothing that is drawn."""


class InvalidValueError(Error, ValueError):
    """An option is unknown or out of range."""


class TooManyPiecesError(Error):
    """The picture has no room for that many pieces."""


class OpaqueMaskError(Error):
    """A mask is opaque all over, so in alpha mode it would hide nothing."""


class BadShapeError(Error):
    """A mask is empty or in several parts, so it is no shape for a puzzle."""


class NotAPuzzleError(Error):
    """A file is not a puzzle."""


class DamagedPuzzleError(Error):
    """A puzzle file has lost a part, or cannot be played."""


class NewerPuzzleError(Error):
    """A puzzle file was written by a later jigsvg."""


class MovesError(Error):
    """A move log cannot be replayed."""


class NoWorkspaceError(Error):
    """The folder is not inside a project whose snapshots could be reviewed."""


class GitError(Error):
    """git failed."""


class InternalError(Error):
    """jigsvg met a fault of its own."""
