//! Finding pieces that have the same outline, and so can swap places.

use kurbo::Point;

use super::alignment::{Alignment, Curve};
use crate::polygon::{Walk, area};

/// A set of closed outlines, in millimetres, which finds those that fit in each other's place.
pub(crate) struct Outlines {
    limit: f64,
    /// Each outline's number, area and curve.
    known: Vec<(usize, f64, Curve)>,
}

impl Outlines {
    /// Creates an empty set, in which outlines fit if they lie within `limit` of each other.
    pub fn new(limit: f64) -> Self {
        Self { limit, known: Vec::new() }
    }

    /// Returns the number of an outline in the set that `polygon` fits, and how it fits. If there
    /// is none, adds `polygon` to the set as `number`.
    pub fn find_or_insert(
        &mut self,
        number: usize,
        polygon: Vec<Point>,
    ) -> Option<(usize, Alignment)> {
        let size = area(&polygon);
        // Outlines that fit differ in area by no more than a strip along the outline.
        let strip = self.limit * Walk::new(&polygon).length();
        let curve = Curve::outline(polygon);
        let mut similar = self.known.iter().filter(|(_, other, _)| (size - other).abs() <= strip);
        let found = similar
            .find_map(|(number, _, other)| Some((*number, curve.fit_outline(other, self.limit)?)));
        if found.is_none() {
            self.known.push((number, size, curve));
        }
        found
    }
}
