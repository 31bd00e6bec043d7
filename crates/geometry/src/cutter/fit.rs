//! Giving each edge the largest tab that keeps clear of the other edges of its two pieces.
//!
//! The search is greedy. Edges are processed in order, and each tab is tried at decreasing sizes
//! against the current shapes of the other edges of its two pieces. A tab can reach a third piece
//! only by crossing one of those edges, so no others are tested. An edge on which no size fits
//! stays straight.

use kurbo::{Point, Rect};

use super::inlay::meets;
use super::plan::Plan;
use super::settings::Cutter;
use super::tab::{Base, Tab};
use crate::crossing::Polyline;
use crate::edge::{Edge, EdgeUse};
use crate::polygon::winding;
use crate::{Random, Tabs};

/// The minimum length of an edge that gets a tab, as a fraction of a piece's side length.
const SHORTEST_WITH_TAB: f64 = 0.3;

/// The minimum width of material between a tab and another edge, as a fraction of a piece's side
/// length.
const GAP: f64 = 0.08;

/// The scale factors at which a tab is tried, in order. Each is tried on the edge's preferred side
/// and then on the other side.
const TAB_SCALES: [f64; 6] = [1.0, 0.88, 0.76, 0.64, 0.5, 0.36];

/// The limits on size and clearance that a tab must satisfy.
struct TabLimits {
    /// The minimum height of a tab, in pixels.
    min_height: f64,
    /// The minimum width of material between a tab and another edge, in pixels.
    gap: f64,
    /// The rate at which the clearance required between a tab and other edges grows with distance
    /// from the nearer end of the tab's own edge, up to a maximum of `gap`. Edges meet at their
    /// ends, so the clearance must be zero there.
    taper: f64,
    /// Whether to also measure a tab's clearance from each point of a figure's outline or the
    /// puzzle's border. Measuring only from the tab's own points can miss a sharp tip that lies
    /// between two of them.
    checks_tips: bool,
}

impl TabLimits {
    /// Returns the limits on tabs for pieces with a side length of `side` pixels. Fixed edges
    /// create tight corners, so cuts with them get stricter limits. Other cuts keep the looser
    /// limits, so that they stay identical to the cuts made by released versions of jigsvg.
    fn new(cutter: &Cutter, side: f64, has_fixed_edges: bool) -> Self {
        let gap = GAP * side;
        if !has_fixed_edges {
            return Self { min_height: 0.0, gap, taper: 0.25, checks_tips: false };
        }
        let min_height = (0.7 * cutter.tab_size).min(0.19) * side;
        Self { min_height, gap, taper: 0.5, checks_tips: true }
    }

    /// Returns whether `tab` keeps the required clearance from the edge `other`, and neither
    /// crosses nor encloses it. `has_tips` says that `other` belongs to a figure or the border, and
    /// so may have sharp tips.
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
        let is_poked = || self.checks_tips && has_tips && crowds(&other.points, tab);
        // A small hole in the shape could lie wholly inside the tab.
        let swallows = || winding(&tab.points, other.points[0].midpoint(other.points[1])) != 0;
        !crowds(&tab.points, other) && !is_poked() && tab.crossing(other).is_none() && !swallows()
    }
}

/// Finds tabs that fit among the edges of a plan. No tab crosses another edge, so a plan without
/// crossings stays free of them.
pub(super) struct TabFitter<'a> {
    cutter: &'a Cutter,
    limits: TabLimits,
    /// The areas that no tab may enter.
    kept: &'a [Rect],
    /// The directed edges of each cell.
    uses: Vec<Vec<EdgeUse>>,
    /// The current shape of each edge.
    lines: Vec<Polyline>,
}

impl<'a> TabFitter<'a> {
    pub fn new(plan: &Plan, cutter: &'a Cutter, has_fixed_edges: bool, kept: &'a [Rect]) -> Self {
        let limits = TabLimits::new(cutter, plan.side, has_fixed_edges);
        Self {
            cutter,
            limits,
            kept,
            uses: plan.uses(),
            lines: plan.edges.iter().map(Polyline::new).collect(),
        }
    }

    /// Gives each free inner edge of `plan` the largest tab that fits.
    pub fn add_tabs(&mut self, plan: &mut Plan, random: &mut Random) {
        if self.cutter.tabs == Tabs::None {
            return;
        }
        for index in 0..plan.edges.len() {
            let info = plan.edge_info[index];
            let (from, to) = plan.ends(index);
            if info.free_cells().is_some()
                && from.distance(to) >= SHORTEST_WITH_TAB * plan.side
                && let Some((edge, line)) = self.largest_tab(
                    plan,
                    index,
                    Base { from, to, headings: info.headings },
                    &[],
                    random,
                )
            {
                self.replace(plan, index, edge, line);
            }
        }
    }

    /// Returns `base`, which is all or part of the inner edge `index`, with the largest random tab
    /// that fits. `rest` has the other parts of that edge.
    pub fn largest_tab(
        &self,
        plan: &Plan,
        index: usize,
        base: Base,
        rest: &[Polyline],
        random: &mut Random,
    ) -> Option<(Edge, Polyline)> {
        let (info, length) = (plan.edge_info[index], base.from.distance(base.to));
        let around = || {
            info.cells
                .iter()
                .flatten()
                .flat_map(|&cell| &self.uses[cell as usize])
                .map(|used| used.edge())
        };
        let tab = Tab::random(self.cutter.tabs, self.cutter.jitter, random);
        // An edge that is short relative to the piece's side length starts with a smaller tab.
        let full = self.cutter.tab_size * plan.side.min(1.5 * length);
        let heights = TAB_SCALES
            .iter()
            .map(|share| full * share)
            .filter(|&height| height >= self.limits.min_height && tab.has_room(length, height));
        let preferred = if info.bulges_right { 1.0 } else { -1.0 };
        heights.flat_map(|height| [height * preferred, -height * preferred]).find_map(|height| {
            let edge = tab.edge(base, height);
            let line = Polyline::new(&edge);
            let is_clear_of = |other: usize| {
                self.limits.is_clear(
                    &line,
                    &self.lines[other],
                    plan.edge_info[other].free_cells().is_none(),
                )
            };
            let fits = line.crossing(&line).is_none()
                && around().filter(|&other| other != index).all(is_clear_of)
                && rest.iter().all(|other| self.limits.is_clear(&line, other, true))
                && !self
                    .kept
                    .iter()
                    .any(|&area| area.overlaps(line.bounds) && meets(&line.points, area));
            fits.then_some((edge, line))
        })
    }

    /// Replaces the edge `index` of `plan` by `edge`, which flattens to `line`.
    pub fn replace(&mut self, plan: &mut Plan, index: usize, edge: Edge, line: Polyline) {
        (plan.edges[index], self.lines[index]) = (edge, line);
    }
}
