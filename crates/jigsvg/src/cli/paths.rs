//! Paths on the command line, where `-` is standard input or output.

use std::path::Path;

use crate::OpenOptions;

pub fn is_stream(path: &Path) -> bool {
    path == Path::new("-") || name_in_memory(path).is_some()
}

/// A path for a file that a host program holds in memory. No real path has a zero byte.
pub fn in_memory(name: &str) -> String {
    format!("\0{name}")
}

fn name_in_memory(path: &Path) -> Option<&Path> {
    path.to_str()?.strip_prefix('\0').map(Path::new)
}

pub fn is_folder(path: &Path) -> bool {
    !is_stream(path) && path.is_dir()
}

/// How messages name an input.
pub fn name(path: &Path) -> &Path {
    if is_stream(path) { name_in_memory(path).unwrap_or(Path::new("standard input")) } else { path }
}

pub fn has_ending(path: &Path, endings: &[&str]) -> bool {
    path.extension()
        .is_some_and(|ending| endings.iter().any(|one| ending.eq_ignore_ascii_case(one)))
}

/// `options`, with the input's own folder. Standard input has none.
pub fn beside(path: &Path, options: &OpenOptions) -> OpenOptions {
    if is_stream(path) { options.clone() } else { options.beside(path) }
}
