//! Parses CSS colours with the `color` crate.

use std::fmt;

use color::{AlphaColor, ColorSpaceTag, DynamicColor, HueDirection, Srgb};

use super::number::{self, Unit};
use super::{Context, Parsed, Value, ValueError, single};
use crate::css::{CssText, Token, contains_word, split_on_commas};
use crate::undrawn::UndrawnKind;

const FUNCTIONS: &str = "rgb rgba hsl hsla hwb lab lch oklab oklch color";

/// The system colours that are the same in Chromium on every platform. Each row holds the name, the
/// value in the light scheme and the value in the dark scheme.
const SYSTEM: [(&str, &str, &str); 5] = [
    ("canvas", "#fff", "#121212"),
    ("canvastext", "#000", "#fff"),
    ("linktext", "#00e", "#9e9eff"),
    ("field", "#fff", "#3b3b3b"),
    ("fieldtext", "#000", "#fff"),
];

/// The names of the system colours that vary by platform, which are not supported.
const OTHER_SYSTEM: &str = "accentcolor accentcolortext activeborder activecaption activetext \
    appworkspace background buttonborder buttonface buttonhighlight buttonshadow buttontext \
    captiontext graytext highlight highlighttext inactiveborder inactivecaption inactivecaptiontext \
    infobackground infotext mark marktext menu menutext scrollbar selecteditem selecteditemtext \
    threeddarkshadow threedface threedhighlight threedlightshadow threedshadow visitedtext window \
    windowframe windowtext";

const UNKNOWN: ValueError = ValueError::Undrawn(UndrawnKind::Colour);

/// An sRGB colour as red, green, blue and alpha bytes. The alpha is not premultiplied.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Colour(pub [u8; 4]);

impl Colour {
    pub const BLACK: Self = Self([0, 0, 0, 255]);

    pub fn is_transparent(self) -> bool {
        self.0[3] == 0
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "#{:08x}", u32::from_be_bytes(self.0))
    }
}

pub fn is_colour_function(name: &str) -> bool {
    contains_word(FUNCTIONS, name) || contains_word("light-dark color-mix", name)
}

/// Parses a colour value. `currentcolor` stays a keyword, since it must follow the `color` of each
/// element that inherits it.
pub fn parse(tokens: &[Token], context: &Context<'_>) -> Parsed {
    match select_light_dark(single(tokens)?, context)? {
        token if token.is("currentcolor") => Ok(Value::Word("currentcolor")),
        token => resolve(token, context).map(Value::Colour),
    }
}

/// Parses a colour into sRGB, resolving `currentcolor`. A colour outside the sRGB gamut is clipped
/// channel by channel, as in browsers.
pub fn resolve(token: &Token, context: &Context<'_>) -> Parsed<Colour> {
    Ok(Colour(parse_unclipped(token, context)?.to_alpha_color::<Srgb>().to_rgba8().to_u8_array()))
}

/// Returns the argument of `light-dark()` for the current colour scheme. Any other token is
/// returned unchanged.
fn select_light_dark<'a>(token: &'a Token, context: &Context<'_>) -> Parsed<&'a Token> {
    match token {
        Token::Function(name, inside) if name == "light-dark" => {
            let [light, Token::Delim(','), dark] = &inside[..] else {
                return Err(ValueError::Invalid);
            };
            let (used, unused) = if context.is_dark { (dark, light) } else { (light, dark) };
            match parse_unclipped(unused, context) {
                Err(ValueError::Invalid) => Err(ValueError::Invalid),
                _ => select_light_dark(used, context),
            }
        }
        _ => Ok(token),
    }
}

fn parse_unclipped(token: &Token, context: &Context<'_>) -> Parsed<DynamicColor> {
    let read = |text: &str| color::parse_color(text).or(Err(ValueError::Invalid));
    match select_light_dark(token, context)? {
        Token::Hash(digits) => read(&format!("#{digits}")),
        token if token.is("currentcolor") => {
            let [red, green, blue, alpha] = context.current_colour.0;
            Ok(DynamicColor::from_alpha_color(AlphaColor::from_rgba8(red, green, blue, alpha)))
        }
        token @ Token::Ident(name) => match SYSTEM.iter().find(|row| token.is(row.0)) {
            Some((_, light, dark)) => read(if context.is_dark { dark } else { light }),
            None if contains_word(OTHER_SYSTEM, name) => Err(UNKNOWN),
            None if token.is("transparent") => read("#0000"),
            // Use cssparser's colour names, since the `color` crate lacks those spelt with "grey".
            None => match cssparser::color::parse_named_color(name) {
                Ok((red, green, blue)) => {
                    Ok(DynamicColor::from_alpha_color(AlphaColor::from_rgb8(red, green, blue)))
                }
                Err(()) => Err(ValueError::Invalid),
            },
        },
        Token::Function(name, inside) if name == "color-mix" => mix(inside, context),
        Token::Function(name, inside) if contains_word(FUNCTIONS, name) => {
            let inside = match &inside[..] {
                [from, origin, rest @ ..] if from.is("from") => {
                    &relative(name, parse_unclipped(origin, context)?, rest)?
                }
                _ => inside,
            };
            let channels = inside
                .iter()
                .map(|token| evaluate_channel(token, context))
                .collect::<Parsed<Vec<_>>>()?;
            read(&format!("{name}({})", CssText(&channels)))
        }
        _ => Err(ValueError::Invalid),
    }
}

