//! The error type that all jigsvg crates share.

use std::fmt::{self, Display};
use std::io;
use std::path::{Path, PathBuf};

use crate::option::ParseOptionError;
use crate::{Limit, LimitError};

/// An error from jigsvg, with a kind, a message and optionally the path of the file concerned.
///
/// The message is for people, and names the cause and the remedy. Programs should match on the
/// [`kind`](Self::kind).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    kind: ErrorKind,
    message: String,
    path: Option<PathBuf>,
    suggestions: Vec<(&'static str, String)>,
}

/// The category of an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A file or folder cannot be read.
    Read,
    /// A file cannot be written, or writing it would destroy the user's work.
    Write,
    /// The input or the output exceeds a limit.
    Limit(Limit),
    /// A picture or a font is in a format that this version of jigsvg does not read.
    UnsupportedFormat,
    /// A picture, an SVG or a text file is truncated or malformed.
    Corrupt,
    /// A picture that an SVG or a puzzle links to cannot be drawn.
    LinkedPicture,
    /// Drawing produced a warning, and the options treat warnings as errors.
    Strict,
    /// A selector matches no element.
    NoElement,
    /// An option, a size or a number is unknown or out of range.
    InvalidValue,
    /// The picture, or its real size, is too small for the requested number of pieces.
    TooManyPieces,
    /// A mask is opaque everywhere, so in alpha mode it would hide nothing.
    OpaqueMask,
    /// A mask, or a figure (a silhouette to cut as one piece), is not a usable shape, for example
    /// because it is empty or in several parts.
    BadShape,
    /// A file is not a puzzle.
    NotAPuzzle,
    /// A puzzle file is missing a part, or was edited so that it cannot be played.
    DamagedPuzzle,
    /// A puzzle file was written by a later version of jigsvg.
    NewerPuzzle,
    /// The puzzle has no piece with the given number.
    NoSuchPiece,
    /// A move log cannot be replayed.
    Moves,
    /// The folder is not inside a project whose snapshots could be reviewed.
    NoWorkspace,
    /// A git command failed.
    Git,
    /// jigsvg has a bug, or the operating system refused to create a thread or a socket.
    Internal,
}

impl Error {
    /// Creates an error with no path.
    pub fn new(kind: ErrorKind, message: impl Display) -> Self {
        Self { kind, message: message.to_string(), path: None, suggestions: Vec::new() }
    }

    /// Returns the error's category.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// Returns the error's message, which names the cause and the remedy but not the file's path.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// Returns the path of the file that the error is about, or `None` if it is not known.
    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    /// Returns the name and the value of each option that the message suggests, such as `size` and
    /// `400mm`. Any one of them would avoid the error.
    pub fn suggestions(&self) -> &[(&'static str, String)] {
        &self.suggestions
    }

    /// Sets the error's path, unless the error has one already.
    #[must_use]
    pub fn in_file(mut self, path: &Path) -> Self {
        self.path.get_or_insert_with(|| path.to_owned());
        self
    }
}

/// Constructors for the error messages that several crates share.
#[doc(hidden)]
impl Error {
    pub fn invalid(message: impl Display) -> Self {
        Self::new(ErrorKind::InvalidValue, message)
    }

    #[must_use]
    pub fn suggesting(self, suggestions: Vec<(&'static str, String)>) -> Self {
        Self { suggestions, ..self }
    }

    pub fn read(cause: io::Error) -> Self {
        let remedy = match cause.kind() {
            io::ErrorKind::IsADirectory => "name a file, not a folder",
            _ => "check its name and permissions",
        };
        Self::new(ErrorKind::Read, format_args!("cannot read it ({cause}); {remedy}"))
    }

    pub fn write(cause: io::Error) -> Self {
        let remedy = "check the folder, its permissions and the free space";
        Self::new(ErrorKind::Write, format_args!("cannot write it ({cause}); {remedy}"))
    }

    /// Creates the error for a truncated or corrupt picture. `cause` is the decoder's message, and
    /// is joined into one line if it spans several.
    pub fn corrupt(cause: impl Display) -> Self {
        let cause = cause.to_string().split_whitespace().collect::<Vec<_>>().join(" ");
        let remedy = "get a whole copy, or save it again";
        let message = format_args!("the picture is truncated or corrupt ({cause}); {remedy}");
        Self::new(ErrorKind::Corrupt, message)
    }

    pub fn invalid_svg(cause: impl Display) -> Self {
        let message =
            format_args!("the file is not valid SVG ({cause}); correct it, or save it again");
        Self::new(ErrorKind::Corrupt, message)
    }

    pub fn no_element(selector_and_remedy: impl Display) -> Self {
        Self::new(ErrorKind::NoElement, format_args!("no element matches {selector_and_remedy}"))
    }

    pub fn strict(warnings: impl Display) -> Self {
        Self::new(ErrorKind::Strict, format_args!("the SVG would be drawn wrongly: {warnings}"))
    }
}

impl Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.path.iter().try_for_each(|path| write!(out, "{}: ", path.display()))?;
        out.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

impl From<LimitError> for Error {
    fn from(error: LimitError) -> Self {
        Self::new(ErrorKind::Limit(error.limit), error)
    }
}

impl From<ParseOptionError> for Error {
    fn from(error: ParseOptionError) -> Self {
        Self::invalid(error)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_error_keeps_the_first_path_that_it_is_given() {
        let error = Error::no_element("#a").in_file(Path::new("inner.svg"));
        let error = error.in_file(Path::new("outer.svg"));
        assert_eq!(error.to_string(), "inner.svg: no element matches #a");
        assert_eq!(
            (error.kind(), error.message()),
            (ErrorKind::NoElement, "no element matches #a")
        );
    }
}
