//! What an author asks a cut to follow.

use kurbo::{Point, Rect};

use crate::{Motif, ShapeMap};

/// The sources of fixed edges that steer a cut, in pixels of the picture that is cut.
#[derive(Clone, Debug, Default)]
pub struct Steering {
    /// The figures and words to cut. Their pieces get the highest numbers, in this order.
    pub motifs: Vec<PlacedMotif>,
    /// The areas that must each stay inside one piece.
    pub kept: Vec<KeptArea>,
    /// The colour boundaries to follow, as closely spaced points. Lines meet only at their ends.
    pub lines: Vec<Vec<Point>>,
    /// The shapes that become the pieces, in place of cells.
    pub shapes: Option<ShapeMap>,
}

impl Steering {
    pub(super) fn is_empty(&self) -> bool {
        self.motifs.is_empty()
            && self.kept.is_empty()
            && self.lines.is_empty()
            && self.shapes.is_none()
    }
}

/// A figure or a word, and where to cut it.
#[derive(Clone, Debug)]
pub struct PlacedMotif {
    /// The outlines to cut.
    pub motif: Motif,
    /// The centre of the motif's bounding box, or `None` for any free place.
    pub centre: Option<Point>,
    /// The width of the motif before it is turned, or `None` for a width that suits the pieces.
    pub width: Option<f64>,
    /// The clockwise rotation about the centre, in degrees.
    pub degrees: f64,
    /// How an error names the motif and its position, as in `the word "Mia" at 50%,80%`.
    pub name: String,
}

/// A rectangle that no cut may cross.
#[derive(Clone, Debug)]
pub struct KeptArea {
    /// The rectangle.
    pub area: Rect,
    /// How an error names the area, as in `the kept area 10,10,80,80`.
    pub name: String,
}
