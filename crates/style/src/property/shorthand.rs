//! Expands CSS shorthands into their longhand properties, and resolves property aliases.

use std::slice;

use super::Property::{self, *};
use super::table::ALL;
use crate::css::{Token, contains_word, split_on_commas};
use crate::value::{Context, Parsed, UNDRAWN, ValueError, four_sides, number, single};

type Longhands = Vec<(Property, Vec<Token>)>;

const ALIASES: [(&str, &str); 7] = [
    ("font-width", "font-stretch"),
    ("grid-gap", "gap"),
    ("mask-image", "mask"),
    ("overflow-x", "overflow"),
    ("overflow-y", "overflow"),
    ("text-wrap", "text-wrap-mode"),
    ("word-wrap", "overflow-wrap"),
];

/// The properties that browsers also accept with a `-webkit-` prefix.
const PREFIXED: &str = "align-items animation animation-delay animation-direction animation-duration \
    animation-fill-mode animation-iteration-count animation-name animation-play-state \
    animation-timing-function border-radius box-shadow box-sizing clip-path filter flex \
    flex-direction font-feature-settings justify-content mask mask-image opacity transform \
    transform-origin transition user-select";

/// How a shorthand's value is divided among its longhands. A longhand that gets no value is reset
/// to its initial value.
#[derive(Clone, Copy)]
enum Expansion {
    /// Each longhand takes the shorthand's whole value.
    Same,
    /// One to four values are assigned to the top, right, bottom and left, as in `margin`.
    Sides,
    /// Each token goes to the first unassigned longhand that accepts it.
    AnyOrder,
    Custom(fn(&[Token], &Context<'_>) -> Parsed<Longhands>),
}

pub struct Shorthand {
    pub parts: &'static [Property],
    expansion: Expansion,
}

pub fn unaliased(name: &str) -> &str {
    let name =
        name.strip_prefix("-webkit-").filter(|bare| contains_word(PREFIXED, bare)).unwrap_or(name);
    ALIASES.iter().find(|row| row.0 == name).map_or(name, |row| row.1)
}

#[rustfmt::skip]
pub fn named(name: &str) -> Option<Shorthand> {
    let (parts, expansion): (&[Property], _) = match name {
        "all" => (ALL, Expansion::Custom(|_, _| Err(ValueError::Invalid))),
        "marker" => (&[MarkerStart, MarkerMid, MarkerEnd], Expansion::Same),
        "margin" => (const { &MarginTop.and_next_three() }, Expansion::Sides),
        "padding" => (const { &PaddingTop.and_next_three() }, Expansion::Sides),
        "inset" => (const { &Top.and_next_three() }, Expansion::Sides),
        "gap" => (&[RowGap, ColumnGap], Expansion::Sides),
        "border-width" => (const { &BorderTopWidth.and_next_three() }, Expansion::Sides),
        "border-style" => (const { &BorderTopStyle.and_next_three() }, Expansion::Sides),
        "border-color" => (const { &BorderTopColor.and_next_three() }, Expansion::Sides),
        "border-radius" => (const { &BorderTopLeftRadius.and_next_three() }, Expansion::Sides),
        "border-top" => (&[BorderTopStyle, BorderTopWidth, BorderTopColor], Expansion::AnyOrder),
        "border-right" => (&[BorderRightStyle, BorderRightWidth, BorderRightColor], Expansion::AnyOrder),
        "border-bottom" => (&[BorderBottomStyle, BorderBottomWidth, BorderBottomColor], Expansion::AnyOrder),
        "border-left" => (&[BorderLeftStyle, BorderLeftWidth, BorderLeftColor], Expansion::AnyOrder),
        "border" => (ALL.split_at(BorderTopWidth as usize).1.split_at(12).0, Expansion::Custom(border)),
        "flex-flow" => (&[FlexDirection, FlexWrap], Expansion::AnyOrder),
        "list-style" => (&[ListStylePosition, ListStyleType], Expansion::AnyOrder),
        "background" => (&[BackgroundColor, BackgroundImage], Expansion::Custom(background)),
        "flex" => (&[FlexGrow, FlexShrink, FlexBasis], Expansion::Custom(flex)),
        "white-space" => (&[WhiteSpaceCollapse, TextWrapMode], Expansion::Custom(white_space)),
        "text-decoration" => (&[TextDecorationLine, TextDecorationStyle, TextDecorationColor], Expansion::Custom(text_decoration)),
        "animation" => (&ANIMATION, Expansion::Custom(animation)),
        "font-variant" => (&[FontVariantCaps, FontVariantEastAsian, FontVariantLigatures, FontVariantNumeric], Expansion::Custom(font_variant)),
        "font" => (&ALL[FontFamily as usize..=FontVariationSettings as usize], Expansion::Custom(font)),
        _ => return None,
    };
    Some(Shorthand { parts, expansion })
}

impl Shorthand {
    pub fn expand(&self, tokens: &[Token], context: &Context<'_>) -> Parsed<Longhands> {
        let mut parts = match self.expansion {
            _ if tokens.is_empty() => return Err(ValueError::Invalid),
            Expansion::Same => self.parts.iter().map(|&part| (part, tokens.to_vec())).collect(),
            // A slash introduces elliptical corner radii, which are not supported.
            Expansion::Sides if tokens.contains(&Token::Delim('/')) => return Err(UNDRAWN),
            Expansion::Sides => {
                self.parts.iter().copied().zip(four_sides(tokens)?.map(|side| vec![side])).collect()
            }
            Expansion::AnyOrder => any_order(self.parts, tokens, context)?,
            Expansion::Custom(expand) => expand(tokens, context)?,
        };
        if !parts.iter().all(|(part, value)| accepts(*part, value, context)) {
            return Err(ValueError::Invalid);
        }
        for &part in self.parts {
            if parts.iter().all(|(set, _)| *set != part) {
                parts.push((part, vec![Token::ident("initial")]));
            }
        }
        Ok(parts)
    }
}

fn accepts(property: Property, tokens: &[Token], context: &Context<'_>) -> bool {
    property.parse(tokens, context) != Err(ValueError::Invalid)
}

fn any_order(
    properties: &[Property],
    tokens: &[Token],
    context: &Context<'_>,
) -> Parsed<Longhands> {
    let mut parts = Longhands::new();
    for token in tokens.chunks(1) {
        let is_free = |property: &&Property| parts.iter().all(|(set, _)| set != *property);
        let property =
            properties.iter().filter(is_free).find(|&&property| accepts(property, token, context));
        parts.push((*property.ok_or(ValueError::Invalid)?, token.to_vec()));
    }
    Ok(parts)
}

fn border(tokens: &[Token], context: &Context<'_>) -> Parsed<Longhands> {
    let top = any_order(&[BorderTopStyle, BorderTopWidth, BorderTopColor], tokens, context)?;
    let sides = |(part, value): (Property, Vec<Token>)| {
        part.and_next_three().map(|side| (side, value.clone()))
    };
    Ok(top.into_iter().flat_map(sides).collect())
}

/// Expands the `background` shorthand into a colour and an image. Values that position, size or
/// repeat the image are skipped: background images are not drawn, and the image is kept only so
/// that it produces a warning.
fn background(tokens: &[Token], context: &Context<'_>) -> Parsed<Longhands> {
    const PLACING: &str = "none left right top bottom center repeat repeat-x repeat-y no-repeat space \
        round scroll fixed local cover contain auto border-box";
    let mut parts = Longhands::new();
    for token in tokens {
        let is_placing = token.keyword_in(PLACING).is_some()
            || matches!(token, Token::Delim(_))
            || number::length(token, context).is_ok();
        match BackgroundColor.parse(slice::from_ref(token), context) {
            _ if is_placing => {}
            Ok(_) => parts.push((BackgroundColor, vec![token.clone()])),
            Err(ValueError::Invalid)
                if !matches!(token, Token::Url(_))
                    && token.keyword_in("padding-box content-box text").is_none() =>
            {
                return Err(ValueError::Invalid);
            }
            Err(_) => parts.push((BackgroundImage, vec![token.clone()])),
        }
    }
    Ok(parts)
}

fn flex(tokens: &[Token], context: &Context<'_>) -> Parsed<Longhands> {
    let (zero, one, auto) = (Token::Number(0.0), Token::Number(1.0), Token::ident("auto"));
    let (factors, basis): (Vec<_>, Vec<_>) =
        tokens.iter().partition(|token| number::number(token, context).is_ok());
    let values = match (&factors[..], &basis[..]) {
        ([], [word]) if word.is("none") => [&zero, &zero, &auto],
        ([], [basis]) => [&one, &one, basis],
        ([grow], []) => [grow, &one, &zero],
        ([grow], [basis]) => [grow, &one, basis],
        ([grow, shrink], []) => [grow, shrink, &zero],
        ([grow, shrink], [basis]) | ([grow, shrink, basis], []) => [*grow, *shrink, *basis],
        _ => return Err(ValueError::Invalid),
    };
    Ok([FlexGrow, FlexShrink, FlexBasis]
        .into_iter()
        .zip(values.map(|value| vec![value.clone()]))
        .collect())
}

fn white_space(tokens: &[Token], context: &Context<'_>) -> Parsed<Longhands> {
    let (collapse, wrap) = match single(tokens)
        .ok()
        .and_then(|only| only.keyword_in("normal pre pre-wrap pre-line"))
    {
        Some("normal") => ("collapse", "wrap"),
        Some("pre") => ("preserve", "nowrap"),
        Some("pre-wrap") => ("preserve", "wrap"),
        Some(_) => ("preserve-breaks", "wrap"),
        None => return any_order(&[WhiteSpaceCollapse, TextWrapMode], tokens, context),
    };
    Ok(vec![
        (WhiteSpaceCollapse, vec![Token::ident(collapse)]),
        (TextWrapMode, vec![Token::ident(wrap)]),
    ])
}

fn text_decoration(tokens: &[Token], context: &Context<'_>) -> Parsed<Longhands> {
    let is_line = |token: &Token| accepts(TextDecorationLine, slice::from_ref(token), context);
    let (lines, rest): (Vec<_>, Vec<_>) =
        tokens.iter().filter(|token| !token.is("auto")).cloned().partition(is_line);
    // A line thickness in `text-decoration` is not supported.
    if rest.iter().any(|token| token.is("from-font") || number::length(token, context).is_ok()) {
        return Err(UNDRAWN);
    }
    let mut parts = any_order(&[TextDecorationStyle, TextDecorationColor], &rest, context)?;
    parts.extend((!lines.is_empty()).then_some((TextDecorationLine, lines)));
    Ok(parts)
}

/// The longhands of the `animation` shorthand, apart from `animation-play-state`.
const ANIMATION: [Property; 7] = [
    AnimationName,
    AnimationDuration,
    AnimationIterationCount,
    AnimationDirection,
    AnimationFillMode,
    AnimationDelay,
    AnimationTimingFunction,
];

fn animation(tokens: &[Token], context: &Context<'_>) -> Parsed<Longhands> {
    const EASING: &str = "linear ease ease-in ease-out ease-in-out step-start step-end";
    let mut parts: Longhands = ANIMATION.map(|part| (part, Vec::new())).into();
    for (index, one) in split_on_commas(tokens).enumerate() {
        let mut values = [const { None }; ANIMATION.len()];
        for token in one {
            let slot = match number::quantity(token, context).map(|quantity| quantity.unit) {
                Ok(number::Unit::Seconds) if values[1].is_none() => 1,
                Ok(number::Unit::Seconds) => 5,
                Ok(number::Unit::None) => 2,
                _ if token.is("infinite") => 2,
                _ if token.keyword_in("normal reverse alternate alternate-reverse").is_some() => 3,
                _ if token.keyword_in("forwards backwards both").is_some() => 4,
                _ if token.keyword_in(EASING).is_some() || matches!(token, Token::Function(..)) => {
                    6
                }
                _ if token.keyword_in("none running paused").is_some() => continue,
                _ if matches!(token, Token::Ident(_) | Token::Text(_)) && values[0].is_none() => 0,
                _ => return Err(ValueError::Invalid),
            };
            values[slot].get_or_insert_with(|| token.clone());
        }
        let defaults = ["none", "0s", "1", "normal", "none", "0s", "ease"];
        for (((_, list), value), default) in parts.iter_mut().zip(values).zip(defaults) {
            list.extend((index > 0).then_some(Token::Delim(',')));
            list.push(value.unwrap_or_else(|| Token::Text(default.to_owned())));
        }
    }
    Ok(parts)
}

/// Expands the `font-variant` shorthand. Keywords for capitals go to `font-variant-caps`. All other
/// keywords go to `font-variant-numeric`, since shaping merges the longhands' OpenType features.
fn font_variant(tokens: &[Token], context: &Context<'_>) -> Parsed<Longhands> {
    let is_caps = |token: &Token| accepts(FontVariantCaps, slice::from_ref(token), context);
    let (caps, features): (Vec<_>, Vec<_>) = tokens.iter().cloned().partition(is_caps);
    if features
        .iter()
        .any(|token| token.keyword_in("sub super text emoji unicode historical-forms").is_some())
    {
        return Err(UNDRAWN);
    }
    let parts = [(FontVariantCaps, caps), (FontVariantNumeric, features)];
    Ok(parts.into_iter().filter(|(_, value)| !value.is_empty()).collect())
}

/// Expands the `font` shorthand, such as `italic bold 12px/1.5 Arial, sans-serif`.
fn font(tokens: &[Token], context: &Context<'_>) -> Parsed<Longhands> {
    if single(tokens).is_ok_and(|only| {
        only.keyword_in("caption icon menu message-box small-caption status-bar").is_some()
    }) {
        return Err(UNDRAWN);
    }
    // A unitless number is the font weight if it is a valid weight and a font size follows.
    let is_size = |index: usize| {
        tokens.get(index..=index).is_some_and(|token| accepts(FontSize, token, context))
    };
    let is_weight = |index: usize| {
        accepts(FontWeight, &tokens[index..=index], context)
            && (index + 1..index + 5).any(is_size)
            && tokens.get(index + 1) != Some(&Token::Delim('/'))
    };
    let size = (0..tokens.len())
        .find(|&index| is_size(index) && !is_weight(index))
        .ok_or(ValueError::Invalid)?;
    let before: Vec<_> =
        tokens[..size].iter().filter(|token| !token.is("normal")).cloned().collect();
    let mut parts =
        any_order(&[FontStyle, FontVariantCaps, FontWeight, FontStretch], &before, context)?;
    parts.push((FontSize, vec![tokens[size].clone()]));
    match &tokens[size + 1..] {
        [Token::Delim('/'), height, family @ ..] => {
            parts.extend([(LineHeight, vec![height.clone()]), (FontFamily, family.to_vec())])
        }
        family => parts.push((FontFamily, family.to_vec())),
    }
    Ok(parts)
}
