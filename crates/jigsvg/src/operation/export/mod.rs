//! `export`: writing a poster, pieces for a game engine, or a print and cut lines.

mod atlas;
mod flaws;
mod poster;
mod real;
mod size;

use std::convert::Infallible;
use std::path::PathBuf;
use std::str::FromStr;

use jigsvg_input::file;

use self::atlas::Atlas;
pub use self::real::{ExportResult, RealOutputs, SpreadSheet};
pub use self::size::ExportSize;
use crate::operation::options::{Declared, FigureInput, note_count, text};
use crate::operation::prelude::*;
use crate::{Count, ErrorKind, OpenOptions, Options, Puzzle, SheetSize};

/// The poster's default size in pixels, which most sites recommend for a link preview image.
const DEFAULT_POSTER_SIZE: (u32, u32) = (1200, 630);

const DEFAULT_SHEET_SIZE: u32 = 4096;

/// Export a poster to share, a print, cut lines for a laser cutter, or pieces for a game engine
#[derive(Clone, Debug, Default, Args, Deserialize, JsonSchema)]
#[serde(default)]
#[command(after_help = "Examples:
  jigsvg export puzzle.svg --poster share.png
  jigsvg export photo.jpg --poster share.jpg --pieces 48
  jigsvg export puzzle.svg --pieces pieces/ --atlas atlas.png
  jigsvg export puzzle.svg --print sheet.pdf --paper a4
  jigsvg export puzzle.svg --print print.pdf --picture photo.jpg --cut-lines laser.dxf --marks --size 300mm
  jigsvg export puzzle.svg --spread pieces.dxf --kerf 0.2
  jigsvg export --cut-lines laser.svg --size 12x8in --pieces 96 --cells hex")]
pub struct Export {
    /// The puzzle file. A poster can be made from a picture, and cut lines, outlines and a spread from nothing
    pub puzzle: Option<Input>,
    /// Write a PNG or a JPEG of the puzzle half finished, for a link's preview
    #[arg(long, value_name = "OUT")]
    pub poster: Option<Output>,
    /// The real size, like 300x200mm or 12x8in, or a width alone. Or the poster's in pixels, like 800x800 [default: the puzzle's or 300mm, and 1200x630]
    #[arg(long)]
    #[serde(deserialize_with = "text::one")]
    #[schemars(with = "Option<String>")]
    pub size: Option<ExportSize>,
    /// Write a PNG for each piece, and pieces.json, into this folder. Without a puzzle: how many pieces to cut
    #[arg(long, value_name = "DIR|N")]
    #[serde(deserialize_with = "text::one")]
    #[schemars(with = "Option<String>", extend("format" = "path-or-number"))]
    pub pieces: Option<Pieces>,
    /// Write the pieces packed in sheets, each with its JSON for PixiJS or Phaser
    #[arg(long, value_name = "OUT")]
    pub atlas: Option<Output>,
    /// The largest side of an atlas sheet [default: 4096]
    #[arg(long, value_name = "PX")]
    pub sheet_size: Option<u32>,
    /// The fonts, files and styles that drawing may use.
    #[command(flatten)]
    #[serde(flatten)]
    pub drawing: DrawingOptions,
    /// The print, the cut lines and the outlines.
    #[command(flatten, next_help_heading = "Paper and wood")]
    #[serde(flatten)]
    pub real: RealOutputs,
    /// The cut to make, if there is no puzzle.
    #[command(flatten, next_help_heading = "The cut, without a puzzle")]
    #[serde(flatten)]
    pub cutting: Declared<Options, true>,
    /// Cut the shape in this picture or SVG as one piece, or a built-in figure such as cat. X,Y is its centre. Give it once for each
    #[arg(long, value_name = "FILE[@X,Y[,WIDTH[,DEGREES]]]")]
    pub figure: Vec<FigureInput>,
}

/// The value of the export option `pieces`: an output folder if a puzzle is given, and otherwise a
/// piece count.
#[derive(Clone, Debug)]
pub enum Pieces {
    /// The folder for the pictures of a puzzle's pieces.
    Folder(PathBuf),
    /// The number of pieces to cut, without a puzzle.
    Count(u32),
}

impl FromStr for Pieces {
    type Err = Infallible;

