use serde::Serialize;
use serde_json::json;

use super::change::Change;

const PAGE: &str = include_str!("../../assets/report.html");
const STYLE: &str = include_str!("../../assets/report.css");
const SCRIPT: &str = include_str!("../../assets/report.js");

/// Changes, to be looked at in a browser.
#[derive(Clone, Debug, Serialize)]
pub struct Report {
    title: String,
    changes: Vec<Change>,
}

impl Report {
    /// A report of these changes. The page lists the largest first, and those of one size in this order.
    pub fn new(title: &str, changes: Vec<Change>) -> Self {
        Self { title: title.to_owned(), changes }
    }

    /// The page. Names and texts reach it only as JSON, so none can become markup.
    pub fn to_html(&self) -> String {
        let details = self
            .changes
            .iter()
            .enumerate()
            .map(|(index, change)| data(&format!("change-{index}"), &change.detail));
        let details: String = details.collect();
        let entry = |change: &Change| {
            // JavaScript's numbers cannot hold a hash.
            let hashes = [change.signature, change.edit.map(|edit| edit.words)];
            let [signature, edit] = hashes.map(|hash| hash.map(|hash| hash.to_string()));
            json!({
                "signature": signature, "edit": edit, "decidable": change.is_decidable,
                "editCount": change.edit.map_or(0, |edit| edit.count),
            })
        };
        let entries: Vec<_> = self.changes.iter().map(entry).collect();
        format!(
            "{PAGE}<style>{STYLE}</style>\n{}{}{details}<script>{SCRIPT}</script>\n",
            data("report", self),
            data("entries", &entries)
        )
    }
}

/// `value` as a JSON script element. Each `<` is escaped, so that no string can close the element.
fn data(id: &str, value: &impl Serialize) -> String {
    let json = serde_json::to_string(value).unwrap_or_default().replace('<', "\\u003c");
    format!("<script type=\"application/json\" id=\"{id}\">{json}</script>\n")
}
