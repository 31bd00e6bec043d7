//! Cutting for a real material, so that the cut passes [`Cut::prove`].
//!
//! The layout is made as for any other cut. [`figures`] makes repeated figures differ, [`cells`]
//! changes the cells that could not hold, and [`joints`] decides which edges get a tab, which
//! [`tabs`] draws again until it passes. The result is then proved, and a layout that still has a
//! flaw is replaced by a new one.

mod cells;
mod figures;
mod joints;
mod limits;
mod tabs;

use kurbo::{CubicBez, Line, Rect};

use self::figures::Figures;
use self::limits::Limits;
use super::fixtures::Fixtures;
use super::plan::Plan;
use super::{ATTEMPTS, CutError, Cutter, Steering, outline_of, weak};
use crate::{Count, Cut, Flaw, Joinery, Material, Random, Shape, Tabs, number};

/// The total number of pieces in the layouts that are tried. At least two layouts are.
const RETRIED_PIECES: u32 = 1600;

/// The number of layouts around fixed edges that may prove too small before no more are tried.
const TOO_SMALL_LAYOUTS: u32 = 3;

/// The share of the cells that may be merged because too few tabs hold them. If more are, the
/// pieces are too small.
const MOST_MERGED: f64 = 0.1;

/// The number of times that figures with a false mate are distorted again.
const DISTORTIONS: u32 = 12;

impl Cutter {
    /// Cuts as [`Cutter::cut_steered`] does, but so that the cut has no flaw in `material`.
    ///
    /// Also fails with [`CutError::TooWeak`] if no such cut is found.
    pub fn cut_sturdy(
        &self,
        material: &Material,
        (width, height): (u32, u32),
        shape: Option<&Shape>,
        steering: Steering,
    ) -> Result<(Cut, Vec<String>), CutError> {
        if steering.shapes.is_some() {
            let (cut, notes) = self.cut_steered(width, height, shape, steering)?;
            let joinery = Joinery { tabs: Tabs::None, figures: 0, has_colour_lines: false };
            return Ok((proved(cut, material, joinery).map_err(|failure| failure.error)?, notes));
        }
        let (picture, mut random) = (self.picture(width, height)?, Random::new(self.seed));
        let (_, area, bounds) = outline_of(picture, shape);
        let count = self.count_within(area, bounds, (width, height))?;
        let limits = Limits::new(material, picture, count.pieces());
        let job = Job { cutter: self, material, limits, picture, count };
        let cut = match shape.is_none() && steering.is_empty() && self.figures.is_empty() {
            true => job.plain(&mut random),
            false => job.steered(shape, &steering, &mut random),
        };
        Ok((cut.map_err(|failure| failure.error)?, Vec::new()))
    }
}

/// Why a cut failed.
struct Failure {
    error: CutError,
    /// The indices of the figures that have an edge with a false mate.
    alike: Vec<usize>,
}

impl From<CutError> for Failure {
    fn from(error: CutError) -> Self {
        Self { error, alike: Vec::new() }
    }
}

/// What stays the same for every layout that is tried.
struct Job<'a> {
    cutter: &'a Cutter,
    material: &'a Material,
    limits: Limits,
    picture: Rect,
    count: Count,
}

