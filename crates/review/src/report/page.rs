//! The report's HTML page.

use schemars::{JsonSchema, SchemaGenerator};
use serde::Serialize;

use super::change::{Change, Detail};

const PAGE: &str = include_str!("../../assets/report.html");
const STYLE: &str = include_str!("../../assets/report.css");
const SCRIPT: &str = include_str!("../../assets/report.js");

/// Changes, to be looked at in a browser.
#[derive(Clone, Debug)]
pub struct Report {
    title: String,
    changes: Vec<Change>,
}

/// The data that the page reads when it opens.
#[derive(Serialize, JsonSchema)]
struct ReportData<'a> {
    title: &'a str,
    changes: Vec<Entry<'a>>,
}

/// A change, with what the page needs for grouping it. Hashes are text, since JavaScript's numbers
/// cannot hold 64 bits.
#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[schemars(rename = "Change")]
struct Entry<'a> {
    #[serde(flatten)]
    change: &'a Change,
    /// A hash that is equal for changes with identical changed pixels.
    signature: Option<String>,
    /// A hash that is equal for changes in whose SVG text the same words were edited.
    edit: Option<String>,
    /// The number of words that were added to or removed from the SVG text.
    edit_count: u64,
    /// Whether `jigsvg accept` and `jigsvg reject` take the change's id.
    decidable: bool,
}

/// Adds the schemas of the page's data, from which its TypeScript types are generated.
pub fn add_schemas(generator: &mut SchemaGenerator) {
    generator.subschema_for::<ReportData<'_>>();
    generator.subschema_for::<Detail>();
}

impl Report {
    /// A report of these changes. The page lists the largest first, and those of one size in this order.
    pub fn new(title: &str, changes: Vec<Change>) -> Self {
        Self { title: title.to_owned(), changes }
    }

    /// Returns the report's changes.
    pub fn into_changes(self) -> Vec<Change> {
        self.changes
    }

    /// The page. Names and texts reach it only as JSON, so none can become markup.
    pub fn to_html(&self) -> String {
        let details = self
            .changes
            .iter()
            .enumerate()
            .map(|(index, change)| data(&format!("change-{index}"), &change.detail));
        let details: String = details.collect();
        let entries = self.changes.iter().map(|change| Entry {
            change,
            signature: change.signature.map(|hash| hash.to_string()),
            edit: change.edit.map(|edit| edit.words.to_string()),
            edit_count: change.edit.map_or(0, |edit| edit.count),
            decidable: change.is_decidable,
        });
        let report = data("report", &ReportData { title: &self.title, changes: entries.collect() });
        format!("{PAGE}<style>{STYLE}</style>\n{report}{details}<script>{SCRIPT}</script>\n")
    }
}

/// `value` as a JSON script element. Each `<` is escaped, so that no string can close the element.
fn data(id: &str, value: &impl Serialize) -> String {
    let json = serde_json::to_string(value).unwrap_or_default().replace('<', "\\u003c");
    format!("<script type=\"application/json\" id=\"{id}\">{json}</script>\n")
}
