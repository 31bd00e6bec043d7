use std::fmt;

use crate::Error;

/// Selects elements of an SVG, by id or by CSS selector. A string converts to a CSS selector.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Selector {
    /// Selects the element that has this `id` attribute.
    Id(String),
    /// A CSS selector, such as `#logo`, `g > rect` or `.bar:not(.old)`. A bare word matches a tag
    /// name or a class.
    Css(String),
}

impl Selector {
    /// Returns the error to report when this selector matches no element.
    pub fn unmatched(&self) -> Error {
        let remedy = match self {
            Self::Id(id) if id.starts_with('#') => "leave out the #",
            _ => "check its spelling",
        };
        Error::no_element(format!("{self}; {remedy}"))
    }

    /// Returns the error to report when this selector matches only elements that paint nothing.
    pub fn undrawn(&self) -> Error {
        Error::no_element(format!(
            "{self} and is drawn; choose an element that is displayed and has a paint"
        ))
    }
}

impl From<&str> for Selector {
    fn from(css: &str) -> Self {
        Self::Css(css.to_owned())
    }
}

impl fmt::Display for Selector {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Id(id) => write!(out, "the id {id:?}"),
            Self::Css(css) => write!(out, "{css:?}"),
        }
    }
}
