//! Writes an export folder, which has one file for each piece and a JSON manifest that lists them.
//!
//! The user names only the folder. So an existing file is replaced or removed only if the manifest
//! of an earlier export lists it, and the file still matches its entry.

use std::fs;
use std::path::Path;

use jigsvg_input::file;
use rayon::prelude::*;
use serde_json::Value;

use crate::Error;

/// The layout of an export folder that has one file for each piece and a JSON manifest.
pub(super) struct PieceFiles {
    /// The file name of the JSON manifest, whose `pieces` array has an entry for each piece.
    pub manifest: &'static str,
    /// The file extension of each piece's file, without the dot.
    pub extension: &'static str,
    /// The function that checks whether a piece's file may be overwritten. It fails if a file
    /// exists at the path and does not match the given entry of the earlier manifest.
    pub check_file: fn(&Path, Option<&Value>) -> Result<(), jigsvg_input::Error>,
}

impl PieceFiles {
    pub fn name(&self, piece: u32) -> String {
        format!("piece-{piece}.{}", self.extension)
    }

    /// Checks that exporting `count` pieces to `folder` would replace or remove only the files of
    /// an earlier export, and fails otherwise. Returns the number of pieces in the earlier export,
    /// or 0.
    pub fn check(&self, folder: &Path, count: u32) -> Result<u32, Error> {
        let mut entries = Vec::new();
        let is_ours = |manifest: &[u8]| {
            entries = self.entries(manifest).unwrap_or_default();
            !entries.is_empty()
        };
        file::check_ours(&folder.join(self.manifest), is_ours)?;
        let earlier = entries.len() as u32;
        for piece in 0..earlier.max(count) {
            (self.check_file)(&folder.join(self.name(piece)), entries.get(piece as usize))?;
        }
        Ok(earlier)
    }

    /// Writes the manifest and a file for each of `count` pieces into `folder`. `file_of` returns
    /// the bytes of a piece's file. The files are moved into place only once all have been written.
    pub fn save(
        &self,
        folder: &Path,
        count: u32,
        manifest: &Value,
        file_of: impl Fn(u32) -> Result<Vec<u8>, Error> + Sync,
    ) -> Result<(), Error> {
        let earlier = self.check(folder, count)?;
        let unwritable = |error| Error::write(error).in_file(folder);
        fs::create_dir_all(folder).map_err(unwritable)?;
        let draft =
            tempfile::Builder::new().prefix(".jigsvg-").tempdir_in(folder).map_err(unwritable)?;
        (0..count).into_par_iter().try_for_each(|piece| {
            fs::write(draft.path().join(self.name(piece)), file_of(piece)?).map_err(unwritable)
        })?;
        file::write(&draft.path().join(self.manifest), format!("{manifest:#}\n").as_bytes())?;
        for name in (0..count).map(|piece| self.name(piece)).chain([self.manifest.to_owned()]) {
            fs::rename(draft.path().join(&name), folder.join(&name)).map_err(unwritable)?;
        }
        for left_over in count..earlier {
            fs::remove_file(folder.join(self.name(left_over))).ok();
        }
        Ok(())
    }

    /// Parses an export's manifest and returns its entry for each piece, or `None` if jigsvg did
    /// not write the manifest.
    fn entries(&self, manifest: &[u8]) -> Option<Vec<Value>> {
        let manifest: Value = serde_json::from_slice(manifest).ok()?;
        let is_ours = |(piece, entry): (u32, &Value)| {
            entry["file"] == self.name(piece)
                && entry["neighbours"].is_array()
                && entry["width"].is_number()
                && entry["height"].is_number()
        };
        manifest["pieces"].as_array().filter(|entries| (0..).zip(*entries).all(is_ours)).cloned()
    }
}
