//! The outputs of `export` that have a real size: the print, the cut lines and the outlines.

use jigsvg_input::file;
use jigsvg_maker::Recipe;

use super::flaws;
use crate::operation::options::{MaterialOptions, Text, text};
use crate::operation::prelude::*;
use crate::{
    Check, CutLines, ErrorKind, FileWarning, Finding, Length, NarrowestNeck, OpenOptions, Options,
    Paper, Print, PrintOptions, Puzzle, RealSize, SheetSize, SkippedCheck, Spread, Verification,
};

const DEFAULT_SIZE: &str = "300mm";

/// The resolution below which a print looks blurred at reading distance.
const MIN_DPI: f64 = 150.0;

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
    /// Write an SVG or a DXF with the pieces laid apart. Like the outlines, they lie half of any kerf outside their pieces
    #[arg(long, value_name = "OUT")]
    pub spread: Option<Output>,
    /// The limits of the material.
    #[command(flatten)]
    #[serde(flatten)]
    pub material: MaterialOptions,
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
    /// The total length of the cut lines, in millimetres.
    pub length: Option<u64>,
    /// The sheet on which the pieces are laid apart.
    pub spread: Option<SpreadSheet>,
    /// The print's resolution, in pixels per inch.
    pub dpi: Option<u64>,
    /// What the checks `neck`, `lock` and `unique` found.
    pub findings: Option<Vec<Finding>>,
    /// Those of the three checks that do not apply to this cut.
    pub skipped: Option<Vec<SkippedCheck>>,
}

/// The sheet on which the pieces are laid apart.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct SpreadSheet {
    /// The sheet's size.
    pub size: RealSize,
    /// The total length of the outlines, in millimetres.
    pub length: u64,
}

/// The print, the cut lines and the outlines of an export, prepared but not yet written, with their
/// measurements and warnings.
pub struct Draft<'a> {
    outputs: &'a RealOutputs,
    lines: CutLines,
    verification: Verification,
    spread: Option<Spread>,
    print: Option<Print>,
    warnings: Vec<FileWarning>,
}

impl RealOutputs {
    /// Returns the first requested output that has a real size. A warning that applies to all of
    /// them is reported against this output.
    pub(super) fn first(&self) -> Option<&Output> {
        [&self.cut_lines, &self.outlines, &self.spread, &self.print].into_iter().flatten().next()
    }

    /// Returns whether any output is for a laser or another machine to cut.
    fn is_for_machine(&self) -> bool {
        self.first() != self.print.as_ref()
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
        let any = ("cut_lines", self.first().is_some());
        context.require(("kerf", self.material.kerf.is_some()), any)?;
        context.require(("least_neck", self.material.least_neck.is_some()), any)
    }

    /// Returns the cut lines of `puzzle`, with any limits that are given in place of its own. Their
    /// size is `given`, or else the puzzle's, or else the largest that fits the chosen paper, or
    /// else the default. Fails if that size would stretch the picture.
    pub(super) fn lines_of(&self, puzzle: &Puzzle, given: Option<SheetSize>) -> Result<CutLines> {
        let mut recipe = Recipe::of(&puzzle.document);
        let fitted = self.paper.map(|paper| paper.fit(puzzle));
        // A sheet for scissors may shrink to its paper, but nothing that a machine cuts.
        let fits_paper = |own: &SheetSize| {
            self.is_for_machine()
                || fitted.is_none_or(|fitted| own.width * own.unit.1 <= fitted.width)
        };
        let size = or_default(given.or(recipe.options.size.filter(fits_paper)).or(fitted))?;
        recipe.override_material(
            &self.material.apply(Some(size), Options::default()),
            puzzle.size(),
        )?;
        Ok(CutLines::of_cut(puzzle.document.game().cut(), recipe, &size))
    }

    /// Returns new cut lines of the size `given`, for a board with no picture.
    pub(super) fn blank_lines(
        &self,
        options: &Options,
        given: Option<SheetSize>,
    ) -> Result<CutLines> {
        CutLines::without_picture(&or_default(given)?, &self.material.apply(given, options.clone()))
    }

    pub(super) fn check_outputs(&self, context: &Context<'_>) -> Result<()> {
        if let Some(outlines) = &self.outlines {
            file::create_folder(outlines.folder("outlines")?)?;
            context.check_piece_folder(outlines.name())?;
        }
        context.check_output(&self.cut_lines, &["svg", "dxf"])?;
        context.check_output(&self.spread, &["svg", "dxf"])?;
        context.check_output(&self.print, &["pdf"])
    }

