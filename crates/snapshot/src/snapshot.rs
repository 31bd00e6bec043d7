//! The snapshot assertion. `jigsvg-review` compares the pictures, and the files follow insta's
//! layout.

use std::fs;
use std::io::{self, Write};
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

use jigsvg_review::Companions;

use crate::Subject;
use crate::assertions::AssertionResult;
use crate::insta_bridge::{self, Assert};
use crate::name::SnapshotName;
use crate::site::Site;

/// Asserts that `subject` matches its accepted snapshot. `expression` is the Rust source text of
/// the macro's argument.
///
/// # Errors
///
/// Fails if the subject cannot be drawn, or if the snapshot is missing or differs and insta is not
/// configured to pass anyway.
pub fn snapshot(
    subject: Subject,
    site: Site,
    name: Option<String>,
    expression: &str,
    assert: Assert<'_>,
) -> AssertionResult {
    let name = SnapshotName::new(&site, name)?;
    if insta_bridge::is_text_snapshot(&name) {
        let taken = name.file("").display().to_string();
        return Err(format!(
            "{taken} is a snapshot of text; delete it, or give this snapshot a name of its own"
        )
        .into());
    }
    let (baseline, place) = (name.file(".png"), site.place(&name.failure()));
    let attempt = subject.0.snapshot(&baseline, insta_bridge::is_overwriting());
    let attempt = attempt.inspect_err(|_| place.clear())?;
    if let Some(rival) = name.conflicting_test(attempt.picture()).filter(|_| !attempt.matches) {
        let stem = &name.stem;
        return Err(format!(
            "{rival} draws another picture for the snapshot {stem:?}; give each test a name or a suffix of its own"
        )
        .into());
    }
    place.clear();
    let file = attempt.file()?;

    let pending = [".new", ".new.png"].map(|ending| name.file_name(ending)).into();
    let runs_insta =
        attempt.matches || insta_bridge::has_custom_mismatch_handling(&site.workspace());
    let run_insta =
        || insta_bridge::run_assertion(assert, &name, ".png", file.clone(), attempt.matches);
    let answer = runs_insta.then(|| panic::catch_unwind(AssertUnwindSafe(run_insta)));
    if matches!(answer, Some(Ok(()))) && fs::read(&baseline).is_ok_and(|stored| stored == file) {
        // insta has accepted the picture, but leaves stale files beside it.
        return Ok(attempt.accept(Companions { written: Vec::new(), pending })?);
    }
    if attempt.matches {
        answer
            .into_iter()
            .for_each(|answer| answer.unwrap_or_else(|cause| panic::resume_unwind(cause)));
        if attempt.has_text_files() {
            // Reference the separate SVG text file, or `cargo insta test --unreferenced` would
            // treat it as unused.
            insta_bridge::run_assertion(assert, &name, "-source.svg", Vec::new(), true);
        }
        if attempt.is_outdated {
            suggest_renewal(&name.stem);
        }
        return Ok(());
    }

    let header = insta_bridge::header(&site, expression);
    if !runs_insta {
        insta_bridge::write_pending(&name, &header, &file)?;
    }
    let message = attempt
        .fail(&place, Companions { written: vec![(name.file_name(""), header)], pending })?;
    match answer {
        Some(Ok(())) => eprintln!("{message}"),
        _ => return Err(message.into()),
    }
    Ok(())
}

/// Prints a note that an older jigsvg stored the snapshot `name`, and how to regenerate it. Prints
/// once per process, directly to standard error, since the output of a passing test is captured.
fn suggest_renewal(name: &str) {
    static SAID: Once = Once::new();
    SAID.call_once(|| {
        let remedy = "run the tests with INSTA_UPDATE=always to renew it and any others";
        writeln!(io::stderr(), "note: an older jigsvg stored the snapshot {name:?}; {remedy}").ok();
    });
}
