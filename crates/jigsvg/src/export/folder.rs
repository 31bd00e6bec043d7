//! A folder with a file for each piece, and a list of them.
//!
//! The user names only the folder. So a file there is replaced or removed only if the list of an
//! earlier export names it, and it still is what that list says.

use std::fs;
use std::path::Path;

use jigsvg_input::file;
use rayon::prelude::*;
use serde_json::Value;

use crate::Error;

/// One kind of such a folder.
pub(super) struct PieceFiles {
    /// The name of the list, which is JSON with an entry for each of its `pieces`.
    pub list: &'static str,
    /// The ending of each piece's file.
    pub ending: &'static str,
    /// Fails if there is a file at the path, other than one that this entry of a list describes.
    pub check_file: fn(&Path, Option<&Value>) -> Result<(), jigsvg_input::Error>,
}

impl PieceFiles {
    pub fn name(&self, piece: u32) -> String {
        format!("piece-{piece}.{}", self.ending)
    }

    /// How many pieces an earlier export left in `folder`. Fails if another file is in the way of
    /// those, or of `count` new ones.
    pub fn check(&self, folder: &Path, count: u32) -> Result<u32, Error> {
        let mut entries = Vec::new();
        let is_ours = |list: &[u8]| {
            entries = self.entries(list).unwrap_or_default();
            !entries.is_empty()
        };
        file::check_ours(&folder.join(self.list), is_ours)?;
        let earlier = entries.len() as u32;
        for piece in 0..earlier.max(count) {
            (self.check_file)(&folder.join(self.name(piece)), entries.get(piece as usize))?;
        }
        Ok(earlier)
    }

    /// Writes the files of `count` pieces, and `list`. They are moved in only once all are written.
    pub fn save(
        &self,
        folder: &Path,
        count: u32,
        list: &Value,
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
        file::write(&draft.path().join(self.list), format!("{list:#}\n").as_bytes())?;
        for name in (0..count).map(|piece| self.name(piece)).chain([self.list.to_owned()]) {
            fs::rename(draft.path().join(&name), folder.join(&name)).map_err(unwritable)?;
        }
        for left_over in count..earlier {
            fs::remove_file(folder.join(self.name(left_over))).ok();
        }
        Ok(())
    }

    /// Each piece's entry, if the list is one that an export wrote.
    fn entries(&self, list: &[u8]) -> Option<Vec<Value>> {
        let list: Value = serde_json::from_slice(list).ok()?;
        let is_ours = |(piece, entry): (u32, &Value)| {
            entry["file"] == self.name(piece)
                && entry["neighbours"].is_array()
                && entry["width"].is_number()
                && entry["height"].is_number()
        };
        list["pieces"].as_array().filter(|entries| (0..).zip(*entries).all(is_ours)).cloned()
    }
}
