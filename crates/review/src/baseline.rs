//! A test's baseline (its accepted snapshot) and the related files in the same folder. Only this
//! module writes these files.

use std::fs;
use std::path::{Path, PathBuf};

use jigsvg_input::file;
use jigsvg_render::Error;
use serde::{Deserialize, Serialize};

/// The extra files that a test runner keeps in the same folder as a snapshot's picture.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Companions {
    /// The name and the text of each file to write when the snapshot is accepted.
    pub written: Vec<(String, String)>,
    /// The names of the test runner's pending files, which are deleted on accept or reject.
    pub pending: Vec<String>,
}

/// The location of an accepted snapshot, which need not exist yet.
#[derive(Debug, Serialize, Deserialize)]
pub struct Baseline {
    /// The absolute path of the snapshot's PNG file.
    #[serde(rename = "baseline")]
    pub path: PathBuf,
    #[serde(default)]
    pub companions: Companions,
    /// The names of the separate files in which a snapshot of format version 1 keeps its SVG text.
    /// They are deleted on accept.
    #[serde(default)]
    pub text_files: Vec<String>,
}

impl Baseline {
    /// Writes `picture`, the bytes of a snapshot file, as the accepted snapshot. Also writes the
    /// test runner's extra files, and deletes pending and obsolete files.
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

    /// Returns the path of the file `name` in the snapshot's folder. Any folder in `name` is
    /// ignored, so that a failure's record cannot refer to a file elsewhere.
    fn beside(&self, name: &str) -> PathBuf {
        self.path.with_file_name(Path::new(name).file_name().unwrap_or_default())
    }
}
