//! The files of `export --atlas`, of which the user names only the first.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, ensure};
use jigsvg_input::file;
use serde_json::Value;

use crate::cli::console::Console;
use crate::cli::{outputs, paths};
use crate::{Error, ErrorKind, OpenOptions, Puzzle};

pub struct Atlas<'a> {
    pub path: &'a Path,
    pub sheet_size: u32,
    /// The files that the command reads.
    pub inputs: Vec<&'a PathBuf>,
}

impl Atlas<'_> {
    /// Checks the first sheet's names. How many more there are shows only once it is packed.
    pub fn check(&self) -> Result<()> {
        ensure!(
            paths::has_ending(self.path, &["png"]),
            "{}: an atlas is several files, named after a .png; name the output so",
            self.path.display()
        );
        self.check_sheet(&self.path.with_extension("png"))
    }

    pub fn write(&self, puzzle: &Puzzle, options: &OpenOptions, console: &Console) -> Result<()> {
        let name = self.path.file_stem().unwrap_or_default().to_string_lossy();
        let mut outputs = Vec::new();
        let sheets =
            puzzle.atlas(&name, self.sheet_size, options).map_err(|error| match error.kind() {
                ErrorKind::InvalidValue => anyhow!("{error} (--sheet-size PX)"),
                _ => error.into(),
            });
        for sheet in sheets? {
            let picture = self.path.with_file_name(format!("{}.png", sheet.name));
            self.check_sheet(&picture)?;
            let json = picture.with_extension("json");
            outputs.extend([(picture, sheet.picture.to_png()?), (json, sheet.json.into_bytes())]);
        }
        // The first sheet's JSON names the others, so it is written last.
        outputs.rotate_left(2);
        outputs.iter().try_for_each(|(path, bytes)| console.write(path, bytes))
    }

    /// A sheet's picture is ours if the JSON beside it is ours and gives its size.
    fn check_sheet(&self, picture: &Path) -> Result<()> {
        let json = picture.with_extension("json");
        [picture, &json].iter().try_for_each(|path| outputs::check(path, &[], &self.inputs))?;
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
