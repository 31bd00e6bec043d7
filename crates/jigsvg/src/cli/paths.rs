//! Paths on the command line, where `-` is standard input or output.

use std::path::Path;

use jigsvg::OpenOptions;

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
