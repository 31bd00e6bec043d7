//! The bevel: the highlight and shadow that a puzzle file draws along a region's outline.

use jigsvg_game::{Game, Pose};
use jigsvg_geometry::Matrix;

/// The raised-edge effect on a region: a light and a dark stroke of its outline, offset in opposite
/// directions and clipped to the region. An SVG filter would cost twice as much to draw.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Bevel {
    /// The width of the bevel's light and dark strokes, in the picture's pixels.
    pub width: f64,
    /// The (x, y) offsets of the light stroke and then the dark stroke, in the picture's pixels.
    pub shifts: [(f64, f64); 2],
}

impl Bevel {
    /// The colour and opacity of the bevel's light stroke, then those of its dark stroke.
    pub const STROKES: [(&str, &str); 2] = [("#fff", ".42"), ("#000", ".5")];

    /// Returns the bevel for a region in `pose`. The light always comes from the table's top left,
    /// however the region is rotated.
    pub fn of(game: &Game, pose: Pose) -> Self {
        // For large pieces the width grows only with the square root of their side. They are viewed
        // from further away, but not so far that the bevel should grow in proportion.
        let width = (0.032 * game.side()).min(0.3 * game.side().sqrt());
        let [a, b, c, d, ..] = pose.matrix(game.rules().turns).coefficients();
        // The transpose undoes the region's rotation, so the strokes' offset has the same direction
        // on the table for every region.
        let (x, y) = Matrix::new([a, c, b, d, 0.0, 0.0]).apply(0.26 * width, 0.34 * width);
        let hundredths = |length: f64| (length * 100.0).round() / 100.0;
        let shift = |sign: f64| (hundredths(sign * x), hundredths(sign * y));
        Self { width: hundredths(width), shifts: [shift(1.0), shift(-0.8)] }
    }
}
