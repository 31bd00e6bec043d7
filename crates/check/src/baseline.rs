//! [`Baseline`], a stored list of known findings, so that a check fails only on new ones.

use std::collections::BTreeMap;
use std::fmt;

use jigsvg_render::Error;
use serde::{Deserialize, Serialize};

use crate::check::Check;
use crate::element::Element;
use crate::verdict::{ElementFinding, Verdict};

const FORMAT: &str = "jigsvg-baseline";
const VERSION: u32 = 1;

/// The findings that are known in a set of files.
///
/// A finding is identified by its file, its rule, and its elements' words or names. Lines,
/// positions and measurements play no part, so a finding stays known when other parts of the
/// picture change. Findings that are identified alike are counted, so one more of them is new.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Baseline(BTreeMap<String, Counts>);

/// The number of times that each finding occurs in one file.
type Counts = BTreeMap<Fingerprint, usize>;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
struct Fingerprint {
    check: Check,
    elements: Vec<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    attribute: Option<String>,
}

/// One entry of a [`Baseline`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct KnownFinding {
    file: String,
    #[serde(flatten)]
    fingerprint: Fingerprint,
    count: usize,
}

#[derive(Deserialize)]
struct Header {
    format: String,
    version: u32,
}

#[derive(Deserialize)]
struct Entries {
    findings: Vec<KnownFinding>,
}

impl Baseline {
    /// Parses the text of a baseline file.
    ///
    /// # Errors
    ///
    /// [`InvalidValue`](jigsvg_render::ErrorKind::InvalidValue) if the text is not a baseline, or a
    /// newer jigsvg wrote it.
    pub fn parse(text: &str) -> Result<Self, Error> {
        let invalid = |cause: &dyn fmt::Display| {
            Error::invalid(format!(
                "this is not a baseline of findings: {cause}; repair it, or delete it and write it again"
            ))
        };
        let Header { format, version } =
            serde_json::from_str(text).map_err(|cause| invalid(&cause))?;
        if format != FORMAT {
            return Err(invalid(&format_args!("its format is {format:?}")));
        }
        if version > VERSION {
            return Err(Error::invalid(format!(
                "the baseline has version {version}, and this jigsvg reads {VERSION}; upgrade jigsvg"
            )));
        }
        let Entries { findings } = serde_json::from_str(text).map_err(|cause| invalid(&cause))?;
        let mut baseline = Self::default();
        for KnownFinding { file, fingerprint, count } in findings {
            let total = baseline.0.entry(file).or_default().entry(fingerprint).or_default();
            *total = total.saturating_add(count);
        }
        Ok(baseline)
    }

    /// Returns the text of the baseline file: JSON with one sorted entry on each line.
    pub fn to_json(&self) -> String {
        let entries = self.0.iter().flat_map(|(file, counts)| entries(file, counts.clone()));
        let lines: Vec<_> = entries
            .map(|entry| format!("\n    {}", serde_json::to_string(&entry).unwrap_or_default()))
            .collect();
        format!(
            "{{\n  \"format\": \"{FORMAT}\",\n  \"version\": {VERSION},\n  \"findings\": [{}\n  ]\n}}\n",
            lines.join(",")
        )
    }

    /// Returns the names of the files that have known findings, sorted.
    pub fn files(&self) -> impl Iterator<Item = &str> {
        self.0.keys().map(String::as_str)
    }

    /// Replaces the known findings of `file` with those of `verdict`. The entries of the rules in
    /// `skipped` are kept, since the verdict says nothing about those rules.
    pub fn record(&mut self, file: &str, verdict: &Verdict, skipped: &[Check]) {
        let mut kept = self.0.remove(file).unwrap_or_default();
        kept.retain(|entry, _| skipped.contains(&entry.check));
        self.0.extend((!kept.is_empty()).then(|| (file.to_owned(), kept)));
        for finding in &verdict.findings {
            *self
                .0
                .entry(file.to_owned())
                .or_default()
                .entry(Fingerprint::of(finding))
                .or_default() += 1;
        }
    }

    /// Removes the findings that are known for `file` from `verdict`, and counts them in
    /// [`Verdict::known`]. Returns the file's entries that no longer occur.
    pub fn excuse(&self, file: &str, verdict: &mut Verdict) -> Vec<KnownFinding> {
        let (mut unused, found) =
            (self.0.get(file).cloned().unwrap_or_default(), verdict.findings.len());
        verdict.findings.retain(|finding| {
            let left = unused.get_mut(&Fingerprint::of(finding)).filter(|left| **left > 0);
            left.map(|left| *left -= 1).is_none()
        });
        verdict.known = Some(found - verdict.findings.len()).filter(|known| *known > 0);
        verdict.ok = verdict.findings.is_empty();
        entries(file, unused).collect()
    }
}

fn entries(file: &str, counts: Counts) -> impl Iterator<Item = KnownFinding> {
    let counts = counts.into_iter().filter(|(_, count)| *count > 0);
    counts.map(|(fingerprint, count)| KnownFinding { file: file.to_owned(), fingerprint, count })
}

impl Fingerprint {
    /// Two overlapping elements are sorted, since their drawing order may change. For other rules
    /// the second element is left out, since shapes rarely have stable names.
    fn of(finding: &ElementFinding) -> Self {
        let named = if finding.check == Check::Clear { 2 } else { 1 };
        let mut elements: Vec<_> =
            finding.elements.iter().take(named).map(Element::identity).collect();
        elements.sort();
        Self { check: finding.check, elements, attribute: finding.attribute.clone() }
    }
}

impl KnownFinding {
    /// Returns the rule of the known finding.
    pub fn check(&self) -> Check {
        self.fingerprint.check
    }
}

impl fmt::Display for KnownFinding {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Fingerprint { check, elements, .. } = &self.fingerprint;
        write!(out, "{}: {} [{check}]", self.file, elements.join(" and "))?;
        if self.count > 1 { write!(out, ", {} times", self.count) } else { Ok(()) }
    }
}
