//! Merging each cell that would make a fragile or tabless piece into a neighbour, by removing the
//! edge between them.

use kurbo::Line;

use super::plan::{EdgeKind, Plan};
use crate::Tabs;
use crate::crossing::Polyline;
use crate::edge::EdgeUse;
use crate::labels::Sets;
use crate::neck::neck_under;
use crate::polygon::area;
use crate::rank::sort_by_rank;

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
        let neck = neck_under(MIN_NECK_WIDTH * plan.side, &plan.polygons(uses))?;
        longest(plan, free_edges(plan, uses).filter(|&edge| bounds_neck(plan, edge, neck, 0.01)))
    });
}

/// Returns whether the edge with index `edge` passes within `distance` of an end of `neck`.
pub(super) fn bounds_neck(plan: &Plan, edge: usize, neck: Line, distance: f64) -> bool {
    let line = Polyline::new(&plan.edges[edge]);
    line.is_near(neck.p0, distance) || line.is_near(neck.p1, distance)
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

/// Merges cells until tabs connect them all, as far as figures allow. Between two groups that no
/// tab connects, the smallest pair of neighbours is merged. Call this after tabs are added.
pub(super) fn join_loose_groups(plan: &mut Plan) {
    let size = |uses: &Vec<EdgeUse>| plan.polygons(uses).iter().map(|one| area(one)).sum();
    let areas: Vec<f64> = plan.uses().iter().map(size).collect();
    let (mut groups, mut cells) = (Sets::new(areas.len()), Sets::new(areas.len()));
    let mut untabbed = Vec::new();
    for (edge, info) in plan.edge_info.iter().enumerate() {
        let Some([a, b]) = info.mergeable_cells().map(|pair| pair.map(|cell| cell as usize)) else {
            continue;
        };
        if info.kind == EdgeKind::Free && !plan.edges[edge].is_straight() {
            groups.merge(a, b);
        } else {
            untabbed.push((plan.span(edge) < 2.0 * MIN_NECK_WIDTH * plan.side, a, b));
        }
    }
    // A short edge would leave a narrow neck, so it is a last resort.
    sort_by_rank(&mut untabbed, |(is_short, a, b)| {
        [is_short.into(), (areas[a] + areas[b]) as i64, 0]
    });
    for (_, a, b) in untabbed {
        if groups.root(a) != groups.root(b) {
            groups.merge(a, b);
            cells.merge(a, b);
        }
    }
    for cell in plan.edge_info.iter_mut().flat_map(|info| &mut info.cells).flatten() {
        *cell = cells.root(*cell as usize) as u32;
    }
    plan.drop_inner_edges();
}

/// Calls `weakness` with each cell's edges, and removes any edge whose index the callback returns,
/// merging the two cells beside that edge. Repeats until no edge is removed. The edges of figures
/// and of the puzzle's border are never removed.
pub(super) fn drop_edges(plan: &mut Plan, weakness: impl Fn(&Plan, &[EdgeUse]) -> Option<usize>) {
    while drop_edges_once(plan, &weakness) {}
}

/// Runs one round of [`drop_edges`], in which no cell merges twice. Returns whether any merged.
pub(super) fn drop_edges_once(
    plan: &mut Plan,
    weakness: impl Fn(&Plan, &[EdgeUse]) -> Option<usize>,
) -> bool {
    let uses = plan.uses();
    let mut is_joined = vec![false; uses.len()];
    for cell in 0..uses.len() {
        if !is_joined[cell]
            && let Some(edge) = weakness(plan, &uses[cell])
            && let Some([right, left]) = plan.edge_info[edge].mergeable_cells()
            && !is_joined[right as usize]
            && !is_joined[left as usize]
        {
            for used in &uses[left as usize] {
                plan.edge_info[used.edge()].cells[usize::from(used.is_backwards())] = Some(right);
            }
            (is_joined[right as usize], is_joined[left as usize]) = (true, true);
        }
    }
    let has_merged = is_joined.contains(&true);
    if has_merged {
        plan.drop_inner_edges();
    }
    has_merged
}

pub(super) fn free_edges(plan: &Plan, uses: &[EdgeUse]) -> impl Iterator<Item = usize> {
    uses.iter().map(|used| used.edge()).filter(|&edge| plan.edge_info[edge].free_cells().is_some())
}

pub(super) fn mergeable_edges(plan: &Plan, uses: &[EdgeUse]) -> impl Iterator<Item = usize> {
    uses.iter()
        .map(|used| used.edge())
        .filter(|&edge| plan.edge_info[edge].mergeable_cells().is_some())
}

pub(super) fn longest(plan: &Plan, edges: impl Iterator<Item = usize>) -> Option<usize> {
    edges.max_by(|&a, &b| plan.span(a).total_cmp(&plan.span(b)))
}

#[test]
fn groups_that_no_tab_connects_share_a_merged_cell() {
    use super::grid::{self, Lattice};
    // Four cells in a row, in which only the outer pairs have a tab between them.
    let lattice = Lattice { columns: 4, rows: 1, frame: kurbo::Rect::new(0.0, 0.0, 400.0, 100.0) };
    let mut plan = grid::plan(lattice, 0.0, Tabs::Organic, &mut crate::Random::new(0));
    for (edge, info) in plan.edges.iter_mut().zip(&plan.edge_info) {
        if matches!(info.free_cells(), Some([0, 1] | [2, 3])) {
            *edge = crate::shape::edge(&edge.cubics());
        }
    }
    join_loose_groups(&mut plan);
    let pairs: Vec<_> = plan.edge_info.iter().filter_map(|info| info.free_cells()).collect();
    assert_eq!(pairs, [[0, 1], [1, 2]]);
}
