//! Finds the narrowest part of any piece, where a physical puzzle would break first.

use jigsvg_geometry::{Joinery, Tabs};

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
        let necks_only = Joinery { tabs: Tabs::None, ..self.recipe.joinery() };
        let (piece, chord) = self.cut.prove(&self.material(), necks_only).narrowest_neck?;
        Some(Neck { piece, width: chord.length(), at: chord.midpoint().into() })
    }
}
