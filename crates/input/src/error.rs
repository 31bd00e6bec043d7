use std::io;
use std::path::{Path, PathBuf};

use crate::LimitError;

/// Why a file cannot be read or written. It has no words of its own: `jigsvg-render` turns it into
/// the public error, which does.
#[derive(Debug)]
pub enum Error {
    /// Another error, and the file that it is about.
    InFile(PathBuf, Box<Error>),
    /// The system refused to read it.
    Read(io::Error),
    /// The system refused to write it.
    Write(io::Error),
    /// An output would replace a file that jigsvg did not write.
    InTheWay,
    /// It is too large.
    Limit(LimitError),
    /// It is truncated or corrupt, as a decoder has put it.
    Corrupt(String),
    /// It holds bytes that its encoding does not have.
    Encoding(String),
}

impl Error {
    /// The same error, naming the file that it is about.
    #[must_use]
    pub fn in_file(self, path: &Path) -> Self {
        Self::InFile(path.to_owned(), Box::new(self))
    }

    /// An [`Error::Corrupt`] with a decoder's message.
    pub fn corrupt(cause: impl ToString) -> Self {
        Self::Corrupt(cause.to_string())
    }
}

impl From<LimitError> for Error {
    fn from(error: LimitError) -> Self {
        Self::Limit(error)
    }
}
