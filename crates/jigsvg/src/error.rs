use std::path::{Path, PathBuf};

/// Why something could not be done. Each message names the cause and the remedy.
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
    Picture(#[from] jigsvg_render::Error),
    /// A puzzle cannot be made as asked, or a file is no usable puzzle.
    #[error("{0}")]
    Puzzle(String),
    /// A move log cannot be replayed.
    #[error("{0}")]
    Moves(String),
    /// There are no tests whose snapshots could have failed.
    #[error("this is not inside a Cargo workspace; run it where the tests are")]
    NoWorkspace,
    /// git cannot say what has changed.
    #[error("git failed ({0}); run this inside a repository, with a revision that it has")]
    Git(String),
}

impl Error {
    /// The same error, naming the file that it is about.
    #[must_use]
    pub fn in_file(self, path: &Path) -> Self {
        match self {
            Self::Picture(error) => Self::Picture(error.in_file(path)),
            named @ Self::InFile { .. } => named,
            cause => Self::InFile { path: path.to_owned(), cause: Box::new(cause) },
        }
    }

    pub(crate) fn of_document(error: impl Into<jigsvg_document::Error>) -> Self {
        match error.into() {
            jigsvg_document::Error::Limit(error) => Self::Picture(error.into()),
            other => Self::Puzzle(other.to_string()),
        }
    }
}
