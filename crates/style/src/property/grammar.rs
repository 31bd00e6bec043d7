//! Parsers for the values of CSS properties, other than the keywords in the property table.

use std::sync::Arc;

use jigsvg_input::xml::legal_text;

use crate::css::{CssText, Token, split_on_commas};
use crate::value::number::{Quantity, Unit};
use crate::value::{
    Context, Length, Parsed, UNDRAWN, Value, ValueError, colour, number, shape, single,
};

/// The OpenType features that each `font-variant` keyword turns on (1) or off (0).
const VARIANTS: [(&str, &[(&str, f64)]); 26] = [
    ("none", &[("liga", 0.0), ("clig", 0.0), ("calt", 0.0)]),
    ("common-ligatures", &[]),
    ("contextual", &[]),
    ("no-common-ligatures", &[("liga", 0.0), ("clig", 0.0)]),
    ("no-contextual", &[("calt", 0.0)]),
    ("no-discretionary-ligatures", &[]),
    ("no-historical-ligatures", &[]),
    ("discretionary-ligatures", &[("dlig", 1.0)]),
    ("historical-ligatures", &[("hlig", 1.0)]),
    ("lining-nums", &[("lnum", 1.0)]),
    ("oldstyle-nums", &[("onum", 1.0)]),
    ("proportional-nums", &[("pnum", 1.0)]),
    ("tabular-nums", &[("tnum", 1.0)]),
    ("diagonal-fractions", &[("frac", 1.0)]),
    ("stacked-fractions", &[("afrc", 1.0)]),
    ("ordinal", &[("ordn", 1.0)]),
    ("slashed-zero", &[("zero", 1.0)]),
    ("full-width", &[("fwid", 1.0)]),
    ("proportional-width", &[("pwid", 1.0)]),
    ("jis78", &[("jp78", 1.0)]),
    ("jis83", &[("jp83", 1.0)]),
    ("jis90", &[("jp90", 1.0)]),
    ("jis04", &[("jp04", 1.0)]),
    ("simplified", &[("smpl", 1.0)]),
    ("traditional", &[("trad", 1.0)]),
    ("ruby", &[("ruby", 1.0)]),
];

/// The `font-size` keywords and their sizes in pixels.
pub const FONT_SIZES: [(&str, f64); 8] = [
    ("xx-small", 9.0),
    ("x-small", 10.0),
    ("small", 13.0),
    ("medium", 16.0),
    ("large", 18.0),
    ("x-large", 24.0),
    ("xx-large", 32.0),
    ("xxx-large", 48.0),
];

const FONT_WIDTHS: [(&str, f64); 9] = [
    ("ultra-condensed", 50.0),
    ("extra-condensed", 62.5),
    ("condensed", 75.0),
    ("semi-condensed", 87.5),
    ("normal", 100.0),
    ("semi-expanded", 112.5),
    ("expanded", 125.0),
    ("extra-expanded", 150.0),
    ("ultra-expanded", 200.0),
];

fn look_up<T: Copy>(table: &[(&str, T)], token: &Token) -> Option<T> {
    table.iter().find(|row| token.is(row.0)).map(|row| row.1)
}

fn with_bare_numbers<'a>(context: &Context<'a>) -> Context<'a> {
    Context { allows_bare_numbers: true, ..*context }
}

fn em(context: &Context<'_>) -> f64 {
    (context.unit)("em").unwrap_or_default()
}

pub fn keywords_only(_: &[Token], _: &Context<'_>) -> Parsed {
    Err(ValueError::Invalid)
}

pub fn undrawn(_: &[Token], _: &Context<'_>) -> Parsed {
    Err(UNDRAWN)
}

/// Parses a list of keywords from the space-separated `words`, each used at most once.
pub fn any_of(tokens: &[Token], words: &'static str) -> Parsed {
    let word = |(index, token): (usize, &Token)| {
        token
            .keyword_in(words)
            .filter(|word| !tokens[..index].iter().any(|earlier| earlier.is(word)))
    };
    let words = tokens.iter().enumerate().map(|token| word(token).map(Value::Word));
    words.collect::<Option<_>>().map(Value::List).ok_or(ValueError::Invalid)
}

