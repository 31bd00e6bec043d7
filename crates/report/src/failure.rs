//! The folder that a failed snapshot leaves under `target/jigsvg/`, and that `review` reads.

use std::path::{Path, PathBuf};
use std::{env, fs};

use jigsvg_input::file;
use jigsvg_render::{Diff, Error, Limits, Picture, Tolerance};
use serde::{Deserialize, Serialize};

use crate::{Change, Report};

const RECORD: &str = "failure.json";
const VERSION: u32 = 1;

/// A picture, and the SVG that it was drawn from if that is known.
pub type Version = (Picture, Option<String>);

/// What `review` needs to repeat the comparison: the snapshot's path, and the tolerance.
#[derive(Serialize, Deserialize)]
struct Record {
    version: u32,
    /// The accepted snapshot, which may have been replaced since.
    baseline: PathBuf,
    #[serde(default)]
    undrawn_source: Option<PathBuf>,
    levels: u8,
    pixels: u64,
}

/// The accepted snapshot that a test has failed against.
pub struct Baseline {
    /// Its picture's path.
    pub picture: PathBuf,
    /// The path of its SVG text, if that differs from the new one in what is not drawn.
    pub undrawn_source: Option<PathBuf>,
}

/// The root of the Cargo workspace that `inside` lies in.
pub fn workspace(inside: &Path) -> &Path {
    inside.ancestors().find(|folder| folder.join("Cargo.lock").is_file()).unwrap_or(inside)
}

/// Where the workspace around `inside` keeps its failures.
pub fn root(inside: &Path) -> PathBuf {
    workspace(inside)
        .join(env::var_os("CARGO_TARGET_DIR").unwrap_or("target".into()))
        .join("jigsvg")
}

/// Fills `folder` with both versions, their difference and a report, and gives the figures.
pub fn write(
    folder: &Path,
    baseline: Baseline,
    expected: Option<&Version>,
    actual: &Version,
    tolerance: Tolerance,
) -> Result<String, Error> {
    fs::create_dir_all(folder).map_err(|error| Error::Write(error).in_file(folder))?;
    for (name, (picture, text)) in
        expected.map(|version| ("expected", version)).into_iter().chain([("actual", actual)])
    {
        picture.save(folder.join(name).with_extension("png"))?;
        text.iter().try_for_each(|text| {
            file::write(&folder.join(name).with_extension("svg"), text.as_bytes())
        })?;
    }
    if let Some((expected, _)) = expected {
        file::write(
            &folder.join("difference.png"),
            &Diff::png(expected, &actual.0, tolerance, &Limits::default())?,
        )?;
    }
    let record = Record {
        version: VERSION,
        baseline: baseline.picture,
        undrawn_source: baseline.undrawn_source,
        levels: tolerance.levels,
        pixels: tolerance.pixels,
    };
    file::write(&folder.join(RECORD), &serde_json::to_vec(&record).unwrap_or_default())?;
    let change = compare(folder, expected, actual, &record)?;
    let summary = change.summary.clone();
    file::write(
        &folder.join("report.html"),
        Report::new(&change.name.clone(), vec![change]).to_html().as_bytes(),
    )?;
    Ok(summary)
}

/// The failure in `folder`, unless there is none or it has been accepted since.
pub fn read(folder: &Path) -> Result<Option<Change>, Error> {
    let record = fs::read(folder.join(RECORD))
        .ok()
        .and_then(|json| serde_json::from_slice::<Record>(&json).ok());
    let Some(record) = record else { return Ok(None) };
    let version = |name: &str| -> Result<Version, Error> {
        let stem = folder.join(name);
        Ok((
            Picture::open(stem.with_extension("png"))?,
            fs::read_to_string(stem.with_extension("svg")).ok(),
        ))
    };
    let actual = version("actual")?;
    let is_text_accepted =
        record.undrawn_source.as_ref().is_none_or(|path| fs::read_to_string(path).ok() == actual.1);
    if is_text_accepted
        && Picture::open(&record.baseline).is_ok_and(|accepted| accepted == actual.0)
    {
        return Ok(None);
    }
    let expected = folder.join("expected.png").exists().then(|| version("expected")).transpose()?;
    compare(folder, expected.as_ref(), &actual, &record).map(Some)
}

fn compare(
    folder: &Path,
    expected: Option<&Version>,
    actual: &Version,
    record: &Record,
) -> Result<Change, Error> {
    let name = folder.file_name().unwrap_or_default().to_string_lossy();
    let change = Change::of_pictures(
        &name,
        expected.map(|(picture, _)| picture),
        Some(&actual.0),
        Tolerance::new(record.levels, record.pixels),
    )?;
    let change = if record.undrawn_source.is_some() { change.with_undrawn(&[]) } else { change };
    Ok(match (expected.and_then(|(_, text)| text.as_ref()), &actual.1) {
        (Some(before), Some(after)) => change.with_text(before, after),
        _ => change,
    })
}
