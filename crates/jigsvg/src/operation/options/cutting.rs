//! The options that say how a picture is cut, which `cut` and `serve` share.

use clap::Args;
use jigsvg_document::is_puzzle;
use jigsvg_maker::{Framing, Recipe};
use schemars::JsonSchema;
use serde::Deserialize;

use super::declared::Declared;
use super::drawing::DrawingOptions;
use super::figures::FigureInput;
use crate::operation::context::{Context, ensure};
use crate::operation::input::Input;
use crate::paths::has_ending;
use crate::verify::skipped_checks;
use crate::{
    Cells, Count, Error, FileWarning, MaskOptions, OpenOptions, Options, Puzzle, Result, Source,
};

/// How a picture is cut.
#[derive(Clone, Debug, Default, Args, Deserialize, JsonSchema)]
#[serde(default)]
pub struct CutOptions {
    /// The cut, the game and the words. The limits in these options are replaced by those of the run.
    #[command(flatten)]
    #[serde(flatten)]
    pub options: Declared<Options>,
    /// JSON that replaces the player's own strings, which `jigsvg strings` prints
    #[arg(long, value_name = "FILE", help_heading = "Words")]
    #[schemars(extend("braces" = true, "format" = "json-input"))]
    pub strings: Option<Input>,
    /// Give the puzzle the shape of this picture or SVG
    #[arg(long, value_name = "FILE")]
    pub mask: Option<Input>,
    /// Cut the shape in this picture or SVG as one piece, or a built-in figure such as cat. X,Y is its centre. Give it once for each
    #[arg(long, value_name = "FILE[@X,Y[,WIDTH[,DEGREES]]]")]
    pub figure: Vec<FigureInput>,
    /// How the mask is read and fitted.
    #[command(flatten)]
    #[serde(flatten)]
    pub masking: Declared<MaskOptions>,
    /// The fonts, files and styles that drawing may use.
    #[command(flatten)]
    #[serde(flatten)]
    pub drawing: DrawingOptions,
}

/// [`CutOptions`] that are ready for cutting: the files that they name have been loaded.
pub struct Cutting<'a> {
    pub options: Options,
    pub open: OpenOptions,
    mask: Option<(&'a Input, Source)>,
    masking: MaskOptions,
}

/// Returns the message for a language that the player has no strings for.
pub fn untranslated(lang: &str, context: &Context<'_>) -> String {
    let (known, option) =
        (jigsvg_document::languages().collect::<Vec<_>>().join(", "), context.option("strings"));
    format!(
        "the player has no {lang:?}, only {known}; translate what `jigsvg strings` prints, and pass it as {option}"
    )
}

