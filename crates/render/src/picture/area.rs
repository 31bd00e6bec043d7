use std::{fmt, str::FromStr};

use jigsvg_input::option::{ParseOptionError, invalid};
use kurbo::Rect;
use serde::Serialize;

/// No pixel lies further from the origin, so sums and products of coordinates never overflow.
const FARTHEST: f64 = (1u64 << 30) as f64;

/// A side that reaches less far than this into a pixel does so by a rounding error.
const ROUNDING_SLACK: f64 = 1e-4;

/// A rectangle of whole pixels. It parses from `X,Y,WIDTH,HEIGHT`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Area {
    /// The leftmost column.
    pub x: i32,
    /// The topmost row.
    pub y: i32,
    /// The number of columns.
    pub width: u32,
    /// The number of rows.
    pub height: u32,
}

impl Area {
    /// The rectangle with this corner and size.
    pub const fn new(x: i32, y: i32, width: u32, height: u32) -> Self {
        Self { x, y, width, height }
    }

    /// How many pixels it holds.
    pub fn pixels(self) -> u64 {
        u64::from(self.width) * u64::from(self.height)
    }

    /// The pixels in both, which may be none.
    #[must_use]
    pub fn intersection(self, other: Self) -> Self {
        let (x, y) = (self.x.max(other.x), self.y.max(other.y));
        let length = |end: i64, start: i32| (end - i64::from(start)).max(0) as u32;
        Self::new(
            x,
            y,
            length(self.right().min(other.right()), x),
            length(self.bottom().min(other.bottom()), y),
        )
    }

    /// The smallest rectangle that holds both. An empty one adds nothing.
    #[must_use]
    pub fn union(self, other: Self) -> Self {
        if self.pixels() == 0 || other.pixels() == 0 {
            return if other.pixels() == 0 { self } else { other };
        }
        let (x, y) = (self.x.min(other.x), self.y.min(other.y));
        let length = |end: i64, start: i32| (end - i64::from(start)).min(u32::MAX.into()) as u32;
        Self::new(
            x,
            y,
            length(self.right().max(other.right()), x),
            length(self.bottom().max(other.bottom()), y),
        )
    }

    /// The pixels that `rect` touches, allowing for rounding errors in it.
    pub fn around(rect: Rect) -> Self {
        let low = |value: f64| (value + ROUNDING_SLACK).floor().clamp(-FARTHEST, FARTHEST);
        let high = |value: f64| (value - ROUNDING_SLACK).ceil().clamp(-FARTHEST, FARTHEST);
        let (x, y) = (low(rect.x0), low(rect.y0));
        Self::new(x as i32, y as i32, (high(rect.x1) - x) as u32, (high(rect.y1) - y) as u32)
    }

    /// The same rectangle, in real numbers.
    pub fn rect(self) -> Rect {
        Rect::new(self.x.into(), self.y.into(), self.right() as f64, self.bottom() as f64)
    }

    /// The first column beyond the rectangle.
    pub(crate) fn right(self) -> i64 {
        i64::from(self.x) + i64::from(self.width)
    }

    /// The first row beyond the rectangle.
    pub(crate) fn bottom(self) -> i64 {
        i64::from(self.y) + i64::from(self.height)
    }

    /// Each pixel, in reading order.
    pub(crate) fn points(self) -> impl Iterator<Item = (i32, i32)> {
        let span = |start: i32, length: u32| start..start.saturating_add_unsigned(length);
        span(self.y, self.height).flat_map(move |y| span(self.x, self.width).map(move |x| (x, y)))
    }
}

impl fmt::Display for Area {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}×{} at ({}, {})", self.width, self.height, self.x, self.y)
    }
}

impl FromStr for Area {
    type Err = ParseOptionError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let numbers: Result<Vec<f64>, _> =
            text.split(',').map(|part| part.trim().parse()).collect();
        match numbers.as_deref() {
            Ok(all @ &[x, y, width, height])
                if width > 0.0 && height > 0.0 && all.iter().all(|n| n.abs() < FARTHEST) =>
            {
                Ok(Self::around(Rect::new(x, y, x + width, y + height)))
            }
            _ => Err(invalid(text, "a rectangle; write X,Y,WIDTH,HEIGHT with a size above 0")),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn areas_intersect_and_unite() {
        let (a, b) = (Area::new(-2, 0, 5, 4), Area::new(1, 3, 6, 2));
        assert_eq!(a.intersection(b), Area::new(1, 3, 2, 1));
        assert_eq!(a.union(b), Area::new(-2, 0, 9, 5));
        assert_eq!(a.intersection(Area::new(3, 0, 1, 1)).pixels(), 0);
        assert_eq!(a.union(Area::new(90, 90, 0, 7)), a);
    }

    #[test]
    fn a_rounding_error_touches_no_further_pixel() {
        assert_eq!(Area::around(Rect::new(0.99999, -0.5, 3.00001, 2.1)), Area::new(1, -1, 2, 4));
    }

    #[test]
    fn only_four_numbers_with_a_size_parse() {
        assert_eq!("1, -2, 3, 4".parse().ok(), Some(Area::new(1, -2, 3, 4)));
        for text in ["1,2,3", "1,2,0,4", "NaN,2,3,4", "1,2,3,1e10"] {
            assert!(text.parse::<Area>().is_err(), "{text}");
        }
    }
}