    /// Prepares the cut lines, the outlines and the spread for writing. Checks the outlines' folder
    /// and the material, and adds a warning for each check of the material that fails. `picture`
    /// names the puzzle's picture in the remedy.
    pub(super) fn draft(&self, lines: CutLines, picture: Option<&Input>) -> Result<Draft<'_>> {
        self.outlines.iter().try_for_each(|folder| lines.check_outlines_folder(folder.name()))?;
        let spread = self.spread.as_ref().map(|_| lines.spread(offset(&lines))).transpose()?;
        let verification = lines.verify();
        // Scissors follow the lines too loosely for the play between pieces to matter.
        let is_for_scissors = self.paper.is_some() && !self.is_for_machine();
        let mut findings = verification.findings.clone();
        findings.retain(|finding| !is_for_scissors || finding.check == Check::Neck);
        let warnings =
            self.first().map(|output| flaws::warnings(output, &lines, &findings, picture));
        let (lines, warnings) = (lines.marks(self.marks), warnings.unwrap_or_default());
        Ok(Draft { outputs: self, lines, verification, spread, print: None, warnings })
    }
}

fn or_default(size: Option<SheetSize>) -> Result<SheetSize> {
    Ok(size.map_or_else(|| DEFAULT_SIZE.parse(), Ok)?)
}

/// Returns the kerf by which outlines are offset. A kerf that is only planned for offsets nothing.
fn offset(lines: &CutLines) -> f64 {
    lines.recipe.options.kerf.map_or(0.0, |kerf| kerf.0)
}

impl Draft<'_> {
    /// Generates the printable PDF, if one was requested, and adds the PDF and its warnings to the
    /// pending outputs.
    pub fn with_print(
        mut self,
        puzzle: &Puzzle,
        open: &OpenOptions,
        context: &Context<'_>,
    ) -> Result<Self> {
        let Some(output) = &self.outputs.print else { return Ok(self) };
        let mut options = PrintOptions::default();
        options.paper = self.outputs.paper;
        options.bleed = self.outputs.bleed.map_or(options.bleed, |bleed| bleed.0);
        let print = puzzle.print(&self.lines.size, &options, open)?;

        if puzzle.real_size().is_some_and(|own| own != self.lines.size) {
            let size = RealSize::new(self.lines.size());
            context.note(format_args!(
                "the print is {size}, and not the size that the puzzle was cut for"
            ));
        }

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
        let Self { outputs, lines, verification, spread, print, warnings } = self;
        // The outlines come first, since a bad kerf shows only while they are made.
        if let Some(folder) = &outputs.outlines {
            lines.save_outlines(folder.name(), offset(&lines))?;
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
        if let Some((output, spread)) = outputs.spread.as_ref().zip(spread.as_ref()) {
            context.write(
                output,
                if output.has_ending(&["dxf"]) { spread.to_dxf() } else { spread.to_svg() },
            )?;
        }
        warnings.into_iter().for_each(|warning| context.warn(warning));
        if spread.is_some() && lines.recipe.options.kerf.is_none() {
            let kerf = context.option("kerf");
            context.note(format_args!(
                "the spread has the pieces' exact outlines; give {kerf} for a tight fit"
            ));
        }
        let Verification { findings, material, .. } = verification;
        let skipped = material.iter().flat_map(|material| &material.skipped);
        skipped.for_each(|skipped| context.note(skipped));
        Ok(ExportResult {
            size: Some(RealSize::new(lines.size())),
            neck: material.as_ref().and_then(|material| material.neck),
            length: outputs.cut_lines.as_ref().map(|_| lines.length().round() as u64),
            spread: spread.map(|spread| SpreadSheet {
                size: RealSize::new(spread.size()),
                length: spread.length().round() as u64,
            }),
            dpi,
            findings: Some(findings),
            skipped: material.map(|material| material.skipped),
        })
    }
}

impl Summary for ExportResult {
    fn status(&self) -> Option<String> {
        let metres = |millimetres: u64| format!("{:.2} m", millimetres as f64 / 1000.0);
        let parts = [
            self.length.zip(self.size).map(|(length, size)| {
                format!("the cut lines are {} long, in {size}", metres(length))
            }),
            self.spread.as_ref().map(|SpreadSheet { size, length }| {
                format!("the spread's lines are {} long, in {size}", metres(*length))
            }),
            self.neck.map(|NarrowestNeck { width, piece, .. }| {
                format!("the narrowest neck is {width:.2} mm between the lines, in piece {piece}")
            }),
        ];
        parts.into_iter().flatten().reduce(|all, part| format!("{all}; {part}"))
    }
}
