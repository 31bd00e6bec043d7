//! Files named on the command line, where `-` is standard input or output.

use std::io;
use std::path::Path;
use std::sync::PoisonError;

use anyhow::{Context, Result};
use jigsvg::{OpenOptions, Puzzle, Source};
use jigsvg_document::Drawing;
use jigsvg_render::file;

use crate::console::Console;
use crate::outputs;

/// Text that every puzzle file holds.
pub const PUZZLE_MARK: &str = "jigsvg-region";

pub fn is_stream(path: &Path) -> bool {
    path == Path::new("-")
}

pub fn is_folder(path: &Path) -> bool {
    !is_stream(path) && path.is_dir()
}

/// How messages name an input.
pub fn name(path: &Path) -> &Path {
    if is_stream(path) { Path::new("standard input") } else { path }
}

pub fn has_ending(path: &Path, endings: &[&str]) -> bool {
    path.extension()
        .is_some_and(|ending| endings.iter().any(|one| ending.eq_ignore_ascii_case(one)))
}

/// `options`, with the input's own folder. Standard input has none.
pub fn beside(path: &Path, options: &OpenOptions) -> OpenOptions {
    if is_stream(path) { options.clone() } else { options.beside(path) }
}

/// The puzzle in a page that `cut` wrote, or any other file as it is.
fn out_of_page(file: Vec<u8>) -> Vec<u8> {
    match str::from_utf8(&file).map(Drawing::svg_of) {
        Ok(svg) if svg.len() < file.len() && svg.contains(PUZZLE_MARK) => svg.into(),
        _ => file,
    }
}

impl Console {
    pub fn read(&self, path: &Path) -> Result<Vec<u8>> {
        let bytes = if is_stream(path) {
            file::read_all(io::stdin().lock(), &self.limits)
        } else {
            file::read(path, &self.limits)
        };
        Ok(bytes.map_err(|error| error.in_file(name(path)))?)
    }

    pub fn read_text(&self, path: &Path) -> Result<String> {
        jigsvg_input::text::decode(&self.read(path)?)
            .with_context(|| name(path).display().to_string())
    }

    pub fn open(&self, path: &Path, options: &OpenOptions) -> Result<Source> {
        self.decode(path, self.read(path)?, options)
    }

    /// Decodes what was read from `path`, and warns of what will be drawn wrongly.
    pub fn decode(&self, path: &Path, bytes: Vec<u8>, options: &OpenOptions) -> Result<Source> {
        let source = Source::from_bytes(out_of_page(bytes), &beside(path, options))
            .map_err(|error| error.in_file(name(path)))?;
        if let Source::Svg(svg) = &source {
            svg.warnings().iter().for_each(|warning| self.warn(name(path), warning));
        }
        Ok(source)
    }

    pub fn read_puzzle_text(&self, path: &Path) -> Result<String> {
        Ok(Puzzle::text(self.read(path)?, &self.limits)
            .map_err(|error| error.in_file(name(path)))?)
    }

    pub fn open_puzzle(&self, path: &Path) -> Result<Puzzle> {
        Ok(Puzzle::parse(&self.read_puzzle_text(path)?, &self.limits)
            .map_err(|error| error.in_file(name(path)))?)
    }

    pub fn write(&self, path: &Path, bytes: impl AsRef<[u8]>) -> Result<()> {
        if is_stream(path) {
            self.stream(bytes.as_ref())
        } else {
            outputs::check(
                path,
                &[],
                &*self.linked.lock().unwrap_or_else(PoisonError::into_inner),
            )?;
            Ok(file::write(path, bytes.as_ref())?)
        }
    }
}
