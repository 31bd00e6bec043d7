//! Parses CSS numbers, lengths and angles, and evaluates `calc()` and other maths functions.

use std::f64::consts::{E, PI};

use super::{Context, Parsed, UNDRAWN, ValueError};
use crate::css::{Token, contains_word, split_on_commas};

/// The length units that depend on the font or the viewport. There are no query containers, so
/// container units such as `cqw` refer to the viewport.
const RELATIVE_UNITS: &str = "em rem ex rex ch rch cap rcap ic ric lh rlh vw vh vi vb vmin vmax \
    svw svh svi svb svmin svmax lvw lvh lvi lvb lvmin lvmax dvw dvh dvi dvb dvmin dvmax \
    cqw cqh cqi cqb cqmin cqmax";

/// A CSS length: a number of pixels plus a percentage of a reference length that is known later.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Length {
    pub px: f64,
    pub percent: f64,
}

impl Length {
    pub const fn px(px: f64) -> Self {
        Self { px, percent: 0.0 }
    }

    pub const fn percent(percent: f64) -> Self {
        Self { px: 0.0, percent }
    }

    /// Returns the length in pixels, given that 100% is `whole` pixels.
    pub fn of(self, whole: f64) -> f64 {
        self.px + self.percent * whole / 100.0
    }

    /// Returns the length in pixels, or `None` if it includes a percentage.
    pub fn definite(self) -> Option<f64> {
        (self.percent == 0.0).then_some(self.px)
    }

