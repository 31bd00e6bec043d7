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
pub(super) const SHORTEST_WITH_TAB: f64 = 0.3;

/// The minimum width of material between a tab and another edge, as a fraction of a piece's side
/// length.
const GAP: f64 = 0.08;

/// The scale factors at which a tab is tried, in order. Each is tried on the edge's preferred side
/// and then on the other side.
pub(super) const TAB_SCALES: [f64; 6] = [1.0, 0.88, 0.76, 0.64, 0.5, 0.36];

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

    /// Keeps tabs at least `gap` pixels from other edges, except near their ends.
    pub fn widen_gap(&mut self, gap: f64) {
        self.limits.gap = self.limits.gap.max(gap);
    }

    /// Gives each free inner edge of `plan` the largest tab that fits.
    pub fn add_tabs(&mut self, plan: &mut Plan, random: &mut Random) {
        if self.cutter.tabs == Tabs::None {
            return;
        }
        for index in 0..plan.edges.len() {
            if plan.edge_info[index].free_cells().is_some()
                && plan.span(index) >= SHORTEST_WITH_TAB * plan.side
            {
                self.add_tab(plan, &Site::whole(plan, index), random);
            }
        }
    }

    /// Returns whether `tab`, which stands on `site`, keeps clear of the other edges of its two
    /// pieces, and of the kept areas.
    pub fn is_clear(&self, plan: &Plan, site: &Site, tab: &Edge) -> bool {
        let line = Polyline::new(tab);
        let cells = plan.edge_info[site.edge].cells.into_iter().flatten();
        let around = cells.flat_map(|cell| &self.uses[cell as usize]).map(|used| used.edge());
        let is_clear_of = |other: usize| {
            let has_tips = plan.edge_info[other].free_cells().is_none();
            self.limits.is_clear(&line, &self.lines[other], has_tips)
        };
        line.crossing(&line).is_none()
            && around.filter(|&other| other != site.edge).all(is_clear_of)
            && site
                .rest
                .iter()
                .flatten()
                .all(|other| self.limits.is_clear(&line, &Polyline::new(other), true))
            && !self
                .kept
                .iter()
                .any(|&area| area.overlaps(line.bounds) && meets(&line.points, area))
    }

    /// Replaces the edge `index` of `plan` by `edge`.
    pub fn replace(&mut self, plan: &mut Plan, index: usize, edge: Edge) {
        self.lines[index] = Polyline::new(&edge);
        plan.edges[index] = edge;
    }

    /// Returns the height in pixels at which a tab is first tried on `site`. An edge that is short
    /// relative to the piece's side length starts with a smaller tab.
    pub fn full_height(&self, plan: &Plan, site: &Site) -> f64 {
        self.cutter.tab_size * plan.side.min(1.5 * site.length())
    }
}

impl TabSource for TabFitter<'_> {
    /// Draws one random tab, and adds it at the largest size that fits.
    fn add_tab(&mut self, plan: &mut Plan, site: &Site, random: &mut Random) -> bool {
        let tab = Tab::random(self.cutter.tabs, self.cutter.jitter, random);
        let full = self.full_height(plan, site);
        let heights = TAB_SCALES.iter().map(|share| full * share).filter(|&height| {
            height >= self.limits.min_height && tab.has_room(site.length(), height)
        });
        let preferred = if plan.edge_info[site.edge].bulges_right { 1.0 } else { -1.0 };
        let found = heights
            .flat_map(|height| [height * preferred, -height * preferred])
            .map(|height| tab.edge(site.base, height))
            .find(|edge| self.is_clear(plan, site, edge));
        found.map(|edge| self.replace(plan, site.edge, site.with(edge))).is_some()
    }
}

/// A way of choosing tabs.
pub(super) trait TabSource {
    /// Puts a tab on `site` in `plan`, and returns whether one fits.
    fn add_tab(&mut self, plan: &mut Plan, site: &Site, random: &mut Random) -> bool;
}

/// The place for a tab: all or part of an inner edge.
pub(super) struct Site {
    /// The index of the edge.
    pub edge: usize,
    pub base: Base,
    /// The parts of the edge before and after `base`, unless `base` is the whole edge.
    pub rest: Option<[Edge; 2]>,
}

impl Site {
    pub fn whole(plan: &Plan, edge: usize) -> Self {
        let ((from, to), headings) = (plan.ends(edge), plan.edge_info[edge].headings);
        Self { edge, base: Base { from, to, headings }, rest: None }
    }

    pub fn length(&self) -> f64 {
        self.base.from.distance(self.base.to)
    }

    /// Returns the whole edge, with `tab` in the place of the base.
    pub fn with(&self, tab: Edge) -> Edge {
        match &self.rest {
            Some([before, after]) => Edge::joined(&[before, &tab, after]),
            None => tab,
        }
    }
}
