//! Parses `transform`, `translate`, `rotate`, `scale` and `transform-origin`.

use std::ops::Mul;

use kurbo::{Affine, Size, Vec2};

use super::{Context, Length, Parsed, UNDRAWN, Value, ValueError, number, single};
use crate::css::{Token, contains_word, split_on_commas};

/// An affine transform whose translation may include percentages of a reference box's size.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Transform {
    fixed: Affine,
    /// The translation added for each pixel of the reference box's width.
    per_width: Vec2,
    /// The translation added for each pixel of the reference box's height.
    per_height: Vec2,
}

impl Transform {
    pub fn in_box(&self, size: Size) -> Affine {
        self.fixed.then_translate(self.per_width * size.width + self.per_height * size.height)
    }

    fn translation(x: Length, y: Length) -> Self {
        Self {
            fixed: Affine::translate((x.px, y.px)),
            per_width: Vec2::new(x.percent / 100.0, 0.0),
            per_height: Vec2::new(0.0, y.percent / 100.0),
        }
    }
}

impl From<Affine> for Transform {
    fn from(fixed: Affine) -> Self {
        Self { fixed, ..Self::default() }
    }
}

impl From<Transform> for Value {
    fn from(transform: Transform) -> Self {
        Self::Transform(transform.into())
    }
}

impl Mul for Transform {
    type Output = Self;

    fn mul(self, inner: Self) -> Self {
        let carried = |shift: Vec2| (linear_part(self.fixed) * shift.to_point()).to_vec2();
        Self {
            fixed: self.fixed * inner.fixed,
            per_width: self.per_width + carried(inner.per_width),
            per_height: self.per_height + carried(inner.per_height),
        }
    }
}

pub fn linear_part(matrix: Affine) -> Affine {
    matrix.with_translation(Vec2::ZERO)
}

pub fn rotation(degrees: f64) -> Affine {
    let (sin, cos) = libm::sincos(degrees.to_radians());
    Affine::new([cos, sin, -sin, cos, 0.0, 0.0])
}

pub fn is_transform_function(name: &str) -> bool {
    contains_word(
        "matrix translate translatex translatey translatez translate3d scale scalex scaley scalez \
        scale3d rotate rotatez skew skewx skewy",
        name,
    )
}

pub fn list(tokens: &[Token], context: &Context<'_>) -> Parsed {
    let step = |so_far: Transform, token: &Token| {
        let Token::Function(name, inside) = token else { return Err(ValueError::Invalid) };
        let arguments = split_on_commas(inside).map(single).collect::<Parsed<Vec<_>>>()?;
        Ok(so_far * function(name, &arguments, context)?)
    };
    tokens.iter().try_fold(Transform::default(), step).map(Value::from)
}

pub fn translate(tokens: &[Token], context: &Context<'_>) -> Parsed {
    let name = if tokens.len() == 3 { "translate3d" } else { "translate" };
    function(name, &tokens.iter().collect::<Vec<_>>(), context).map(Value::from)
}

pub fn scale(tokens: &[Token], context: &Context<'_>) -> Parsed {
    let name = if tokens.len() == 3 { "scale3d" } else { "scale" };
    function(name, &tokens.iter().collect::<Vec<_>>(), context).map(Value::from)
}

pub fn rotate(tokens: &[Token], context: &Context<'_>) -> Parsed {
    match tokens {
        [Token::Number(_)] => Err(ValueError::Invalid),
        [angle] => function("rotate", &[angle], context).map(Value::from),
        [axis, angle] | [angle, axis] if axis.is("z") => {
            function("rotate", &[angle], context).map(Value::from)
        }
        _ => Err(UNDRAWN),
    }
}

/// Converts one CSS transform function to a 2D transform. Z components are ignored, since they have
/// no effect without perspective or 3D rotation.
fn function(name: &str, arguments: &[&Token], context: &Context<'_>) -> Parsed<Transform> {
    let context = &Context { allows_bare_numbers: false, ..*context };
    let length = |token| number::length(token, context);
    let factor = |token| number::factor(token, context);
    let slope = |token| Ok(libm::tan(number::degrees(token, context)?.to_radians()));
    let none = Length::default();
    Ok(match (name, arguments) {
        ("translate" | "translatex", [x]) => Transform::translation(length(x)?, none),
        ("translatey", [y]) => Transform::translation(none, length(y)?),
        ("translate", [x, y]) | ("translate3d", [x, y, _]) => {
            Transform::translation(length(x)?, length(y)?)
        }
        ("translatez" | "scalez", [_]) => Transform::default(),
        ("scale", [both]) => Affine::scale(factor(both)?).into(),
        ("scalex", [x]) => Affine::scale_non_uniform(factor(x)?, 1.0).into(),
        ("scaley", [y]) => Affine::scale_non_uniform(1.0, factor(y)?).into(),
        ("scale", [x, y]) | ("scale3d", [x, y, _]) => {
            Affine::scale_non_uniform(factor(x)?, factor(y)?).into()
        }
        ("rotate" | "rotatez", [angle]) => rotation(number::degrees(angle, context)?).into(),
        ("skew" | "skewx", [x]) => Affine::skew(slope(x)?, 0.0).into(),
        ("skewy", [y]) => Affine::skew(0.0, slope(y)?).into(),
        ("skew", [x, y]) => Affine::skew(slope(x)?, slope(y)?).into(),
        ("matrix", _) => {
            let numbers = arguments.iter().map(|token| number::number(token, context));
            Affine::new(
                numbers.collect::<Parsed<Vec<_>>>()?.try_into().or(Err(ValueError::Invalid))?,
            )
            .into()
        }
        _ => return Err(ValueError::Invalid),
    })
}

pub fn origin(tokens: &[Token], context: &Context<'_>) -> Parsed {
    // A third value is the origin's z offset, which is ignored.
    let tokens = if tokens.len() == 3 { &tokens[..2] } else { tokens };
    Ok(Value::List(position(tokens, context)?.map(Value::Length).into()))
}

/// Parses a CSS position, such as `left 10px` or `right 1px bottom 2px`, into x and y offsets from
/// the top left corner of a box.
pub fn position(tokens: &[Token], context: &Context<'_>) -> Parsed<[Length; 2]> {
    let along = |token: &Token, start: &str, end: &str| match token {
        _ if token.is(start) => Ok(Length::percent(0.0)),
        _ if token.is("center") => Ok(Length::percent(50.0)),
        _ if token.is(end) => Ok(Length::percent(100.0)),
        _ => number::length(token, context),
    };
    let point = |x, y| Ok([along(x, "left", "right")?, along(y, "top", "bottom")?]);
    let from = |side: &Token, offset| {
        let offset = number::length(offset, context)?;
        Ok(if side.keyword_in("right bottom").is_some() { offset.mirrored() } else { offset })
    };
    let center = Token::ident("center");
    match tokens {
        [only] => point(only, &center).or_else(|_| point(&center, only)),
        [a @ Token::Ident(_), b @ Token::Ident(_)] => point(a, b).or_else(|_| point(b, a)),
        [x, y] => point(x, y),
        [across, x, down, y] | [down, y, across, x]
            if across.keyword_in("left right").and(down.keyword_in("top bottom")).is_some() =>
        {
            Ok([from(across, x)?, from(down, y)?])
        }
        _ => Err(ValueError::Invalid),
    }
}
