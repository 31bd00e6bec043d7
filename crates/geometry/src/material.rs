//! The material that a puzzle is cut from, and measuring a cut in millimetres.

use kurbo::{Affine, Point, Rect, Size};

use crate::edge::{Edge, EdgeUse, FLATNESS};
use crate::outline::polygon_of;

/// The maximum distance in millimetres between an edge and the polyline that is measured in its
/// place.
const ACCURACY: f64 = 0.01;

/// The largest piece, by its side length in millimetres, that is measured to [`ACCURACY`]. Larger
/// pieces are measured in proportion, which bounds the work at any size.
const LARGEST_EXACT_SIDE: f64 = 100.0;

/// The real size of a puzzle, and the limits that its material and its cutter set. All lengths are
/// in millimetres.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Material {
    /// The width and height of the whole picture.
    pub size: Size,
    /// The width of the gap that cutting leaves between two pieces. It is not negative.
    pub kerf: f64,
    /// The least width of any part of a piece, after the kerf is gone.
    pub least_neck: f64,
}

impl Material {
    /// Returns the transform from the pixels of `picture` to millimetres.
    pub fn scale(&self, picture: Rect) -> Affine {
        Affine::scale_non_uniform(
            self.size.width / picture.width(),
            self.size.height / picture.height(),
        )
    }

    /// Returns the least distance between two cut lines that have a part of a piece between them.
    pub fn least_width(&self) -> f64 {
        self.least_neck + self.kerf
    }

    /// Returns the distance within which one edge fits in the place of another. Even with no kerf,
    /// edges that differ only by rounding fit.
    pub(crate) fn play(&self) -> f64 {
        self.kerf.max(2.0 * ACCURACY)
    }
}

/// Flattens the edges of a cut to polylines in millimetres.
#[derive(Clone, Copy)]
pub(crate) struct Ruler {
    pub to_millimetres: Affine,
    /// The factor by which an edge is enlarged while it is flattened.
    zoom: f64,
}

impl Ruler {
    /// Creates the ruler for `picture`, when it is cut into `pieces` pieces of `material`.
    pub fn new(material: &Material, picture: Rect, pieces: u32) -> Self {
        let side = (material.size.area() / f64::from(pieces)).sqrt();
        let accuracy = ACCURACY * (side / LARGEST_EXACT_SIDE).max(1.0);
        Self { to_millimetres: material.scale(picture), zoom: FLATNESS / accuracy }
    }

    /// Converts a length in millimetres to pixels.
    pub fn pixels(&self, millimetres: f64) -> f64 {
        millimetres / self.to_millimetres.determinant().sqrt()
    }

    pub fn line(&self, edge: &Edge) -> Vec<Point> {
        let mut points = edge.flatten_after(self.to_millimetres.then_scale(self.zoom));
        points.iter_mut().for_each(|point| *point = (point.to_vec2() / self.zoom).to_point());
        points
    }

    /// Returns a polygon for each of `loops`, which refer to `edges`.
    pub fn polygons(&self, edges: &[Edge], loops: &[Vec<EdgeUse>]) -> Vec<Vec<Point>> {
        loops.iter().map(|chain| polygon_of(chain, |edge| self.line(&edges[edge]))).collect()
    }
}
