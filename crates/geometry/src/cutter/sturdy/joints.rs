//! Deciding which edges get a tab, and in which order.
//!
//! The edges of cells that have none to spare go first, while there is most room. Within each of
//! the two groups, the edges that can keep their tab from the ordinary cut go before the edges that
//! need a new one.

use super::cells;
use super::limits::Limits;
use super::tabs::SturdyTabs;
use crate::cutter::fit::{SHORTEST_WITH_TAB, Site, TabFitter, TabSource};
use crate::cutter::fixtures::Fixtures;
use crate::cutter::plan::Plan;
use crate::cutter::ties;
use crate::proof::TABS_TO_HOLD;
use crate::{Cutter, Edge, Random, Tabs};

/// The length of the shortest edge that has room for a tab, as a multiple of the least width.
const ROOM_FOR_TAB: f64 = 2.7;

/// The length from which an edge should have a tab, as a fraction of a piece's side length, and
/// the share of such edges that may lack one. A cut with more straight edges might hold, but would
/// not look like a jigsaw.
const LONG_EDGE: f64 = 0.6;
const MOST_WITHOUT_TAB: f64 = 0.06;

/// Gives the edges of `plan` their tabs, if `cutter` has tabs. Returns `None` if too many edges
/// have no room for one.
pub(super) fn add_tabs(
    plan: &mut Plan,
    cutter: &Cutter,
    limits: Limits,
    fixtures: Option<&Fixtures>,
    random: &mut Random,
) -> Option<()> {
    if cutter.tabs == Tabs::None {
        return Some(());
    }
    let kept = fixtures.map_or(&[][..], |fixtures| &fixtures.kept);
    let mut ordinary = plan.clone();
    TabFitter::new(plan, cutter, fixtures.is_some(), kept).add_tabs(&mut ordinary, random);
    let shortest =
        limits.ruler.pixels(ROOM_FOR_TAB * limits.width).max(SHORTEST_WITH_TAB * plan.side);
    cells::split_lone_edges(plan, shortest);

    let long = LONG_EDGE * plan.side;
    let mut groups = [Vec::new(), Vec::new()];
    for uses in plan.uses() {
        let edges: Vec<_> = cells::long_edges(plan, &uses, shortest.min(long)).collect();
        groups[usize::from(edges.len() > TABS_TO_HOLD)].extend(edges);
    }
    // Both of an edge's cells have listed it.
    let mut is_listed = vec![false; plan.edges.len()];
    groups
        .iter_mut()
        .for_each(|edges| edges.retain(|&edge| !std::mem::replace(&mut is_listed[edge], true)));
    let long_edges = groups.iter().flatten().filter(|&&edge| plan.span(edge) >= long).count();
    let mut spare = (MOST_WITHOUT_TAB * long_edges as f64).ceil() as usize;

    let mut tabs = SturdyTabs::new(plan, cutter, limits, kept);
    for mut edges in groups {
        edges.retain(|&edge| {
            let is_own_tab =
                |tab: &&Edge| !tab.is_straight() && tab.ends(false) == plan.edges[edge].ends(false);
            let tab = ordinary.edges.get(edge).filter(is_own_tab).cloned();
            !tab.is_some_and(|tab| tabs.keep(plan, &Site::whole(plan, edge), tab))
        });
        for edge in edges {
            if !tabs.add_tab(plan, &Site::whole(plan, edge), random) && plan.span(edge) >= long {
                spare = spare.checked_sub(1)?;
            }
        }
    }
    ties::add(plan, &mut tabs, random);
    Some(())
}
