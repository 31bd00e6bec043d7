//! The edge that a file draws on a region.

use jigsvg_game::{Game, Pose};
use jigsvg_geometry::Matrix;

/// A light and a dark stroke inside a region's clip. A filter would cost twice as much to draw.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Bevel {
    /// The width of both strokes.
    pub width: f64,
    /// The x and y by which the light stroke is shifted, then those of the dark one.
    pub shifts: [(f64, f64); 2],
}

impl Bevel {
    /// The colour and opacity of the light stroke, then those of the dark one.
    pub const STROKES: [(&str, &str); 2] = [("#fff", ".42"), ("#000", ".5")];

    /// The bevel of a region in this `pose`, lit from the table's top left however it is turned.
    pub fn of(game: &Game, pose: Pose) -> Self {
        // Large pieces are seen from further off, but not so far that the bevel should keep pace.
        let width = (0.032 * game.side()).min(0.3 * game.side().sqrt());
        let [a, b, c, d, ..] = pose.matrix(game.rules().turns).coefficients();
        // The transpose undoes the region's rotation, so the shift is the same on the table.
        let (x, y) = Matrix::new([a, c, b, d, 0.0, 0.0]).apply(0.26 * width, 0.34 * width);
        let hundredths = |length: f64| (length * 100.0).round() / 100.0;
        let shift = |sign: f64| (hundredths(sign * x), hundredths(sign * y));
        Self { width: hundredths(width), shifts: [shift(1.0), shift(-0.8)] }
    }
}
