use jigsvg_input::{Error, ErrorKind, LimitError};

/// The reason why a puzzle or a save cannot be read. Callers report it as an [`Error`].
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages document the variants")]
pub enum DocumentError {
    #[error(transparent)]
    Limit(#[from] LimitError),
    #[error("the file is not a jigsvg puzzle ({0}); cut one from a picture")]
    NotAPuzzle(String),
    #[error(
        "the puzzle's metadata is missing, as happens when an SVG optimiser strips it; use the file as jigsvg wrote it"
    )]
    Stripped,
    #[error(
        "the file has format version {0}, which is newer than this jigsvg reads; upgrade jigsvg"
    )]
    Newer(u64),
    #[error("the puzzle is damaged: {0}; use the file as jigsvg wrote it")]
    Damaged(String),
    #[error("the save is not usable: {0}; start the puzzle afresh")]
    Save(String),
    #[error(
        "the save belongs to another puzzle; load the save into the puzzle that it was made with"
    )]
    OtherPuzzle,
    #[error(
        "{0:?} is not a link to a picture; use a relative URL (with ./ before a name that has a colon), or one that starts with http:, https: or file:"
    )]
    Link(String),
}

impl DocumentError {
    /// Creates the error for a damaged puzzle file, with `cause` as the explanation.
    pub fn damaged(cause: impl ToString) -> Self {
        Self::Damaged(cause.to_string())
    }
}

impl From<DocumentError> for Error {
    fn from(error: DocumentError) -> Self {
        let kind = match error {
            DocumentError::Limit(limit) => ErrorKind::Limit(limit.limit),
            DocumentError::NotAPuzzle(_) => ErrorKind::NotAPuzzle,
            DocumentError::Newer(_) => ErrorKind::NewerPuzzle,
            DocumentError::Link(_) | DocumentError::OtherPuzzle => ErrorKind::InvalidValue,
            DocumentError::Stripped | DocumentError::Damaged(_) | DocumentError::Save(_) => {
                ErrorKind::DamagedPuzzle
            }
        };
        Self::new(kind, error)
    }
}