pub fn length(tokens: &[Token], context: &Context<'_>) -> Parsed {
    number::length(single(tokens)?, context).map(Value::Length)
}

pub fn size(tokens: &[Token], context: &Context<'_>) -> Parsed {
    number::size(single(tokens)?, context).map(Value::Length)
}

/// Parses a length for an SVG property, which may be a unitless number even in a style sheet.
pub fn svg_length(tokens: &[Token], context: &Context<'_>) -> Parsed {
    length(tokens, &with_bare_numbers(context))
}

pub fn svg_size(tokens: &[Token], context: &Context<'_>) -> Parsed {
    size(tokens, &with_bare_numbers(context))
}

/// Parses a list of non-negative lengths, separated by commas or spaces.
pub fn sizes(tokens: &[Token], context: &Context<'_>) -> Parsed {
    if split_on_commas(tokens).any(<[Token]>::is_empty) {
        return Err(ValueError::Invalid);
    }
    let size = |token| svg_size(std::slice::from_ref(token), context);
    split_on_commas(tokens).flatten().map(size).collect::<Parsed<_>>().map(Value::List)
}

pub fn radius(tokens: &[Token], context: &Context<'_>) -> Parsed {
    if tokens.len() == 2 { Err(UNDRAWN) } else { size(tokens, context) }
}

/// Parses a border width and rounds it down to whole pixels. A non-zero width is at least 1 pixel.
pub fn border_width(tokens: &[Token], context: &Context<'_>) -> Parsed {
    let token = single(tokens)?;
    let width = match look_up(&[("thin", 1.0), ("medium", 3.0), ("thick", 5.0)], token) {
        Some(width) => width,
        None => number::size(token, context)?.definite().ok_or(ValueError::Invalid)?,
    };
    Ok(Value::px(if width > 0.0 { width.floor().max(1.0) } else { 0.0 }))
}

/// Parses a non-negative number.
pub fn non_negative(tokens: &[Token], context: &Context<'_>) -> Parsed {
    let number = number::number(single(tokens)?, context)?;
    if number >= 0.0 { Ok(Value::Number(number)) } else { Err(ValueError::Invalid) }
}

pub fn opacity(tokens: &[Token], context: &Context<'_>) -> Parsed {
    Ok(Value::Number(number::factor(single(tokens)?, context)?.clamp(0.0, 1.0)))
}

pub fn link(tokens: &[Token], _: &Context<'_>) -> Parsed {
    if let [Token::Url(url)] = tokens {
        Ok(Value::Link(url.trim().into()))
    } else {
        Err(ValueError::Invalid)
    }
}

pub fn clip_path(tokens: &[Token], context: &Context<'_>) -> Parsed {
    link(tokens, context).or_else(|_| shape::parse(tokens, context))
}

/// Parses an SVG paint: a colour, or a `url()` with a fallback colour for a broken reference.
pub fn paint(tokens: &[Token], context: &Context<'_>) -> Parsed {
    let fallback = match tokens {
        [Token::Url(_)] => Value::Word("none"),
        [Token::Url(_), word] if word.is("none") => Value::Word("none"),
        [Token::Url(_), rest @ ..] => colour::parse(rest, context)?,
        _ => return colour::parse(tokens, context),
    };
    Ok(Value::List([link(&tokens[..1], context)?, fallback].into()))
}

/// Parses the value of the `color` property, where `currentcolor` means the inherited colour.
pub fn own_colour(tokens: &[Token], context: &Context<'_>) -> Parsed {
    colour::resolve(single(tokens)?, context).map(Value::Colour)
}

/// Parses `color-scheme`. Returns `light` or `dark` if the value allows only that scheme, and
/// otherwise `normal`, which follows the page's scheme.
pub fn colour_scheme(tokens: &[Token], _: &Context<'_>) -> Parsed {
    let allows = |word| tokens.iter().any(|token| token.is(word));
    match (allows("light"), allows("dark")) {
        _ if !tokens.iter().all(|token| matches!(token, Token::Ident(_))) => {
            Err(ValueError::Invalid)
        }
        (true, false) => Ok(Value::Word("light")),
        (false, true) => Ok(Value::Word("dark")),
        _ => Ok(Value::Word("normal")),
    }
}

