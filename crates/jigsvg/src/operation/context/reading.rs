//! Reading and opening an operation's inputs.

use std::path::Path;

use jigsvg_document::Artwork;
use jigsvg_input::text;

use super::Context;
use crate::operation::input::Input;
use crate::page::out_of_page;
use crate::{Error, FileWarning, OpenOptions, Puzzle, Result, Source, Svg, puzzle};

impl Context<'_> {
    /// Reads an input, which no output may then replace.
    pub(crate) fn read(&self, input: &Input) -> Result<Vec<u8>> {
        self.protect([input]);
        input.read(&self.limits)
    }

    pub(crate) fn read_text(&self, input: &Input) -> Result<String> {
        text::decode(&self.read(input)?).exact().map_err(input.blame())
    }

    /// Opens a picture or an SVG, and warns of anything in it that will be drawn wrongly.
    pub(crate) fn open(&self, input: &Input, options: &OpenOptions) -> Result<Source> {
        self.decode(input, self.read(input)?, options)
    }

    /// Like [`Context::open`], for the bytes that were read from `input`.
    pub(crate) fn decode(
        &self,
        input: &Input,
        file: Vec<u8>,
        options: &OpenOptions,
    ) -> Result<Source> {
        let source = decode(input, file, options)?;
        if let Source::Svg(svg) = &source {
            self.warn_of(input, svg);
        }
        Ok(source)
    }

    /// Opens an input as an SVG, and fails for a raster picture. The SVG's warnings are not
    /// recorded until the caller passes the SVG to [`Context::warn_of`].
    pub(crate) fn open_svg(&self, input: &Input, options: &OpenOptions) -> Result<Box<Svg>> {
        match decode(input, self.read(input)?, options)? {
            Source::Svg(svg) => Ok(svg),
            _ => Err(Error::invalid("a raster picture has no elements; give the SVG")
                .in_file(input.name())),
        }
    }

    pub(crate) fn warn_of(&self, input: &Input, svg: &Svg) {
        svg.warnings().iter().for_each(|one| self.warn(FileWarning::of_svg(input.name(), one)));
    }

    /// Reads a puzzle file's text. Unlike other inputs, the file may then be overwritten by an
    /// output, so that a puzzle can be rewritten in place.
    pub(crate) fn read_puzzle_text(&self, input: &Input) -> Result<String> {
        puzzle::decode(&input.read(&self.limits)?, &self.limits).map_err(input.blame())
    }

    pub(crate) fn open_puzzle(&self, input: &Input) -> Result<Puzzle> {
        let puzzle =
            Puzzle::parse(&self.read_puzzle_text(input)?, &self.limits).map_err(input.blame())?;
        self.protect_link(&puzzle, input.as_path());
        Ok(puzzle)
    }

    /// Parses `file`, which was read from `input`, as a puzzle. Returns `None` if it is anything else,
    /// such as a picture.
    pub(crate) fn puzzle_in(&self, input: &Input, file: &[u8]) -> Result<Option<Puzzle>> {
        let markup =
            jigsvg_input::text::decode_markup(file, &self.limits).map_err(input.blame())?;
        let Some(markup) = markup.filter(|markup| jigsvg_document::is_puzzle(&markup.text)) else {
            return Ok(None);
        };
        let puzzle = markup.exact().and_then(|text| Puzzle::parse(&text, &self.limits));
        let puzzle = puzzle.map_err(input.blame())?;
        self.protect_link(&puzzle, input.as_path());
        Ok(Some(puzzle))
    }

    /// Prevents outputs from overwriting the picture that `puzzle` links to. The link is resolved
    /// relative to the puzzle file's `path`, or to the working folder if `path` is `None`.
    pub(crate) fn protect_link(&self, puzzle: &Puzzle, path: Option<&Path>) {
        if let Artwork::Link(url) = &puzzle.artwork {
            let options = OpenOptions::default().linked(&self.linked);
            options.beside(path.unwrap_or(Path::new(""))).note_link(url);
        }
    }
}

fn decode(input: &Input, file: Vec<u8>, options: &OpenOptions) -> Result<Source> {
    let file = out_of_page(file, &options.limits).map_err(input.blame())?;
    Source::from_bytes(file, &input.beside(options)).map_err(input.blame())
}
