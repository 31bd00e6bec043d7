//! Processing that SVG text and HTML text share before shaping: white space, case and direction.

use unicode_bidi::{BidiInfo, Level};

use crate::property::{Property, Style};

pub fn is_white_space(character: char) -> bool {
    matches!(character, ' ' | '\t' | '\n' | '\r')
}

pub fn keeps_spaces(style: &Style) -> bool {
    matches!(style.word(Property::WhiteSpaceCollapse), "preserve" | "break-spaces")
}

pub fn is_vertical(style: &Style) -> bool {
    matches!(style.word(Property::WritingMode), "vertical-rl" | "vertical-lr" | "tb" | "tb-rl")
}

/// Returns `character` in the case that the style's `text-transform` asks for. `previous` is the
/// preceding character, which shows whether a word starts here.
pub fn apply_text_transform(character: char, previous: Option<char>, style: &Style) -> String {
    let starts_word = || {
        previous
            .is_none_or(|before| !before.is_alphanumeric() && !matches!(before, '\'' | '’' | '_'))
    };
    match style.word(Property::TextTransform) {
        "uppercase" => character.to_uppercase().collect(),
        "lowercase" => character.to_lowercase().collect(),
        "capitalize" if starts_word() => character.to_uppercase().collect(),
        _ => character.into(),
    }
}

/// Returns the Unicode bidirectional embedding level of each byte of `text`.
pub fn levels(text: &str, is_right_to_left: bool) -> Vec<Level> {
    let base = if is_right_to_left { Level::rtl() } else { Level::ltr() };
    if text.is_ascii() && !is_right_to_left {
        vec![base; text.len()]
    } else {
        BidiInfo::new(text, Some(base)).levels
    }
}

/// Returns the indices of a line's items in left-to-right display order, given their bidirectional
/// levels.
pub fn visual_order(levels: impl Iterator<Item = Level>) -> Vec<usize> {
    BidiInfo::reorder_visual(&levels.collect::<Vec<_>>())
}

/// Returns whether the style's `unicode-bidi`, which is not supported, could change the display
/// order of text with these bidirectional `levels`.
pub fn is_reordered(style: &Style, is_line_right_to_left: bool, levels: &[Level]) -> bool {
    let is_mixed = levels.iter().any(|level| level.is_rtl() != is_line_right_to_left);
    let overrides = !matches!(style.word(Property::UnicodeBidi), "embed" | "isolate");
    style.is_right_to_left() != is_line_right_to_left || (overrides && is_mixed)
}