    /// Returns 100% minus this length, which converts an offset from one side of a box to an offset
    /// from the opposite side.
    pub fn mirrored(self) -> Self {
        Self { px: -self.px, percent: 100.0 - self.percent }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Unit {
    None,
    Pixels,
    Degrees,
    Seconds,
}

/// A CSS numeric value in its base unit: pixels, degrees, seconds or none. A percentage counts as a
/// length.
#[derive(Clone, Copy)]
pub struct Quantity {
    pub unit: Unit,
    pub amount: f64,
    pub percent: f64,
}

impl Quantity {
    fn new(amount: f64, unit: Unit) -> Self {
        Self { unit, amount, percent: 0.0 }
    }

    fn times(self, factor: f64) -> Self {
        let percent = if self.percent == 0.0 { 0.0 } else { self.percent * factor };
        Self { amount: self.amount * factor, percent, ..self }
    }
}

pub fn number(token: &Token, context: &Context<'_>) -> Parsed<f64> {
    match quantity(token, context)? {
        Quantity { unit: Unit::None, amount, .. } => Ok(amount),
        _ => Err(ValueError::Invalid),
    }
}

/// Parses a number, or a percentage as a fraction, so that `50%` is 0.5.
pub fn factor(token: &Token, context: &Context<'_>) -> Parsed<f64> {
    match quantity(token, context)? {
        Quantity { unit: Unit::None, amount, .. } => Ok(amount),
        Quantity { unit: Unit::Pixels, amount: 0.0, percent }
            if !matches!(token, Token::Dimension(..)) =>
        {
            Ok(percent / 100.0)
        }
        _ => Err(ValueError::Invalid),
    }
}

pub fn length(token: &Token, context: &Context<'_>) -> Parsed<Length> {
    let is_length = context.allows_bare_numbers || *token == Token::Number(0.0);
    match quantity(token, context)? {
        Quantity { unit: Unit::Pixels, amount, percent } => Ok(Length { px: amount, percent }),
        Quantity { unit: Unit::None, amount, .. } if is_length => Ok(Length::px(amount)),
        _ => Err(ValueError::Invalid),
    }
}

/// Parses a non-negative length. A negative literal is invalid, but a negative result of a function
/// such as `calc()` is clamped to zero.
pub fn size(token: &Token, context: &Context<'_>) -> Parsed<Length> {
    match length(token, context)? {
        Length { px, percent } if px.max(percent) > 0.0 || px.min(percent) >= 0.0 => {
            Ok(Length { px, percent })
        }
        _ if matches!(token, Token::Function(..)) => Ok(Length::default()),
        _ => Err(ValueError::Invalid),
    }
}

pub fn degrees(token: &Token, context: &Context<'_>) -> Parsed<f64> {
    match quantity(token, context)? {
        Quantity { unit: Unit::Degrees, amount, .. } => Ok(amount),
        _ if *token == Token::Number(0.0) => Ok(0.0),
        _ => Err(ValueError::Invalid),
    }
}

pub fn is_mathematical(function: &str) -> bool {
    contains_word(
        "calc -webkit-calc min max clamp round mod rem abs sign sin cos tan pow sqrt",
        function,
    )
}

pub fn quantity(token: &Token, context: &Context<'_>) -> Parsed<Quantity> {
    match token {
        Token::Number(amount) => Ok(Quantity::new(*amount, Unit::None)),
        Token::Percent(percent) => {
            Ok(Quantity { unit: Unit::Pixels, amount: 0.0, percent: *percent })
        }
        Token::Dimension(amount, unit) => {
            Ok(unit_size(unit, context).ok_or(ValueError::Invalid)?.times(*amount))
        }
        Token::Function(name, inside) if is_mathematical(name) => {
            let result = function(name, inside, context)?;
            // CSS turns NaN into 0, and infinity into the largest number that the browser can
            // store.
            let finite =
                |amount: f64| if amount.is_nan() { 0.0 } else { amount.clamp(-3.3e7, 3.3e7) };
            Ok(Quantity {
                amount: finite(result.amount),
                percent: finite(result.percent),
                ..result
            })
        }
        _ => Err(ValueError::Invalid),
    }
}

/// Returns the size of one `unit` in pixels, degrees or seconds, or `None` for an unknown unit.
fn unit_size(unit: &str, context: &Context<'_>) -> Option<Quantity> {
    let (amount, base) = match unit {
        "px" => (1.0, Unit::Pixels),
        "pt" => (96.0 / 72.0, Unit::Pixels),
        "pc" => (16.0, Unit::Pixels),
        "in" => (96.0, Unit::Pixels),
        "cm" => (96.0 / 2.54, Unit::Pixels),
        "mm" => (96.0 / 25.4, Unit::Pixels),
        "q" => (96.0 / 101.6, Unit::Pixels),
        "deg" => (1.0, Unit::Degrees),
        "grad" => (0.9, Unit::Degrees),
        "rad" => (180.0 / PI, Unit::Degrees),
        "turn" => (360.0, Unit::Degrees),
        "s" => (1.0, Unit::Seconds),
        "ms" => (0.001, Unit::Seconds),
        _ if contains_word(RELATIVE_UNITS, unit) => ((context.unit)(unit)?, Unit::Pixels),
        _ => return None,
    };
    Some(Quantity::new(amount, base))
}

fn function(name: &str, inside: &[Token], context: &Context<'_>) -> Parsed<Quantity> {
    if name.ends_with("calc") {
        return sum(inside, context);
    }
    let (strategy, inside) = match inside {
        [word, Token::Delim(','), rest @ ..]
            if let Some(word) = word.keyword_in("nearest up down to-zero") =>
        {
            (word, rest)
        }
        _ => ("nearest", inside),
    };
    let arguments =
        split_on_commas(inside).map(|part| sum(part, context)).collect::<Parsed<Vec<_>>>()?;
    let unit = arguments[0].unit;
    if arguments.iter().any(|argument| argument.unit != unit) {
        return Err(ValueError::Invalid);
    }
    // Percentages can be compared with each other, but not with pixels before layout.
    let is_percent = arguments.iter().any(|argument| argument.percent != 0.0);
    if is_percent && arguments.iter().any(|argument| argument.amount != 0.0) {
        return Err(UNDRAWN);
    }
    let amounts: Vec<_> =
        arguments.iter().map(|argument| argument.amount + argument.percent).collect();
    let radians = |angle: f64| if unit == Unit::Degrees { angle.to_radians() } else { angle };
    let plain = |amount| Ok(Quantity::new(amount, Unit::None));
    let amount = match (name, &amounts[..]) {
        ("min", _) => amounts.iter().copied().fold(f64::INFINITY, f64::min),
        ("max", _) => amounts.iter().copied().fold(f64::NEG_INFINITY, f64::max),
        ("clamp", &[least, wanted, most]) => wanted.min(most).max(least),
        ("round", &[amount]) => round(strategy, amount),
        ("round", &[amount, step]) => round(strategy, amount / step.abs()) * step.abs(),
        ("mod", &[a, b]) => a - b * (a / b).floor(),
        ("rem", &[a, b]) => a % b,
        ("abs", &[amount]) => amount.abs(),
        ("sign", &[amount]) => return plain(if amount == 0.0 { 0.0 } else { amount.signum() }),
        ("sin", &[angle]) => return plain(libm::sin(radians(angle))),
        ("cos", &[angle]) => return plain(libm::cos(radians(angle))),
        ("tan", &[angle]) => return plain(libm::tan(radians(angle))),
        ("pow", &[base, exponent]) if unit == Unit::None => libm::pow(base, exponent),
        ("sqrt", &[amount]) if unit == Unit::None => amount.sqrt(),
        _ => return Err(ValueError::Invalid),
    };
    Ok(if is_percent {
        Quantity { unit, amount: 0.0, percent: amount }
    } else {
        Quantity::new(amount, unit)
    })
}

fn round(strategy: &str, amount: f64) -> f64 {
    match strategy {
        "up" => amount.ceil(),
        "down" => amount.floor(),
        "to-zero" => amount.trunc(),
        _ => (amount + 0.5).floor(),
    }
}

fn sum(tokens: &[Token], context: &Context<'_>) -> Parsed<Quantity> {
    let is_sign = |token: &Token| matches!(token, Token::Delim('+' | '-'));
    let mut terms = tokens.split(is_sign).map(|term| product(term, context));
    let mut total = terms.next().ok_or(ValueError::Invalid)??;
    for (sign, term) in tokens.iter().filter(|token| is_sign(token)).zip(terms) {
        let term = term?.times(if *sign == Token::Delim('-') { -1.0 } else { 1.0 });
        if term.unit != total.unit {
            return Err(ValueError::Invalid);
        }
        total.amount += term.amount;
        total.percent += term.percent;
    }
    Ok(total)
}

fn product(tokens: &[Token], context: &Context<'_>) -> Parsed<Quantity> {
    let operand = |token: &Token| match token {
        Token::Function(name, inside) if name.is_empty() => sum(inside, context),
        _ if token.is("pi") => Ok(Quantity::new(PI, Unit::None)),
        _ if token.is("e") => Ok(Quantity::new(E, Unit::None)),
        _ if token.is("infinity") => Ok(Quantity::new(f64::INFINITY, Unit::None)),
        _ => quantity(token, context),
    };
    let (first, rest) = tokens.split_first().ok_or(ValueError::Invalid)?;
    rest.chunks(2).try_fold(operand(first)?, |left, step| {
        let [Token::Delim(sign @ ('*' | '/')), right] = step else {
            return Err(ValueError::Invalid);
        };
        let right = operand(right)?;
        match (sign, left.unit, right.unit) {
            ('*', _, Unit::None) => Ok(left.times(right.amount)),
            ('*', Unit::None, _) => Ok(right.times(left.amount)),
            ('/', _, Unit::None) => Ok(left.times(1.0 / right.amount)),
            ('/', a, b) if a == b && left.percent == 0.0 && right.percent == 0.0 => {
                Ok(Quantity::new(left.amount / right.amount, Unit::None))
            }
            // Other combinations of units, such as a length squared, are unsupported. They may
            // still be valid, since a later division can cancel the extra unit.
            _ => Err(UNDRAWN),
        }
    })
}
