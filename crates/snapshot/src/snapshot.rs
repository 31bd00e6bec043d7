//! Rendered snapshots, kept by insta and compared as pixels.
//!
//! An assertion makes two binary snapshots: the PNG, and the SVG text that explains it. insta would
//! compare their bytes, which change with the encoder, so it is given a comparator of our own. Its
//! panic is caught, so that a report can be written before the test fails.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use insta::internals::SnapshotContents;
use insta::{Comparator, Settings, Snapshot};
use jigsvg_render::{Diff, Limits, Picture};
use jigsvg_report::failure::{self, Baseline};
use jigsvg_report::stamp::Stamp;

use crate::Subject;
use crate::accepted::{self, Accepted};
use crate::quiet::passes;
use crate::subject::or_fail;

/// Where an assertion stands in the caller's code.
#[derive(Debug)]
#[allow(missing_docs, reason = "filled in by the macro")]
pub struct Site {
    pub name: Option<String>,
    pub function: &'static str,
    pub module: &'static str,
    pub file: &'static str,
    pub package: &'static str,
}

/// Hands the picture and then its text to insta through `assert`, which runs in the caller's crate.
///
/// # Panics
///
/// If the SVG cannot be drawn, or the snapshot is missing or differs and insta is not updating.
#[track_caller]
pub fn snapshot(subject: Subject, site: Site, assert: &dyn Fn(&str, Vec<u8>)) {
    let name = site.snapshot_name();
    let accepted = Accepted::new(&site, &name);
    let folder = failure::root(Path::new(site.package)).join(&accepted.stem);
    fs::remove_dir_all(&folder).ok();

    // Better drawing changes pixels and finds more to warn of. Neither may fail a stored snapshot.
    let is_outdated = accepted.is_outdated_picture_of(&subject.text);
    let is_kept = is_outdated && !accepted::is_updating();
    let svg = if is_kept { subject.parse_despite_warnings() } else { subject.parse() };
    let (actual, stamp) = (or_fail(svg.render(subject.scale)), Stamp::of(&svg));
    if is_kept {
        accepted::suggest_renewal(&name);
    }

    let decode = |file: &[u8]| Picture::decode(file, &Limits::default()).ok();
    let (ours, tolerance) = (actual.clone(), subject.tolerance);
    let differs_undrawn = !is_outdated && accepted.stamp().undrawn != stamp.undrawn;
    let is_match = move |file: &[u8]| match decode(file) {
        Some(_) if is_outdated => is_kept,
        Some(expected) => !differs_undrawn && Diff::new(&expected, &ours, tolerance).matches,
        None => false,
    };
    let mut settings = Settings::clone_current();
    settings.set_description(
        settings.description().map_or_else(|| stamp.to_string(), |own| format!("{own}\n{stamp}")),
    );
    let file = or_fail(actual.to_png());
    let picture =
        settings.bind(|| RecordingComparator::run(assert, &format!("{name}.png"), file, is_match));

    // The text only explains the picture, so it is renewed with the picture and never fails alone.
    let (text, unchanged) = (subject.text.clone(), picture.matched);
    let source = RecordingComparator::run(
        assert,
        &format!("{name}-source.svg"),
        text.clone().into(),
        move |old| unchanged || old == text.as_bytes(),
    );
    if picture.matched {
        assert!(
            source.passed,
            "the SVG text of snapshot {name:?} is missing; accept it with `cargo insta accept`"
        );
        return;
    }

    accepted.remove_leftovers();
    let old_text = source.accepted.and_then(|text| String::from_utf8(text).ok());
    let expected = picture.accepted.as_deref().and_then(decode).map(|picture| (picture, old_text));
    let baseline = Baseline {
        picture: accepted.picture(),
        undrawn_source: differs_undrawn.then(|| accepted.source()),
    };
    let figures = or_fail(failure::write(
        &folder,
        baseline,
        expected.as_ref(),
        &(actual, Some(subject.text)),
        tolerance,
    ));
    assert!(
        picture.passed,
        "snapshot {name:?} {}: {figures}\nlook at {}\nand if it is right, run `cargo insta accept`, or the test with INSTA_UPDATE=always",
        if expected.is_some() { "has changed" } else { "is missing" },
        folder.join("report.html").display(),
    );
}

impl Site {
    /// The name given, or the test's, numbered from its second use on.
    fn snapshot_name(&self) -> String {
        static USES: Mutex<BTreeMap<String, u32>> = Mutex::new(BTreeMap::new());
        let name = self.name.clone().unwrap_or_else(|| {
            // The macro gives the path of a function `here` that it declares inside the test.
            let function =
                self.function.trim_end_matches("::here").trim_end_matches("::{{closure}}");
            let mut uses = USES.lock().unwrap_or_else(PoisonError::into_inner);
            let count =
                *uses.entry(function.to_owned()).and_modify(|count| *count += 1).or_insert(1);
            let own = function.rsplit("::").next().unwrap_or(function);
            if count == 1 { own.to_owned() } else { format!("{own}-{count}") }
        });
        name.replace(['.', '/', '\\'], "_")
    }
}

/// Whether an accepted snapshot's bytes match what the test has made.
type Predicate = dyn Fn(&[u8]) -> bool + Send + Sync;

/// A comparator that also keeps what insta shows it, since insta alone knows where snapshots live.
#[derive(Clone)]
struct RecordingComparator {
    is_match: Arc<Predicate>,
    /// The accepted snapshot's bytes and whether they matched, once insta has shown them.
    seen: Arc<OnceLock<(Vec<u8>, bool)>>,
}

/// What came of one assertion through insta.
struct Outcome {
    /// The accepted snapshot's bytes, if there is one.
    accepted: Option<Vec<u8>>,
    matched: bool,
    /// insta lets a mismatch pass when it is told to update snapshots.
    passed: bool,
}

impl RecordingComparator {
    /// Asserts the snapshot `name` through insta, with `is_match` in place of its comparison.
    fn run(
        assert: &dyn Fn(&str, Vec<u8>),
        name: &str,
        bytes: Vec<u8>,
        is_match: impl Fn(&[u8]) -> bool + Send + Sync + 'static,
    ) -> Outcome {
        let comparator = Self { is_match: Arc::new(is_match), seen: Arc::default() };
        let mut settings = Settings::clone_current();
        settings.set_comparator(Box::new(comparator.clone()));
        let passed = passes(|| settings.bind(|| assert(name, bytes)));
        let (accepted, matched) = comparator.seen.get().cloned().unzip();
        Outcome { accepted, matched: matched.unwrap_or(false), passed }
    }
}

impl Comparator for RecordingComparator {
    fn matches(&self, reference: &Snapshot, _: &Snapshot) -> bool {
        let SnapshotContents::Binary(Some(bytes)) = reference.contents() else { return false };
        self.seen.get_or_init(|| (bytes.to_vec(), (self.is_match)(bytes))).1
    }

    fn dyn_clone(&self) -> Box<dyn Comparator> {
        Box::new(self.clone())
    }
}