/// Returns the arguments of a relative colour, such as `oklch(from red l c calc(h + 90))`, with
/// each channel name replaced by that channel's value in `origin`.
fn relative(function: &str, origin: DynamicColor, arguments: &[Token]) -> Parsed<Vec<Token>> {
    let (space, names, scale) = match (function.trim_end_matches('a'), arguments) {
        ("color", [Token::Ident(space), ..]) if space.starts_with("xyz") => {
            (colour_space(space)?, ["x", "y", "z"], 1.0)
        }
        ("color", [Token::Ident(space), ..]) => (colour_space(space)?, ["r", "g", "b"], 1.0),
        ("rgb", _) => (ColorSpaceTag::Srgb, ["r", "g", "b"], 255.0),
        ("hsl", _) => (ColorSpaceTag::Hsl, ["h", "s", "l"], 1.0),
        ("hwb", _) => (ColorSpaceTag::Hwb, ["h", "w", "b"], 1.0),
        ("lab" | "oklab", _) => (colour_space(function)?, ["l", "a", "b"], 1.0),
        ("lch" | "oklch", _) => (colour_space(function)?, ["l", "c", "h"], 1.0),
        _ => return Err(ValueError::Invalid),
    };
    let [first, second, third, alpha] = origin.convert(space).components.map(f64::from);
    let channels: Vec<_> = names
        .into_iter()
        .zip([first, second, third].map(|value| value * scale))
        .chain([("alpha", alpha)])
        .collect();
    let mut arguments = with_channels(arguments, &channels);
    if !arguments.contains(&Token::Delim('/')) {
        arguments.extend([Token::Delim('/'), Token::Number(alpha)]);
    }
    Ok(arguments)
}

fn with_channels(tokens: &[Token], channels: &[(&str, f64)]) -> Vec<Token> {
    let replaced = |token: &Token| match token {
        Token::Function(name, inside) => {
            Token::Function(name.clone(), with_channels(inside, channels))
        }
        _ => channels
            .iter()
            .find(|(name, _)| token.is(name))
            .map_or_else(|| token.clone(), |(_, value)| Token::Number(*value)),
    };
    tokens.iter().map(replaced).collect()
}

fn colour_space(name: &str) -> Parsed<ColorSpaceTag> {
    name.to_ascii_lowercase().parse().or(Err(UNKNOWN))
}

/// Evaluates a maths function such as `calc()` in a colour channel. Any other token is returned
/// unchanged.
fn evaluate_channel(token: &Token, context: &Context<'_>) -> Parsed<Token> {
    if !matches!(token, Token::Function(..)) {
        return Ok(token.clone());
    }
    let quantity = number::quantity(token, context)?;
    match quantity.unit {
        Unit::None | Unit::Degrees => Ok(Token::Number(quantity.amount)),
        Unit::Pixels if quantity.amount == 0.0 => Ok(Token::Percent(quantity.percent)),
        _ => Err(ValueError::Invalid),
    }
}

/// Evaluates the arguments of a colour mix, such as `color-mix(in oklab, red 30%, blue)`.
fn mix(inside: &[Token], context: &Context<'_>) -> Parsed<DynamicColor> {
    let parts: Vec<_> = split_on_commas(inside).collect();
    let [[_, Token::Ident(space), hue @ ..], first, second] = parts[..] else {
        return Err(UNKNOWN);
    };
    let space = colour_space(space)?;
    let direction =
        match hue.first().and_then(|word| word.keyword_in("longer increasing decreasing")) {
            Some("longer") => HueDirection::Longer,
            Some("increasing") => HueDirection::Increasing,
            Some("decreasing") => HueDirection::Decreasing,
            _ => HueDirection::Shorter,
        };
    let ingredient = |tokens: &[Token]| match tokens {
        [colour] => Ok((parse_unclipped(colour, context)?, None)),
        [share @ Token::Percent(_), colour] | [colour, share] => {
            Ok((parse_unclipped(colour, context)?, Some(number::factor(share, context)?)))
        }
        _ => Err(ValueError::Invalid),
    };
    let ((first, first_share), (second, second_share)) = (ingredient(first)?, ingredient(second)?);
    let first_share = first_share.or(second_share.map(|share| 1.0 - share)).unwrap_or(0.5);
    let second_share = second_share.unwrap_or(1.0 - first_share);
    let total = first_share + second_share;
    if total <= 0.0 || first_share.min(second_share) < 0.0 {
        return Err(ValueError::Invalid);
    }
    let mixed = first.interpolate(second, space, direction).eval((second_share / total) as f32);
    Ok(mixed.multiply_alpha(total.min(1.0) as f32))
}
