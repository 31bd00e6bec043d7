//! Finds the narrowest part of any piece, where a physical puzzle would break first.

use jigsvg_geometry::narrowest_neck;
use rayon::prelude::*;

use super::size::MILLIMETRE;
use crate::CutLines;

/// A place where a piece is narrower than on either side, such as the base of a tab.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Neck {
    /// The number of the piece that has the neck.
    pub piece: u32,
    /// The piece's width at the neck, in millimetres, before the cutter removes its kerf.
    pub width: f64,
    /// The midpoint of the neck, as (x, y) in millimetres from the picture's top left corner.
    pub at: (f64, f64),
}

impl CutLines {
    /// Returns the narrowest neck (such as the base of a tab) of any piece, or `None` if no piece
    /// has a neck, as when all are convex.
    pub fn narrowest_neck(&self) -> Option<Neck> {
        let scale = self.scale(MILLIMETRE);
        let neck_of = |piece| {
            let mut loops = self.cut.piece_outline(piece).polygons();
            loops.iter_mut().flatten().for_each(|point| *point = scale * *point);
            let chord = narrowest_neck(&loops)?;
            Some(Neck { piece, width: (chord.p1 - chord.p0).length(), at: chord.midpoint().into() })
        };
        let necks = (0..self.cut.piece_count()).into_par_iter().filter_map(neck_of);
        necks.min_by(|a, b| a.width.total_cmp(&b.width).then(a.piece.cmp(&b.piece)))
    }
}
