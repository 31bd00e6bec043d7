//! What SVG's text and HTML's do alike to characters before they are shaped.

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

/// A character in the case that `text-transform` asks for.
pub fn in_case(character: char, previous: Option<char>, style: &Style) -> String {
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

/// The grid that a style's advances are fitted to, unless it asks for exact ones.
pub fn grid_for(style: &Style, grid: Option<f64>) -> Option<f64> {
    grid.filter(|_| style.word(Property::TextRendering) != "geometricPrecision")
}

/// The level of direction of each byte.
pub fn levels(text: &str, is_right_to_left: bool) -> Vec<Level> {
    let base = if is_right_to_left { Level::rtl() } else { Level::ltr() };
    if text.is_ascii() && !is_right_to_left {
        vec![base; text.len()]
    } else {
        BidiInfo::new(text, Some(base)).levels
    }
}

/// The indices of a line's items from left to right.
pub fn visual_order(levels: impl Iterator<Item = Level>) -> Vec<usize> {
    BidiInfo::reorder_visual(&levels.collect::<Vec<_>>())
}

/// Whether `unicode-bidi`, which is not acted on, could change the order of some text.
pub fn is_reordered(style: &Style, is_line_right_to_left: bool, levels: &[Level]) -> bool {
    let is_mixed = levels.iter().any(|level| level.is_rtl() != is_line_right_to_left);
    let overrides = !matches!(style.word(Property::UnicodeBidi), "embed" | "isolate");
    style.is_right_to_left() != is_line_right_to_left || (overrides && is_mixed)
}
