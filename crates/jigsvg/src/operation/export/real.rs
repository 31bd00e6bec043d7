//! The outputs of `export` that have a real size: the print, the cut lines and the outlines.

use jigsvg_input::file;

use super::size::Length;
use crate::operation::options::{Text, text};
use crate::operation::prelude::*;
use crate::{
    CutLines, ErrorKind, FileWarning, Neck, OpenOptions, Paper, Print, PrintOptions, Puzzle,
    SheetSize,
};

const DEFAULT_SIZE: &str = "300mm";

/// The default least width of a neck, in millimetres. A narrower neck is likely to snap in plywood, or to tear in card.
const DEFAULT_LEAST_NECK: f64 = 2.0;

/// The resolution below which a print looks blurred at reading distance.
const MIN_DPI: f64 = 150.0;

/// The fraction by which a picture can be stretched before it looks wrong.
const MAX_STRETCH: f64 = 0.02;

/// The outputs that have a real size: the print, the cut lines and the outlines.
#[derive(Clone, Debug, Default, Args, Deserialize, JsonSchema)]
#[serde(default)]
pub struct RealOutputs {
    /// Write a PDF of the picture with bleed and registration marks, and of the cut on a second page
    #[arg(long, value_name = "OUT")]
    pub print: Option<Output>,
    /// Make the print one sheet for scissors, with the lines over the picture: a4 or letter
    #[arg(long)]
    #[serde(deserialize_with = "text::one")]
    #[schemars(with = "Option<Text<Paper>>")]
    pub paper: Option<Paper>,
    /// How far the print goes on past the border, up to 6 mm [default: 3]
    #[arg(long, value_name = "MM", allow_hyphen_values = true)]
    #[serde(deserialize_with = "text::one")]
    #[schemars(with = "Option<Text<Length>>")]
    pub bleed: Option<Length>,
    /// Write an SVG or a DXF with each edge once, in real units
    #[arg(long, value_name = "OUT")]
    pub cut_lines: Option<Output>,
    /// Give the cut lines the print's page and registration marks
    #[arg(long)]
    pub marks: bool,
    /// Write an SVG of each piece's outline, and outlines.json, into this folder
    #[arg(long, value_name = "DIR")]
    pub outlines: Option<Output>,
    /// The width that the cutter burns away. Each outline lies half of it outside its piece
    #[arg(long, value_name = "MM", allow_hyphen_values = true)]
    #[serde(deserialize_with = "text::one")]
    #[schemars(with = "Option<Text<Length>>")]
    pub kerf: Option<Length>,
    /// Warn if a piece has a narrower neck than this [default: 2]
    #[arg(long, value_name = "MM")]
    #[serde(deserialize_with = "text::one")]
    #[schemars(with = "Option<Text<Length>>")]
    pub least_neck: Option<Length>,
}

/// The measurements of an export. A field is null unless one of the outputs has it.
#[derive(Clone, Debug, Default, Serialize, JsonSchema)]
#[non_exhaustive]
#[schemars(rename = "Export")]
pub struct ExportResult {
    /// The puzzle's physical size.
    pub size: Option<RealSize>,
    /// The narrowest neck of any piece.
    pub neck: Option<NarrowestNeck>,
    /// The print's resolution, in pixels per inch.
    pub dpi: Option<u64>,
}

/// A puzzle's physical size.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct RealSize {
    /// The width in millimetres.
    pub width: f64,
    /// The height in millimetres.
    pub height: f64,
}

/// The narrowest part of any piece.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct NarrowestNeck {
    /// The neck's width in millimetres.
    pub width: f64,
    /// The number of the piece that has the neck.
    pub piece: u32,
    /// The neck's distance from the picture's left edge, in millimetres.
    pub x: f64,
    /// The neck's distance from the picture's top edge, in millimetres.
    pub y: f64,
}

/// The print, the cut lines and the outlines of an export, prepared but not yet written, with their
/// measurements and warnings.
pub struct Draft<'a> {
    outputs: &'a RealOutputs,
    lines: CutLines,
    neck: Option<Neck>,
    print: Option<Print>,
    warnings: Vec<FileWarning>,
}

impl RealOutputs {
    /// Returns the first requested output among the cut lines, the outlines and the print. A
    /// warning that applies to all three is reported against this output.
    pub(super) fn first(&self) -> Option<&Output> {
        self.cut_lines.as_ref().or(self.outlines.as_ref()).or(self.print.as_ref())
    }

    /// Refuses an option that applies to none of the requested outputs.
    pub(super) fn validate(&self, context: &Context<'_>) -> Result<()> {
        let (print, paper) = (("print", self.print.is_some()), ("paper", self.paper.is_some()));
        let (bleed, marks) = (("bleed", self.bleed.is_some()), ("marks", self.marks));
        context.require(paper, print)?;
        context.require(bleed, print)?;
        context.exclude(bleed, paper)?;
        context.exclude(marks, paper)?;
        context.require(marks, ("cut_lines", self.cut_lines.is_some()))?;
        context.require(("kerf", self.kerf.is_some()), ("outlines", self.outlines.is_some()))?;
        context.require(
            ("least_neck", self.least_neck.is_some()),
            ("cut_lines", self.first().is_some()),
        )
    }

    /// Returns the physical size of the print, the cut lines and the outlines: `given` if it is
    /// set, or else the largest size that fits the chosen paper, or else the default.
    pub(super) fn size(
        &self,
        given: Option<SheetSize>,
        puzzle: Option<&Puzzle>,
    ) -> Result<SheetSize> {
        let fitted = self.paper.zip(puzzle).map(|(paper, puzzle)| paper.fit(puzzle));
        Ok(given.or(fitted).map_or_else(|| DEFAULT_SIZE.parse(), Ok)?)
    }

