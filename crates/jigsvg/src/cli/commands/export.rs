use std::path::{Path, PathBuf};

use crate::{Count, ErrorKind, OpenOptions, Options, PictureError, Puzzle, SheetSize};
use anyhow::{Context, Result, anyhow, bail, ensure};
use clap::{ArgGroup, Args};
use jigsvg_input::file;
use serde_json::Value;

use crate::cli::console::Console;
use crate::cli::declared::{Flags, OfTheCut};
use crate::cli::drawing::Drawing;
use crate::cli::{Outcome, outputs, paths};

type Cutting = Flags<Options, OfTheCut>;

/// Export cut lines for a laser cutter, or pieces for a game engine
#[derive(Args)]
#[command(group = ArgGroup::new("outputs").required(true).multiple(true).args(["cut_lines", "pieces", "atlas"]), after_help = "Examples:
  jigsvg export puzzle.svg --pieces pieces/ --atlas atlas.png
  jigsvg export puzzle.svg --cut-lines laser.svg --size 300x200mm
  jigsvg export --cut-lines laser.svg --size 12x8in --pieces 96 --cells hex")]
pub struct Export {
    /// The puzzle file. Cut lines need none
    #[arg(conflicts_with_all = Cutting::names())]
    puzzle: Option<PathBuf>,
    /// Write an SVG with each edge once, in real units
    #[arg(long, value_name = "OUT")]
    cut_lines: Option<PathBuf>,
    /// The cut lines' size, like 300x200mm or 12x8in, or a width alone
    #[arg(long, default_value = "300mm", requires = "cut_lines")]
    size: SheetSize,
    /// Write a PNG for each piece, and pieces.json, into this folder. Without a puzzle: how many pieces to cut
    #[arg(long, value_name = "DIR|N")]
    pieces: Option<PathBuf>,
    /// Write the pieces packed in sheets, each with its JSON for PixiJS or Phaser
    #[arg(long, value_name = "OUT", requires = "puzzle")]
    atlas: Option<PathBuf>,
    /// The largest side of a sheet
    #[arg(long, value_name = "PX", default_value_t = 4096, requires = "atlas")]
    sheet_size: u32,
    #[command(flatten)]
    drawing: Drawing,
    #[command(flatten, next_help_heading = "The cut, without a puzzle")]
    cutting: Cutting,
}

impl Export {
    pub fn run(&self, console: &Console) -> Result<Outcome> {
        console.stage("Exporting");
        let Some(path) = &self.puzzle else { return self.without_puzzle(console) };
        let is_count = |folder: &&PathBuf| folder.to_string_lossy().parse::<u32>().is_ok();
        if let Some(count) = self.pieces.as_ref().filter(is_count) {
            bail!(
                "a puzzle has its pieces already, so --pieces names a folder; write ./{} for one, or leave out the puzzle",
                count.display()
            );
        }
        ensure!(
            !self.pieces.as_deref().is_some_and(paths::is_stream),
            "pieces are several files, which standard output cannot hold; name a folder"
        );
        let (puzzle, options) =
            (console.open_puzzle(path)?, paths::beside(path, &self.drawing.options(console)?));
        self.pieces.iter().try_for_each(|folder| outputs::make_folder(folder))?;
        self.check_outputs()?;
        self.pieces.iter().try_for_each(|folder| puzzle.check_pieces_folder(folder))?;
        if let Some(path) = &self.atlas {
            self.write_atlas(&puzzle, path, &options, console)?;
        }
        if let Some(folder) = &self.pieces {
            puzzle.save_pieces(folder, &options)?;
        }
        self.cut_lines
            .iter()
            .try_for_each(|path| console.write(path, puzzle.cut_lines(&self.size)))?;
        Ok(Outcome::Done)
    }

    fn without_puzzle(&self, console: &Console) -> Result<Outcome> {
        let path = self
            .cut_lines
            .as_ref()
            .context("only --cut-lines works without a puzzle; name a puzzle file")?;
        let count = self.pieces.as_ref().map(|count| count.to_string_lossy().parse()).transpose();
        let count = count.ok().context(
            "without a puzzle, --pieces is how many to cut; give a number, or name a puzzle file",
        )?;
        self.check_outputs()?;
        let mut options = self.cutting.read(console)?.limits(console.limits);
        options.count = count.map_or(options.count, Count::Pieces);
        console.write(path, self.size.cut_lines(&options)?)?;
        Ok(Outcome::Done)
    }

    fn inputs(&self) -> impl Iterator<Item = &PathBuf> {
        self.drawing.inputs().chain(&self.puzzle)
    }

    fn check_outputs(&self) -> Result<()> {
        self.cut_lines.iter().try_for_each(|path| outputs::check(path, &["svg"], self.inputs()))?;
        let Some(atlas) = &self.atlas else { return Ok(()) };
        ensure!(
            paths::has_ending(atlas, &["png"]),
            "{}: an atlas is several files, named after a .png; name the output so",
            atlas.display()
        );
        self.check_sheet(&atlas.with_extension("png"))
    }

    /// A sheet's picture is ours if the JSON beside it is ours and gives its size.
    fn check_sheet(&self, picture: &Path) -> Result<()> {
        let json = picture.with_extension("json");
        [picture, &json].iter().try_for_each(|path| outputs::check(path, &[], self.inputs()))?;
        let mut size = None;
        file::check_ours(&json, |old| {
            let meta = &serde_json::from_slice::<Value>(old).unwrap_or_default()["meta"];
            size = meta["size"]["w"].as_u64().zip(meta["size"]["h"].as_u64());
            meta["app"] == "jigsvg"
        })
        .map_err(PictureError::from)?;
        if self.atlas.as_deref() != Some(picture) {
            file::check_our_png(picture, size).map_err(PictureError::from)?;
        }
        Ok(())
    }

    fn write_atlas(
        &self,
        puzzle: &Puzzle,
        path: &Path,
        options: &OpenOptions,
        console: &Console,
    ) -> Result<()> {
        let name = path.file_stem().unwrap_or_default().to_string_lossy();
        let mut outputs = Vec::new();
        let sheets =
            puzzle.atlas(&name, self.sheet_size, options).map_err(|error| match error.kind() {
                ErrorKind::InvalidValue => anyhow!("{error} (--sheet-size PX)"),
                _ => error.into(),
            });
        for sheet in sheets? {
            let picture = path.with_file_name(format!("{}.png", sheet.name));
            self.check_sheet(&picture)?;
            let json = picture.with_extension("json");
            outputs.extend([(picture, sheet.picture.to_png()?), (json, sheet.json.into_bytes())]);
        }
        // The first sheet's JSON names the others, so it is written last.
        outputs.rotate_left(2);
        outputs.iter().try_for_each(|(path, bytes)| console.write(path, bytes))
    }
}
