//! Cutting around fixed edges: scattered figures, and whatever an author steers the cut with.
//!
//! Nothing that [`Cutter::cut_plain`] calls refers to this module, so a browser need not load its
//! code until a cut has fixed edges.

use kurbo::{CubicBez, Rect};

use super::fit::TabFitter;
use super::fixtures::Fixtures;
use super::placing::Placements;
use super::plan::Plan;
use super::search::Search;
use super::{
    ATTEMPTS, CutError, Cutter, SMALLEST_SIDE, Steering, inlay, of_shapes, outline_of, spread,
    ties, trimmed, weak,
};
use crate::{Count, Cut, Random, Shape, Tabs};

/// The total number of pieces in the further attempts at a steered cut that misses the requested
/// count. A large cut gets none, since it takes longer and misses by a smaller share.
const RETRIED_PIECES: u32 = 400;

/// The percentage by which the piece count may differ from the requested count.
const TOLERANCE: u32 = 3;

impl Cutter {
    /// Cuts as [`Cutter::cut`] does, but around the fixed edges of `steering`. Also returns a note
    /// for the author about each thing that did not become a piece as asked.
    ///
    /// Also fails if placements overlap, lie outside the puzzle or leave no room, or if the shapes
    /// make fewer than two pieces.
    pub fn cut_steered(
        &self,
        width: u32,
        height: u32,
        shape: Option<&Shape>,
        mut steering: Steering,
    ) -> Result<(Cut, Vec<String>), CutError> {
        if steering.is_empty() && self.figures.is_empty() {
            return Ok((self.cut_plain(width, height, shape)?, Vec::new()));
        }
        let (picture, mut random) = (self.picture(width, height)?, Random::new(self.seed));
        if let Some(shapes) = steering.shapes.take() {
            return of_shapes::cut(self, shapes, picture, shape, &steering, &mut random);
        }
        let (_, area, bounds) = outline_of(picture, shape);
        let count = self.count_within(area, bounds, (width, height))?;
        let plan = match steering.is_empty() {
            true => self.around_figures(count, picture, shape, &mut random)?,
            false => self.around_fixtures(count, picture, shape, &steering, &mut random)?,
        };
        Ok((plan.into_cut(width, height).map_err(|_| CutError::NoLayout)?, Vec::new()))
    }

    /// Returns a plan around this cutter's scattered figures. Fails if the figures do not fit.
    ///
    /// Released cuts must stay the same, so the figures are inserted one by one, and any shape is
    /// clipped afterwards.
    fn around_figures(
        &self,
        count: Count,
        picture: Rect,
        shape: Option<&Shape>,
        random: &mut Random,
    ) -> Result<Plan, CutError> {
        let (polygons, area, bounds) = outline_of(picture, shape);
        let border = shape.map(|shape| shape.loops_on(picture));
        for _ in 0..ATTEMPTS {
            let (side, figures) =
                spread::sized_figures(&self.figures, count, area, &polygons, random)?;
            let fit = |mut plan, cell_area, _: &mut Random| {
                inlay::figures(&mut plan, &figures, side)?;
                let mut plan = trimmed(plan, border.as_deref(), cell_area)?;
                weak::merge_fragile(&mut plan, self.tabs);
                Some(plan)
            };
            let search = Search {
                cutter: self,
                count,
                slack: TOLERANCE,
                bounds,
                is_shaped: shape.is_some(),
                side,
                least_side: 0.0,
                fit: &fit,
            };
            if let Some(plan) =
                self.with_tabs(&search, &[], random).filter(|plan| search.accepts(plan.cells))
            {
                return Ok(plan);
            }
        }
        Err(CutError::TooManyFigures { figures: self.figures.len(), pieces: count.pieces() })
    }

