//! Computed values, and the parsers of their common kinds.

pub mod colour;
pub mod filter;
pub mod number;
pub mod shape;
pub mod transform;

use std::sync::Arc;

pub use self::colour::Colour;
pub use self::number::Length;
use crate::css::Token;
use crate::undrawn::Kind;

/// A property's value on one element, with its units and variables resolved.
#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Word(&'static str),
    Number(f64),
    Length(Length),
    Colour(Colour),
    /// The URL in `url()`.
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

    /// The keyword, or the empty string if this is none.
    pub fn word(&self) -> &'static str {
        if let Self::Word(word) = self { word } else { "" }
    }

    pub fn number(&self) -> Option<f64> {
        if let Self::Number(number) = self { Some(*number) } else { None }
    }

    pub fn length(&self) -> Option<Length> {
        if let Self::Length(length) = self { Some(*length) } else { None }
    }

    /// The items of a list. Any other value is a list of itself.
    pub fn items(&self) -> &[Self] {
        if let Self::List(items) = self { items } else { std::slice::from_ref(self) }
    }
}

/// Why tokens give no value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    /// A browser drops the declaration too.
    Invalid,
    /// A browser may act on it, and we cannot.
    Undrawn(Kind),
}

pub const UNDRAWN: Fault = Fault::Undrawn(Kind::Css);

pub type Parsed<T = Value> = Result<T, Fault>;

/// What a value is computed against.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    /// The pixels in a unit that depends on the font or the window, such as `em` or `vw`.
    pub unit: &'a dyn Fn(&str) -> Option<f64>,
    /// The value that the property would inherit.
    pub inherited: &'a Value,
    pub current_colour: Colour,
    pub is_dark: bool,
    /// Whether a bare number is a length, as it is in an attribute.
    pub allows_bare_numbers: bool,
}

impl Context<'static> {
    /// For checking a value that belongs to no element.
    pub const NONE: Self = Self {
        unit: &|unit| Some(if unit.ends_with("em") { 16.0 } else { 8.0 }),
        inherited: &Value::Word(""),
        current_colour: Colour::BLACK,
        is_dark: false,
        allows_bare_numbers: false,
    };
}

/// The only token of a value.
pub fn single(tokens: &[Token]) -> Parsed<&Token> {
    if let [only] = tokens { Ok(only) } else { Err(Fault::Invalid) }
}

/// The four sides from one to four values: top, right, bottom and left.
pub fn four_sides<T: Clone>(values: &[T]) -> Parsed<[T; 4]> {
    let order = match values.len() {
        1 => [0, 0, 0, 0],
        2 => [0, 1, 0, 1],
        3 => [0, 1, 2, 1],
        4 => [0, 1, 2, 3],
        _ => return Err(Fault::Invalid),
    };
    Ok(order.map(|index| values[index].clone()))
}
