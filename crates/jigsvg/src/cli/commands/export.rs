mod atlas;
mod real;
mod size;

use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering;

use crate::{Count, CutLines, Options, SheetSize};
use anyhow::{Context, Result, bail, ensure};
use clap::{ArgGroup, Args};
use serde_json::Value;

use self::atlas::Atlas;
use self::real::RealOutputs;
use self::size::Size;
use crate::cli::console::Console;
use crate::cli::declared::{Flags, OfTheCut};
use crate::cli::drawing::Drawing;
use crate::cli::figures::Figures;
use crate::cli::{Outcome, outputs, paths};

type Cutting = Flags<Options, OfTheCut>;

/// What most sites ask of a link's preview.
const DEFAULT_POSTER_SIZE: (u32, u32) = (1200, 630);

/// Export a poster to share, a print, cut lines for a laser cutter, or pieces for a game engine
#[derive(Args)]
#[command(group = ArgGroup::new("sized").multiple(true).args(["print", "cut_lines", "outlines", "poster"]))]
#[command(group = ArgGroup::new("outputs").required(true).multiple(true).args(["print", "cut_lines", "outlines", "pieces", "atlas", "poster"]), after_help = "Examples:
  jigsvg export puzzle.svg --poster share.png
  jigsvg export puzzle.svg --pieces pieces/ --atlas atlas.png
  jigsvg export puzzle.svg --print sheet.pdf --paper a4
  jigsvg export puzzle.svg --print print.pdf --picture photo.jpg --cut-lines laser.dxf --marks --size 300mm
  jigsvg export --cut-lines laser.svg --size 12x8in --pieces 96 --cells hex")]
pub struct Export {
    /// The puzzle file. Cut lines and outlines need none
    #[arg(conflicts_with_all = Cutting::names().chain(["figure"]))]
    puzzle: Option<PathBuf>,
    /// Write a PNG of the puzzle half finished, for a link's preview
    #[arg(long, value_name = "OUT", requires = "puzzle")]
    poster: Option<PathBuf>,
    /// The real size, like 300x200mm or 12x8in, or a width alone. Or the poster's in pixels, like 800x800 [default: 300mm, and 1200x630]
    #[arg(long, requires = "sized")]
    size: Option<Size>,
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
    #[command(flatten, next_help_heading = "Paper and wood")]
    real: RealOutputs,
    #[command(flatten, next_help_heading = "The cut, without a puzzle")]
    cutting: Cutting,
    #[command(flatten)]
    figures: Figures,
}

impl Export {
    pub fn run(&self, console: &Console) -> Result<Outcome> {
        console.stage("Exporting");
        self.check_size()?;
        let result = match &self.puzzle {
            Some(path) => self.with_puzzle(path, console)?,
            None => self.without_puzzle(console)?,
        };
        // The result has its list of warnings, even where nothing was drawn.
        console.draws.store(true, Ordering::Relaxed);
        console.report_json(result)?;
        Ok(Outcome::Done)
    }

    fn with_puzzle(&self, path: &Path, console: &Console) -> Result<Value> {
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
        self.check_outputs(console)?;
        self.pieces
            .iter()
            .try_for_each(|folder| outputs::check_piece_folder(folder, &console.protected()))?;
        self.pieces.iter().try_for_each(|folder| puzzle.check_pieces_folder(folder))?;

        let mut draft = None;
        if self.real.first().is_some() {
            let size = self.real.size(self.real_size(), Some(&puzzle))?;
            let lines = self.real.draft(CutLines::new(&puzzle, &size))?;
            draft =
                Some(lines.with_print(&puzzle, &size, &options)?.unless_strict(options.strict)?);
        }
        if let Some(path) = &self.poster {
            let (width, height) = self.poster_size();
            console.write(path, puzzle.poster(width, height, &options)?.to_png()?)?;
        }
        if let Some(atlas) = self.atlas() {
            atlas.write(&puzzle, &options, console)?;
        }
        if let Some(folder) = &self.pieces {
            puzzle.save_pieces(folder, &options)?;
        }
        draft.map_or_else(|| Ok(real::no_result()), |draft| draft.write(console))
    }

    fn without_puzzle(&self, console: &Console) -> Result<Value> {
        let needs_picture = self.poster.is_some() || self.real.print.is_some();
        ensure!(
            self.real.first().is_some() && !needs_picture,
            "only --cut-lines and --outlines work without a puzzle; name a puzzle file"
        );
        let count = self.pieces.as_ref().map(|count| count.to_string_lossy().parse()).transpose();
        let count = count.ok().context(
            "without a puzzle, --pieces is how many to cut; give a number, or name a puzzle file",
        )?;
        let mut options = self.cutting.read(console)?.limits(console.limits);
        options.own_figures = self.figures.read(&self.drawing.options(console)?, console)?;
        self.check_outputs(console)?;
        options.count = count.map_or(options.count, Count::Pieces);
        let lines = CutLines::without_picture(&self.real.size(self.real_size(), None)?, &options)?;
        self.real.draft(lines)?.unless_strict(self.drawing.strict)?.write(console)
    }

    /// Refuses a size that is for none of the outputs.
    fn check_size(&self) -> Result<()> {
        match self.size {
            Some(Size::Pixels(width, height)) if self.poster.is_none() => bail!(
                "{width}x{height} is in pixels, which only --poster takes; give a real size like 300x200mm or 12x8in"
            ),
            Some(Size::Real(_)) if self.real.first().is_none() => bail!(
                "only --print, --cut-lines and --outlines take a size in mm, cm or in; give a poster a size in pixels, like 1200x630"
            ),
            _ => Ok(()),
        }
    }

    fn real_size(&self) -> Option<SheetSize> {
        match self.size {
            Some(Size::Real(size)) => Some(size),
            _ => None,
        }
    }

    fn poster_size(&self) -> (u32, u32) {
        match self.size {
            Some(Size::Pixels(width, height)) => (width, height),
            _ => DEFAULT_POSTER_SIZE,
        }
    }

    fn atlas(&self) -> Option<Atlas<'_>> {
        let path = self.atlas.as_deref()?;
        Some(Atlas { path, sheet_size: self.sheet_size, inputs: self.inputs() })
    }

    fn inputs(&self) -> Vec<&PathBuf> {
        self.drawing.inputs().chain(&self.puzzle).chain(&self.figures.figure).collect()
    }

    fn check_outputs(&self, console: &Console) -> Result<()> {
        self.real.check(&self.inputs())?;
        self.poster.iter().try_for_each(|path| outputs::check(path, &["png"], self.inputs()))?;
        let files = [&self.poster, &self.atlas, &self.real.cut_lines, &self.real.print];
        let files: Vec<_> = files.into_iter().flatten().collect();
        let protected = console.protected();
        self.real
            .outlines
            .iter()
            .try_for_each(|folder| outputs::check_piece_folder(folder, &protected))?;
        for (index, file) in files.iter().enumerate() {
            outputs::check(file, &[], &protected)?;
            let name = file.display();
            ensure!(
                !files[..index].contains(file),
                "{name}: two outputs have this name; give one another"
            );
        }
        self.atlas().iter().try_for_each(Atlas::check)
    }
}
