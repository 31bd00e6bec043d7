//! Joining each cell that would make a weak piece to a neighbour, by dropping the edge between them.

use kurbo::Line;

use super::plan::Plan;
use crate::crossing::Polyline;
use crate::edge::EdgeUse;
use crate::neck::neck_under;

/// The narrowest neck that a cell may have before it gets tabs, as a fraction of a side.
const LEAST_NECK: f64 = 0.12;

/// An edge of this fraction of a side nearly always has room for a tab.
const ROOM_FOR_TAB: f64 = 0.5;

/// Before tabs are fitted: drops each edge that makes a narrow neck with another line.
pub(super) fn widen_necks(plan: &mut Plan) {
    drop_edges(plan, |plan, uses| {
        let Line { p0, p1 } = neck_under(LEAST_NECK * plan.side, &plan.polygons(uses))?;
        let touches_neck = |&edge: &usize| {
            let line = Polyline::new(&plan.edges[edge]);
            line.is_near(p0, 0.01) || line.is_near(p1, 0.01)
        };
        longest(plan, free_edges(plan, uses).filter(touches_neck))
    });
}

/// Before tabs are fitted: joins each cell that has no edge long enough for one.
pub(super) fn make_room_for_tabs(plan: &mut Plan) {
    drop_edges(plan, |plan, uses| {
        let edge = longest(plan, free_edges(plan, uses))?;
        (plan.span(edge) < ROOM_FOR_TAB * plan.side).then_some(edge)
    });
}

/// After tabs are fitted: joins each cell that has none.
pub(super) fn join_tabless(plan: &mut Plan) {
    drop_edges(plan, |plan, uses| {
        let is_tabless = free_edges(plan, uses).all(|edge| plan.edges[edge].is_straight());
        longest(plan, free_edges(plan, uses)).filter(|_| is_tabless)
    });
}

/// Drops the edge that `weakness` names for each cell, until it names none. A figure has no edge
/// that may be dropped.
fn drop_edges(plan: &mut Plan, weakness: impl Fn(&Plan, &[EdgeUse]) -> Option<usize>) {
    loop {
        let uses = plan.uses();
        // A cell that has been joined is judged again in the next round.
        let mut is_joined = vec![false; uses.len()];
        for cell in 0..uses.len() {
            if !is_joined[cell]
                && let Some(edge) = weakness(plan, &uses[cell])
                && let Some([right, left]) = plan.seams[edge].free_cells()
                && !is_joined[right as usize]
                && !is_joined[left as usize]
            {
                for used in &uses[left as usize] {
                    plan.seams[used.edge()].cells[usize::from(used.is_backwards())] = Some(right);
                }
                (is_joined[right as usize], is_joined[left as usize]) = (true, true);
            }
        }
        if !is_joined.contains(&true) {
            return;
        }
        plan.drop_inner_edges();
    }
}

fn free_edges(plan: &Plan, uses: &[EdgeUse]) -> impl Iterator<Item = usize> {
    uses.iter().map(|used| used.edge()).filter(|&edge| plan.seams[edge].free_cells().is_some())
}

fn longest(plan: &Plan, edges: impl Iterator<Item = usize>) -> Option<usize> {
    edges.max_by(|&a, &b| plan.span(a).total_cmp(&plan.span(b)))
}
