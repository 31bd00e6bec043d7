//! CSS as it is written: tokens, selectors, conditions and style sheets. It knows no property.

mod condition;
mod element;
mod selector;
mod sheet;
mod token;
mod variables;

pub use self::condition::Screen;
pub use self::element::{Element, Matcher, select};
pub use self::selector::{Key, Selector};
pub use self::sheet::{Declaration, Doubt, Layer, Rule, Sheets, parse_declarations};
pub use self::token::{Token, Written, by_commas, count, tokenize};
pub use self::variables::{Resolver, Variables, has_variable};

/// The word of a list, such as `"left right"`, that `word` is in any letter case.
pub fn find_word(list: &'static str, word: &str) -> Option<&'static str> {
    list.split_ascii_whitespace().find(|listed| listed.eq_ignore_ascii_case(word))
}

pub fn lists(list: &'static str, word: &str) -> bool {
    find_word(list, word).is_some()
}
