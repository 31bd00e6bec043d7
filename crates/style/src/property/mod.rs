//! Every property, in one of three lists.
//!
//! [`table`] has those that are drawn, with their grammar, and [`shorthand`] the names that set
//! several of them. [`others`] has those that are known to change nothing. Anything else is undrawn.

mod grammar;
mod others;
mod shorthand;
mod style;
mod table;

use std::borrow::Cow;

pub use self::grammar::FONT_SIZES;
pub use self::style::{Decoration, Pending, Style};
pub use self::table::{ALL, Property};
use crate::css::{Token, has_variable};
use crate::value::{
    Context, Fault, Parsed, UNDRAWN, Value, colour, filter, number, shape, transform,
};

const GLOBAL_WORDS: &str = "inherit initial unset revert revert-layer";

/// The elements that a property has an effect on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    Any,
    /// Characters, in SVG or in HTML.
    Text,
    /// HTML's boxes.
    Box,
    /// HTML's boxes and the outermost `<svg>`, which is a box in its page.
    BoxOrRoot,
}

/// What a declaration comes to.
pub enum Meaning<'a> {
    /// Values for properties that are drawn.
    Sets(Vec<(Property, Cow<'a, [Token]>)>),
    /// A property that is not drawn, with a value that makes a difference.
    Undrawn(Scope),
    /// A property that is not drawn, with a value that does nothing.
    Neutral,
    /// Nothing at all, in a browser too.
    Invalid,
}

pub fn global_word(tokens: &[Token]) -> Option<&'static str> {
    if let [only] = tokens { only.among(GLOBAL_WORDS) } else { None }
}

/// What `name: value` does. The value holds no `var()`.
pub fn meaning<'a>(name: &str, value: &'a [Token], context: &Context<'_>) -> Meaning<'a> {
    let name = shorthand::unaliased(name);
    if let Some(property) = Property::named(name) {
        return Meaning::Sets(vec![(property, value.into())]);
    }
    let Some(shorthand) = shorthand::named(name) else { return others::meaning(name, value) };
    if global_word(value).is_some() {
        return Meaning::Sets(shorthand.parts.iter().map(|&part| (part, value.into())).collect());
    }
    match shorthand.expand(value, context).map_err(|fault| reconsidered(fault, value)) {
        Ok(parts) => {
            Meaning::Sets(parts.into_iter().map(|(part, value)| (part, value.into())).collect())
        }
        Err(Fault::Invalid) => Meaning::Invalid,
        Err(Fault::Undrawn(_)) => Meaning::Undrawn(shorthand.parts[0].scope()),
    }
}

/// The answer to `@supports (name: value)`, if we can tell what a browser's would be.
pub fn supports(name: &str, value: &[Token]) -> Option<bool> {
    if name.starts_with("--") || has_variable(value) {
        return Some(true);
    }
    let is_valid = |(property, value): &(Property, Cow<'_, [Token]>)| {
        global_word(value).is_some() || property.parse(value, &Context::NONE) != Err(Fault::Invalid)
    };
    match meaning(name, value, &Context::NONE) {
        Meaning::Sets(parts) => Some(parts.iter().all(is_valid)),
        Meaning::Invalid => Some(false),
        Meaning::Neutral | Meaning::Undrawn(_) => others::is_known(name).then_some(true),
    }
}

impl Property {
    /// The computed value of `tokens`, which are no global keyword.
    pub fn parse(self, tokens: &[Token], context: &Context<'_>) -> Parsed<Value> {
        let (drawn, undrawn) = self.words();
        match tokens {
            [] => Err(Fault::Invalid),
            [only] if let Some(word) = only.among(drawn) => Ok(Value::Word(word)),
            [only] if only.among(undrawn).is_some() => Err(UNDRAWN),
            _ => self.grammar()(tokens, context).map_err(|fault| reconsidered(fault, tokens)),
        }
    }
}

/// A value that we cannot read is not known to be invalid if it calls a function that we lack.
fn reconsidered(fault: Fault, tokens: &[Token]) -> Fault {
    let is_unknown = |name: &str| {
        let families = [
            number::is_mathematical,
            colour::is_colour_function,
            transform::is_transform_function,
            shape::is_shape_function,
            filter::is_filter_function,
        ];
        !name.is_empty() && !families.iter().any(|has| has(name))
    };
    if fault == Fault::Invalid && tokens.iter().any(|token| token.calls(&is_unknown)) {
        UNDRAWN
    } else {
        fault
    }
}
