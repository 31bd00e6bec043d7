use jigsvg_geometry::Matrix;
use serde::{Deserialize, Serialize};

/// A pose's units in one pixel.
const UNITS: f64 = 256.0;

/// Where a region lies: a rotation about the picture's corner, then a translation.
///
/// Both are whole numbers, and every move is rounded back to a pose, so nothing drifts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pose {
    /// Steps clockwise, below [`Rules::turns`](crate::Rules::turns).
    pub turn: u16,
    /// To the right, in 1/256 px.
    pub x: i64,
    /// Downwards, in 1/256 px.
    pub y: i64,
}

impl Pose {
    /// The pose with this turn and the translation of `matrix`.
    pub(crate) fn rounded(turn: u16, matrix: Matrix) -> Self {
        Self { turn, ..Self::default() }.shifted(matrix.apply(0.0, 0.0))
    }

    /// The pose that `matrix` stands for, if it is rigid and turns by whole steps.
    pub fn from_matrix(matrix: Matrix, turns: u16) -> Option<Self> {
        let matches = |pose: &Self| {
            let (ours, theirs) = (pose.matrix(turns).coefficients(), matrix.coefficients());
            // A file's numbers are rounded. The first four rotate, and the last two are pixels.
            (0..6).all(|index| {
                (ours[index] - theirs[index]).abs() < if index < 4 { 1e-5 } else { 0.01 }
            })
        };
        (0..turns).map(|turn| Self::rounded(turn, matrix)).find(matches)
    }

    /// The matrix from the picture to the table, in a game with `turns` steps to a full turn.
    pub fn matrix(self, turns: u16) -> Matrix {
        let turn = Matrix::rotate(f64::from(self.turn) * 360.0 / f64::from(turns));
        Matrix::translate(self.x as f64 / UNITS, self.y as f64 / UNITS) * turn
    }

    /// This pose translated by some pixels, rounded to its units.
    pub(crate) fn shifted(self, (dx, dy): (f64, f64)) -> Self {
        let add = |from: i64, by: f64| from.saturating_add((by * UNITS).round() as i64);
        Self { x: add(self.x, dx), y: add(self.y, dy), ..self }
    }

    /// Whether both are turned alike and at most `distance` pixels apart.
    pub(crate) fn is_near(self, other: Self, distance: f64) -> bool {
        let (dx, dy) =
            (self.x.abs_diff(other.x) as f64 / UNITS, self.y.abs_diff(other.y) as f64 / UNITS);
        self.turn == other.turn && dx * dx + dy * dy <= distance * distance
    }
}
