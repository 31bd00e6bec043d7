//! Giving each edge the largest tab that keeps clear of the other edges of its two pieces.
//!
//! The search is greedy. Edges take their turn in order, and each tries its tab at falling sizes
//! against the other edges as they stand by then. A tab can reach a third piece only by crossing
//! one of those, so nothing further off is tested. An edge on which no size fits stays straight.

use super::plan::Plan;
use super::settings::Cutter;
use super::tab::{Base, Tab};
use crate::crossing::Polyline;
use crate::polygon::winding;
use crate::{Random, Tabs};

/// Edges shorter than this fraction of a side take no tab.
const SHORTEST_WITH_TAB: f64 = 0.3;

/// The thinnest bridge left between two edges, as a fraction of a side.
const GAP: f64 = 0.08;

/// The sizes tried, each on the preferred side and then on the other.
const TAB_SCALES: [f64; 6] = [1.0, 0.88, 0.76, 0.64, 0.5, 0.36];

/// Starts from a sound plan and only makes changes that cross nothing, so the result is sound too.
pub(super) fn add_tabs(plan: &mut Plan, cutter: &Cutter, random: &mut Random) {
    if cutter.tabs == Tabs::None {
        return;
    }
    let uses = plan.uses();
    let mut lines: Vec<_> = plan.edges.iter().map(Polyline::new).collect();
    for index in 0..plan.edges.len() {
        let seam = plan.seams[index];
        let [Some(right), Some(left)] = seam.cells else { continue };
        let (from, to) = plan.ends(index);
        let length = from.distance(to);
        if length < SHORTEST_WITH_TAB * plan.side {
            continue;
        }
        let around =
            || uses[right as usize].iter().chain(&uses[left as usize]).map(|used| used.edge());
        let tab = Tab::random(cutter.tabs, cutter.jitter, random);
        let base = Base { from, to, headings: seam.headings };
        // An edge that is short for its piece starts with a smaller tab.
        let full = cutter.tab_size * plan.side.min(1.5 * length);
        let heights = TAB_SCALES
            .iter()
            .map(|share| full * share)
            .filter(|&height| tab.has_room(length, height));
        let preferred = if seam.bulges_right { 1.0 } else { -1.0 };
        for height in heights.flat_map(|height| [height * preferred, -height * preferred]) {
            let edge = tab.edge(base, height);
            let line = Polyline::new(&edge);
            let fits = line.crossing(&line).is_none()
                && around()
                    .filter(|&other| other != index)
                    .all(|other| is_clear(&line, &lines[other], GAP * plan.side));
            if fits {
                (plan.edges[index], lines[index]) = (edge, line);
                break;
            }
        }
    }
}

/// Whether `line` keeps `gap` away from `other`, and neither crosses nor encloses it.
fn is_clear(line: &Polyline, other: &Polyline, gap: f64) -> bool {
    if !line.bounds.inflate(gap, gap).overlaps(other.bounds) {
        return true;
    }
    let (start, end) = (line.points[0], line.points[line.points.len() - 1]);
    // Edges meet at their ends, so the gap asked for closes towards them.
    let crowded = |&at: &kurbo::Point| {
        other.is_near(at, gap.min(0.25 * at.distance(start).min(at.distance(end))))
    };
    // A small hole in the shape could lie wholly inside the tab.
    let swallowed = || winding(&line.points, other.points[0].midpoint(other.points[1])) != 0;
    !line.points.iter().any(crowded) && line.crossing(other).is_none() && !swallowed()
}
