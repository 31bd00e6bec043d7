//! Giving tabs to the few colour lines that need one for the puzzle to hold together.
//!
//! A colour line has no tab, so a horizon alone would let the sky slide off the land. A *tie* is a
//! tab that replaces the straightest stretch of such a line. Ties go first to the pieces that have
//! too few tabs, and then between neighbours that tabs do not connect by a short way round.

use kurbo::{Line, ParamCurveNearest};

use super::fit::{Site, TabSource};
use super::inlay::{self, Attachment, FixedEdge};
use super::plan::{EdgeKind, Plan};
use super::tab::Base;
use crate::Random;
use crate::proof::TABS_TO_HOLD;
use crate::rank::sort_by_number;

/// The most tabs in the shortest chain between two neighbours that need no tie. Along a straight
/// line, this ties every fourth pair of pieces.
const LONGEST_CHAIN: usize = 7;

/// The length of the stretch that a tie replaces, as a fraction of a piece's side length.
const TIE_LENGTH: f64 = 0.52;

/// The number of stretches of one edge on which a tie is tried.
const TRIES: usize = 4;

/// Adds ties to `plan`, whose free edges have their tabs already.
pub(super) fn add(plan: &mut Plan, tabs: &mut dyn TabSource, random: &mut Random) {
    let mut lines: Vec<_> =
        (0..plan.edges.len()).filter(|&edge| plan.edge_info[edge].kind == EdgeKind::Line).collect();
    sort_by_number(&mut lines, |edge| -plan.span(edge));
    // For each cell, the cell across each of its tabs and sockets.
    let mut held = vec![Vec::new(); plan.cells as usize];
    let hold = |held: &mut Vec<Vec<u32>>, [a, b]: [u32; 2]| {
        held[a as usize].push(b);
        held[b as usize].push(a);
    };
    for (edge, info) in plan.edges.iter().zip(&plan.edge_info) {
        info.free_cells()
            .filter(|_| !edge.is_straight())
            .into_iter()
            .for_each(|cells| hold(&mut held, cells));
    }
    for is_first_round in [true, false] {
        for &edge in &lines {
            let info = plan.edge_info[edge];
            let Some(cells) = info.mergeable_cells().filter(|_| info.kind == EdgeKind::Line) else {
                continue;
            };
            let is_needed = match is_first_round {
                true => cells.iter().any(|&cell| held[cell as usize].len() < TABS_TO_HOLD),
                false => !is_chained(&held, cells),
            };
            if is_needed && tie(plan, edge, tabs, random).is_some() {
                hold(&mut held, cells);
            }
        }
    }
}

/// Returns whether a chain of at most [`LONGEST_CHAIN`] tabs leads from one cell to the other.
fn is_chained(held: &[Vec<u32>], [start, goal]: [u32; 2]) -> bool {
    let (mut reached, mut expanded) = (vec![start], 0);
    for _ in 0..LONGEST_CHAIN {
        for index in std::mem::replace(&mut expanded, reached.len())..reached.len() {
            for &next in &held[reached[index] as usize] {
                if next == goal {
                    return true;
                }
                if !reached.contains(&next) {
                    reached.push(next);
                }
            }
        }
    }
    false
}

/// Puts a tab on the colour line `index`, which makes it a free edge. Returns `None` if no tab
/// fits.
fn tie(plan: &mut Plan, index: usize, tabs: &mut dyn TabSource, random: &mut Random) -> Option<()> {
    let whole = FixedEdge::curved(plan.edges[index].cubics(), plan.edge_info[index]);
    let [start, end] = whole.ends();
    plan.edge_info[index].bulges_right = random.chance(0.5);
    let points = inlay::attachments(&whole.cubics, plan.side);
    stretches(&points, plan.side).into_iter().step_by(2).take(TRIES).find_map(
        |[first, last]| {
            let (before, after) = (whole.part(start, first.stop)?, whole.part(last.stop, end)?);
            let (from, to) = (first.stop.at, last.stop.at);
            // The tab leaves the line smoothly, unless the line bends sharply there.
            let headings = [first, last].map(|one| -one.inwards.turn_90());
            let is_smooth =
                headings.iter().all(|heading| heading.dot((to - from).normalize()) > 0.8);
            let base = Base { from, to, headings: is_smooth.then_some(headings) };
            let site = Site { edge: index, base, rest: Some([before, after]) };
            tabs.add_tab(plan, &site, random).then_some(())
        },
    )?;
    plan.edge_info[index].kind = EdgeKind::Free;
    Some(())
}

/// Returns the ends of the stretches of `points` that are long enough for a tie, with the
/// straightest and most central stretches first.
fn stretches(points: &[Attachment], side: f64) -> Vec<[&Attachment; 2]> {
    let mut choices = Vec::new();
    for (first, from) in points.iter().enumerate().skip(1) {
        let is_far =
            |&last: &usize| points[last].stop.at.distance(from.stop.at) >= TIE_LENGTH * side;
        let Some(last) = (first..points.len()).find(is_far) else { continue };
        let chord = Line::new(from.stop.at, points[last].stop.at);
        let stray = points[first..last]
            .iter()
            .map(|one| chord.nearest(one.stop.at, 0.0).distance_sq)
            .fold(0.0, f64::max);
        let off_centre = (first + last).abs_diff(points.len()) as f64 / points.len() as f64;
        choices.push((stray.sqrt() / side + 0.1 * off_centre, [from, &points[last]]));
    }
    sort_by_number(&mut choices, |(cost, _)| cost);
    choices.into_iter().map(|(_, ends)| ends).collect()
}