/// Rejects a `display` value that is not a known keyword. The two-keyword form, such as
/// `inline flex`, is reported as unsupported rather than invalid.
pub fn display(tokens: &[Token], _: &Context<'_>) -> Parsed {
    Err(if tokens.len() > 1 { UNDRAWN } else { ValueError::Invalid })
}

/// Parses the two-value form of `overflow` into one keyword. A box that clips on one axis clips on
/// both.
pub fn overflow(tokens: &[Token], _: &Context<'_>) -> Parsed {
    let words = tokens.iter().map(|token| token.keyword_in("visible hidden clip scroll auto"));
    match words.collect::<Option<Vec<_>>>().as_deref() {
        Some(["visible", "clip"] | ["clip", "visible"]) => Err(UNDRAWN),
        Some(["visible", word] | [word, _]) => Ok(Value::Word(word)),
        _ => Err(ValueError::Invalid),
    }
}

pub fn path_data(tokens: &[Token], _: &Context<'_>) -> Parsed {
    match tokens {
        [Token::Function(name, inside)]
            if name == "path"
                && let [Token::Text(data)] = &inside[..] =>
        {
            Ok(Value::Text(legal_text(data).into()))
        }
        _ => Err(ValueError::Invalid),
    }
}

/// Parses a flexbox alignment into a keyword. A `safe` alignment, which is abandoned if the content
/// would overflow, becomes the list of `safe` and the keyword.
pub fn alignment(tokens: &[Token], _: &Context<'_>) -> Parsed {
    const WORDS: &str = "normal stretch center start end flex-start flex-end left right baseline \
        space-between space-around space-evenly";
    let word = tokens.last().and_then(|last| last.keyword_in(WORDS)).map(Value::Word);
    match (tokens, word) {
        ([_], Some(word)) => Ok(word),
        ([first, _], Some(word)) if first.keyword_in("unsafe first").is_some() => Ok(word),
        ([first, _], Some(word)) if first.is("safe") => {
            Ok(Value::List([Value::Word("safe"), word].into()))
        }
        ([.., last], _)
            if last.keyword_in("baseline self-start self-end anchor-center").is_some() =>
        {
            Err(UNDRAWN)
        }
        _ => Err(ValueError::Invalid),
    }
}

/// Parses a comma-separated list into strings, with `calc()` evaluated and times in seconds.
pub fn texts(tokens: &[Token], context: &Context<'_>) -> Parsed {
    let text = |item| match single(item)? {
        Token::Text(text) => Ok(text.clone()),
        token if let Ok(number) = number::number(token, context) => Ok(number.to_string()),
        token
            if let Ok(time @ Quantity { unit: Unit::Seconds, .. }) =
                number::quantity(token, context) =>
        {
            Ok(format!("{}s", time.amount as f32))
        }
        _ => Ok(CssText(item).to_string()),
    };
    split_on_commas(tokens)
        .map(|item| Ok(Value::Text(text(item)?.into())))
        .collect::<Parsed<_>>()
        .map(Value::List)
}

/// Parses `font-family` into a list of family names in lower case.
pub fn families(tokens: &[Token], _: &Context<'_>) -> Parsed {
    let family = |words: &[Token]| match words {
        [Token::Text(name)] => Ok(name.to_lowercase()),
        [_, ..] if words.iter().all(|word| matches!(word, Token::Ident(_))) => {
            Ok(CssText(words).to_string().to_lowercase())
        }
        _ => Err(ValueError::Invalid),
    };
    split_on_commas(tokens)
        .map(|words| Ok(Value::Text(family(words)?.into())))
        .collect::<Parsed<_>>()
        .map(Value::List)
}