    pub(super) fn check_outputs(&self, context: &Context<'_>) -> Result<()> {
        if let Some(outlines) = &self.outlines {
            file::create_folder(outlines.folder("outlines")?)?;
            context.check_piece_folder(outlines.name())?;
        }
        context.check_output(&self.cut_lines, &["svg", "dxf"])?;
        context.check_output(&self.print, &["pdf"])
    }

    /// Prepares the cut lines and the outlines for writing: checks the outlines' folder, measures
    /// the narrowest neck of any piece, and adds a warning if that neck is too thin.
    pub(super) fn draft(&self, lines: CutLines) -> Result<Draft<'_>> {
        self.outlines.iter().try_for_each(|folder| lines.check_outlines_folder(folder.name()))?;
        let (neck, least) =
            (lines.narrowest_neck(), self.least_neck.map_or(DEFAULT_LEAST_NECK, |least| least.0));
        let thin = neck.filter(|neck| hundredths(neck.width) < least).zip(self.first());
        let warning = thin.map(|(Neck { piece, width, .. }, output)| {
            let fault = format!(
                "piece {piece} has a neck of {width:.2} mm, and one under {least} mm may break"
            );
            let growth = (100.0 * (least / width - 1.0)).ceil();
            let remedy = format!("make the puzzle {growth:.0}% larger, or cut fewer pieces");
            FileWarning::new(output.name(), "thin-neck", format!("{fault}; {remedy}"))
        });
        let (lines, warnings) = (lines.marks(self.marks), warning.into_iter().collect());
        Ok(Draft { outputs: self, lines, neck, print: None, warnings })
    }
}

impl Draft<'_> {
    /// Generates the printable PDF, if one was requested, and adds the PDF and its warnings to the
    /// pending outputs.
    pub fn with_print(
        mut self,
        puzzle: &Puzzle,
        size: &SheetSize,
        open: &OpenOptions,
        context: &Context<'_>,
    ) -> Result<Self> {
        let Some(output) = &self.outputs.print else { return Ok(self) };
        let mut options = PrintOptions::default();
        options.paper = self.outputs.paper;
        options.bleed = self.outputs.bleed.map_or(options.bleed, |bleed| bleed.0);
        let print = puzzle.print(size, &options, open)?;

        let mut warn =
            |kind, message| self.warnings.push(FileWarning::new(output.name(), kind, message));
        let dpi = print.dpi.round();
        if dpi < MIN_DPI {
            let remedy = match open.picture {
                Some(_) => "choose a smaller size, or a larger picture".to_owned(),
                None => format!(
                    "give the original with {}, or choose a smaller size",
                    context.option("picture")
                ),
            };
            let fault = format!("the picture has {dpi} dpi, and under {MIN_DPI} dpi looks blurred");
            warn("low-resolution", format!("{fault}; {remedy}"));
        }
        if print.is_other_picture {
            let fault = "the picture that was given does not look like the puzzle's";
            warn("other-picture", format!("{fault}; check that it is the one that was cut"));
        }
        let ((width, height), pixels) = (self.lines.size(), puzzle.size());
        let widening = (width / f64::from(pixels.0)) / (height / f64::from(pixels.1));
        let stretch = widening.max(1.0 / widening) - 1.0;
        if stretch > MAX_STRETCH {
            let fault = format!("the picture is stretched by {:.0}%", 100.0 * stretch);
            warn("stretched", format!("{fault}; give a width alone to keep its proportions"));
        }
        Ok(Self { print: Some(print), ..self })
    }

    /// Makes the first warning an error if `is_strict`.
    pub fn unless_strict(self, is_strict: bool) -> Result<Self> {
        match self.warnings.first().filter(|_| is_strict) {
            Some(warning) => Err(Error::new(ErrorKind::Strict, warning)),
            None => Ok(self),
        }
    }

    pub fn write(self, context: &Context<'_>) -> Result<ExportResult> {
        let Self { outputs, lines, neck, print, warnings } = self;
        // The outlines come first, since a bad kerf shows only while they are made.
        if let Some(folder) = &outputs.outlines {
            lines.save_outlines(folder.name(), outputs.kerf.map_or(0.0, |kerf| kerf.0))?;
        }
        let dpi = print.as_ref().map(|print| print.dpi.round() as u64);
        if let Some((output, print)) = outputs.print.as_ref().zip(print) {
            context.write(output, print.pdf)?;
        }
        if let Some(output) = &outputs.cut_lines {
            context.write(
                output,
                if output.has_ending(&["dxf"]) { lines.to_dxf() } else { lines.to_svg() },
            )?;
        }
        warnings.into_iter().for_each(|warning| context.warn(warning));
        let (width, height) = lines.size();
        let neck = neck.map(|Neck { piece, width, at: (x, y) }| NarrowestNeck {
            width: hundredths(width),
            piece,
            x: hundredths(x),
            y: hundredths(y),
        });
        Ok(ExportResult {
            size: Some(RealSize { width: hundredths(width), height: hundredths(height) }),
            neck,
            dpi,
        })
    }
}

impl Summary for ExportResult {
    fn status(&self) -> Option<String> {
        let NarrowestNeck { width, piece, .. } = self.neck.as_ref()?;
        Some(format!("the narrowest neck is {width:.2} mm, in piece {piece}"))
    }
}

fn hundredths(length: f64) -> f64 {
    (length * 100.0).round() / 100.0
}
