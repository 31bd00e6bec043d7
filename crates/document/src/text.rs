use std::collections::BTreeMap;

use jigsvg_geometry::ParseOptionError;
use serde::{Deserialize, Serialize};

/// Every string that the player shows or announces, in English, as a JSON object.
pub const DEFAULT_STRINGS: &str = include_str!("strings.json");

/// The author's words. Each is plain text, never markup.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Text {
    /// The puzzle's name.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub title: Option<String>,
    /// What the picture shows, for those who cannot see it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub description: Option<String>,
    /// Shown at the finish.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub message: Option<String>,
    /// Who made the picture.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub credit: Option<String>,
    /// The language of the words, as a tag like `de` or `ar-EG`. It sets the direction too.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lang: Option<String>,
    /// Replacements for the player's own strings, by name.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub strings: BTreeMap<String, String>,
}

impl Text {
    /// Takes replacement strings from a JSON object, and refuses a name that the player lacks.
    pub fn set_strings(&mut self, json: &str) -> Result<(), ParseOptionError> {
        let strings: BTreeMap<String, String> =
            serde_json::from_str(json.trim_start_matches('\u{feff}')).map_err(|error| {
                ParseOptionError::new("strings", &format!("a JSON object of strings ({error})"))
            })?;
        if let Some(unknown) = strings.keys().find(|name| !default_strings().contains_key(*name)) {
            return Err(ParseOptionError::new(
                unknown,
                "the name of a string; `jigsvg strings` lists them",
            ));
        }
        self.strings = strings;
        Ok(())
    }

    /// The title, or the player's word for a puzzle without one.
    pub fn shown_title(&self) -> String {
        let own = self.title.as_ref().or(self.strings.get("title")).cloned();
        own.or_else(|| default_strings().remove("title")).unwrap_or_default()
    }
}

fn default_strings() -> BTreeMap<String, String> {
    serde_json::from_str(DEFAULT_STRINGS).unwrap_or_default()
}
