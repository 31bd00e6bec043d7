//! The default rule `broken`: a label must not show what a program prints for a missing value.
//!
//! For example, a misspelt field makes every label read "undefined", or a division by zero gives
//! "NaN%".

use super::Label;
use crate::rules::prelude::*;

/// Text that is wrong wherever it appears in a label.
const ALWAYS_WRONG: [&str; 3] = ["[object Object]", "Invalid Date", "Invalid date"];

/// Words that are wrong unless they are part of a sentence or of a type.
const MISSING_VALUES: [&str; 2] = ["NaN", "undefined"];

/// Words that have ordinary uses, and are wrong only if the label has no other word.
const WRONG_ALONE: [&str; 4] = ["null", "nan", "NaT", "Infinity"];

pub fn find(measurer: &Measurer<'_>, labels: &[Label]) -> Result<Vec<Fault>, Error> {
    find_in(labels, |Label { item, text, .. }| {
        let Some(word) = text.as_deref().and_then(missing_value) else { return Ok(None) };
        let fault = || {
            Fault::new(Check::Broken, item, None, move |_, _| {
                format!("shows {word} in place of a value")
            })
        };
        Ok(measurer.main_colour(item)?.map(|_| fault()))
    })
}

/// Returns the part of `text` that stands for a missing value, if there is one.
fn missing_value(text: &str) -> Option<&'static str> {
    let words: Vec<_> =
        text.split(|one: char| !one.is_alphabetic()).filter(|word| !word.is_empty()).collect();
    let is_type = text.contains('|');
    let is_value = |word: &&str| {
        let is_at_an_end = words.first() == Some(word) || words.last() == Some(word);
        let has_colon_or_unit = [format!(": {word}"), format!("{word}%"), format!("${word}")]
            .iter()
            .any(|form| text.contains(form));
        // A unit may be attached, as in "NaNms".
        let has_unit = words
            .first()
            .and_then(|first| first.strip_prefix(word))
            .is_some_and(|unit| unit.len() <= 2);
        !is_type && (has_colon_or_unit || words.len() <= 3 && (is_at_an_end || has_unit))
    };
    (ALWAYS_WRONG.into_iter().find(|phrase| text.contains(phrase)))
        .or_else(|| MISSING_VALUES.into_iter().find(is_value))
        .or_else(|| WRONG_ALONE.into_iter().find(|word| words == [*word]))
        .or_else(|| {
            [": nan", "= nan", "=nan"]
                .iter()
                .any(|form| text.trim_end_matches('%').ends_with(form))
                .then_some("nan")
        })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_missing_value_is_told_from_words_about_one() {
        for text in [
            "NaN",
            "NaN%",
            "$NaN",
            "NaNms",
            "undefined kg",
            "Total of all sales: undefined",
            "nan%",
            "Mean sales: nan",
            "-Infinity",
            "By [object Object] and others",
        ] {
            assert!(missing_value(text).is_some(), "{text}");
        }
        for text in [
            "Nancy",
            "NaNoWriMo",
            "string | undefined",
            "not null",
            "Infinity War",
            "What undefined behaviour costs",
            "None",
        ] {
            assert_eq!(missing_value(text), None, "{text}");
        }
    }
}
