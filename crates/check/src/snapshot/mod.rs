//! Holding a subject against its accepted snapshot.

mod keep;
mod stored;

use std::fs;
use std::path::{Path, PathBuf};

use jigsvg_render::{Diff, Error, Limits, Source, Svg, Undrawn};
use serde::{Deserialize, Serialize};

pub use self::keep::{Kept, Update};
pub use self::stored::Stored;
use crate::compare::elements;
use crate::failure::Snapshot;
use crate::{Content, FailurePlace, Subject, Version};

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
    /// Whether it passes only because an older jigsvg drew the snapshot from the same text.
    pub is_outdated: bool,
    subject: &'a Subject,
    baseline: PathBuf,
    /// The accepted snapshot, or why there is none.
    expected: Result<Stored, String>,
    actual: Stored,
}

impl Stored {
    /// Reads the snapshot at `path`.
    ///
    /// # Errors
    ///
    /// As [`Stored::decode`], or [`Error::Read`], each with the file's name.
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
    /// that an older jigsvg drew does not match.
    ///
    /// # Errors
    ///
    /// If the subject cannot be drawn, or a later jigsvg wrote the snapshot.
    pub fn snapshot(&self, baseline: &Path, renews: bool) -> Result<Attempt<'_>, Error> {
        let expected = match Stored::open(baseline, &self.open.limits) {
            Err(error) if matches!(error.without_file(), Error::Setting(_)) => return Err(error),
            Err(_) if !baseline.exists() => Err("is missing".to_owned()),
            other => other.map_err(|error| format!("cannot be read: {}", error.without_file())),
        };
        // Better drawing changes pixels and finds more to warn of. Neither may fail a stored snapshot.
        let is_older = match (&expected, &self.content) {
            (Ok(expected), Content::Text(text)) => expected.is_outdated_picture_of(text),
            _ => false,
        };
        let is_outdated = is_older && !renews;
        let (source, undrawn) =
            if is_outdated { self.open_despite_warnings() } else { self.open() }?;
        let actual = Stored::of(Version::new(source, undrawn, &self.diff)?);
        let is_same = |expected: &Stored| {
            expected.has_undrawn_of(&actual) && self.compare(expected, &actual).matches
        };
        let matches = if is_older { is_outdated } else { expected.as_ref().is_ok_and(is_same) };
        Ok(Attempt {
            matches,
            is_outdated,
            subject: self,
            baseline: baseline.to_owned(),
            expected,
            actual,
        })
    }

    fn compare(&self, expected: &Stored, actual: &Stored) -> Diff {
        let [a, b] = [expected, actual].map(|stored| self.diff.blanked(&stored.picture));
        Diff::new(&a, &b, self.diff.tolerance)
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

    /// Whether the accepted snapshot has its text in files beside it, as version 1 had.
    pub fn has_text_files(&self) -> bool {
        self.expected.as_ref().is_ok_and(|expected| !expected.is_whole())
    }

    /// Leaves the failure for review, and gives the words to fail with.
    ///
    /// # Errors
    ///
    /// [`Error::Write`] if its folder cannot be filled.
    pub fn fail(&self, place: &FailurePlace, companions: Companions) -> Result<String, Error> {
        let (subject, expected) = (self.subject, self.expected.as_ref().ok());
        let differs_undrawn =
            expected.is_some_and(|expected| !expected.has_undrawn_of(&self.actual));
        let (mut verdict, notes) = match &self.expected {
            Ok(expected) => {
                let diff = subject.compare(expected, &self.actual);
                let svgs = self.redrawn(expected).zip(self.redrawn(&self.actual));
                let changed = svgs.map(|(before, after)| {
                    elements::changed(&before, &after, &diff.areas, &subject.diff)
                });
                (format!("has changed: {diff}"), elements::notes(&changed.unwrap_or_default()))
            }
            Err(reason) => (reason.clone(), Vec::new()),
        };
        verdict.extend(differs_undrawn.then(|| format!("; {}", Undrawn::describe(&[]))));
        let mut lines = vec![format!("the snapshot {:?} {verdict}", place.name())];
        lines.extend(notes.iter().take(MOST_LINES).map(|note| format!("  {}", note.text)));

        let snapshot = Snapshot::new(&self.baseline, &subject.diff, differs_undrawn, companions);
        let report = place.leave_snapshot(snapshot, expected, &self.actual, notes)?;
        lines.push(format!("look at {}", report.display()));
        lines.push(format!("and if it is right, run: jigsvg accept {}", place.argument()));
        Ok(lines.join("\n"))
    }

    /// A snapshot's text as an SVG under today's settings, if it still opens.
    fn redrawn(&self, stored: &Stored) -> Option<Box<Svg>> {
        let subject =
            Subject { content: Content::Text(stored.text.clone()?), ..self.subject.clone() };
        if let (Source::Svg(svg), _) = subject.open_despite_warnings().ok()? {
            Some(svg)
        } else {
            None
        }
    }
}
