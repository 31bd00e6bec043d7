//! Giving edges tabs that neither break, slip nor fit in a wrong place.
//!
//! The plan starts with straight edges and no thin part, and a tab is added only if it leaves its
//! two pieces without a thin part, locks, and fits no earlier tab's socket. Each edge first tries
//! the tab that it has in an ordinary cut. If that tab fails, new tabs are drawn, with more and
//! more variation. They also shrink, and try the other side, if they keep meeting other edges.

use kurbo::{Rect, Vec2};

use super::limits::Limits;
use crate::cutter::fit::{Site, TAB_SCALES, TabFitter, TabSource};
use crate::cutter::plan::Plan;
use crate::cutter::tab::{Base, Tab};
use crate::outline::{chain, polygon_of};
use crate::proof::{Curve, MateIndex, locks};
use crate::{Cutter, Edge, EdgeUse, Random, Tabs};

/// The number of tabs that are drawn for an edge before it is left straight.
const DRAWS: usize = 120;

/// The number of draws after which the variation is greatest, and that variation as a jitter.
const DRAWS_TO_FULL_JITTER: f64 = 6.0;
const FULL_JITTER: f64 = 1.1;

/// The amount by which each tab that fits lowers the variation of later first draws. A tab that is
/// too like another raises it by twice as much.
const BOLDNESS_STEP: f64 = 0.01;

/// The largest slope, at a jitter of 1, at which an edge leaves a corner that no grid line runs
/// through.
const END_SLOPE: f64 = 0.2;

/// The number of draws that may find no room before the other side is tried too, and before each
/// smaller size is.
const DRAWS_ON_OWN_SIDE: usize = 4;
const DRAWS_AT_EACH_SIZE: usize = 8;

/// Why a tab was refused.
enum Refusal {
    /// The tab is too close to another edge, or to the end of its own.
    NoRoom,
    /// The tab would slip, or is too like another.
    Shape,
}

pub(super) struct SturdyTabs<'a> {
    cutter: &'a Cutter,
    limits: Limits,
    fitter: TabFitter<'a>,
    mates: MateIndex,
    /// How far the variation of a first draw lies from the usual towards the greatest, from 0 to 1.
    /// It rises while tabs are too alike, which saves draws in a large puzzle.
    boldness: f64,
    /// The loops of each cell's outline.
    loops: Vec<Vec<Vec<EdgeUse>>>,
    /// The current shape of each edge, in millimetres.
    lines: Vec<Vec<kurbo::Point>>,
}

impl<'a> SturdyTabs<'a> {
    /// Prepares to add tabs to `plan`, none of which enters the areas in `kept`.
    pub fn new(plan: &Plan, cutter: &'a Cutter, limits: Limits, kept: &'a [Rect]) -> Self {
        let mut fitter = TabFitter::new(plan, cutter, true, kept);
        fitter.widen_gap(limits.ruler.pixels(limits.width));
        Self {
            cutter,
            limits,
            fitter,
            mates: MateIndex::new(limits.difference),
            boldness: 0.0,
            loops: plan.uses().into_iter().map(|uses| chain(&plan.edges, uses)).collect(),
            lines: plan.edges.iter().map(|edge| limits.ruler.line(edge)).collect(),
        }
    }

    /// Puts `tab` on `site` if it passes every test, and returns whether it did.
    pub fn keep(&mut self, plan: &mut Plan, site: &Site, tab: Edge) -> bool {
        self.put(plan, site, tab).is_ok()
    }

    fn put(&mut self, plan: &mut Plan, site: &Site, tab: Edge) -> Result<(), Refusal> {
        if !self.fitter.is_clear(plan, site, &tab) {
            return Err(Refusal::NoRoom);
        }
        let edge = site.with(tab);
        let line = self.limits.ruler.line(&edge);
        if !locks(&line, self.limits.undercut) {
            return Err(Refusal::Shape);
        }
        let signed =
            (self.cutter.tabs != Tabs::Classic).then(|| self.mates.sign(Curve::edge(line.clone())));
        if signed.as_ref().is_some_and(|signed| self.mates.may_have_mate(signed)) {
            return Err(Refusal::Shape);
        }
        let points =
            |edge: usize| if edge == site.edge { line.clone() } else { self.lines[edge].clone() };
        for cell in plan.edge_info[site.edge].cells.into_iter().flatten() {
            let polygons: Vec<_> =
                self.loops[cell as usize].iter().map(|uses| polygon_of(uses, points)).collect();
            if self.limits.thin_part_of(&polygons).is_some() {
                return Err(Refusal::NoRoom);
            }
        }
        signed.into_iter().for_each(|signed| self.mates.insert(site.edge, signed));
        self.lines[site.edge] = line;
        self.fitter.replace(plan, site.edge, edge);
        Ok(())
    }

    /// Returns a random tab for `site`, with a height of `height` pixels or as much more as the
    /// material needs. Returns `None` if that tab is too wide for the site.
    fn draw(&self, site: &Site, height: f64, jitter: f64, random: &mut Random) -> Option<Edge> {
        let [neck, undercut] = [self.limits.width, self.limits.undercut]
            .map(|length| self.limits.ruler.pixels(length));
        let mut tab = Tab::lopsided(self.cutter.tabs, jitter, random);
        let strong = tab.strengthen(height.abs(), neck, 1.1 * undercut);
        let along = (site.base.to - site.base.from).normalize();
        let mut heading = || -> Vec2 {
            (along + along.turn_90() * random.within(END_SLOPE * jitter)).normalize()
        };
        let headings = site.base.headings.or(Some([heading(), heading()]));
        tab.has_room(site.length(), strong)
            .then(|| tab.edge(Base { headings, ..site.base }, strong.copysign(height)))
    }
}

impl TabSource for SturdyTabs<'_> {
    fn add_tab(&mut self, plan: &mut Plan, site: &Site, random: &mut Random) -> bool {
        let (full, usual) = (self.fitter.full_height(plan, site), self.cutter.jitter);
        let preferred = if plan.edge_info[site.edge].bulges_right { full } else { -full };
        let most = if self.cutter.tabs == Tabs::Classic { usual } else { FULL_JITTER };
        let mut crowded = 0;
        for draw in 0..DRAWS {
            let jitter = usual
                + (most - usual) * (self.boldness + draw as f64 / DRAWS_TO_FULL_JITTER).min(1.0);
            let share = TAB_SCALES[(crowded / DRAWS_AT_EACH_SIZE).min(TAB_SCALES.len() - 1)];
            let is_flipped = crowded >= DRAWS_ON_OWN_SIDE && random.chance(0.5);
            let height = share * if is_flipped { -preferred } else { preferred };
            match self
                .draw(site, height, jitter, random)
                .ok_or(Refusal::NoRoom)
                .and_then(|tab| self.put(plan, site, tab))
            {
                Ok(()) => {
                    self.boldness = (self.boldness - BOLDNESS_STEP).max(0.0);
                    return true;
                }
                Err(Refusal::NoRoom) => crowded += 1,
                Err(Refusal::Shape) => {
                    self.boldness = (self.boldness + 2.0 * BOLDNESS_STEP).min(1.0)
                }
            }
        }
        false
    }
}
