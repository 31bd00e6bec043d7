//! The accepted snapshot of a test, and the files beside it. Only this module writes them.

use std::fs;
use std::path::{Path, PathBuf};

use jigsvg_input::file;
use jigsvg_render::Error;
use serde::{Deserialize, Serialize};

/// The files that a test runner keeps beside a snapshot's picture, by their file names.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Companions {
    /// Files to write when the snapshot is accepted, each with its text.
    pub written: Vec<(String, String)>,
    /// Pending files, which are deleted on accept or reject.
    pub pending: Vec<String>,
}

/// The location of an accepted snapshot, which need not exist yet.
#[derive(Debug, Serialize, Deserialize)]
pub struct Baseline {
    /// The absolute path of the picture.
    #[serde(rename = "baseline")]
    pub path: PathBuf,
    #[serde(default)]
    pub companions: Companions,
    /// The files in which a snapshot of version 1 keeps its text. They are deleted on accept.
    #[serde(default)]
    pub text_files: Vec<String>,
}

impl Baseline {
    /// Makes `picture`, the bytes of a snapshot file, the accepted snapshot.
    pub fn accept(&self, picture: &[u8]) -> Result<(), Error> {
        file::create_folder(self.path.parent().unwrap_or(&self.path))?;
        // insta may have written the picture already.
        if !fs::read(&self.path).is_ok_and(|old| old == picture) {
            file::write(&self.path, picture)?;
        }
        for (name, text) in &self.companions.written {
            file::write(&self.beside(name), text.as_bytes())?;
        }
        self.remove(&self.text_files)?;
        self.discard_pending()
    }

    pub fn discard_pending(&self) -> Result<(), Error> {
        self.remove(&self.companions.pending)
    }

    fn remove(&self, names: &[String]) -> Result<(), Error> {
        let mut paths = names.iter().map(|name| self.beside(name)).filter(|path| path.is_file());
        paths.try_for_each(|path| {
            fs::remove_file(&path).map_err(|error| Error::write(error).in_file(&path))
        })
    }

    /// Returns the path of a file in the picture's folder. Any folder in `name` is ignored, so that
    /// a failure's record cannot name a file elsewhere.
    fn beside(&self, name: &str) -> PathBuf {
        self.path.with_file_name(Path::new(name).file_name().unwrap_or_default())
    }
}
