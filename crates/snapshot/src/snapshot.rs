//! Rendered snapshots: judged by `jigsvg-review`, and kept as insta keeps its own.

use std::fs;
use std::io::{self, Write};
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

use jigsvg_review::Companions;

use crate::Subject;
use crate::assertions::Asserted;
use crate::insta_side::{self, Assert};
use crate::name::Name;
use crate::site::Site;

/// Holds `subject` against its snapshot. `expression` is its source text.
///
/// # Errors
///
/// If it cannot be drawn, or the snapshot is missing or differs and insta does not let that pass.
pub fn snapshot(
    subject: Subject,
    site: Site,
    name: Option<String>,
    expression: &str,
    assert: Assert<'_>,
) -> Asserted {
    let name = Name::new(&site, name)?;
    if insta_side::holds_text(&name) {
        let taken = name.file("").display().to_string();
        return Err(format!(
            "{taken} is a snapshot of text; delete it, or give this one a name of its own"
        )
        .into());
    }
    let (baseline, place) = (name.file(".png"), site.place(&name.failure()));
    let attempt = subject.0.snapshot(&baseline, insta_side::is_overwriting());
    let attempt = attempt.inspect_err(|_| place.clear())?;
    if let Some(rival) = name.rival(attempt.picture()).filter(|_| !attempt.matches) {
        let stem = &name.stem;
        return Err(format!(
            "{rival} draws another picture for the snapshot {stem:?}; give each test a name or a suffix of its own"
        )
        .into());
    }
    place.clear();
    let file = attempt.file()?;

    let pending = [".new", ".new.png"].map(|ending| name.file_name(ending)).into();
    let is_told = attempt.matches || insta_side::is_steered(&site.workspace());
    let tell = || insta_side::tell(assert, &name, ".png", file.clone(), attempt.matches);
    let answer = is_told.then(|| panic::catch_unwind(AssertUnwindSafe(tell)));
    if matches!(answer, Some(Ok(()))) && fs::read(&baseline).is_ok_and(|stored| stored == file) {
        // insta has accepted the picture, but leaves stale files beside it.
        return Ok(attempt.accept(Companions { written: Vec::new(), pending })?);
    }
    if attempt.matches {
        answer
            .into_iter()
            .for_each(|answer| answer.unwrap_or_else(|cause| panic::resume_unwind(cause)));
        if attempt.has_text_files() {
            // Otherwise `cargo insta test --unreferenced` would take the text for an orphan.
            insta_side::tell(assert, &name, "-source.svg", Vec::new(), true);
        }
        if attempt.is_outdated {
            suggest_renewal(&name.stem);
        }
        return Ok(());
    }

    let header = insta_side::header(&site, expression);
    if !is_told {
        insta_side::leave_pending(&name, &header, &file)?;
    }
    let message = attempt
        .fail(&place, Companions { written: vec![(name.file_name(""), header)], pending })?;
    match answer {
        Some(Ok(())) => eprintln!("{message}"),
        _ => return Err(message.into()),
    }
    Ok(())
}

/// Says once, past the capture of a passing test's output, that snapshots can be renewed.
fn suggest_renewal(name: &str) {
    static SAID: Once = Once::new();
    SAID.call_once(|| {
        let remedy = "run the tests with INSTA_UPDATE=always to renew it and any others";
        writeln!(io::stderr(), "note: an older jigsvg stored the snapshot {name:?}; {remedy}").ok();
    });
}
