//! Names that set several properties, or one by another name.

use std::slice;

use super::Property::{self, *};
use super::table::ALL;
use crate::css::{Token, by_commas, lists};
use crate::value::{Context, Fault, Parsed, UNDRAWN, four_sides, number, single};

type Parts = Vec<(Property, Vec<Token>)>;

const ALIASES: [(&str, &str); 7] = [
    ("font-width", "font-stretch"),
    ("grid-gap", "gap"),
    ("mask-image", "mask"),
    ("overflow-x", "overflow"),
    ("overflow-y", "overflow"),
    ("text-wrap", "text-wrap-mode"),
    ("word-wrap", "overflow-wrap"),
];

/// Browsers take these with `-webkit-` before them too.
const PREFIXED: &str = "align-items animation animation-delay animation-direction animation-duration \
    animation-fill-mode animation-iteration-count animation-name animation-play-state \
    animation-timing-function border-radius box-shadow box-sizing clip-path filter flex \
    flex-direction font-feature-settings justify-content mask mask-image opacity transform \
    transform-origin transition user-select";

/// How a value is shared out among the parts. A part that gets none is reset.
#[derive(Clone, Copy)]
enum Form {
    /// Each part takes the whole value.
    Same,
    /// One to four values go round the sides.
    Sides,
    /// Each token goes to the first part that can read it.
    AnyOrder,
    Own(fn(&[Token], &Context<'_>) -> Parsed<Parts>),
}

pub struct Shorthand {
    pub parts: &'static [Property],
    form: Form,
}

pub fn unaliased(name: &str) -> &str {
    let name = name.strip_prefix("-webkit-").filter(|bare| lists(PREFIXED, bare)).unwrap_or(name);
    ALIASES.iter().find(|row| row.0 == name).map_or(name, |row| row.1)
}

#[rustfmt::skip]
pub fn named(name: &str) -> Option<Shorthand> {
    let (parts, form): (&[Property], _) = match name {
        "all" => (ALL, Form::Own(|_, _| Err(Fault::Invalid))),
        "marker" => (&[MarkerStart, MarkerMid, MarkerEnd], Form::Same),
        "margin" => (const { &MarginTop.and_next_three() }, Form::Sides),
        "padding" => (const { &PaddingTop.and_next_three() }, Form::Sides),
        "inset" => (const { &Top.and_next_three() }, Form::Sides),
        "gap" => (&[RowGap, ColumnGap], Form::Sides),
        "border-width" => (const { &BorderTopWidth.and_next_three() }, Form::Sides),
        "border-style" => (const { &BorderTopStyle.and_next_three() }, Form::Sides),
        "border-color" => (const { &BorderTopColor.and_next_three() }, Form::Sides),
        "border-radius" => (const { &BorderTopLeftRadius.and_next_three() }, Form::Sides),
        "border-top" => (&[BorderTopStyle, BorderTopWidth, BorderTopColor], Form::AnyOrder),
        "border-right" => (&[BorderRightStyle, BorderRightWidth, BorderRightColor], Form::AnyOrder),
        "border-bottom" => (&[BorderBottomStyle, BorderBottomWidth, BorderBottomColor], Form::AnyOrder),
        "border-left" => (&[BorderLeftStyle, BorderLeftWidth, BorderLeftColor], Form::AnyOrder),
        "border" => (ALL.split_at(BorderTopWidth as usize).1.split_at(12).0, Form::Own(border)),
        "flex-flow" => (&[FlexDirection, FlexWrap], Form::AnyOrder),
        "list-style" => (&[ListStylePosition, ListStyleType], Form::AnyOrder),
        "background" => (&[BackgroundColor, BackgroundImage], Form::Own(background)),
        "flex" => (&[FlexGrow, FlexShrink, FlexBasis], Form::Own(flex)),
        "white-space" => (&[WhiteSpaceCollapse, TextWrapMode], Form::Own(white_space)),
        "text-decoration" => (&[TextDecorationLine, TextDecorationStyle, TextDecorationColor], Form::Own(text_decoration)),
        "animation" => (&ANIMATION, Form::Own(animation)),
        "font-variant" => (&[FontVariantCaps, FontVariantEastAsian, FontVariantLigatures, FontVariantNumeric], Form::Own(font_variant)),
        "font" => (&ALL[FontFamily as usize..=FontVariationSettings as usize], Form::Own(font)),
        _ => return None,
    };
    Some(Shorthand { parts, form })
}

impl Shorthand {
    pub fn expand(&self, tokens: &[Token], context: &Context<'_>) -> Parsed<Parts> {
        let mut parts = match self.form {
            _ if tokens.is_empty() => return Err(Fault::Invalid),
            Form::Same => self.parts.iter().map(|&part| (part, tokens.to_vec())).collect(),
            // Elliptical corners.
            Form::Sides if tokens.contains(&Token::Delim('/')) => return Err(UNDRAWN),
            Form::Sides => {
                self.parts.iter().copied().zip(four_sides(tokens)?.map(|side| vec![side])).collect()
            }
            Form::AnyOrder => any_order(self.parts, tokens, context)?,
            Form::Own(expand) => expand(tokens, context)?,
        };
        if !parts.iter().all(|(part, value)| takes(*part, value, context)) {
            return Err(Fault::Invalid);
        }
        for &part in self.parts {
            if parts.iter().all(|(set, _)| *set != part) {
                parts.push((part, vec![Token::ident("initial")]));
            }
        }
        Ok(parts)
    }
}

fn takes(property: Property, tokens: &[Token], context: &Context<'_>) -> bool {
    property.parse(tokens, context) != Err(Fault::Invalid)
}

fn any_order(properties: &[Property], tokens: &[Token], context: &Context<'_>) -> Parsed<Parts> {
    let mut parts = Parts::new();
    for token in tokens.chunks(1) {
        let is_free = |property: &&Property| parts.iter().all(|(set, _)| set != *property);
        let property =
            properties.iter().filter(is_free).find(|&&property| takes(property, token, context));
        parts.push((*property.ok_or(Fault::Invalid)?, token.to_vec()));
    }
    Ok(parts)
}

fn border(tokens: &[Token], context: &Context<'_>) -> Parsed<Parts> {
    let top = any_order(&[BorderTopStyle, BorderTopWidth, BorderTopColor], tokens, context)?;
    let sides = |(part, value): (Property, Vec<Token>)| {
        part.and_next_three().map(|side| (side, value.clone()))
    };
    Ok(top.into_iter().flat_map(sides).collect())
}

/// Whatever places a picture does nothing without one.
fn background(tokens: &[Token], context: &Context<'_>) -> Parsed<Parts> {
    const PLACING: &str = "none left right top bottom center repeat repeat-x repeat-y no-repeat space \
        round scroll fixed local cover contain auto border-box";
    let mut parts = Parts::new();
    for token in tokens {
        let is_placing = token.among(PLACING).is_some()
            || matches!(token, Token::Delim(_))
            || number::length(token, context).is_ok();
        match BackgroundColor.parse(slice::from_ref(token), context) {
            _ if is_placing => {}
            Ok(_) => parts.push((BackgroundColor, vec![token.clone()])),
            Err(Fault::Invalid)
                if !matches!(token, Token::Url(_))
                    && token.among("padding-box content-box text").is_none() =>
            {
                return Err(Fault::Invalid);
            }
            Err(_) => parts.push((BackgroundImage, vec![token.clone()])),
        }
    }
    Ok(parts)
}

fn flex(tokens: &[Token], context: &Context<'_>) -> Parsed<Parts> {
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
        _ => return Err(Fault::Invalid),
    };
    Ok([FlexGrow, FlexShrink, FlexBasis]
        .into_iter()
        .zip(values.map(|value| vec![value.clone()]))
        .collect())
}

fn white_space(tokens: &[Token], context: &Context<'_>) -> Parsed<Parts> {
    let (collapse, wrap) =
        match single(tokens).ok().and_then(|only| only.among("normal pre pre-wrap pre-line")) {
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

fn text_decoration(tokens: &[Token], context: &Context<'_>) -> Parsed<Parts> {
    let is_line = |token: &Token| takes(TextDecorationLine, slice::from_ref(token), context);
    let (lines, rest): (Vec<_>, Vec<_>) =
        tokens.iter().filter(|token| !token.is("auto")).cloned().partition(is_line);
    // A thickness.
    if rest.iter().any(|token| token.is("from-font") || number::length(token, context).is_ok()) {
        return Err(UNDRAWN);
    }
    let mut parts = any_order(&[TextDecorationStyle, TextDecorationColor], &rest, context)?;
    parts.extend((!lines.is_empty()).then_some((TextDecorationLine, lines)));
    Ok(parts)
}

/// The longhands of `animation`, apart from `animation-play-state`.
const ANIMATION: [Property; 7] = [
    AnimationName,
    AnimationDuration,
    AnimationIterationCount,
    AnimationDirection,
    AnimationFillMode,
    AnimationDelay,
    AnimationTimingFunction,
];

fn animation(tokens: &[Token], context: &Context<'_>) -> Parsed<Parts> {
    const EASING: &str = "linear ease ease-in ease-out ease-in-out step-start step-end";
    let mut parts: Parts = ANIMATION.map(|part| (part, Vec::new())).into();
    for (index, one) in by_commas(tokens).enumerate() {
        let mut values = [const { None }; ANIMATION.len()];
        for token in one {
            let slot = match number::quantity(token, context).map(|quantity| quantity.unit) {
                Ok(number::Unit::Seconds) if values[1].is_none() => 1,
                Ok(number::Unit::Seconds) => 5,
                Ok(number::Unit::None) => 2,
                _ if token.is("infinite") => 2,
                _ if token.among("normal reverse alternate alternate-reverse").is_some() => 3,
                _ if token.among("forwards backwards both").is_some() => 4,
                _ if token.among(EASING).is_some() || matches!(token, Token::Function(..)) => 6,
                _ if token.among("none running paused").is_some() => continue,
                _ if matches!(token, Token::Ident(_) | Token::Text(_)) && values[0].is_none() => 0,
                _ => return Err(Fault::Invalid),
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

/// All the features are shaped alike, so one property holds them.
fn font_variant(tokens: &[Token], context: &Context<'_>) -> Parsed<Parts> {
    let is_caps = |token: &Token| takes(FontVariantCaps, slice::from_ref(token), context);
    let (caps, features): (Vec<_>, Vec<_>) = tokens.iter().cloned().partition(is_caps);
    if features
        .iter()
        .any(|token| token.among("sub super text emoji unicode historical-forms").is_some())
    {
        return Err(UNDRAWN);
    }
    let parts = [(FontVariantCaps, caps), (FontVariantNumeric, features)];
    Ok(parts.into_iter().filter(|(_, value)| !value.is_empty()).collect())
}

/// `italic bold 12px/1.5 Arial, sans-serif`
fn font(tokens: &[Token], context: &Context<'_>) -> Parsed<Parts> {
    if single(tokens).is_ok_and(|only| {
        only.among("caption icon menu message-box small-caption status-bar").is_some()
    }) {
        return Err(UNDRAWN);
    }
    // A bare number is a weight if it can be one and a size follows.
    let is_size = |index: usize| {
        tokens.get(index..=index).is_some_and(|token| takes(FontSize, token, context))
    };
    let is_weight = |index: usize| {
        takes(FontWeight, &tokens[index..=index], context)
            && (index + 1..index + 5).any(is_size)
            && tokens.get(index + 1) != Some(&Token::Delim('/'))
    };
    let size = (0..tokens.len())
        .find(|&index| is_size(index) && !is_weight(index))
        .ok_or(Fault::Invalid)?;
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
