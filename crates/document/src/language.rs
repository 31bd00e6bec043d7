//! The built-in translations of the player's interface strings.
//!
//! A puzzle stores the translation for its own language in its metadata, so the player script
//! inside a file includes no translations.

use std::collections::BTreeMap;

use crate::DEFAULT_STRINGS;

macro_rules! translations {
    ($($tag:literal)+) => {
        &[("en", DEFAULT_STRINGS), $(($tag, include_str!(concat!("strings/", $tag, ".json")))),+]
    };
}

const TRANSLATIONS: &[(&str, &str)] =
    translations!("ar" "de" "es" "fr" "it" "ja" "ko" "nl" "pl" "pt" "ru" "zh" "zh-hant");

/// Returns the language tags, such as `de`, for which the player's strings are built in.
pub fn languages() -> impl Iterator<Item = &'static str> {
    TRANSLATIONS.iter().map(|&(tag, _)| tag)
}

/// Returns the player's strings as JSON in the language of `tag`, such as `de` or `pt-BR`. Returns
/// `None` if that language is not built in.
pub fn translation(tag: &str) -> Option<&'static str> {
    let tag = tag.to_ascii_lowercase();
    let subtags: Vec<_> = tag.split(['-', '_']).collect();
    let language = match subtags[..] {
        ["zh", "hant" | "tw" | "hk" | "mo", ..] => "zh-hant",
        _ => subtags[0],
    };
    TRANSLATIONS.iter().find(|&&(own, _)| own == language).map(|&(_, json)| json)
}

/// Returns the translated player strings, by name, that a puzzle in the language `tag` must store.
/// The map is empty for an unknown language, and for English, which the player includes itself.
pub(crate) fn strings_to_embed(tag: Option<&str>) -> BTreeMap<String, String> {
    let json = tag.and_then(translation).filter(|&json| json != DEFAULT_STRINGS);
    json.and_then(|json| serde_json::from_str(json).ok()).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    /// Parses a translation, and returns each string's name with the names of its placeholders.
    fn placeholders_by_name(json: &str) -> BTreeMap<String, BTreeSet<String>> {
        let strings: BTreeMap<String, String> = serde_json::from_str(json).unwrap();
        let placeholders = |text: &str| {
            let mut depth = 0;
            let mut names = BTreeSet::new();
            for (at, mark) in text.match_indices(['{', '}']) {
                if mark == "{" && depth == 0 {
                    names.insert(text[at + 1..].split([',', '}']).next().unwrap().to_owned());
                }
                depth += if mark == "{" { 1 } else { -1 };
            }
            assert_eq!(depth, 0, "{text}");
            names
        };
        strings.into_iter().map(|(name, text)| (name, placeholders(&text))).collect()
    }

    #[test]
    fn every_language_has_every_string_and_placeholder() {
        for (tag, json) in TRANSLATIONS {
            assert_eq!(placeholders_by_name(json), placeholders_by_name(DEFAULT_STRINGS), "{tag}");
        }
    }

    #[test]
    fn a_tag_finds_its_language_whatever_its_region() {
        assert_eq!(translation("DE_at"), translation("de"));
        assert_eq!(translation("zh-TW"), translation("zh-Hant"));
        assert_ne!(translation("zh-TW"), translation("zh-Hans-TW"));
        assert_eq!(translation("den"), None);
        assert!(strings_to_embed(Some("en-GB")).is_empty());
    }
}
