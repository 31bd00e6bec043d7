use std::collections::BTreeMap;

use jigsvg_input::declare_options;
use jigsvg_input::option::{ParseOptionError, invalid};
use serde::{Deserialize, Serialize};

use crate::language::strings_to_embed;

/// Every string that the player shows or announces, in English, as a JSON object.
pub const DEFAULT_STRINGS: &str = include_str!("strings/en.json");

declare_options! {
    /// The text that an author supplies for a puzzle, such as its title. Each value is plain text,
    /// never markup.
    #[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
    #[serde(default)]
    #[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
    pub struct Text {
        /// The puzzle's title.
        #[serde(skip_serializing_if = "Option::is_none")]
        title: Option<String> = None => { name: "title", placeholder: "TEXT", scope: Look },
        /// A description of the picture, for people who cannot see it.
        #[serde(skip_serializing_if = "Option::is_none")]
        description: Option<String> = None => { name: "description", placeholder: "TEXT", scope: Look },
        /// The message that is shown when the puzzle is finished.
        #[serde(skip_serializing_if = "Option::is_none")]
        message: Option<String> = None => { name: "message", placeholder: "TEXT", scope: Look },
        /// The credit that names the picture's creator.
        #[serde(skip_serializing_if = "Option::is_none")]
        credit: Option<String> = None => { name: "credit", placeholder: "TEXT", scope: Look },
        /// The puzzle's language, as a tag such as de or ar-EG. It selects the player's translation
        /// and the text direction.
        #[serde(skip_serializing_if = "Option::is_none")]
        lang: Option<String> = None => {
            name: "lang", placeholder: "TAG", scope: Look,
            must_be: "a language tag like de or ar-EG"
                if |lang: &Option<String>| lang.as_deref().is_none_or(is_language_tag),
        },
    }
    other_fields {
        /// Replacements for the player's built-in interface strings, by string name.
        #[serde(skip_serializing_if = "BTreeMap::is_empty")]
        strings: BTreeMap<String, String> = BTreeMap::new(),
    }
    other_options {
        /// JSON that replaces the player's built-in interface strings, which `jigsvg strings`
        /// prints.
        { name: "strings", placeholder: "FILE", scope: Look, form: File, set: Text::set_strings },
    }
}

impl Text {
    /// Sets the replacements for the player's interface strings from a JSON object, keyed by string
    /// name.
    ///
    /// # Errors
    ///
    /// Fails if `json` is not an object of strings, or names a string that the player does not
    /// have. The current replacements are then unchanged.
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

    /// Returns the puzzle's title, or the player's default title if none is set.
    pub fn shown_title(&self) -> String {
        self.title_with(&strings_to_embed(self.lang.as_deref()))
    }

    /// Returns the puzzle's title, or the player's default title if none is set. The default is
    /// taken from the author's replacement strings, then from `translation`, then from English.
    pub(crate) fn title_with(&self, translation: &BTreeMap<String, String>) -> String {
        let own = self.title.as_ref().or(self.strings.get("title")).or(translation.get("title"));
        own.cloned().or_else(|| default_strings().get("title").cloned()).unwrap_or_default()
    }

    /// Returns this text, with each unset field taken from `fallback`.
    pub(crate) fn with_fallback(self, mut fallback: Self) -> Self {
        fallback.strings.extend(self.strings);
        Self {
            title: self.title.or(fallback.title),
            description: self.description.or(fallback.description),
            message: self.message.or(fallback.message),
            credit: self.credit.or(fallback.credit),
            lang: self.lang.or(fallback.lang),
            strings: fallback.strings,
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
