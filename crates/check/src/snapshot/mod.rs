//! Holding a subject against its accepted snapshot.

mod keep;
mod older;
mod stored;

use std::fs;
use std::path::{Path, PathBuf};

use jigsvg_render::{Diff, Error, Limits, Picture, Svg, Undrawn};
use serde::{Deserialize, Serialize};

pub use self::keep::{Kept, Update};
pub use self::stored::Stored;
use crate::compare::elements;
use crate::failure::Snapshot;
use crate::{FailurePlace, Subject, Version};

/// A failure's message has at most this many lines about changed elements.
const MOST_LINES: usize = 3;

/// The files that a test runner keeps beside a snapshot's picture, by their names.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Companions {
    /// Those to write when the snapshot is accepted, each with its text.
    pub written: Vec<(String, String)>,
    /// Those that await a decision, and go with it.
    pub pending: Vec<String>,
}

/// A subject that has been drawn and compared with its snapshot. Nothing has been written.
#[derive(Debug)]
pub struct Attempt<'a> {
    /// Whether it passes.
    pub matches: bool,
    /// Whether it passes against a snapshot that an older jigsvg stored, and that can be renewed.
    pub is_outdated: bool,
    subject: &'a Subject,
    baseline: PathBuf,
    /// The accepted snapshot, or why there is none.
    expected: Result<Stored, String>,
    actual: Stored,
    /// The scale of the actual picture.
    scale: f64,
    /// What the two differ in that their pictures do not show.
    undrawn: Vec<String>,
}

impl Stored {
    /// Reads the snapshot at `path`.
    ///
    /// # Errors
    ///
    /// As [`Stored::decode`], or [`Read`](jigsvg_render::ErrorKind::Read), each with the file's name.
    pub fn open(path: &Path, limits: &Limits) -> Result<Self, Error> {
        let (file, name) =
            (jigsvg_input::file::read(path, limits)?, path.file_name().unwrap_or_default());
        let beside = |name: &str| fs::read(path.with_file_name(name)).ok();
        Self::decode(&file, &name.to_string_lossy(), beside, limits)
            .map_err(|error| error.in_file(path))
    }

    /// The files beside the snapshot at `path` in which version 1 kept its text.
    pub fn text_files(path: &Path) -> Vec<PathBuf> {
        let names = stored::text_files(&path.file_name().unwrap_or_default().to_string_lossy());
        let paths =
            names.iter().map(|name| path.with_file_name(name)).filter(|path| path.is_file());
        paths.flat_map(|text| [text.with_extension(""), text]).collect()
    }
}

impl Subject {
    /// Draws the subject, and compares it with the snapshot at `baseline`. With `renews`, a snapshot
    /// that an older jigsvg stored does not match.
    ///
    /// # Errors
    ///
    /// If the subject cannot be drawn, or a later jigsvg wrote the snapshot.
    pub fn snapshot(&self, baseline: &Path, renews: bool) -> Result<Attempt<'_>, Error> {
        let mut expected = match Stored::open(baseline, &self.open.limits) {
            Err(error) if error.kind() == jigsvg_render::ErrorKind::InvalidValue => {
                return Err(error);
            }
            Err(_) if !baseline.exists() => Err("is missing".to_owned()),
            other => other.map_err(|error| format!("cannot be read: {}", error.message())),
        };
        let version = self.draw()?;
        let actual = Stored::of(&version, &self.open, self.diff.scale)?;
        let (mut matches, mut is_outdated, mut undrawn) = (false, false, Vec::new());
        if let Ok(expected) = &mut expected {
            expected.hide_as(&actual, &self.open.limits);
            if expected.is_current() {
                undrawn = expected.undrawn_differences(&actual);
                matches =
                    undrawn.is_empty() && self.compare(&expected.picture, &actual.picture).matches;
            } else {
                undrawn = self.undrawn_differences_from_older(expected, &actual);
                is_outdated =
                    !renews && self.matches_older(expected, &actual, &version, &undrawn)?;
                matches = is_outdated;
            }
        }
        // A later jigsvg finds more to warn of, which must not fail a snapshot that is unchanged.
        let is_excused = is_outdated && expected.as_ref().is_ok_and(|old| old.has_text_of(&actual));
        if let Some(svg) = version.svg().filter(|_| !is_excused) {
            self.ensure_drawn_right(svg)?;
        }
        let scale = version.enlarged.map_or(self.diff.scale, |(_, scale)| scale);
        let baseline = baseline.to_owned();
        Ok(Attempt {
            matches,
            is_outdated,
            subject: self,
            baseline,
            expected,
            actual,
            scale,
            undrawn,
        })
    }

    fn draw(&self) -> Result<Version, Error> {
        let (source, undrawn) = self.open_despite_warnings()?;
        Version::new(source, undrawn, &self.diff)
    }

    fn compare(&self, expected: &Picture, actual: &Picture) -> Diff {
        let [a, b] = [expected, actual].map(|picture| self.diff.blanked(picture));
        Diff::new(&a, &b, self.diff.tolerance)
    }

    /// A snapshot's text as an SVG under today's settings, if it still opens.
    fn reopened(&self, stored: &Stored) -> Option<Svg> {
        Svg::parse(stored.text.as_deref()?, &self.open).ok()
    }
}

impl Attempt<'_> {
    /// The bytes to store as the new snapshot.
    ///
    /// # Errors
    ///
    /// As [`Stored::encode`].
    pub fn file(&self) -> Result<Vec<u8>, Error> {
        self.actual.encode()
    }

    /// The picture that was drawn.
    pub fn picture(&self) -> &Picture {
        &self.actual.picture
    }

    /// Whether the accepted snapshot has its text in files beside it, as version 1 had.
    pub fn has_text_files(&self) -> bool {
        self.expected.as_ref().is_ok_and(|expected| !expected.is_whole())
    }

    /// Leaves the failure for review, and gives the words to fail with.
    ///
    /// # Errors
    ///
    /// [`Write`](jigsvg_render::ErrorKind::Write) if its folder cannot be filled.
    pub fn fail(&self, place: &FailurePlace, companions: Companions) -> Result<String, Error> {
        let (subject, expected) = (self.subject, self.expected.as_ref().ok());
        let (mut verdict, notes) = match &self.expected {
            Ok(expected) => {
                let diff = subject.compare(&expected.picture, &self.actual.picture);
                let options = subject.diff.clone().scale(self.scale);
                let svgs = subject.reopened(expected).zip(subject.reopened(&self.actual));
                let changed = svgs.map(|(before, after)| {
                    elements::changed(&before, &after, &diff.areas, &options)
                });
                let cause = match expected.has_other_inputs_than(&self.actual) {
                    true => "; its settings, style sheets, fonts or linked files have changed",
                    false => "",
                };
                (
                    format!("has changed: {diff}{cause}"),
                    elements::notes(&changed.unwrap_or_default()),
                )
            }
            Err(reason) => (reason.clone(), Vec::new()),
        };
        if !self.undrawn.is_empty() {
            verdict += &format!("; {}", Undrawn::describe(&self.undrawn));
        }
        let mut lines = vec![format!("the snapshot {:?} {verdict}", place.name())];
        lines.extend(notes.iter().take(MOST_LINES).map(|note| format!("  {}", note.text)));

        let snapshot =
            Snapshot::new(&self.baseline, &subject.diff, self.undrawn.clone(), companions);
        let (report, id) = place.leave_snapshot(snapshot, expected, &self.actual, notes)?;
        lines.push(format!("look at {}", report.display()));
        lines.push(format!("and if it is right, run: jigsvg accept {id}"));
        Ok(lines.join("\n"))
    }
}