pub fn font_weight(tokens: &[Token], context: &Context<'_>) -> Parsed {
    let (token, inherited) = (single(tokens)?, context.inherited.number().unwrap_or(400.0));
    Ok(Value::Number(match (token.keyword_in("normal bold bolder lighter"), inherited) {
        (Some("normal"), _) | (Some("bolder"), ..350.0) | (Some("lighter"), 550.0..750.0) => 400.0,
        (Some("bold"), _) | (Some("bolder"), ..550.0) | (Some("lighter"), 750.0..) => 700.0,
        (Some("bolder"), _) => inherited.max(900.0),
        (Some(_), _) => inherited.min(100.0),
        (None, _) => match number::number(token, context)? {
            weight @ 1.0..=1000.0 => weight,
            _ => return Err(ValueError::Invalid),
        },
    }))
}

pub fn font_style(tokens: &[Token], context: &Context<'_>) -> Parsed {
    match tokens {
        [word, angle] if word.is("oblique") => {
            Ok(Value::Word(if number::degrees(angle, context)? >= 14.0 {
                "oblique"
            } else {
                "normal"
            }))
        }
        _ => Err(ValueError::Invalid),
    }
}

/// Parses `font-stretch` into a number: the percentage of the font's normal width.
pub fn font_stretch(tokens: &[Token], _: &Context<'_>) -> Parsed {
    match single(tokens)? {
        Token::Percent(width) if *width >= 0.0 => Ok(Value::Number(*width)),
        word => look_up(&FONT_WIDTHS, word).map(Value::Number).ok_or(ValueError::Invalid),
    }
}

pub fn font_size(tokens: &[Token], context: &Context<'_>) -> Parsed {
    let (token, inherited) = (single(tokens)?, em(context));
    let relative = [("larger", inherited * 1.2), ("smaller", inherited / 1.2)];
    match look_up(&FONT_SIZES, token).or(look_up(&relative, token)) {
        Some(size) => Ok(Value::px(size)),
        None => Ok(Value::px(number::size(token, context)?.of(inherited).clamp(0.0, 1e4))),
    }
}

/// Parses `line-height`. A unitless number stays a number, since it scales with the font size of
/// each element that inherits it. Any other value becomes pixels.
pub fn line_height(tokens: &[Token], context: &Context<'_>) -> Parsed {
    non_negative(tokens, context)
        .or_else(|_| Ok(Value::px(number::size(single(tokens)?, context)?.of(em(context)))))
}

/// Parses a length into pixels, with percentages relative to the font size.
pub fn text_length(tokens: &[Token], context: &Context<'_>) -> Parsed {
    Ok(Value::Length(Length::px(number::length(single(tokens)?, context)?.of(em(context)))))
}

fn setting(tag: &str, value: f64) -> Value {
    Value::List([Value::Text(tag.into()), Value::Number(value)].into())
}

/// Parses `font-feature-settings` or `font-variation-settings` into pairs of OpenType tag and
/// value.
pub fn font_settings(tokens: &[Token], context: &Context<'_>) -> Parsed {
    let pair = |item: &[Token]| match item {
        [Token::Text(tag), ..] if tag.len() != 4 || !tag.is_ascii() => Err(ValueError::Invalid),
        [Token::Text(tag)] => Ok(setting(tag, 1.0)),
        [Token::Text(tag), value] => {
            let named = look_up(&[("on", 1.0), ("off", 0.0)], value);
            Ok(setting(tag, named.map_or_else(|| number::number(value, context), Ok)?))
        }
        _ => Err(ValueError::Invalid),
    };
    split_on_commas(tokens).map(pair).collect::<Parsed<_>>().map(Value::List)
}

/// Parses `font-variant` keywords into pairs of OpenType feature tag and value.
pub fn variant_features(tokens: &[Token], _: &Context<'_>) -> Parsed {
    let features = tokens.iter().map(|token| look_up(&VARIANTS, token)).collect::<Option<Vec<_>>>();
    let pairs = features.ok_or(ValueError::Invalid)?.into_iter().flatten();
    Ok(Value::List(pairs.map(|&(tag, value)| setting(tag, value)).collect::<Arc<_>>()))
}
