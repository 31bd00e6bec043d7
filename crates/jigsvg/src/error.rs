use std::fmt::Display;
use std::path::{Path, PathBuf};

use jigsvg_geometry::CutError;

use crate::{Limit, PictureError};

/// Why something could not be done. Each message names the cause and the remedy.
///
/// To act on an error, match on its [`kind`](Error::kind).
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// Another error, and the file that it is about.
    #[error("{}: {cause}", path.display())]
    InFile {
        /// The file.
        path: PathBuf,
        /// The error.
        cause: Box<Error>,
    },
    /// A picture or a file cannot be read, drawn or written.
    #[error(transparent)]
    Picture(#[from] PictureError),
    /// A puzzle cannot be made as asked, or a file is no usable puzzle.
    #[error("{0}")]
    Puzzle(String),
    /// A move log cannot be replayed.
    #[error("{0}")]
    Moves(String),
    /// There are no tests whose snapshots could have failed.
    #[error(
        "this is not inside a Cargo workspace, nor a Node or Python project; run it where the tests are"
    )]
    NoWorkspace,
    /// git cannot say what has changed.
    #[error("git failed ({0}); run this inside a repository, with a revision that it has")]
    Git(String),
}

/// What went wrong, whichever file it was in and however its message is worded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A file or folder cannot be read.
    Read,
    /// A file cannot be written, or would replace what jigsvg did not write.
    Write,
    /// The input or the output is past this limit.
    Limit(Limit),
    /// A picture or a font is in a format that jigsvg does not read.
    UnsupportedFormat,
    /// A picture, an SVG or a text is truncated or malformed.
    Corrupt,
    /// A picture that an SVG or a puzzle refers to cannot be drawn.
    LinkedPicture,
    /// An SVG gives a [`Warning`](crate::Warning), and the options are strict.
    Strict,
    /// A selector matches nothing.
    NoElement,
    /// An option, a size or a number is out of range.
    InvalidValue,
    /// The picture has no room for that many pieces.
    TooManyPieces,
    /// A mask is opaque all over, so in alpha mode it would hide nothing.
    OpaqueMask,
    /// A mask is empty or in several parts, so it is no shape for a puzzle. Or a figure cannot be
    /// one piece.
    BadShape,
    /// A file is not a puzzle.
    NotAPuzzle,
    /// A puzzle file has lost a part, or was edited into something that cannot be played.
    DamagedPuzzle,
    /// A puzzle file was written by a later jigsvg.
    NewerPuzzle,
    /// The puzzle has no piece of that number.
    NoSuchPiece,
    /// A move log cannot be replayed.
    Moves,
    /// There is no project to review.
    NoWorkspace,
    /// git failed.
    Git,
}

/// [`Error::Puzzle`] was released with a string and nothing else, so the first words of that string
/// carry its kind. [`Error::puzzle`] writes them, and [`Error::kind`] reads them. Without any of
/// these, the kind is [`ErrorKind::InvalidValue`].
const OPENINGS: [(ErrorKind, &str); 8] = [
    (ErrorKind::TooManyPieces, "too many pieces"),
    (ErrorKind::BadShape, "the mask"),
    (ErrorKind::BadShape, "the figure"),
    (ErrorKind::NotAPuzzle, "it is not a jigsvg puzzle"),
    (ErrorKind::DamagedPuzzle, "the puzzle is damaged"),
    (ErrorKind::NewerPuzzle, "it has format version"),
    (ErrorKind::NoSuchPiece, "there is no piece"),
    (ErrorKind::Write, "rewriting it"),
];

impl Error {
    /// What went wrong.
    pub fn kind(&self) -> ErrorKind {
        match self {
            Self::InFile { cause, .. } => cause.kind(),
            Self::Picture(error) => kind_of(error),
            Self::Puzzle(message) => {
                let opening = OPENINGS.iter().find(|(_, words)| message.starts_with(words));
                opening.map_or(ErrorKind::InvalidValue, |&(kind, _)| kind)
            }
            Self::Moves(_) => ErrorKind::Moves,
            Self::NoWorkspace => ErrorKind::NoWorkspace,
            Self::Git(_) => ErrorKind::Git,
        }
    }

    /// The file that it is about, if that is known.
    pub fn path(&self) -> Option<&Path> {
        match self {
            Self::InFile { path, .. } | Self::Picture(PictureError::InFile { path, .. }) => {
                Some(path)
            }
            _ => None,
        }
    }

    /// The same error, naming the file that it is about.
    #[must_use]
    pub fn in_file(self, path: &Path) -> Self {
        match self {
            Self::Picture(error) => Self::Picture(error.in_file(path)),
            named @ Self::InFile { .. } => named,
            cause => Self::InFile { path: path.to_owned(), cause: Box::new(cause) },
        }
    }

    /// An [`Error::Puzzle`] of this kind.
    pub(crate) fn puzzle(kind: ErrorKind, message: impl Display) -> Self {
        let message = message.to_string();
        let mut openings = OPENINGS.iter().filter(|(one, _)| *one == kind).map(|(_, words)| words);
        let has_opening = openings.clone().any(|words| message.starts_with(words));
        let lacking = openings.next().filter(|_| !has_opening);
        Self::Puzzle(lacking.map(|words| format!("{words}: {message}")).unwrap_or(message))
    }

    // These are no `From`, which would put the inner crates' errors under the promise.

    pub(crate) fn of_input(error: jigsvg_input::Error) -> Self {
        Self::Picture(error.into())
    }

    pub(crate) fn of_document(error: impl Into<jigsvg_document::Error>) -> Self {
        use jigsvg_document::Error as Document;
        match error.into() {
            Document::Limit(error) => Self::Picture(error.into()),
            error @ Document::NotAPuzzle(_) => Self::puzzle(ErrorKind::NotAPuzzle, error),
            error @ Document::Newer(_) => Self::puzzle(ErrorKind::NewerPuzzle, error),
            error @ Document::Link(_) => Self::puzzle(ErrorKind::InvalidValue, error),
            error => Self::puzzle(ErrorKind::DamagedPuzzle, error),
        }
    }

    pub(crate) fn of_maker(error: jigsvg_maker::Error) -> Self {
        use jigsvg_maker::Error as Maker;
        match error {
            Maker::Picture(error) => Self::Picture(error),
            Maker::Document(error) => Self::of_document(error),
            Maker::Shape(_) | Maker::Figure(_) => Self::puzzle(ErrorKind::BadShape, error),
            Maker::Cut(CutError::TooManyPieces { .. } | CutError::GridTooFine { .. }) => {
                Self::puzzle(ErrorKind::TooManyPieces, error)
            }
            _ => Self::puzzle(ErrorKind::InvalidValue, error),
        }
    }
}

fn kind_of(error: &PictureError) -> ErrorKind {
    use PictureError as Picture;
    match error.without_file() {
        Picture::Read(_) => ErrorKind::Read,
        Picture::Write(_) | Picture::InTheWay => ErrorKind::Write,
        Picture::Limit(error) => ErrorKind::Limit(error.limit),
        Picture::UnknownFormat | Picture::UnsupportedFormat(_) | Picture::Font => {
            ErrorKind::UnsupportedFormat
        }
        Picture::Corrupt(_) | Picture::Svg(_) | Picture::Encoding(_) => ErrorKind::Corrupt,
        Picture::Href { .. } => ErrorKind::LinkedPicture,
        Picture::Strict(_) => ErrorKind::Strict,
        Picture::NoElement(_) => ErrorKind::NoElement,
        Picture::OpaqueMask => ErrorKind::OpaqueMask,
        _ => ErrorKind::InvalidValue,
    }
}
