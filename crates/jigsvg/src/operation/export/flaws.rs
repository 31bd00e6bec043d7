//! The warnings for a cut that would not hold at the size at which it is exported.

use std::collections::BTreeSet;

use crate::operation::prelude::*;
use crate::{Check, CutLines, FileWarning, Finding};

/// For each check of the material, the kind of its warning and the fault of the pieces that it
/// names.
const KINDS: [(Check, &str, &str); 3] = [
    (Check::Neck, "thin-neck", "may break"),
    (Check::Lock, "loose-piece", "may come loose"),
    (Check::Unique, "false-mate", "may fit in a wrong place"),
];

/// Returns a warning about `output` for each check that has `findings` in `lines`. `picture` is the
/// puzzle's picture, if it is known.
pub fn warnings(
    output: &Output,
    lines: &CutLines,
    findings: &[Finding],
    picture: Option<&Input>,
) -> Vec<FileWarning> {
    if findings.is_empty() {
        return Vec::new();
    }
    let remedy = remedy(lines, picture);
    let warning = |(check, kind, fault)| {
        let own = || findings.iter().filter(move |finding| finding.check == check);
        let (first, pieces) = (
            own().next()?,
            own().flat_map(|finding| &finding.pieces).collect::<BTreeSet<_>>().len(),
        );
        let count = if pieces == 1 { "1 piece".to_owned() } else { format!("{pieces} pieces") };
        Some(FileWarning::new(
            output.name(),
            kind,
            format!("{count} {fault} ({}: {}); {remedy}", first.heading(), first.message),
        ))
    };
    KINDS.into_iter().filter_map(warning).collect()
}

/// Returns the advice to cut again, which ends with the command that does so.
fn remedy(lines: &CutLines, picture: Option<&Input>) -> String {
    let Some(options) = lines.recipe.holding_options(&lines.cut, &lines.size) else {
        return "no size helps, so check these pieces before you cut".to_owned();
    };
    let material = [
        ("size", options.size.map(|size| size.to_string())),
        ("kerf", options.kerf.map(|kerf| kerf.to_string())),
        ("least-neck", options.least_neck.map(|neck| neck.to_string())),
    ];
    let material = material.into_iter().filter_map(|(name, text)| Some((name, text?)));
    let quoted = |text: &str| shlex::try_quote(text).map_or_else(|_| "''".to_owned(), Into::into);
    let flag = |(name, text): (&str, String)| {
        format!(" --{name}{}{}", if text.starts_with('-') { '=' } else { ' ' }, quoted(&text))
    };
    let added: String = material.map(flag).collect();
    let flags: String = lines.recipe.settings.iter().cloned().map(flag).collect();
    let picture = picture
        .and_then(Input::as_path)
        .map_or("PICTURE".to_owned(), |path| quoted(&path.to_string_lossy()));
    let advice = match (options.size == Some(lines.size), lines.recipe.is_complete()) {
        _ if options.least_neck != lines.recipe.options.least_neck => {
            "the shapes themselves are this thin, so simplify them, or accept thinner wood with"
                .to_owned()
        }
        (true, true) => "cut the picture again for this size".to_owned(),
        (false, true) => {
            "this size is too small for so many pieces, so cut the picture again larger".to_owned()
        }
        // The record does not say which figures were cut, or how a mask was fitted.
        (_, false) => format!("repeat your own cut command with{added} added, which is roughly"),
    };
    format!("{advice}: jigsvg cut {picture}{flags}{added}")
}
