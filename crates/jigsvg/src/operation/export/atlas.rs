//! The files of an atlas, of which the user names only the first.

use std::path::Path;

use jigsvg_input::file;
use serde_json::Value;

use crate::operation::prelude::*;
use crate::paths::has_ending;
use crate::{ErrorKind, OpenOptions, Puzzle};

pub struct Atlas<'a> {
    pub path: &'a Path,
    pub sheet_size: u32,
}

impl Atlas<'_> {
    /// Checks that the atlas's path ends in `.png`, and that the first sheet's PNG and JSON may be
    /// written. Further sheets are not checked here, since their number is known only after
    /// packing.
    pub fn check(&self, context: &Context<'_>) -> Result<()> {
        ensure(has_ending(self.path, &["png"]), || {
            format!(
                "{}: an atlas is several files, named after a .png; name the output so",
                self.path.display()
            )
        })?;
        self.check_sheet(&self.path.with_extension("png"), context)
    }

    pub fn write(
        &self,
        puzzle: &Puzzle,
        options: &OpenOptions,
        context: &Context<'_>,
    ) -> Result<()> {
        let name = self.path.file_stem().unwrap_or_default().to_string_lossy();
        let mut outputs = Vec::new();
        let sheets =
            puzzle.atlas(&name, self.sheet_size, options).map_err(|error| match error.kind() {
                ErrorKind::InvalidValue => {
                    Error::invalid(format!("{error} ({})", context.option("sheet_size")))
                }
                _ => error,
            });
        for sheet in sheets? {
            let picture = self.path.with_file_name(format!("{}.png", sheet.name));
            self.check_sheet(&picture, context)?;
            let json = picture.with_extension("json");
            outputs.extend([(picture, sheet.picture.to_png()?), (json, sheet.json.into_bytes())]);
        }
        // The first sheet's JSON names the others, so it is written last.
        outputs.rotate_left(2);
        outputs.into_iter().try_for_each(|(path, bytes)| context.write(&Output::Path(path), bytes))
    }

    /// Refuses to replace a sheet's picture or JSON that jigsvg did not write. A picture counts as
    /// jigsvg's if the JSON beside it is jigsvg's and records the picture's size.
    fn check_sheet(&self, picture: &Path, context: &Context<'_>) -> Result<()> {
        let json = picture.with_extension("json");
        [picture, &json].iter().try_for_each(|path| context.check_path(path))?;
        let mut size = None;
        file::check_ours(&json, |old| {
            let meta = &serde_json::from_slice::<Value>(old).unwrap_or_default()["meta"];
            size = meta["size"]["w"].as_u64().zip(meta["size"]["h"].as_u64());
            meta["app"] == "jigsvg"
        })?;
        if self.path != picture {
            file::check_our_png(picture, size)?;
        }
        Ok(())
    }
}
