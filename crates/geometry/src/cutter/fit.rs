//! Giving each edge the largest tab that keeps clear of the other edges of its two pieces.
//!
//! The search is greedy. Edges take their turn in order, and each tries its tab at falling sizes
//! against the other edges as they stand by then. A tab can reach a third piece only by crossing
//! one of those, so nothing further off is tested. An edge on which no size fits stays straight.

use kurbo::Point;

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

/// What a tab must keep to.
struct Standard {
    /// The least height, in pixels.
    lowest: f64,
    /// The thinnest bridge, in pixels.
    gap: f64,
    /// Edges meet at their ends, so the gap closes towards them, with this slope.
    taper: f64,
    /// Whether the tip of a figure or a shape is kept off the tab too, between the tab's own points.
    minds_tips: bool,
}

impl Standard {
    /// Figures make odd corners, so a cut with them has a stricter standard. Any other cut must
    /// stay as it was released.
    fn new(cutter: &Cutter, side: f64) -> Self {
        let gap = GAP * side;
        if cutter.figures.is_empty() {
            return Self { lowest: 0.0, gap, taper: 0.25, minds_tips: false };
        }
        let lowest = (0.7 * cutter.tab_size).min(0.19) * side;
        Self { lowest, gap, taper: 0.5, minds_tips: true }
    }

    /// Whether `tab` keeps the gap from `other`, and neither crosses nor encloses it.
    fn is_clear(&self, tab: &Polyline, other: &Polyline, has_tips: bool) -> bool {
        if !tab.bounds.inflate(self.gap, self.gap).overlaps(other.bounds) {
            return true;
        }
        let (start, end) = (tab.points[0], tab.points[tab.points.len() - 1]);
        let crowds = |points: &[Point], line: &Polyline| {
            let gap =
                |at: Point| self.gap.min(self.taper * at.distance(start).min(at.distance(end)));
            points.iter().any(|&at| line.is_near(at, gap(at)))
        };
        let is_poked = || self.minds_tips && has_tips && crowds(&other.points, tab);
        // A small hole in the shape could lie wholly inside the tab.
        let swallows = || winding(&tab.points, other.points[0].midpoint(other.points[1])) != 0;
        !crowds(&tab.points, other) && !is_poked() && tab.crossing(other).is_none() && !swallows()
    }
}

/// Starts from a sound plan and only makes changes that cross nothing, so the result is sound too.
pub(super) fn add_tabs(plan: &mut Plan, cutter: &Cutter, random: &mut Random) {
    if cutter.tabs == Tabs::None {
        return;
    }
    let standard = Standard::new(cutter, plan.side);
    let uses = plan.uses();
    let mut lines: Vec<_> = plan.edges.iter().map(Polyline::new).collect();
    for index in 0..plan.edges.len() {
        let seam = plan.seams[index];
        let Some([right, left]) = seam.free_cells() else { continue };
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
            .filter(|&height| height >= standard.lowest && tab.has_room(length, height));
        let preferred = if seam.bulges_right { 1.0 } else { -1.0 };
        for height in heights.flat_map(|height| [height * preferred, -height * preferred]) {
            let edge = tab.edge(base, height);
            let line = Polyline::new(&edge);
            let is_clear_of = |other: usize| {
                standard.is_clear(&line, &lines[other], plan.seams[other].free_cells().is_none())
            };
            let fits = line.crossing(&line).is_none()
                && around().filter(|&other| other != index).all(is_clear_of);
            if fits {
                (plan.edges[index], lines[index]) = (edge, line);
                break;
            }
        }
    }
}