impl CutOptions {
    /// Reads the files that the options name, ready for cutting. `pictures` is the number of
    /// pictures to cut, which must be 1 if the `link` option is set.
    pub(crate) fn read(&self, pictures: usize, context: &Context<'_>) -> Result<Cutting<'_>> {
        let mut options = self.options.read(context)?;
        let size = ("size", options.size.is_some());
        context.require(("kerf", options.kerf.is_some()), size)?;
        context.require(("least_neck", options.least_neck.is_some()), size)?;
        ensure(options.link.is_none() || pictures == 1, || {
            format!(
                "{} is the URL of one picture; cut each picture by itself",
                context.option("link")
            )
        })?;
        if let Some(strings) = &self.strings {
            let json = context.read_text(strings)?;
            options.text.set_strings(&json).map_err(Error::from).map_err(strings.blame())?;
        }
        let open = self.drawing.read(context)?;
        for figure in &self.figure {
            figure.add_to(&mut options, &open, context)?;
        }
        if options.shapes.is_some() {
            let unused = ["pieces", "grid", "cells", "tabs", "tab-size", "jitter"];
            for name in self.options.given.iter().filter(|name| unused.contains(name)) {
                let option = context.option(&name.replace('-', "_"));
                context
                    .note(format_args!("{option} has no effect, since the shapes are the pieces"));
            }
        }
        let mask =
            self.mask.as_ref().map(|mask| context.open(mask, &open).map(|source| (mask, source)));
        Ok(Cutting { options, mask: mask.transpose()?, open, masking: self.masking.options })
    }
}

impl Cutting<'_> {
    /// Cuts the picture in `file`, which was read from `input`.
    pub fn cut(&self, input: &Input, file: Vec<u8>, context: &Context<'_>) -> Result<Puzzle> {
        let picture = context.decode(input, file, &self.open)?;
        let warn =
            |kind, message: &str| context.warn(FileWarning::new(input.name(), kind, message));
        if matches!(&picture, Source::Svg(svg) if is_puzzle(svg.text())) {
            warn("puzzle", "the picture is a puzzle already, and is cut as it looks");
        }
        if self.options.link.is_some() && self.mask.is_some() {
            let remedy = format!(
                "leave out {}, or link to what `jigsvg mask` makes of it",
                context.option("link")
            );
            warn(
                "linked-mask",
                &format!("the linked picture still has what the mask hides; {remedy}"),
            );
        }
        let linked_file = self.options.link.as_deref().and_then(|url| url.split(['?', '#']).next());
        if linked_file
            .is_some_and(|file| has_ending(file.as_ref(), &["heic", "heif", "hif", "tif", "tiff"]))
        {
            let remedy = format!("link to a JPEG of it, or leave out {}", context.option("link"));
            warn(
                "linked-format",
                &format!("only Safari shows a linked HEIC or TIFF picture; {remedy}"),
            );
        }
        self.warn_of_language(input, context);

        context.stage(format_args!("Cutting {}", input.name().display()));
        let puzzle = match &self.mask {
            Some((input, source)) => {
                let (width, height) = picture.size();
                let framing =
                    Framing::new(width.round() as u32, height.round() as u32, &self.options)
                        .map_err(input.blame())?;
                let size = if framing.is_cropped() {
                    framing.crop.rect().size().into()
                } else {
                    (width, height)
                };
                let mask = crate::fit_mask(source, size, &self.masking, &context.limits);
                Puzzle::cut_to_shape(picture, &mask.map_err(input.blame())?, &self.options)
            }
            None => Puzzle::cut(picture, &self.options),
        };
        puzzle.map_err(input.blame()).inspect(|puzzle| {
            for note in puzzle.notes() {
                context.note(format_args!("{}: {note}", input.name().display()));
            }
            if self.options.size.is_some() {
                let skipped = skipped_checks(&Recipe::of(&puzzle.document), puzzle.piece_count());
                skipped.iter().for_each(|skipped| context.note(skipped));
            }
            note_count(puzzle.piece_count(), &self.options, self.mask.is_some(), context)
        })
    }

    pub fn warn_of_language(&self, input: &Input, context: &Context<'_>) {
        let text = &self.options.text;
        if let Some(lang) = &text.lang
            && jigsvg_document::translation(lang).is_none()
            && text.strings.is_empty()
        {
            let message =
                format!("{}; until then the player speaks English", untranslated(lang, context));
            context.warn(FileWarning::new(input.name(), "language", message));
        }
    }
}

/// Adds a note for the user that explains why a cut has `count` pieces, if `options` asked for a
/// different number.
pub fn note_count(count: u32, options: &Options, has_mask: bool, context: &Context<'_>) {
    let Options {
        count: requested, figures, own_figures, placed_figures, words, kept_areas, ..
    } = options;
    let reason = match requested {
        Count::Pieces(pieces) if *pieces == count || options.shapes.is_some() => return,
        Count::Pieces(_) if options.cells == Cells::Picture => "to follow the colours",
        Count::Pieces(_) if placed_figures.len() + words.len() + kept_areas.len() > 0 => {
            "to fit what is placed and kept"
        }
        Count::Pieces(_) if has_mask => "to fit the shape",
        Count::Pieces(_) if *figures > 0 || !own_figures.is_empty() => "to fit the figures",
        Count::Pieces(_) => "the nearest count with near-square cells",
        _ => return,
    };
    context.note(format_args!("cutting {count} pieces instead of {requested}: {reason}"));
}
