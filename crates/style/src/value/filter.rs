//! Parses the `filter` property into `url()` references and filter functions, which are rewritten
//! in the plain form that usvg supports.

use super::{Context, Parsed, Value, ValueError, colour, number, single};
use crate::css::{Token, contains_word};

const BY_AMOUNT: &str = "brightness contrast grayscale invert opacity saturate sepia";

pub fn is_filter_function(name: &str) -> bool {
    contains_word(BY_AMOUNT, name) || contains_word("blur drop-shadow hue-rotate", name)
}

pub fn parse(tokens: &[Token], context: &Context<'_>) -> Parsed {
    let step = |token: &Token| match token {
        Token::Url(url) => Ok(Value::Link(url.as_str().into())),
        Token::Function(name, inside) => {
            Ok(Value::Text(format!("{name}({})", arguments(name, inside, context)?).into()))
        }
        _ => Err(ValueError::Invalid),
    };
    tokens.iter().map(step).collect::<Parsed<_>>().map(Value::List)
}

fn arguments(name: &str, inside: &[Token], context: &Context<'_>) -> Parsed<String> {
    match name {
        "drop-shadow" => {
            let is_length = |token: &&Token| number::length(token, context).is_ok();
            let (lengths, colours): (Vec<_>, Vec<_>) = inside.iter().partition(is_length);
            let colour = match colours[..] {
                _ if !matches!(lengths.len(), 2 | 3) => return Err(ValueError::Invalid),
                [] => context.current_colour,
                [only] => colour::resolve(only, context)?,
                _ => return Err(ValueError::Invalid),
            };
            let lengths = lengths.iter().flat_map(|token| number::length(token, context));
            Ok(lengths.fold(colour.to_string(), |text, length| format!("{text} {}", length.px)))
        }
        _ if !is_filter_function(name) => Err(ValueError::Invalid),
        _ if inside.is_empty() => Ok(String::new()),
        "blur" => Ok(number::size(single(inside)?, context)?.px.to_string()),
        "hue-rotate" => Ok(format!("{}deg", number::degrees(single(inside)?, context)?)),
        _ => match number::factor(single(inside)?, context)? {
            amount if amount < 0.0 => Err(ValueError::Invalid),
            amount => Ok(amount.to_string()),
        },
    }
}
