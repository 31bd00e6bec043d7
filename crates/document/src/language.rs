//! The built-in translations of the player's strings.
//!
//! A puzzle keeps its own in its metadata, so the player inside a file carries none of them.

use std::collections::BTreeMap;

use crate::DEFAULT_STRINGS;

macro_rules! translations {
    ($($tag:literal)+) => {
        &[("en", DEFAULT_STRINGS), $(($tag, include_str!(concat!("strings/", $tag, ".json")))),+]
    };
}

const TRANSLATIONS: &[(&str, &str)] =
    translations!("ar" "de" "es" "fr" "it" "ja" "ko" "nl" "pl" "pt" "ru" "zh" "zh-hant");

/// The tags of the languages that are built in.
pub fn languages() -> impl Iterator<Item = &'static str> {
    TRANSLATIONS.iter().map(|&(tag, _)| tag)
}

/// The player's strings as JSON, in the language of a tag such as `de` or `pt-BR`, if that is built in.
pub fn translation(tag: &str) -> Option<&'static str> {
    let tag = tag.to_ascii_lowercase();
    let subtags: Vec<_> = tag.split(['-', '_']).collect();
    let language = match subtags[..] {
        ["zh", "hant" | "tw" | "hk" | "mo", ..] => "zh-hant",
        _ => subtags[0],
    };
    TRANSLATIONS.iter().find(|&&(own, _)| own == language).map(|&(_, json)| json)
}

/// The strings that a puzzle in this language must carry. The player has the English ones itself.
pub(crate) fn carried_strings(tag: Option<&str>) -> BTreeMap<String, String> {
    let json = tag.and_then(translation).filter(|&json| json != DEFAULT_STRINGS);
    json.and_then(|json| serde_json::from_str(json).ok()).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    /// Each string's name, with the names of its placeholders.
    fn shape(json: &str) -> BTreeMap<String, BTreeSet<String>> {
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
            assert_eq!(shape(json), shape(DEFAULT_STRINGS), "{tag}");
        }
    }

    #[test]
    fn a_tag_finds_its_language_whatever_its_region() {
        assert_eq!(translation("DE_at"), translation("de"));
        assert_eq!(translation("zh-TW"), translation("zh-Hant"));
        assert_ne!(translation("zh-TW"), translation("zh-Hans-TW"));
        assert_eq!(translation("den"), None);
        assert!(carried_strings(Some("en-GB")).is_empty());
    }
}
