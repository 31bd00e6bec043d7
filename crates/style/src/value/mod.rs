//! The types of computed CSS values, and parsers for the common ones.

pub mod colour;
pub mod filter;
pub mod number;
pub mod shape;
pub mod transform;

use std::sync::Arc;

pub use self::colour::Colour;
pub use self::number::Length;
use crate::css::Token;
use crate::undrawn::UndrawnKind;

/// The computed value of a CSS property on one element, with units and variables resolved.
#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Word(&'static str),
    Number(f64),
    Length(Length),
    Colour(Colour),
    /// The URL of a `url()` reference.
    Link(Arc<str>),
    Text(Arc<str>),
    List(Arc<[Value]>),
    Transform(Arc<transform::Transform>),
    Shape(Arc<shape::Clip>),
}

impl Value {
    pub fn px(px: f64) -> Self {
        Self::Length(Length::px(px))
    }

    /// Returns this value's keyword, or the empty string if the value is not a keyword.
    pub fn word(&self) -> &'static str {
        if let Self::Word(word) = self { word } else { "" }
    }

    pub fn number(&self) -> Option<f64> {
        if let Self::Number(number) = self { Some(*number) } else { None }
    }

    pub fn length(&self) -> Option<Length> {
        if let Self::Length(length) = self { Some(*length) } else { None }
    }

    /// Returns the items of a list value. Any other value is returned as a slice of one item.
    pub fn items(&self) -> &[Self] {
        if let Self::List(items) = self { items } else { std::slice::from_ref(self) }
    }
}

/// The reason why CSS tokens could not be parsed into a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ValueError {
    /// The value is invalid CSS, so a browser drops the declaration too.
    Invalid,
    /// A browser may accept the value, but this crate cannot draw it.
    Undrawn(UndrawnKind),
}

pub const UNDRAWN: ValueError = ValueError::Undrawn(UndrawnKind::Css);

pub type Parsed<T = Value> = Result<T, ValueError>;

/// The context needed to compute a CSS value: unit sizes, the inherited value and colours.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    /// A callback that returns the size in pixels of a font or viewport unit, such as `em` or `vw`.
    pub unit: &'a dyn Fn(&str) -> Option<f64>,
    /// The parent element's value for the property being computed.
    pub inherited: &'a Value,
    pub current_colour: Colour,
    pub is_dark: bool,
    /// Whether a unitless number is accepted as a length in pixels, as it is in an attribute.
    pub allows_bare_numbers: bool,
}

impl Context<'static> {
    /// A placeholder context, for parsing a value that belongs to no element.
    pub const NONE: Self = Self {
        unit: &|unit| Some(if unit.ends_with("em") { 16.0 } else { 8.0 }),
        inherited: &Value::Word(""),
        current_colour: Colour::BLACK,
        is_dark: false,
        allows_bare_numbers: false,
    };
}

/// Returns the only token in `tokens`, or an `Invalid` error if there is not exactly one.
pub fn single(tokens: &[Token]) -> Parsed<&Token> {
    if let [only] = tokens { Ok(only) } else { Err(ValueError::Invalid) }
}

/// Expands one to four values into top, right, bottom and left, as CSS does for `margin`.
pub fn four_sides<T: Clone>(values: &[T]) -> Parsed<[T; 4]> {
    let order = match values.len() {
        1 => [0, 0, 0, 0],
        2 => [0, 1, 0, 1],
        3 => [0, 1, 2, 1],
        4 => [0, 1, 2, 3],
        _ => return Err(ValueError::Invalid),
    };
    Ok(order.map(|index| values[index].clone()))
}
