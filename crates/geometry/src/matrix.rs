use std::{fmt, ops::Mul, str::FromStr};

use kurbo::{Affine, Point, Rect};
use svgtypes::{TransformListParser, TransformListToken};

use crate::number;

/// A 2D affine transform: a 3×3 matrix, stored as SVG's six numbers `a b c d e f`.
///
/// `outer * inner` applies `inner` first. Angles are in degrees, clockwise on screen, and quarter
/// turns are exact. A matrix parses from SVG's transform syntax, prints as `matrix(…)`, and
/// converts to and from the `Affine` of kurbo 0.13.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Matrix([f64; 6]);

/// The error for text that is not a valid SVG transform list.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not an SVG transform; write one like \"translate(10 5) rotate(30)\"")]
pub struct ParseMatrixError(String);

impl Matrix {
    /// The identity transform, which leaves every point unchanged.
    pub const IDENTITY: Self = Self([1.0, 0.0, 0.0, 1.0, 0.0, 0.0]);

    /// Creates the matrix that maps `(x, y)` to `(a·x + c·y + e, b·x + d·y + f)`, from the
    /// coefficients `[a, b, c, d, e, f]`.
    pub const fn new(coefficients: [f64; 6]) -> Self {
        Self(coefficients)
    }

    /// Returns the six coefficients, in SVG's order `a b c d e f`.
    pub const fn coefficients(self) -> [f64; 6] {
        self.0
    }

    /// Returns a translation by `(x, y)`.
    pub const fn translate(x: f64, y: f64) -> Self {
        Self([1.0, 0.0, 0.0, 1.0, x, y])
    }

    /// Returns a scaling about the origin. A negative factor mirrors that axis.
    pub const fn scale(x: f64, y: f64) -> Self {
        Self([x, 0.0, 0.0, y, 0.0, 0.0])
    }

    /// Returns a rotation about the origin, clockwise on screen.
    pub fn rotate(degrees: f64) -> Self {
        let (sin, cos) = match degrees.rem_euclid(360.0) {
            0.0 => (0.0, 1.0),
            90.0 => (1.0, 0.0),
            180.0 => (0.0, -1.0),
            270.0 => (-1.0, 0.0),
            other => libm::sincos(other.to_radians()),
        };
        Self([cos, sin, -sin, cos, 0.0, 0.0])
    }

    /// Returns this transform followed by a rotation of `degrees` about `pivot` and then a
    /// translation by `by`: `T(by) · T(pivot) · R · T(−pivot) · M`.
    #[must_use]
    pub fn move_and_turn(self, by: (f64, f64), degrees: f64, pivot: (f64, f64)) -> Self {
        let back = Self::translate(by.0 + pivot.0, by.1 + pivot.1);
        back * Self::rotate(degrees) * Self::translate(-pivot.0, -pivot.1) * self
    }

    /// Returns the factor by which the transform scales areas, which is negative if the transform
    /// mirrors.
    pub fn determinant(self) -> f64 {
        Affine::from(self).determinant()
    }

    /// Returns whether every coefficient is finite: neither infinite nor NaN.
    pub fn is_finite(self) -> bool {
        self.0.iter().all(|value| value.is_finite())
    }

    /// Returns the inverse matrix, or `None` if this matrix is singular or not finite.
    pub fn invert(self) -> Option<Self> {
        Some(Self::from(Affine::from(self).inverse()))
            .filter(|inverse| inverse.is_finite() && self.is_finite())
    }

    /// Transforms the point `(x, y)`.
    pub fn apply(self, x: f64, y: f64) -> (f64, f64) {
        (self * Point::new(x, y)).into()
    }

    /// Returns the bounding box of `rect` after it is transformed.
    pub fn bounds(self, rect: Rect) -> Rect {
        Affine::from(self).transform_rect_bbox(rect)
    }
}

impl Default for Matrix {
    fn default() -> Self {
        Self::IDENTITY
    }
}

impl Mul for Matrix {
    type Output = Self;

    fn mul(self, inner: Self) -> Self {
        (Affine::from(self) * Affine::from(inner)).into()
    }
}

impl Mul<Point> for Matrix {
    type Output = Point;

    fn mul(self, point: Point) -> Point {
        Affine::from(self) * point
    }
}

impl From<Affine> for Matrix {
    fn from(affine: Affine) -> Self {
        Self(affine.as_coeffs())
    }
}

impl From<Matrix> for Affine {
    fn from(matrix: Matrix) -> Self {
        Self::new(matrix.0)
    }
}

impl fmt::Display for Matrix {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Eight decimal places represent any multiple of 1/256 exactly.
        write!(out, "matrix({})", self.0.map(|value| number(value, 8)).join(" "))
    }
}

impl FromStr for Matrix {
    type Err = ParseMatrixError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let slope = |degrees: f64| libm::tan(degrees.to_radians());
        TransformListParser::from(text).try_fold(Self::IDENTITY, |outer, token| {
            let inner = match token.map_err(|_| ParseMatrixError(text.to_owned()))? {
                TransformListToken::Matrix { a, b, c, d, e, f } => Self([a, b, c, d, e, f]),
                TransformListToken::Translate { tx, ty } => Self::translate(tx, ty),
                TransformListToken::Scale { sx, sy } => Self::scale(sx, sy),
                TransformListToken::Rotate { angle } => Self::rotate(angle),
                TransformListToken::SkewX { angle } => {
                    Self([1.0, 0.0, slope(angle), 1.0, 0.0, 0.0])
                }
                TransformListToken::SkewY { angle } => {
                    Self([1.0, slope(angle), 0.0, 1.0, 0.0, 0.0])
                }
            };
            Ok(outer * inner)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_quarter_turn_about_a_point_is_exact() {
        let matrix = Matrix::IDENTITY.move_and_turn((1.0, 2.0), 90.0, (10.0, 10.0));
        assert_eq!(matrix.apply(20.0, 10.0), (11.0, 22.0));
        assert_eq!(matrix.to_string(), "matrix(0 1 -1 0 21 2)");
        assert_eq!("translate(1 2) rotate(90 10 10)".parse(), Ok(matrix));
    }

    #[test]
    fn the_inverse_undoes_and_a_singular_matrix_has_none() {
        let matrix = Matrix::rotate(30.0) * Matrix::scale(2.0, -3.0) * Matrix::translate(4.0, 5.0);
        let (x, y) = (matrix.invert().unwrap() * matrix).apply(7.0, 9.0);
        assert!((x - 7.0).abs() < 1e-12 && (y - 9.0).abs() < 1e-12);
        assert_eq!(Matrix::scale(0.0, 1.0).invert(), None);
        assert_eq!(Matrix::translate(f64::NAN, 1.0).invert(), None);
        assert!("spin(3)".parse::<Matrix>().is_err());
    }
}
