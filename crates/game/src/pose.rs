use jigsvg_geometry::Matrix;
use serde::{Deserialize, Serialize};

/// The number of a pose's fixed-point translation units in one pixel.
const UNITS_PER_PIXEL: f64 = 256.0;

/// The position of a region on the table: a rotation about the picture's top left corner, followed
/// by a translation.
///
/// The rotation and translation are integers, and the result of every move is rounded to a pose, so
/// rounding errors do not accumulate.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pose {
    /// The clockwise rotation as a number of steps, less than
    /// [`Rules::turns`](crate::Rules::turns), the number of steps in a full turn.
    pub turn: u16,
    /// The translation to the right, in 1/256 px.
    pub x: i64,
    /// The translation downwards, in 1/256 px.
    pub y: i64,
}

impl Pose {
    /// Returns the pose with `turn` rotation steps and the translation of `matrix`, rounded to
    /// 1/256 px.
    pub(crate) fn rounded(turn: u16, matrix: Matrix) -> Self {
        Self { turn, ..Self::default() }.shifted(matrix.apply(0.0, 0.0))
    }

    /// Converts `matrix` to a pose, in a game with `turns` steps in a full turn. Returns `None`
    /// unless the matrix is a rotation by whole steps plus a translation.
    pub fn from_matrix(matrix: Matrix, turns: u16) -> Option<Self> {
        let matches = |pose: &Self| {
            let (ours, theirs) = (pose.matrix(turns).coefficients(), matrix.coefficients());
            // Numbers in a file are rounded, so compare with a tolerance. The first four
            // coefficients are the rotation, and the last two are the translation in pixels.
            (0..6).all(|index| {
                (ours[index] - theirs[index]).abs() < if index < 4 { 1e-5 } else { 0.01 }
            })
        };
        (0..turns).map(|turn| Self::rounded(turn, matrix)).find(matches)
    }

    /// Returns the transform from picture coordinates to table coordinates, in a game with `turns`
    /// steps in a full turn.
    pub fn matrix(self, turns: u16) -> Matrix {
        let turn = Matrix::rotate(f64::from(self.turn) * 360.0 / f64::from(turns));
        Matrix::translate(self.x as f64 / UNITS_PER_PIXEL, self.y as f64 / UNITS_PER_PIXEL) * turn
    }

    /// Returns this pose translated by `(dx, dy)` pixels, rounded to 1/256 px.
    pub(crate) fn shifted(self, (dx, dy): (f64, f64)) -> Self {
        let add = |from: i64, by: f64| from.saturating_add((by * UNITS_PER_PIXEL).round() as i64);
        Self { x: add(self.x, dx), y: add(self.y, dy), ..self }
    }

    /// Returns whether this pose and `other` have the same rotation and are at most `distance`
    /// pixels apart.
    pub(crate) fn is_near(self, other: Self, distance: f64) -> bool {
        let (dx, dy) = (
            self.x.abs_diff(other.x) as f64 / UNITS_PER_PIXEL,
            self.y.abs_diff(other.y) as f64 / UNITS_PER_PIXEL,
        );
        self.turn == other.turn && dx * dx + dy * dy <= distance * distance
    }
}
