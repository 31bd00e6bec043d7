use std::io;
use std::path::{Path, PathBuf};

use crate::limits;

/// Why the relay cannot start, or cannot open a table.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages document the variants")]
pub enum Error {
    #[error("cannot listen on {address}: {cause}; choose another host or port")]
    Listen { address: String, cause: io::Error },
    #[error("the system refuses what the relay needs: {0}")]
    System(io::Error),
    #[error("cannot use {}: {cause}; the data folder must be writable, and have room", path.display())]
    Storage { path: PathBuf, cause: io::Error },
    #[error("{} is damaged: {cause}. Nothing was changed; mend it, or move its folder away to start afresh", path.display())]
    Damaged { path: PathBuf, cause: String },
    #[error("{} has version {version}, which is newer than this jigsvg reads; upgrade jigsvg", path.display())]
    Newer { path: PathBuf, version: u64 },
    #[error("another relay is serving {}; stop it, or use another data folder", .0.display())]
    InUse(PathBuf),
    #[error("this puzzle is given twice; for a second table, cut it with another seed")]
    Twice,
    #[error("a relay has at most {} tables; run another for the rest", limits::TABLES)]
    TooManyTables,
    #[error("its id {0:?} cannot be part of a link; cut the puzzle again")]
    Id(String),
    #[error(
        "its picture is the link {0:?}, which other players cannot follow; embed the picture, or link to a full https URL"
    )]
    LocalPicture(String),
}

impl Error {
    pub(crate) fn storage(path: &Path) -> impl Fn(io::Error) -> Self {
        move |cause| Self::Storage { path: path.to_owned(), cause }
    }

    pub(crate) fn damaged(path: &Path, cause: impl ToString) -> Self {
        Self::Damaged { path: path.to_owned(), cause: cause.to_string() }
    }
}
