use jigsvg_input::LimitError;

/// Why a puzzle cannot be read or written.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages document the variants")]
pub enum Error {
    #[error(transparent)]
    Limit(#[from] LimitError),
    #[error("it is not a jigsvg puzzle ({0}); cut one from a picture")]
    NotAPuzzle(String),
    #[error(
        "the puzzle's metadata is missing, as happens when an SVG optimiser strips it; use the file as jigsvg wrote it"
    )]
    Stripped,
    #[error("it has format version {0}, which is newer than this jigsvg reads; upgrade jigsvg")]
    Newer(u64),
    #[error("the puzzle is damaged: {0}; use the file as jigsvg wrote it")]
    Damaged(String),
    #[error("the save is not usable: {0}; start the puzzle afresh")]
    Save(String),
    #[error("the save belongs to another puzzle; load it into the one that it was made with")]
    OtherPuzzle,
    #[error(
        "{0:?} is not a link to a picture; use a relative URL (with ./ before a name that has a colon), or one that starts with http:, https: or file:"
    )]
    Link(String),
}

impl Error {
    /// The error for a puzzle that has this fault.
    pub fn damaged(cause: impl ToString) -> Self {
        Self::Damaged(cause.to_string())
    }
}
