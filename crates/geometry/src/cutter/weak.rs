//! Merging each cell that would make a fragile or tabless piece into a neighbour, by removing the
//! edge between them.

use kurbo::Line;

use super::plan::Plan;
use crate::Tabs;
use crate::crossing::Polyline;
use crate::edge::EdgeUse;
use crate::neck::neck_under;

/// The minimum width of a neck (a narrow waist) in a cell before it gets tabs, as a fraction of a
/// piece's side length.
const MIN_NECK_WIDTH: f64 = 0.12;

/// The edge length that is nearly always enough for a tab, as a fraction of a piece's side length.
const LENGTH_FOR_TAB: f64 = 0.5;

/// Merges each cell that has too narrow a neck, or no room for one of the `tabs`, with a neighbour.
pub(super) fn merge_fragile(plan: &mut Plan, tabs: Tabs) {
    widen_necks(plan);
    if tabs != Tabs::None {
        make_room_for_tabs(plan);
    }
}

/// Merges each cell that has too narrow a neck with a neighbour, by removing an edge that bounds
/// the neck. Call this before tabs are added.
pub(super) fn widen_necks(plan: &mut Plan) {
    drop_edges(plan, |plan, uses| {
        let Line { p0, p1 } = neck_under(MIN_NECK_WIDTH * plan.side, &plan.polygons(uses))?;
        let touches_neck = |&edge: &usize| {
            let line = Polyline::new(&plan.edges[edge]);
            line.is_near(p0, 0.01) || line.is_near(p1, 0.01)
        };
        longest(plan, free_edges(plan, uses).filter(touches_neck))
    });
}

/// Merges each cell that has no edge long enough for a tab with a neighbour. Call this before tabs
/// are added.
fn make_room_for_tabs(plan: &mut Plan) {
    drop_edges(plan, |plan, uses| {
        let is_short = |edge| plan.span(edge) < LENGTH_FOR_TAB * plan.side;
        longest(plan, free_edges(plan, uses)).filter(|_| mergeable_edges(plan, uses).all(is_short))
    });
}

/// Merges each cell that has neither a tab nor a socket with a neighbour. Call this after tabs are
/// added.
pub(super) fn join_tabless(plan: &mut Plan) {
    drop_edges(plan, |plan, uses| {
        let is_tabless = free_edges(plan, uses).all(|edge| plan.edges[edge].is_straight());
        let edge = longest(plan, free_edges(plan, uses))
            .or_else(|| longest(plan, mergeable_edges(plan, uses)));
        edge.filter(|_| is_tabless)
    });
}

/// Calls `weakness` with each cell's edges, and removes any edge whose index the callback returns,
/// merging the two cells beside that edge. Repeats until no edge is removed. The edges of figures
/// and of the puzzle's border are never removed.
fn drop_edges(plan: &mut Plan, weakness: impl Fn(&Plan, &[EdgeUse]) -> Option<usize>) {
    loop {
        let uses = plan.uses();
        // A cell that has been merged is skipped for the rest of this round, and checked again in
        // the next.
        let mut is_joined = vec![false; uses.len()];
        for cell in 0..uses.len() {
            if !is_joined[cell]
                && let Some(edge) = weakness(plan, &uses[cell])
                && let Some([right, left]) = plan.edge_info[edge].mergeable_cells()
                && !is_joined[right as usize]
                && !is_joined[left as usize]
            {
                for used in &uses[left as usize] {
                    plan.edge_info[used.edge()].cells[usize::from(used.is_backwards())] =
                        Some(right);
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
    uses.iter().map(|used| used.edge()).filter(|&edge| plan.edge_info[edge].free_cells().is_some())
}

fn mergeable_edges(plan: &Plan, uses: &[EdgeUse]) -> impl Iterator<Item = usize> {
    uses.iter()
        .map(|used| used.edge())
        .filter(|&edge| plan.edge_info[edge].mergeable_cells().is_some())
}

fn longest(plan: &Plan, edges: impl Iterator<Item = usize>) -> Option<usize> {
    edges.max_by(|&a, &b| plan.span(a).total_cmp(&plan.span(b)))
}
