use std::{fmt, str::FromStr};

use jigsvg_input::option::{ParseOptionError, invalid};
use kurbo::Rect;
use serde::Serialize;

/// The largest distance of a pixel coordinate from the origin, chosen so that sums and products of
/// coordinates never overflow.
const MAX_COORDINATE: f64 = (1u64 << 30) as f64;

/// A rectangle that extends into a pixel by less than this fraction of a pixel is treated as not
/// touching that pixel, since the overlap is a rounding error.
const ROUNDING_SLACK: f64 = 1e-4;

/// A rectangle of whole pixels. Its text form, for parsing, is `X,Y,WIDTH,HEIGHT`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Area {
    /// The x coordinate of the rectangle's leftmost column of pixels.
    pub x: i32,
    /// The y coordinate of the rectangle's top row of pixels.
    pub y: i32,
    /// The rectangle's width in pixels.
    pub width: u32,
    /// The rectangle's height in pixels.
    pub height: u32,
}

impl Area {
    /// Creates a rectangle from its top left corner and its size, in pixels.
    pub const fn new(x: i32, y: i32, width: u32, height: u32) -> Self {
        Self { x, y, width, height }
    }

    /// Returns the number of pixels in the rectangle.
    pub fn pixels(self) -> u64 {
        u64::from(self.width) * u64::from(self.height)
    }

    /// Returns the rectangle of pixels that lie in both `self` and `other`, which may be empty.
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

    /// Returns the smallest rectangle that contains both `self` and `other`. An empty rectangle is
    /// ignored.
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

    /// Returns the smallest rectangle of whole pixels that contains `rect`, ignoring overlaps so
    /// small that they are rounding errors.
    pub fn around(rect: Rect) -> Self {
        let low =
            |value: f64| (value + ROUNDING_SLACK).floor().clamp(-MAX_COORDINATE, MAX_COORDINATE);
        let high =
            |value: f64| (value - ROUNDING_SLACK).ceil().clamp(-MAX_COORDINATE, MAX_COORDINATE);
        let (x, y) = (low(rect.x0), low(rect.y0));
        Self::new(x as i32, y as i32, (high(rect.x1) - x) as u32, (high(rect.y1) - y) as u32)
    }

    /// Converts the rectangle to floating-point coordinates.
    pub fn rect(self) -> Rect {
        Rect::new(self.x.into(), self.y.into(), self.right() as f64, self.bottom() as f64)
    }

    /// Returns the x coordinate of the first column to the right of the rectangle.
    pub(crate) fn right(self) -> i64 {
        i64::from(self.x) + i64::from(self.width)
    }

    /// Returns the y coordinate of the first row below the rectangle.
    pub(crate) fn bottom(self) -> i64 {
        i64::from(self.y) + i64::from(self.height)
    }

    /// Returns the coordinates of each pixel in the rectangle, row by row from the top left.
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
                if width > 0.0 && height > 0.0 && all.iter().all(|n| n.abs() < MAX_COORDINATE) =>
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
