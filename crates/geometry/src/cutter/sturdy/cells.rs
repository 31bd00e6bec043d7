//! Changing the cells that no choice of tabs could make sturdy.

use std::collections::BTreeMap;

use super::limits::Limits;
use crate::cutter::plan::{EdgeKind, Plan};
use crate::cutter::weak::{
    bounds_neck, drop_edges, drop_edges_once, free_edges, longest, mergeable_edges,
};
use crate::edge::point;
use crate::proof::TABS_TO_HOLD;
use crate::rank::sort_by_number;
use crate::{Cells, Cutter, Edge, EdgeUse, Random, Tabs};

/// The largest movement of a hexagon's corner, as a fraction of a piece's side length, for each
/// unit of jitter.
const CORNER_JITTER: f64 = 0.13;

/// The distance in pixels within which an edge counts as bounding a thin part.
const TOUCHING: f64 = 0.5;

/// Moves the inner corners of a layout of hexagons at random. Their edges are short, and would
/// otherwise all have one length, which leaves too few ways for thousands of tabs to differ.
pub(super) fn vary_hexagons(plan: &mut Plan, cutter: &Cutter, random: &mut Random) {
    if cutter.cells != Cells::Hex || cutter.tabs != Tabs::Organic {
        return;
    }
    let mut moved = BTreeMap::new();
    for (edge, _) in plan.edges.iter().zip(&plan.edge_info).filter(|(_, info)| info.is_border()) {
        moved.extend(<[_; 2]>::from(edge.ends(false)).map(|corner| (corner, point(corner))));
    }
    let reach = CORNER_JITTER * cutter.jitter.min(0.6) * plan.side;
    for edge in &mut plan.edges {
        let mut place = |corner| {
            *moved
                .entry(corner)
                .or_insert_with(|| point(corner) + (random.within(reach), random.within(reach)))
        };
        *edge = Edge::through(<[_; 2]>::from(edge.ends(false)).map(&mut place));
    }
}

/// Merges each cell that has a thin part with the neighbour beside that part. Call this before tabs
/// are added.
pub(super) fn merge_thin(plan: &mut Plan, limits: &Limits) {
    drop_edges(plan, |plan, uses| {
        let across = limits.thin_part(plan, uses.iter().copied())?;
        let is_beside = |&edge: &usize| bounds_neck(plan, edge, across, TOUCHING);
        longest(plan, free_edges(plan, uses).filter(is_beside))
            .or_else(|| longest(plan, mergeable_edges(plan, uses).filter(is_beside)))
    });
}

/// Returns the free edges among `uses` that are at least `shortest` pixels long.
pub(super) fn long_edges(
    plan: &Plan,
    uses: &[EdgeUse],
    shortest: f64,
) -> impl Iterator<Item = usize> {
    free_edges(plan, uses).filter(move |&edge| plan.span(edge) >= shortest)
}

/// Splits an edge in two wherever a cell has only one edge of the length `shortest` that a tab
/// needs, and that edge has room for two tabs. Call this before tabs are added.
pub(super) fn split_lone_edges(plan: &mut Plan, shortest: f64) {
    for uses in plan.uses() {
        let long: Vec<_> = long_edges(plan, &uses, shortest).collect();
        let has_lines =
            || uses.iter().any(|used| plan.edge_info[used.edge()].kind == EdgeKind::Line);
        if let [edge] = long[..]
            && plan.span(edge) >= 2.0 * shortest
            && !has_lines()
        {
            let (from, to) = plan.ends(edge);
            plan.edge_info[edge].headings = None;
            plan.edges[edge] = Edge::through([from, from.midpoint(to)]);
            let mut second = plan.edge_info[edge];
            second.bulges_right = !second.bulges_right;
            plan.add(Edge::through([from.midpoint(to), to]), second);
        }
    }
}

/// Merges each cell that too few tabs hold with a neighbour, if that makes no thin part. Call this
/// after tabs are added.
pub(super) fn merge_loose(plan: &mut Plan, limits: &Limits) {
    let is_tab = |plan: &Plan, edge: usize| {
        plan.edge_info[edge].free_cells().is_some() && !plan.edges[edge].is_straight()
    };
    loop {
        let all = plan.uses();
        let has_merged = drop_edges_once(plan, |plan, uses| {
            if uses.iter().filter(|used| is_tab(plan, used.edge())).count() >= TABS_TO_HOLD {
                return None;
            }
            let mut edges: Vec<_> = mergeable_edges(plan, uses).collect();
            // Free edges go first, so that colour lines stay, and long edges make compact pieces.
            sort_by_number(&mut edges, |edge| {
                -plan.span(edge)
                    * if plan.edge_info[edge].kind == EdgeKind::Free { 1.0 } else { 0.1 }
            });
            edges.into_iter().find(|&edge| {
                let pair = plan.edge_info[edge].cells;
                let both =
                    pair.iter().flatten().flat_map(|&cell| all[cell as usize].iter().copied());
                let outer = both.filter(|used| {
                    !plan.edge_info[used.edge()].cells.iter().all(|cell| pair.contains(cell))
                });
                limits.thin_part(plan, outer).is_none()
            })
        });
        if !has_merged {
            return;
        }
    }
}
