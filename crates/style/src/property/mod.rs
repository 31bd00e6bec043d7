//! Classifies and parses CSS properties, using three lists.
//!
//! [`table`] lists the supported properties with their grammars. [`shorthand`] lists the names that
//! set several of them. [`others`] lists the properties that are known to have no effect. Any other
//! property that browsers have is reported as undrawn.

mod grammar;
mod others;
mod shorthand;
mod style;
mod table;

use std::borrow::Cow;

pub use self::grammar::FONT_SIZES;
pub use self::style::{Decoration, PendingWarning, Style};
pub use self::table::{ALL, Property};
use crate::css::{Token, has_variable};
use crate::value::{
    Context, Parsed, UNDRAWN, Value, ValueError, colour, filter, number, shape, transform,
};

const GLOBAL_WORDS: &str = "inherit initial unset revert revert-layer";

/// The kinds of element that a CSS property affects.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AppliesTo {
    Any,
    /// The property affects text, in SVG or in HTML.
    Text,
    /// The property affects only HTML boxes.
    Box,
    /// The property affects HTML boxes and the outermost `<svg>`, which is a box in its page.
    BoxOrRoot,
}

/// The effect that one CSS declaration has on the drawing.
pub enum DeclarationEffect<'a> {
    /// The declaration sets these supported properties, each to its unparsed tokens.
    Sets(Vec<(Property, Cow<'a, [Token]>)>),
    /// The declaration is unsupported, and would change the appearance of the given kinds of
    /// element.
    Undrawn(AppliesTo),
    /// The declaration's property is unsupported, but its value has no visible effect.
    Neutral,
    /// The declaration is invalid, so browsers ignore it too.
    Invalid,
}

/// Returns the CSS-wide keyword, such as `inherit`, if that is all that `tokens` contains.
pub fn global_word(tokens: &[Token]) -> Option<&'static str> {
    if let [only] = tokens { only.keyword_in(GLOBAL_WORDS) } else { None }
}

/// Returns the effect of the declaration `name: value`, expanding any shorthand. `value` must not
/// contain `var()`.
pub fn effect_of<'a>(
    name: &str,
    value: &'a [Token],
    context: &Context<'_>,
) -> DeclarationEffect<'a> {
    let name = shorthand::unaliased(name);
    if let Some(property) = Property::named(name) {
        return DeclarationEffect::Sets(vec![(property, value.into())]);
    }
    let Some(shorthand) = shorthand::named(name) else { return others::effect_of(name, value) };
    if global_word(value).is_some() {
        return DeclarationEffect::Sets(
            shorthand.parts.iter().map(|&part| (part, value.into())).collect(),
        );
    }
    match shorthand.expand(value, context).map_err(|error| reclassify_error(error, value)) {
        Ok(parts) => DeclarationEffect::Sets(
            parts.into_iter().map(|(part, value)| (part, value.into())).collect(),
        ),
        Err(ValueError::Invalid) => DeclarationEffect::Invalid,
        Err(ValueError::Undrawn(_)) => DeclarationEffect::Undrawn(shorthand.parts[0].scope()),
    }
}

/// Evaluates `@supports (name: value)` as a browser would. Returns `None` if that is unknown.
pub fn supports(name: &str, value: &[Token]) -> Option<bool> {
    if name.starts_with("--") || has_variable(value) {
        return Some(true);
    }
    let is_valid = |(property, value): &(Property, Cow<'_, [Token]>)| {
        global_word(value).is_some()
            || property.parse(value, &Context::NONE) != Err(ValueError::Invalid)
    };
    match effect_of(name, value, &Context::NONE) {
        DeclarationEffect::Sets(parts) => Some(parts.iter().all(is_valid)),
        DeclarationEffect::Invalid => Some(false),
        DeclarationEffect::Neutral | DeclarationEffect::Undrawn(_) => {
            others::is_known(name).then_some(true)
        }
    }
}

impl Property {
    /// Parses `tokens` into this property's computed value. The caller must handle CSS-wide
    /// keywords such as `inherit`.
    pub fn parse(self, tokens: &[Token], context: &Context<'_>) -> Parsed<Value> {
        let (drawn, undrawn) = self.words();
        match tokens {
            [] => Err(ValueError::Invalid),
            [only] if let Some(word) = only.keyword_in(drawn) => Ok(Value::Word(word)),
            [only] if only.keyword_in(undrawn).is_some() => Err(UNDRAWN),
            _ => self.grammar()(tokens, context).map_err(|error| reclassify_error(error, tokens)),
        }
    }
}

/// Changes an `Invalid` error to `Undrawn` if `tokens` calls an unknown function, since a browser
/// may accept that value. Returns any other error unchanged.
fn reclassify_error(error: ValueError, tokens: &[Token]) -> ValueError {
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
    if error == ValueError::Invalid && tokens.iter().any(|token| token.calls(&is_unknown)) {
        UNDRAWN
    } else {
        error
    }
}
