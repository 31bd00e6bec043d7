//! Gathering the fixed edges of a steered cut, and fitting a layout of cells around them.
//!
//! Fixed edges must not cross. Placements are refused if they do, and colour lines are shortened
//! until they keep clear of the border and the placements. A spoke then continues each shortened
//! line.

use kurbo::{CubicBez, Point, Rect};

use super::inlay::{self, CORNER_CLEARANCE, Clearance, FixedEdge, LooseEnd};
use super::placing::{closed, corners};
use super::plan::{EdgeInfo, EdgeKind, Plan};
use super::{Cutter, Steering, kept, scraps, weak};
use crate::crossing::Polyline;
use crate::edge::{point, vertex};
use crate::line_index::LineIndex;
use crate::polygon::{contains, winding};
use crate::{Random, Shape, shape};

/// The minimum distance from a colour line to the border or a figure, as a fraction of a cell's
/// side length.
const LINE_CLEARANCE: f64 = 0.22;

/// The maximum distance between a colour line's curves and its points, as a fraction of a cell's
/// side length.
const LINE_TOLERANCE: f64 = 0.006;

/// The maximum number of rounds in which oversized cells are split. A strip between two colour
/// lines needs one round for each doubling of its length.
const SPLITS: usize = 10;

/// The fixed edges of a steered cut, which are the same for every layout that is tried.
pub(super) struct Fixtures {
    pub kept: Vec<Rect>,
    /// The colour lines, the border of a shaped puzzle, and the figures, in that order.
    edges: Vec<FixedEdge>,
    /// The ends at which colour lines were shortened.
    line_ends: Vec<LooseEnd>,
    /// The puzzle's outline and holes.
    border: Vec<Vec<Point>>,
    is_shaped: bool,
    figures: Vec<Polyline>,
}

impl Fixtures {
    /// Gathers the fixed edges for cells with a side length of about `side`: the border of any
    /// `shape`, the outlines of `figures`, and the kept areas and colour lines of `steering`.
    pub fn new(
        picture: Rect,
        shape: Option<&Shape>,
        figures: &[Vec<CubicBez>],
        steering: &Steering,
        side: f64,
    ) -> Self {
        let loops = shape.map(|shape| shape.loops_on(picture));
        let border = loops.as_deref();
        let flatten = |cubics: &Vec<CubicBez>| shape::edge(cubics).flatten();
        let mut fixtures = Self {
            kept: steering.kept.iter().map(|kept| kept.area).collect(),
            edges: Vec::new(),
            line_ends: Vec::new(),
            border: border
                .map_or(vec![corners(picture)], |loops| loops.iter().map(flatten).collect()),
            is_shaped: border.is_some(),
            figures: figures.iter().map(flatten).map(Polyline::through).collect(),
        };
        fixtures.add_lines(&steering.lines, picture, side);
        let loops = border.into_iter().flatten().cloned();
        fixtures
            .edges
            .extend(loops.map(|cubics| FixedEdge::curved(cubics, EdgeInfo::border(Some(0)))));
        fixtures.edges.extend(figures.iter().map(|outline| FixedEdge::figure(outline)));
        fixtures
    }

    /// Fits the cells of `plan`, which have the area `cell_area`, around the fixed edges. Returns
    /// `None` if the layout is unusable, as when edges happen to cross.
    pub fn fit(
        &self,
        plan: &mut Plan,
        cutter: &Cutter,
        cell_area: f64,
        random: &mut Random,
    ) -> Option<()> {
        let clearance = Clearance { side: cell_area.sqrt(), kept: &self.kept, is_steered: true };
        kept::enclose_all(plan, cutter, clearance, random)?;
        self.insert(plan, clearance)?;
        inlay::find_cells(plan, true)?;
        // Merging weak cells can make a cell too large again, so both steps are repeated.
        for _ in 0..2 {
            inlay::split_large_cells(plan, SPLITS, clearance)?;
            scraps::merge(plan, cell_area, u32::MAX);
            weak::merge_fragile(plan, cutter.tabs);
        }
        plan.is_valid().then_some(())
    }