    /// Returns a plan around all that `steering` asks for. The author's placements matter more than
    /// the exact number of pieces, so the attempt that is nearest to that number is used.
    fn around_fixtures(
        &self,
        count: Count,
        picture: Rect,
        shape: Option<&Shape>,
        steering: &Steering,
        random: &mut Random,
    ) -> Result<Plan, CutError> {
        let (motifs, side) = self.place(count, picture, shape, steering, random)?;
        let fixtures = Fixtures::new(picture, shape, &motifs, steering, side);
        let fit = |mut plan, cell_area, random: &mut Random| {
            fixtures.fit(&mut plan, self, cell_area, random).map(|()| plan)
        };
        let search = self.search_around(count, picture, shape, side, &fit);

        let pieces = count.pieces();
        let mut attempt = || {
            let mut plan = self.with_tabs(&search, &fixtures.kept, random)?;
            if self.tabs != Tabs::None {
                weak::join_loose_groups(&mut plan);
            }
            Some(plan)
        };
        let mut best = attempt().ok_or(CutError::NoRoom(pieces))?;
        for _ in 0..(RETRIED_PIECES / pieces).min(ATTEMPTS) {
            if search.accepts(best.cells) {
                break;
            }
            best = attempt()
                .filter(|other| other.cells.abs_diff(pieces) < best.cells.abs_diff(pieces))
                .unwrap_or(best);
        }
        Ok(best)
    }

    /// Returns the search for `count` cells of about `side`, which `fit` fits around fixed edges.
    pub(super) fn search_around<'a>(
        &'a self,
        count: Count,
        picture: Rect,
        shape: Option<&Shape>,
        side: f64,
        fit: &'a dyn Fn(Plan, f64, &mut Random) -> Option<Plan>,
    ) -> Search<'a> {
        // If placements leave little room, even tiny cells are too few.
        let (bounds, least_side) = (outline_of(picture, shape).2, side / 3.0);
        let is_shaped = shape.is_some();
        Search { cutter: self, count, slack: TOLERANCE, bounds, is_shaped, side, least_side, fit }
    }

    /// Runs `search`, and gives the cells their tabs, none of which enters the areas in `kept`.
    /// Each cell that is not a figure then has a tab or a socket, unless tabs are off.
    fn with_tabs(&self, search: &Search<'_>, kept: &[Rect], random: &mut Random) -> Option<Plan> {
        let mut plan = search.run(random)?;
        weak::widen_necks(&mut plan);
        if self.tabs != Tabs::None {
            let mut fitter = TabFitter::new(&plan, self, true, kept);
            fitter.add_tabs(&mut plan, random);
            ties::add(&mut plan, &mut fitter, random);
            weak::join_tabless(&mut plan);
        }
        Some(plan)
    }

    /// Places the motifs and kept areas of `steering` and this cutter's figures. Returns the
    /// outlines of the figures and letters, and the side length that the other pieces then have.
    /// Fails if they do not fit.
    pub(super) fn place(
        &self,
        count: Count,
        picture: Rect,
        shape: Option<&Shape>,
        steering: &Steering,
        random: &mut Random,
    ) -> Result<(Vec<Vec<CubicBez>>, f64), CutError> {
        let (polygons, area, bounds) = outline_of(picture, shape);
        let mut placements =
            Placements::new(&polygons, bounds, (area / f64::from(count.pieces())).sqrt());
        let motifs = placements.place_all(steering, &[])?;
        let placed = (motifs.len() + steering.kept.len()) as u32;
        let (others, room) =
            (count.pieces().saturating_sub(placed), area - placements.taken_area());
        if others < placed {
            return Err(CutError::TooFewPieces { pieces: count.pieces(), placed });
        }
        if room < f64::from(others) * f64::from(SMALLEST_SIDE * SMALLEST_SIDE) / 2.0 {
            return Err(CutError::NoRoom(count.pieces()));
        }
        let cells = if matches!(count, Count::Grid { .. }) { count } else { Count::Pieces(others) };
        let sized =
            spread::sized_figures(&self.figures, cells, room, &placements.free_area(), random);
        let (side, spread) = sized.map_err(|_| CutError::TooManyFigures {
            figures: self.figures.len(),
            pieces: count.pieces(),
        })?;
        Ok(([spread, motifs].concat(), side))
    }
}
