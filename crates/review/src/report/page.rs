//! Builds the report's HTML page.

use schemars::{JsonSchema, SchemaGenerator};
use serde::Serialize;

use super::change::{Change, Detail};

const PAGE: &str = include_str!("../../assets/report.html");
const STYLE: &str = include_str!("../../assets/report.css");
const SCRIPT: &str = include_str!("../../assets/report.js");

/// A list of picture changes and findings, which can be written as an HTML page for review in a
/// browser.
#[derive(Clone, Debug)]
pub struct Report {
    title: String,
    changes: Vec<Change>,
}

/// The title and the list of changes, which the report page parses when it loads.
#[derive(Serialize, JsonSchema)]
struct ReportData<'a> {
    title: &'a str,
    changes: Vec<Entry<'a>>,
}

/// One entry of the report, with the hashes that the page uses to group similar changes. The hashes
/// are strings, since JavaScript's numbers cannot hold 64 bits.
#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[schemars(rename = "Change")]
struct Entry<'a> {
    #[serde(flatten)]
    change: &'a Change,
    /// A hash that is equal for changes with identical changed pixels.
    signature: Option<String>,
    /// A hash that is equal for changes that add and remove the same words in their SVG text.
    edit: Option<String>,
    /// The number of words that were added to or removed from the SVG text.
    edit_count: u64,
    /// Whether the change is a failed snapshot, whose id can be passed to `jigsvg accept` or
    /// `jigsvg reject`.
    decidable: bool,
}

/// Adds the JSON schemas of the report page's data to `generator`. The page's TypeScript types are
/// generated from these schemas.
pub fn add_schemas(generator: &mut SchemaGenerator) {
    generator.subschema_for::<ReportData<'_>>();
    generator.subschema_for::<Detail>();
}

impl Report {
    /// Creates a report of `changes`. The page lists those with the most changed pixels first, and
    /// keeps the given order for ties.
    pub fn new(title: &str, changes: Vec<Change>) -> Self {
        Self { title: title.to_owned(), changes }
    }

    /// Returns the report's changes.
    pub fn into_changes(self) -> Vec<Change> {
        self.changes
    }

    /// Returns the report as a self-contained HTML page. Names and texts are embedded only as JSON,
    /// so they cannot inject markup.
    pub fn to_html(&self) -> String {
        let details = self
            .changes
            .iter()
            .enumerate()
            .map(|(index, change)| json_script(&format!("change-{index}"), &change.detail));
        let details: String = details.collect();
        let entries = self.changes.iter().map(|change| Entry {
            change,
            signature: change.signature.map(|hash| hash.to_string()),
            edit: change.edit.map(|edit| edit.words.to_string()),
            edit_count: change.edit.map_or(0, |edit| edit.count),
            decidable: change.is_decidable,
        });
        let report =
            json_script("report", &ReportData { title: &self.title, changes: entries.collect() });
        format!("{PAGE}<style>{STYLE}</style>\n{report}{details}<script>{SCRIPT}</script>\n")
    }
}

/// Returns a `<script>` element with this `id` that holds `value` as JSON. Each `<` is escaped, so
/// that no string can close the element.
fn json_script(id: &str, value: &impl Serialize) -> String {
    let json = serde_json::to_string(value).unwrap_or_default().replace('<', "\\u003c");
    format!("<script type=\"application/json\" id=\"{id}\">{json}</script>\n")
}
