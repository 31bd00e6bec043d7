//! Joining edges into long strokes, so that the head of a cutting machine seldom has to lift.
//!
//! The graph of edges is split into trails greedily. A stroke follows unused edges until it reaches
//! a corner that has none left, and at each corner it takes the edge that turns least. In a grid,
//! each line across the picture becomes one stroke.

use std::collections::BTreeMap;

use crate::edge::{Edge, EdgeUse, Vertex, point};
use crate::outline::ends;

/// Joins the edges whose indices are in `chosen` into long chains. Each edge appears once, in
/// either direction.
pub(crate) fn join(edges: &[Edge], chosen: impl Iterator<Item = usize>) -> Vec<Vec<EdgeUse>> {
    let mut leaving: BTreeMap<Vertex, Vec<EdgeUse>> = BTreeMap::new();
    for used in chosen.flat_map(|edge| [EdgeUse::new(edge, false), EdgeUse::new(edge, true)]) {
        leaving.entry(ends(edges, used).0).or_default().push(used);
    }
    let heading = |used: EdgeUse| {
        let (start, end) = ends(edges, used);
        (point(end) - point(start)).normalize()
    };
    let mut taken = vec![false; edges.len()];
    let mut strokes = Vec::new();
    // A stroke must end wherever an odd number of edges meet, so starting at those corners results
    // in the fewest strokes.
    for odd_only in [true, false] {
        for starts in leaving.values() {
            while let Some(&first) = starts.iter().find(|used| !taken[used.edge()]) {
                if odd_only && starts.iter().filter(|used| !taken[used.edge()]).count() % 2 == 0 {
                    break;
                }
                let mut stroke = Vec::new();
                let mut next = Some(first);
                while let Some(used) = next {
                    taken[used.edge()] = true;
                    stroke.push(used);
                    let straightness = |other: &EdgeUse| heading(used).dot(heading(*other));
                    let onward = leaving[&ends(edges, used).1]
                        .iter()
                        .copied()
                        .filter(|other| !taken[other.edge()]);
                    next = onward.max_by(|a, b| straightness(a).total_cmp(&straightness(b)));
                }
                strokes.push(stroke);
            }
        }
    }
    strokes
}
