//! Choosing and checking the names of outputs.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use jigsvg_input::file;
use same_file::Handle;

use crate::cli::paths::{self, has_ending, is_stream};
use crate::{Error, Limits, Puzzle};
use jigsvg_document::is_puzzle;

/// Refuses an output that has the wrong ending, is one of the inputs under any name, or cannot be
/// written.
pub fn check<'a>(
    output: &Path,
    endings: &[&str],
    inputs: impl IntoIterator<Item = &'a (impl AsRef<Path> + 'a)>,
) -> Result<()> {
    let fitting = output.extension().is_none() || endings.is_empty() || has_ending(output, endings);
    ensure!(
        fitting,
        "{}: this command writes .{}; name the output so",
        output.display(),
        endings.join(" or .")
    );
    let overwrites = inputs.into_iter().any(|input| is_same(input.as_ref(), output));
    ensure!(
        !overwrites,
        "{}: that would overwrite an input, or a file that one links to; choose another output",
        output.display()
    );
    if !is_stream(output) {
        file::check_writable(output)?;
    }
    Ok(())
}

/// Refuses an output that the user did not name, if a file is there whose text lacks `mark`.
pub fn check_unnamed(output: &Path, mark: &str) -> Result<()> {
    Ok(file::check_ours(output, |old| String::from_utf8_lossy(old).contains(mark))?)
}

/// Refuses to replace a puzzle that the user did not name as the output, if anything would be lost.
pub fn check_unnamed_puzzle(output: &Path, limits: &Limits) -> Result<()> {
    file::check_ours(output, |old| is_puzzle(&jigsvg_input::text::decode(old).text))?;
    if !fs::metadata(output).is_ok_and(|old| old.len() > 0) {
        return Ok(());
    }
    let name = output.display();
    let holds = match Puzzle::open(output, limits)
        .or_else(|_| Puzzle::open(output, &Limits::default()))
    {
        Ok(old) if old.clock().moves > 0 || old.regions().len() < old.piece_count() as usize => {
            "a game that has been played".to_owned()
        }
        Ok(old) if let Some(list) = old.additions() => {
            format!("what was added to it: {list}")
        }
        Ok(_) => return Ok(()),
        Err(_) => "a puzzle that cannot be read, and may have been played".to_owned(),
    };
    bail!("{name}: it holds {holds}; choose another name with -o, or give -o {name} to replace it")
}

/// Refuses a folder for pieces if one of the `inputs` is there under a piece's name.
pub fn check_piece_folder(folder: &Path, inputs: &[PathBuf]) -> Result<()> {
    let names = inputs.iter().filter_map(|input| input.file_name());
    let mut pieces = names.filter(|name| name.to_string_lossy().starts_with("piece-"));
    pieces.try_for_each(|name| check(&folder.join(name), &[], inputs))
}

pub fn make_folder(folder: &Path) -> Result<()> {
    fs::create_dir_all(folder)
        .with_context(|| format!("{}: cannot make this folder", folder.display()))
}

fn is_same(input: &Path, output: &Path) -> bool {
    if is_stream(output) || !output.exists() {
        return input == output && !is_stream(output);
    }
    // Opening a pipe or a device to identify it could block.
    let identify = |path: &Path| path.is_file().then(|| Handle::from_path(path).ok()).flatten();
    let input = if is_stream(input) { Handle::stdin().ok() } else { identify(input) };
    input.is_some() && input == identify(output)
}

/// One output for each picture. In a folder, each is named after its picture.
pub fn for_puzzles(pictures: &[PathBuf], output: Option<&Path>) -> Result<Vec<PathBuf>> {
    let is_folder = |path: &Path| {
        paths::is_folder(path) || path.to_string_lossy().ends_with(std::path::is_separator)
    };
    let output = output.unwrap_or(Path::new("puzzle.svg"));
    if pictures.len() == 1 && !is_folder(output) {
        return Ok(vec![output.to_owned()]);
    }
    let is_file = is_stream(output) || has_ending(output, &["svg", "html"]);
    ensure!(is_folder(output) || !is_file, "several pictures need a folder; name one with -o DIR");
    make_folder(output)?;
    let mut taken = BTreeSet::new();
    let unique = |picture: &PathBuf| {
        let stem = if is_stream(picture) {
            "puzzle".into()
        } else {
            picture.file_stem().unwrap_or_default().to_string_lossy()
        };
        let mut names = (1..).map(|count| {
            if count == 1 { format!("{stem}.svg") } else { format!("{stem}-{count}.svg") }
        });
        output.join(names.find(|name| taken.insert(name.to_lowercase())).unwrap_or_default())
    };
    Ok(pictures.iter().map(unique).collect())
}
