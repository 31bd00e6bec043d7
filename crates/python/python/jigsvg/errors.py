"""The exceptions that jigsvg raises, one class for each kind of error."""


class Error(Exception):
    """The base class of jigsvg's exceptions. The message names the cause and the remedy."""


class ReadError(Error, OSError):
    """A file or folder cannot be read."""


class WriteError(Error, OSError):
    """A file cannot be written, or would replace one that jigsvg did not write."""


class LimitError(Error):
    """The input or the output exceeds a resource limit."""


class UnsupportedFormatError(Error):
    """A picture or a font is in a format that jigsvg does not read."""


class CorruptError(Error):
    """A picture, an SVG or a text is truncated or malformed."""


class LinkedPictureError(Error):
    """A picture that an SVG or a puzzle refers to cannot be drawn."""


class StrictError(Error):
    """An SVG caused a warning in strict mode, which treats warnings as errors."""


class NoElementError(Error):
    """A selector matches nothing that is drawn."""


class InvalidValueError(Error, ValueError):
    """An option is unknown or out of range."""


class TooManyPiecesError(Error):
    """The picture is too small for the requested number of pieces."""


class OpaqueMaskError(Error):
    """A mask is fully opaque, so in alpha mode it would hide nothing."""


class BadShapeError(Error):
    """A mask is empty or has several disconnected parts, so it cannot be a puzzle's shape."""


class NotAPuzzleError(Error):
    """A file is not a puzzle."""


class DamagedPuzzleError(Error):
    """A puzzle file is missing a part, or cannot be played."""


class NewerPuzzleError(Error):
    """A puzzle file was written by a newer version of jigsvg."""


class MovesError(Error):
    """A move log cannot be replayed."""


class NoWorkspaceError(Error):
    """The folder is not inside a project whose snapshots could be reviewed."""


class GitError(Error):
    """A git command that jigsvg ran failed."""


class InternalError(Error):
    """jigsvg failed because of a bug in jigsvg itself."""
