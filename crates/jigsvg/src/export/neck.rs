//! Where a real puzzle would break first.

use jigsvg_geometry::narrowest_neck;
use rayon::prelude::*;

use super::size::MILLIMETRE;
use crate::CutLines;

/// A place where a piece is narrower than on either side, as at the foot of a tab.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Neck {
    /// The piece's number.
    pub piece: u32,
    /// Its width there in millimetres, before a cutter takes its kerf.
    pub width: f64,
    /// The middle of the neck, in millimetres across and down from the picture's corner.
    pub at: (f64, f64),
}

impl CutLines {
    /// The narrowest neck of any piece. Convex pieces have none.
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
