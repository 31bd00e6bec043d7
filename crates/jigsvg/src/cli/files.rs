//! Reading and writing the files that a command names.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::PoisonError;

use crate::{DiffInput, DiffOptions, Error, OpenOptions, Puzzle, Source, Svg};
use anyhow::{Context, Result, bail};
use jigsvg_document::Artwork;
use jigsvg_input::{file, text};

use crate::cli::console::Console;
use crate::cli::outputs;
use crate::cli::paths::{beside, is_stream, name};
use crate::page::out_of_page;

fn decode(path: &Path, bytes: Vec<u8>, options: &OpenOptions) -> Result<Source, Error> {
    Source::from_bytes(out_of_page(bytes), &beside(path, options))
        .map_err(|error| error.in_file(name(path)))
}

impl Console {
    pub fn read(&self, path: &Path) -> Result<Vec<u8>> {
        let bytes = if let Some(exchange) = self.exchange.as_ref().filter(|_| is_stream(path)) {
            file::read_all(exchange.input(path), &self.limits)
        } else if is_stream(path) {
            file::read_all(io::stdin().lock(), &self.limits)
        } else {
            file::read(path, &self.limits)
        };
        self.inputs.lock().unwrap_or_else(PoisonError::into_inner).push(path.to_owned());
        Ok(bytes.map_err(|error| Error::from(error).in_file(name(path)))?)
    }

    pub fn read_text(&self, path: &Path) -> Result<String> {
        text::decode(&self.read(path)?).exact().with_context(|| name(path).display().to_string())
    }

    pub fn open(&self, path: &Path, options: &OpenOptions) -> Result<Source> {
        self.decode(path, self.read(path)?, options)
    }

    /// Decodes what was read from `path`, and warns of what will be drawn wrongly.
    pub fn decode(&self, path: &Path, bytes: Vec<u8>, options: &OpenOptions) -> Result<Source> {
        let source = decode(path, bytes, options)?;
        if let Source::Svg(svg) = &source {
            self.warn_of(path, svg);
        }
        Ok(source)
    }

    /// Opens a file whose elements are wanted. Warning of it is left to the caller.
    pub fn open_svg(&self, path: &Path, options: &OpenOptions) -> Result<Box<Svg>> {
        match decode(path, self.read(path)?, options)? {
            Source::Svg(svg) => Ok(svg),
            _ => bail!("{}: a raster picture has no elements; give the SVG", name(path).display()),
        }
    }

    /// Opens and draws a file that is to be compared with another.
    pub fn open_version(
        &self,
        path: &Path,
        open: &OpenOptions,
        options: &DiffOptions,
    ) -> Result<DiffInput> {
        let version =
            DiffInput::from_bytes(out_of_page(self.read(path)?), &beside(path, open), options)
                .map_err(|error| error.in_file(name(path)))?;
        version.svg().into_iter().for_each(|svg| self.warn_of(path, svg));
        Ok(version)
    }

    pub fn warn_of(&self, path: &Path, svg: &Svg) {
        svg.warnings().iter().for_each(|one| self.warn(name(path), one));
    }

    /// A file that holds no XML gives no text, which is then found to be no puzzle.
    pub fn read_puzzle_text(&self, path: &Path) -> Result<String> {
        let text = crate::puzzle::decode(&self.read(path)?, &self.limits);
        Ok(text.map_err(|error| Error::from(error).in_file(name(path)))?)
    }

    pub fn open_puzzle(&self, path: &Path) -> Result<Puzzle> {
        let puzzle = Puzzle::parse(&self.read_puzzle_text(path)?, &self.limits)
            .map_err(|error| error.in_file(name(path)))?;
        self.note_link_of(&puzzle, path);
        Ok(puzzle)
    }

    /// Notes the picture that `puzzle` links to from `path`. A stream's links start in the working folder.
    pub fn note_link_of(&self, puzzle: &Puzzle, path: &Path) {
        if let Artwork::Link(url) = &puzzle.artwork {
            OpenOptions::default().linked(&self.linked).beside(path).note_link(url);
        }
    }

    /// The files that no output may replace: those read so far, and those that they link to.
    pub fn protected(&self) -> Vec<PathBuf> {
        let inputs = self.inputs.lock().unwrap_or_else(PoisonError::into_inner);
        inputs.iter().cloned().chain(self.linked.paths()).collect()
    }

    pub fn write(&self, path: &Path, bytes: impl AsRef<[u8]>) -> Result<()> {
        outputs::check(path, &[], &self.protected())?;
        self.write_unchecked(path, bytes.as_ref())
    }

    /// Writes a file that may be an input, as a puzzle is that is rewritten in place.
    pub fn write_unchecked(&self, path: &Path, bytes: &[u8]) -> Result<()> {
        if is_stream(path) { self.stream(bytes) } else { Ok(file::write(path, bytes)?) }
    }
}