    fn from_str(text: &str) -> Result<Self, Infallible> {
        Ok(text.parse().map_or_else(|_| Self::Folder(text.into()), Self::Count))
    }
}

impl Operation for Export {
    type Result = ExportResult;
    const ARGUMENTS: &[&str] = &["puzzle"];

    fn perform(&self, context: &Context<'_>) -> Result<ExportResult> {
        self.validate(context)?;
        context.stage("Exporting");
        match &self.puzzle {
            Some(input) => {
                context.protect([input]);
                let file = context.read(input)?;
                match context.puzzle_in(input, &file)? {
                    Some(puzzle) => self.with_puzzle(input, &puzzle, context),
                    None => self.with_picture(input, file, context),
                }
            }
            None => self.without_puzzle(context),
        }
    }
}

impl Export {
    fn with_puzzle(
        &self,
        input: &Input,
        puzzle: &Puzzle,
        context: &Context<'_>,
    ) -> Result<ExportResult> {
        let given = self.cutting.given.first().copied().or(self.figure.first().map(|_| "figure"));
        ensure(given.is_none() && self.cutting.options == Options::default(), || {
            let option = given.map_or("an option of cutting".into(), |name| context.option(name));
            format!(
                "a puzzle has its cut already, so {option} cannot be used with it; leave the option out"
            )
        })?;
        let pieces = match &self.pieces {
            Some(Pieces::Count(count)) => {
                let remedy = format!("write ./{count} for one, or leave out the puzzle");
                let option = context.option("pieces");
                return Err(Error::invalid(format!(
                    "a puzzle has its pieces already, so {option} names a folder; {remedy}"
                )));
            }
            Some(Pieces::Folder(folder)) => {
                Some(Output::of_argument(folder.clone()).folder("pieces")?.to_owned())
            }
            None => None,
        };
        let options = input.beside(&self.drawing.read(context)?);
        pieces.iter().try_for_each(|folder| file::create_folder(folder))?;
        self.check_outputs(context)?;
        if let Some(folder) = &pieces {
            context.check_piece_folder(folder)?;
            puzzle.check_pieces_folder(folder)?;
        }

        let mut draft = None;
        if self.real.first().is_some() {
            let lines = self.real.lines_of(puzzle, self.real_size())?;
            let lines = self.real.draft(lines, self.drawing.picture.as_ref())?;
            draft =
                Some(lines.with_print(puzzle, &options, context)?.unless_strict(options.strict)?);
        }
        self.write_poster(puzzle, &options, context)?;
        if let Some(atlas) = self.atlas() {
            atlas.write(puzzle, &options, context)?;
        }
        if let Some(folder) = &pieces {
            puzzle.save_pieces(folder, &options)?;
        }
        draft.map_or_else(|| Ok(ExportResult::default()), |draft| draft.write(context))
    }

    /// Cuts the picture in `file` as `cut` would, and writes that puzzle's poster.
    fn with_picture(
        &self,
        input: &Input,
        file: Vec<u8>,
        context: &Context<'_>,
    ) -> Result<ExportResult> {
        let has_folder = matches!(self.pieces, Some(Pieces::Folder(_)));
        if has_folder
            || self.atlas.is_some()
            || self.real.first().is_some()
            || self.poster.is_none()
        {
            let poster = context.option("poster");
            let message = format!(
                "this is not a puzzle file, and only {poster} takes a picture; cut the picture first"
            );
            return Err(Error::new(ErrorKind::NotAPuzzle, message).in_file(input.name()));
        }
        let open = self.drawing.read(context)?;
        let options = self.cut_options(&open, context)?;
        self.check_outputs(context)?;
        let puzzle =
            Puzzle::cut(context.decode(input, file, &open)?, &options).map_err(input.blame())?;
        self.write_poster(&puzzle, &open, context).map(|()| ExportResult::default())
    }

    fn write_poster(
        &self,
        puzzle: &Puzzle,
        open: &OpenOptions,
        context: &Context<'_>,
    ) -> Result<()> {
        let (Some(output), (width, height)) = (&self.poster, self.poster_size()) else {
            return Ok(());
        };
        context.write(output, poster::encode(&puzzle.poster(width, height, open)?, output)?)
    }