impl Job<'_> {
    fn attempts(&self) -> u32 {
        (RETRIED_PIECES / self.count.pieces()).clamp(2, ATTEMPTS / 2)
    }

    /// Cuts a rectangle with no fixed edges. No cells are merged, so the count stays exact.
    fn plain(&self, random: &mut Random) -> Result<Cut, Failure> {
        let Self { cutter, limits, picture, count, .. } = *self;
        let joinery = Joinery { tabs: cutter.tabs, figures: 0, has_colour_lines: false };
        let mut result = Err(CutError::NoLayout.into());
        for _ in 0..self.attempts() {
            let mut layouts = (0..ATTEMPTS).map(|_| {
                let mut plan = cutter.lay_out(count, picture, random);
                cells::vary_hexagons(&mut plan, cutter, random);
                plan
            });
            let mut plan = layouts.find(Plan::is_valid).ok_or(CutError::NoLayout)?;
            joints::add_tabs(&mut plan, cutter, limits, None, random).ok_or_else(too_small)?;
            result = self.proved(plan, joinery);
            if result.is_ok() {
                break;
            }
        }
        result
    }

    /// Cuts around a shape's border, figures and all that `steering` asks for.
    ///
    /// Figures that differ may still share a part that locks, as p and d share a counter. Only a
    /// layout shows where such an edge ends, so those figures are distorted after it is proved.
    fn steered(
        &self,
        shape: Option<&Shape>,
        steering: &Steering,
        random: &mut Random,
    ) -> Result<Cut, Failure> {
        let (motifs, side) =
            self.cutter.place(self.count, self.picture, shape, steering, random)?;
        let mut figures = Figures::new(motifs);
        if self.cutter.tabs == Tabs::Organic {
            figures.distinguish(&self.limits, random);
        }
        let mut result = self.around(&figures.outlines, side, shape, steering, random);
        for round in 1..=DISTORTIONS {
            let alike = result.as_ref().err().map_or(&[][..], |failure| &failure.alike);
            if alike.is_empty() {
                break;
            }
            for &figure in alike {
                figures.distort(figure, 6.0 * f64::from(round), &self.limits, random);
            }
            result = self.around(&figures.outlines, side, shape, steering, random);
        }
        result
    }

    /// Lays out pieces with a side length of `side` around the fixed edges. Of the layouts that
    /// pass, the one whose count is nearest to the requested count is used.
    fn around(
        &self,
        motifs: &[Vec<CubicBez>],
        side: f64,
        shape: Option<&Shape>,
        steering: &Steering,
        random: &mut Random,
    ) -> Result<Cut, Failure> {
        let Self { cutter, material, ref limits, picture, count } = *self;
        if let Some((what, across)) = figures::thin_place(motifs, shape, picture, material, limits)
        {
            return Err(too_thin(what, across, material).into());
        }
        let fixtures = Fixtures::new(picture, shape, motifs, steering, side);
        let fit = |mut plan, cell_area, random: &mut Random| {
            cells::vary_hexagons(&mut plan, cutter, random);
            fixtures.fit(&mut plan, cutter, cell_area, random)?;
            cells::merge_thin(&mut plan, limits);
            Some(plan)
        };
        let search = cutter.search_around(count, picture, shape, side, &fit);
        let has_colour_lines = !steering.lines.is_empty();
        let joinery = Joinery { tabs: cutter.tabs, figures: motifs.len() as u32, has_colour_lines };

        let miss = |result: &Result<Cut, Failure>| {
            result.as_ref().map_or(u32::MAX, |cut| cut.piece_count().abs_diff(count.pieces()))
        };
        let (mut best, mut failures) = (Err(CutError::NoRoom(count.pieces()).into()), 0);
        for attempt in 1..=self.attempts() {
            let Some(plan) = search.run(random) else { break };
            let plan = self.joined(plan, &fixtures, random);
            failures += u32::from(plan.is_none());
            let result =
                plan.ok_or_else(|| too_small().into()).and_then(|plan| self.proved(plan, joinery));
            if miss(&result) <= miss(&best) {
                best = result;
            }
            let is_good =
                |cut: &Cut| search.accepts(cut.piece_count()) || 2 * attempt >= self.attempts();
            let is_final = best.as_ref().map_or_else(|failure| !failure.alike.is_empty(), is_good);
            if is_final || failures == TOO_SMALL_LAYOUTS {
                break;
            }
        }
        best
    }

    /// Returns `plan` with its tabs, and with the cells merged that tabs do not hold. Returns
    /// `None` if the cells are too small for tabs.
    fn joined(&self, mut plan: Plan, fixtures: &Fixtures, random: &mut Random) -> Option<Plan> {
        let cells = plan.cells;
        // The search may have merged small cells after it last looked for thin parts.
        cells::merge_thin(&mut plan, &self.limits);
        joints::add_tabs(&mut plan, self.cutter, self.limits, Some(fixtures), random)?;
        if self.cutter.tabs != Tabs::None {
            cells::merge_loose(&mut plan, &self.limits);
            weak::join_loose_groups(&mut plan);
        }
        (f64::from(cells - plan.cells) <= (MOST_MERGED * f64::from(cells)).ceil()).then_some(plan)
    }

    fn proved(&self, plan: Plan, joinery: Joinery) -> Result<Cut, Failure> {
        let cut = plan.into_cut(self.picture.width() as u32, self.picture.height() as u32);
        proved(cut.map_err(|_| CutError::NoLayout)?, self.material, joinery)
    }
}

/// Returns `cut` if it has no flaw in `material`, and otherwise the error for its worst flaw.
fn proved(cut: Cut, material: &Material, joinery: Joinery) -> Result<Cut, Failure> {
    let flaws = cut.prove(material, joinery).flaws;
    let thin = flaws.iter().filter_map(|flaw| match flaw {
        Flaw::ThinPart(_, across) => Some(*across),
        _ => None,
    });
    match thin.min_by(|a, b| a.length().total_cmp(&b.length())) {
        None if flaws.is_empty() => Ok(cut),
        across => {
            let figure_beside = |flaw: &Flaw| {
                let Flaw::FalseMate(joints, _) = flaw else { return None };
                let last = joints.iter().flat_map(|joint| joint.pieces).max()?;
                Some(last.checked_sub(cut.piece_count() - joinery.figures)? as usize)
            };
            let error =
                across.map_or_else(too_small, |across| too_thin("a piece", across, material));
            Err(Failure { error, alike: flaws.iter().filter_map(figure_beside).collect() })
        }
    }
}

fn too_small() -> CutError {
    CutError::TooWeak(
        "the pieces are too small for tabs that hold and fit in only one place".to_owned(),
    )
}

/// Returns the error for `what`, which is too thin along the line `across`.
fn too_thin(what: &str, across: Line, material: &Material) -> CutError {
    let (at, width) = (across.midpoint(), number(across.length(), 2));
    let [left, top] = [at.x / material.size.width, at.y / material.size.height]
        .map(|share| number(100.0 * share, 0));
    CutError::TooWeak(format!(
        "{what} is only {width} mm wide, {left}% from the left and {top}% from the top"
    ))
}
