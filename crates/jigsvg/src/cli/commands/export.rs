use std::path::{Path, PathBuf};
use std::str::FromStr;

use crate::{
    Count, ErrorKind, OpenOptions, Options, ParseOptionError, PictureError, Puzzle, SheetSize,
};
use anyhow::{Context, Result, anyhow, bail, ensure};
use clap::{ArgGroup, Args};
use jigsvg_input::file;
use jigsvg_input::option::invalid;
use serde_json::Value;

use crate::cli::console::Console;
use crate::cli::declared::{Flags, OfTheCut};
use crate::cli::drawing::Drawing;
use crate::cli::{Outcome, outputs, paths};

type Cutting = Flags<Options, OfTheCut>;

const DEFAULT_CUT_LINES_SIZE: &str = "300mm";

/// What most sites ask of a link's preview.
const DEFAULT_POSTER_SIZE: (u32, u32) = (1200, 630);

/// Export a poster to share, cut lines for a laser cutter, or pieces for a game engine
#[derive(Args)]
#[command(group = ArgGroup::new("sized").multiple(true).args(["cut_lines", "poster"]))]
#[command(group = ArgGroup::new("outputs").required(true).multiple(true).args(["cut_lines", "pieces", "atlas", "poster"]), after_help = "Examples:
  jigsvg export puzzle.svg --poster share.png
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
    /// Write a PNG of the puzzle half finished, for a link's preview
    #[arg(long, value_name = "OUT", requires = "puzzle")]
    poster: Option<PathBuf>,
    /// The cut lines' size, like 300x200mm or 12x8in, or a width alone. Or the poster's in pixels, like 800x800 [default: 300mm, and 1200x630]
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
    #[command(flatten, next_help_heading = "The cut, without a puzzle")]
    cutting: Cutting,
}

/// The value of `--size`. Its unit says which output it is for.
#[derive(Clone, Copy)]
enum Size {
    CutLines(SheetSize),
    Poster(u32, u32),
}

impl FromStr for Size {
    type Err = ParseOptionError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let lower = text.trim().to_lowercase();
        let pixels = |side: &str| side.trim().parse().ok();
        let sides = lower.strip_suffix("px").unwrap_or(&lower).split_once(['x', '×']);
        if let Some((width, height)) = sides.and_then(|(a, b)| pixels(a).zip(pixels(b))) {
            return Ok(Self::Poster(width, height));
        }
        text.parse().map(Self::CutLines).map_err(|_| {
            invalid(text, "a size like 300x200mm or 12x8in, or like 1200x630 for a poster")
        })
    }
}

impl Export {
    pub fn run(&self, console: &Console) -> Result<Outcome> {
        console.stage("Exporting");
        self.check_size()?;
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
        if let Some(path) = &self.poster {
            let (width, height) = self.poster_size();
            console.write(path, puzzle.poster(width, height, &options)?.to_png()?)?;
        }
        if let Some(path) = &self.atlas {
            self.write_atlas(&puzzle, path, &options, console)?;
        }
        if let Some(folder) = &self.pieces {
            puzzle.save_pieces(folder, &options)?;
        }
        if let Some(path) = &self.cut_lines {
            console.write(path, puzzle.cut_lines(&self.cut_lines_size()?))?;
        }
        Ok(Outcome::Done)
    }

    fn without_puzzle(&self, console: &Console) -> Result<Outcome> {
        let path = self
            .cut_lines
            .as_ref()
            .filter(|_| self.poster.is_none())
            .context("only --cut-lines works without a puzzle; name a puzzle file")?;
        let count = self.pieces.as_ref().map(|count| count.to_string_lossy().parse()).transpose();
        let count = count.ok().context(
            "without a puzzle, --pieces is how many to cut; give a number, or name a puzzle file",
        )?;
        self.check_outputs()?;
        let mut options = self.cutting.read(console)?.limits(console.limits);
        options.count = count.map_or(options.count, Count::Pieces);
        console.write(path, self.cut_lines_size()?.cut_lines(&options)?)?;
        Ok(Outcome::Done)
    }

    /// Refuses a size that is for none of the outputs.
    fn check_size(&self) -> Result<()> {
        match self.size {
            Some(Size::Poster(width, height)) if self.poster.is_none() => bail!(
                "{width}x{height} is in pixels, which only --poster takes; give cut lines a size like 300x200mm or 12x8in"
            ),
            Some(Size::CutLines(_)) if self.cut_lines.is_none() => bail!(
                "only --cut-lines takes a size in mm, cm or in; give a poster a size in pixels, like 1200x630"
            ),
            _ => Ok(()),
        }
    }

    fn cut_lines_size(&self) -> Result<SheetSize> {
        match self.size {
            Some(Size::CutLines(size)) => Ok(size),
            _ => Ok(DEFAULT_CUT_LINES_SIZE.parse()?),
        }
    }

    fn poster_size(&self) -> (u32, u32) {
        match self.size {
            Some(Size::Poster(width, height)) => (width, height),
            _ => DEFAULT_POSTER_SIZE,
        }
    }

    fn inputs(&self) -> impl Iterator<Item = &PathBuf> {
        self.drawing.inputs().chain(&self.puzzle)
    }

    fn check_outputs(&self) -> Result<()> {
        self.cut_lines.iter().try_for_each(|path| outputs::check(path, &["svg"], self.inputs()))?;
        if let Some(poster) = &self.poster {
            outputs::check(poster, &["png"], self.inputs())?;
            ensure!(
                self.atlas != self.poster && self.cut_lines != self.poster,
                "{}: two outputs have this name; give the poster another",
                poster.display()
            );
        }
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
