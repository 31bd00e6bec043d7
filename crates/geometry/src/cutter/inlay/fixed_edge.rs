//! An edge whose course is given, before it is split where other edges meet it.

use kurbo::CubicBez;

use super::chord::{self, Attachment};
use crate::cutter::plan::{EdgeInfo, EdgeKind, Plan};
use crate::edge::Edge;
use crate::polygon::sides;
use crate::rank::sort_by_number;
use crate::shape::{self, LoopPoint};

/// The minimum distance from the end of a kept area's side to a spoke that does not meet that end,
/// as a fraction of a cell's side length. Both parts of the side then have room for a tab.
const SHORTEST_KEPT_SIDE: f64 = 0.6;

/// A line that the cut must follow: a figure's outline, a colour line, part of the puzzle's border,
/// or a side of the piece around a kept area.
#[derive(Clone)]
pub(in crate::cutter) struct FixedEdge {
    pub cubics: Vec<CubicBez>,
    /// The metadata of the edges that the line becomes.
    pub info: EdgeInfo,
    pub is_straight: bool,
}

impl FixedEdge {
    pub fn curved(cubics: Vec<CubicBez>, info: EdgeInfo) -> Self {
        Self { cubics, info, is_straight: false }
    }

    pub fn figure(outline: &[CubicBez]) -> Self {
        Self::curved(outline.to_vec(), EdgeInfo::inner(EdgeKind::Figure))
    }

    pub fn of_edge(edge: &Edge, info: EdgeInfo) -> Self {
        Self { cubics: edge.cubics(), info, is_straight: edge.is_straight() }
    }

    /// Returns the points where a spoke may end, once for each side from which it may arrive.
    pub(super) fn attachments(&self, side: f64) -> Vec<Attachment> {
        let mut from_left = chord::attachments(&self.cubics, side);
        if self.info.free_cells().is_some() {
            let [start, end] = self.ends();
            let has_room = |one: &Attachment| {
                [start, end]
                    .iter()
                    .all(|end| end.at.distance(one.stop.at) >= SHORTEST_KEPT_SIDE * side)
            };
            let corners = [start, end].map(|stop| Attachment { stop, ..from_left[0] });
            from_left.retain(has_room);
            from_left.extend(corners);
        }
        let from_right = from_left.iter().map(Attachment::opposite);
        match self.info.kind {
            EdgeKind::Line => from_right.chain(from_left.iter().copied()).collect(),
            _ if self.info.is_border() => from_right.collect(),
            _ => from_left,
        }
    }

    /// Adds this line to `plan`, split into edges at `stops`. Returns `None` if one of these edges
    /// has no length.
    pub(super) fn add_to(&self, plan: &mut Plan, mut stops: Vec<LoopPoint>) -> Option<()> {
        let [start, end] = self.ends();
        let is_closed = start.at == end.at;
        // Other lines may meet a colour line at its ends, so even a closed one is split there.
        let wraps = is_closed && stops.len() >= 2 && self.info.kind != EdgeKind::Line;
        if !wraps {
            stops.extend([start, end]);
        }
        // An edge that starts and ends at one corner would be taken for a dead end.
        if is_closed && !wraps {
            let middle = self.cubics.len() / 2;
            stops.push(LoopPoint { along_loop: middle as f64, at: self.cubics[middle].p0 });
        }
        sort_by_number(&mut stops, |stop| stop.along_loop);
        stops.dedup_by_key(|stop| stop.along_loop);
        for (from, to) in sides(&stops).take(stops.len() - usize::from(!wraps)) {
            plan.add(self.part(from, to)?, self.info);
        }
        Some(())
    }

    /// Returns the part of the line between `from` and `to`, or `None` if that part has no length.
    pub fn part(&self, from: LoopPoint, to: LoopPoint) -> Option<Edge> {
        let curved = shape::edge_between(&self.cubics, from, to)?;
        Some(if self.is_straight { Edge::through([from.at, to.at]) } else { curved })
    }

    pub fn ends(&self) -> [LoopPoint; 2] {
        let count = self.cubics.len();
        [
            LoopPoint { along_loop: 0.0, at: self.cubics[0].p0 },
            LoopPoint { along_loop: count as f64, at: self.cubics[count - 1].p3 },
        ]
    }
}
