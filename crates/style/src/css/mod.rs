//! CSS syntax: tokens, selectors, conditions and style sheets. The meaning of individual properties
//! is handled elsewhere.

mod condition;
mod element;
mod matcher;
mod selector;
mod sheet;
mod siblings;
mod token;
mod variables;

pub use self::condition::Screen;
pub use self::element::Element;
pub use self::matcher::{Matcher, select};
pub use self::selector::{Key, Selector};
pub use self::sheet::{Declaration, Diagnostic, Layer, Rule, Sheets, parse_declarations};
pub use self::token::{CssText, Token, split_on_commas, token_count, tokenize};
pub use self::variables::{VariableResolver, Variables, has_variable};

/// Returns the keyword in the space-separated `list` that equals `word`, ignoring ASCII case.
pub fn find_word(list: &'static str, word: &str) -> Option<&'static str> {
    list.split_ascii_whitespace().find(|listed| listed.eq_ignore_ascii_case(word))
}

/// Returns whether the space-separated `list` contains `word`, ignoring ASCII case.
pub fn contains_word(list: &'static str, word: &str) -> bool {
    find_word(list, word).is_some()
}
