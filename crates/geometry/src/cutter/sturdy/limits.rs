//! The limits that the cutter works to, which are a little stricter than those of the proof.

use kurbo::{Line, Point, Rect};

use crate::cutter::plan::Plan;
use crate::material::Ruler;
use crate::outline::chain;
use crate::proof::thin_part;
use crate::{EdgeUse, Material};

/// The millimetres by which necks are wider, and edges differ more, than the proof requires, so
/// that any other way of measuring agrees that they pass.
const MARGIN: f64 = 0.04;

/// The least overhang of a tab's head that is left after the kerf, in millimetres.
const GRIP: f64 = 0.2;

/// The limits of a material, in millimetres.
#[derive(Clone, Copy)]
pub(super) struct Limits {
    pub ruler: Ruler,
    /// The least distance between cut lines.
    pub width: f64,
    /// The least distance by which a tab doubles back.
    pub undercut: f64,
    /// The least distance by which two tabs or figures differ.
    pub difference: f64,
}

impl Limits {
    pub fn new(material: &Material, picture: Rect, pieces: u32) -> Self {
        Self {
            ruler: Ruler::new(material, picture, pieces),
            width: material.least_width() + MARGIN,
            undercut: material.kerf + GRIP,
            difference: material.play() + MARGIN / 4.0,
        }
    }

    /// Returns the line across a part that is too narrow, in pixels, in the cell of `plan` that has
    /// the edges `uses`.
    pub fn thin_part(&self, plan: &Plan, uses: impl IntoIterator<Item = EdgeUse>) -> Option<Line> {
        let polygons = self.ruler.polygons(&plan.edges, &chain(&plan.edges, uses));
        self.thin_part_of(&polygons).map(|across| self.ruler.to_millimetres.inverse() * across)
    }

    pub fn thin_part_of(&self, polygons: &[Vec<Point>]) -> Option<Line> {
        thin_part(self.width, polygons)
    }
}
