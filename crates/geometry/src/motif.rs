//! Motifs: the outlines of a figure or of a word's letters, which are placed together.

use kurbo::{Affine, BezPath, CubicBez, ParamCurveExtrema, Rect, Size};

use crate::shape;

/// The outlines of one figure, or of the letters of one word. Each outline becomes a piece.
#[derive(Clone, Debug, PartialEq)]
pub struct Motif {
    /// Clockwise loops, whose bounding box is centred on the origin. The unit is the side length of
    /// an ordinary piece, when the motif has its usual size.
    outlines: Vec<Vec<CubicBez>>,
    size: Size,
}

impl Motif {
    /// Creates a motif from clockwise loops that are measured in sides of an ordinary piece.
    pub(crate) fn new(outlines: &[Vec<CubicBez>]) -> Self {
        let bounds = outlines
            .iter()
            .flatten()
            .map(ParamCurveExtrema::bounding_box)
            .reduce(|a, b| a.union(b));
        let bounds = bounds.unwrap_or(Rect::ZERO);
        Self {
            outlines: shape::transform(outlines, Affine::translate(-bounds.center().to_vec2())),
            size: bounds.size(),
        }
    }

    /// Returns the number of pieces that the motif becomes.
    pub fn piece_count(&self) -> usize {
        self.outlines.len()
    }

    /// Returns the motif's usual size, in sides of an ordinary piece.
    pub fn size(&self) -> Size {
        self.size
    }

    /// Returns the motif's outlines after `transform`, as one path.
    pub fn path(&self, transform: Affine) -> BezPath {
        shape::path(&self.outlines(transform))
    }

    pub(crate) fn outlines(&self, transform: Affine) -> Vec<Vec<CubicBez>> {
        shape::transform(&self.outlines, transform)
    }
}