    /// Returns the options of the cut that is made if there is no puzzle.
    fn cut_options(&self, open: &OpenOptions, context: &Context<'_>) -> Result<Options> {
        let mut options = self.cutting.read(context)?;
        if let Some(Pieces::Count(count)) = self.pieces {
            context.exclude(("pieces", true), ("grid", options.count != Count::Auto))?;
            options.count = Count::Pieces(count);
        }
        self.figure.iter().try_for_each(|figure| figure.add_to(&mut options, open, context))?;
        Ok(options)
    }

    fn without_puzzle(&self, context: &Context<'_>) -> Result<ExportResult> {
        let needs_picture =
            self.poster.is_some() || self.atlas.is_some() || self.real.print.is_some();
        let [cut_lines, outlines, spread, pieces] =
            ["cut_lines", "outlines", "spread", "pieces"].map(|name| context.option(name));
        ensure(self.real.first().is_some() && !needs_picture, || {
            format!(
                "only {cut_lines}, {outlines} and {spread} work without a puzzle; name a puzzle file"
            )
        })?;
        ensure(!matches!(self.pieces, Some(Pieces::Folder(_))), || {
            format!(
                "without a puzzle, {pieces} is how many to cut; give a number, or name a puzzle file"
            )
        })?;
        let open = self.drawing.read(context)?;
        let options = self.cut_options(&open, context)?;
        self.check_outputs(context)?;
        let lines = self.real.blank_lines(&options, self.real_size())?;
        note_count(lines.cut.piece_count(), &options, false, context);
        self.real.draft(lines, None)?.unless_strict(open.strict)?.write(context)
    }

    /// Refuses an option that applies to none of the requested outputs.
    fn validate(&self, context: &Context<'_>) -> Result<()> {
        let [poster, pieces, atlas, print, cut_lines, outlines, spread] =
            ["poster", "pieces", "atlas", "print", "cut_lines", "outlines", "spread"]
                .map(|name| context.option(name));
        let (has_poster, has_real) = (self.poster.is_some(), self.real.first().is_some());
        ensure(has_poster || has_real || self.pieces.is_some() || self.atlas.is_some(), || {
            format!(
                "an output is required; give {poster}, {pieces}, {atlas}, {print}, {cut_lines}, {outlines} or {spread}"
            )
        })?;
        context
            .require(("sheet_size", self.sheet_size.is_some()), ("atlas", self.atlas.is_some()))?;
        self.real.validate(context)?;
        match self.size {
            Some(ExportSize::Pixels(width, height)) => ensure(has_poster, || {
                format!(
                    "{width}x{height} is in pixels, which only {poster} takes; give a real size like 300x200mm or 12x8in"
                )
            }),
            Some(ExportSize::Real(_)) => ensure(has_real, || {
                format!(
                    "only {print}, {cut_lines}, {outlines} and {spread} take a size in mm, cm or in; give a poster a size in pixels, like 1200x630"
                )
            }),
            None => Ok(()),
        }
    }

    fn real_size(&self) -> Option<SheetSize> {
        match self.size {
            Some(ExportSize::Real(size)) => Some(size),
            _ => None,
        }
    }

    fn poster_size(&self) -> (u32, u32) {
        match self.size {
            Some(ExportSize::Pixels(width, height)) => (width, height),
            _ => DEFAULT_POSTER_SIZE,
        }
    }

    fn atlas(&self) -> Option<Atlas<'_>> {
        Some(Atlas {
            path: self.atlas.as_ref()?.name(),
            sheet_size: self.sheet_size.unwrap_or(DEFAULT_SHEET_SIZE),
        })
    }

    /// Checks every output before any is written.
    fn check_outputs(&self, context: &Context<'_>) -> Result<()> {
        self.real.check_outputs(context)?;
        context.check_output(&self.poster, &poster::ENDINGS)?;
        let files =
            [&self.poster, &self.atlas, &self.real.cut_lines, &self.real.spread, &self.real.print];
        let files: Vec<_> = files.into_iter().flatten().collect();
        for (index, file) in files.iter().enumerate() {
            ensure(!files[..index].contains(file), || {
                format!("{file}: two outputs have this name; give one another")
            })?;
        }
        self.atlas().map_or(Ok(()), |atlas| atlas.check(context))
    }
}
