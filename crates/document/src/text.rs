use std::collections::BTreeMap;

use jigsvg_input::declare_options;
use jigsvg_input::option::{ParseOptionError, invalid};
use serde::{Deserialize, Serialize};

use crate::language::carried_strings;

/// Every string that the player shows or announces, in English, as a JSON object.
pub const DEFAULT_STRINGS: &str = include_str!("strings/en.json");

declare_options! {
    /// The author's words. Each is plain text, never markup.
    #[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
    #[serde(default)]
    #[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
    pub struct Text {
        /// The puzzle's name.
        #[serde(skip_serializing_if = "Option::is_none")]
        title: Option<String> = None => { name: "title", placeholder: "TEXT", scope: Look },
        /// What the picture shows, for those who cannot see it.
        #[serde(skip_serializing_if = "Option::is_none")]
        description: Option<String> = None => { name: "description", placeholder: "TEXT", scope: Look },
        /// The message that is shown at the finish.
        #[serde(skip_serializing_if = "Option::is_none")]
        message: Option<String> = None => { name: "message", placeholder: "TEXT", scope: Look },
        /// Who made the picture.
        #[serde(skip_serializing_if = "Option::is_none")]
        credit: Option<String> = None => { name: "credit", placeholder: "TEXT", scope: Look },
        /// The language, as a tag such as de or ar-EG. It translates the player, and sets the direction.
        #[serde(skip_serializing_if = "Option::is_none")]
        lang: Option<String> = None => {
            name: "lang", placeholder: "TAG", scope: Look,
            must_be: "a language tag like de or ar-EG"
                if |lang: &Option<String>| lang.as_deref().is_none_or(is_language_tag),
        },
    }
    other_fields {
        /// Replacements for the player's own strings, by name.
        #[serde(skip_serializing_if = "BTreeMap::is_empty")]
        strings: BTreeMap<String, String> = BTreeMap::new(),
    }
    other_options {
        /// JSON that replaces the player's own strings, which `jigsvg strings` prints.
        { name: "strings", placeholder: "FILE", scope: Look, form: File, set: Text::set_strings },
    }
}

impl Text {
    /// Takes replacements for the player's strings from a JSON object.
    ///
    /// # Errors
    ///
    /// If `json` is not an object of strings, or names a string that the player does not have.
    /// The strings then stay as they were.
    pub fn set_strings(&mut self, json: &str) -> Result<(), ParseOptionError> {
        let strings: BTreeMap<String, String> =
            serde_json::from_str(jigsvg_input::without_bom(json)).map_err(|error| {
                invalid("strings", &format!("a JSON object of strings ({error})"))
            })?;
        if let Some(unknown) = strings.keys().find(|name| !default_strings().contains_key(*name)) {
            return Err(invalid(unknown, "the name of one of the player's strings"));
        }
        self.strings = strings;
        Ok(())
    }

    /// The title, or the player's word for a puzzle without one.
    pub fn shown_title(&self) -> String {
        self.title_with(&carried_strings(self.lang.as_deref()))
    }

    /// The same, where the built-in strings of its language are `translation`.
    pub(crate) fn title_with(&self, translation: &BTreeMap<String, String>) -> String {
        let own = self.title.as_ref().or(self.strings.get("title")).or(translation.get("title"));
        own.cloned().or_else(|| default_strings().remove("title")).unwrap_or_default()
    }

    /// These words, with those that are not set taken from `beneath`.
    pub(crate) fn over(self, mut beneath: Self) -> Self {
        beneath.strings.extend(self.strings);
        Self {
            title: self.title.or(beneath.title),
            description: self.description.or(beneath.description),
            message: self.message.or(beneath.message),
            credit: self.credit.or(beneath.credit),
            lang: self.lang.or(beneath.lang),
            strings: beneath.strings,
        }
    }
}

fn default_strings() -> BTreeMap<String, String> {
    serde_json::from_str(DEFAULT_STRINGS).unwrap_or_default()
}

fn is_language_tag(tag: &str) -> bool {
    let is_subtag =
        |part: &str| !part.is_empty() && part.bytes().all(|b| b.is_ascii_alphanumeric());
    tag.split(['-', '_']).all(is_subtag)
}

#[cfg(test)]
mod tests {
    use jigsvg_input::option::Declared;

    use super::*;

    #[test]
    fn the_title_falls_back_to_the_players_string() {
        let mut text = Text::default();
        assert_eq!(text.shown_title(), "Jigsaw puzzle");
        text.set_strings("\u{feff}{\"title\": \"Legpuzzel\"}").unwrap();
        assert_eq!(text.shown_title(), "Legpuzzel");
        assert_eq!(text.title("Harbour").shown_title(), "Harbour");
    }

    #[test]
    fn bad_strings_change_nothing() {
        let mut text = Text::default();
        for json in [r#"{"undo": "a", "udno": "b"}"#, r#"{"undo": 1}"#, "[]"] {
            assert!(text.set_strings(json).is_err(), "{json}");
            assert_eq!(text, Text::default());
        }
    }

    #[test]
    fn the_language_must_be_a_tag() {
        for (lang, is_tag) in [("de", true), ("ar-EG", true), ("de-", false), ("a\"b", false)] {
            assert_eq!(Text::default().lang(lang).check_ranges().is_ok(), is_tag, "{lang}");
        }
    }
}