    fn insert(&self, plan: &mut Plan, clearance: Clearance<'_>) -> Option<()> {
        // The layout's border becomes fixed edges too, unless a shape's border replaces it.
        let mut frame = plan.take_edges(|_, info| info.is_border());
        frame.retain(|_| !self.is_shaped);
        let anchors: Vec<_> =
            frame.iter().flat_map(|(edge, _)| <[_; 2]>::from(edge.ends(false))).collect();
        let clockwise = |(edge, info): &(crate::Edge, EdgeInfo)| {
            let (from, to) = edge.ends(info.cells[0].is_none());
            FixedEdge::of_edge(
                &crate::Edge::through([point(from), point(to)]),
                EdgeInfo::border(Some(0)),
            )
        };
        let fixed: Vec<_> = frame.iter().map(clockwise).chain(self.edges.iter().cloned()).collect();

        let margin = CORNER_CLEARANCE * clearance.side;
        let inner = crate::crossing::bounds(&self.border[0]).inflate(-margin, -margin);
        let is_near_frame =
            |at: Point| !self.is_shaped && !inner.contains(at) && !anchors.contains(&vertex(at));
        let is_forbidden = |at: Point| is_near_frame(at) || !self.is_open(at);
        // An edge that lies far outside a shape is near no fixed edge, and would otherwise stay.
        let around = inner.inflate(margin, margin);
        plan.take_edges(|edge, _| !edge.rough_bounds().overlaps(around));
        inlay::insert(plan, &fixed, &self.line_ends, &is_forbidden, clearance).map(drop)
    }

    /// Returns whether the point `at` is outside every figure, and inside any shape.
    fn is_open(&self, at: Point) -> bool {
        (!self.is_shaped || contains(&self.border, at))
            && !self
                .figures
                .iter()
                .any(|figure| figure.bounds.contains(at) && winding(&figure.points, at) != 0)
    }

    /// Adds the parts of `lines` that keep clear of the border, the figures and the kept areas.
    fn add_lines(&mut self, lines: &[Vec<Point>], picture: Rect, side: f64) {
        let outlines =
            self.border.iter().map(|polygon| closed(polygon)).chain(self.figures.iter().cloned());
        let outlines = LineIndex::new(picture, side, outlines);
        let margin = 1.1 * CORNER_CLEARANCE * side;
        let cells: Vec<_> = self
            .kept
            .iter()
            .map(|&area| kept::cell_around(area, side).inflate(margin, margin))
            .collect();
        let mut parts = Vec::new();
        for line in lines {
            let is_clear: Vec<_> = line
                .iter()
                .map(|&at| {
                    !outlines.is_near(at, LINE_CLEARANCE * side)
                        && !cells.iter().any(|cell| cell.contains(at))
                })
                .collect();
            let mut end = 0;
            for run in is_clear.chunk_by(|a, b| a == b) {
                let start = end;
                end += run.len();
                // A clear run crosses no outline, so one point tells which side it is on.
                if run[0] && run.len() > 2 && self.is_open(line[start]) {
                    parts.push((
                        shape::fit_line(&line[start..end], LINE_TOLERANCE * side),
                        [start > 0, end < line.len()],
                    ));
                }
            }
        }
        let fitted = parts.iter().map(|(cubics, _)| Polyline::new(&shape::edge(cubics)));
        let is_crossed = LineIndex::new(picture, side, fitted).crossed();
        let info = EdgeInfo::inner(EdgeKind::Line);
        for ((cubics, is_shortened), _) in
            parts.into_iter().zip(is_crossed).filter(|(_, is_crossed)| !is_crossed)
        {
            let edge = shape::edge(&cubics);
            for is_last in
                [false, true].into_iter().filter(|&is_last| is_shortened[usize::from(is_last)])
            {
                let (at, heading) =
                    (point(edge.ends(is_last).0), -edge.heading(is_last).normalize());
                self.line_ends.push(LooseEnd { at, heading, info });
            }
            self.edges.push(FixedEdge::curved(cubics, info));
        }
    }
}
