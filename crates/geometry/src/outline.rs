use kurbo::{BezPath, ParamCurve, Point};

use crate::edge::{Edge, EdgeUse, Vertex, point, push_pair};
use crate::polygon::contains;
use crate::sort_by_rank;

/// A path made of chains of a cut's edges, joined end to start. In the outline of pieces, each
/// chain is a closed loop: clockwise around the outside, and anticlockwise around a hole.
#[derive(Clone, Debug)]
pub struct Outline<'a> {
    edges: &'a [Edge],
    chains: Vec<Vec<EdgeUse>>,
}

impl<'a> Outline<'a> {
    pub(crate) fn new(edges: &'a [Edge], chains: Vec<Vec<EdgeUse>>) -> Self {
        Self { edges, chains }
    }

    /// Returns the outline's chains, each a list of edges joined end to start.
    pub fn chains(&self) -> &[Vec<EdgeUse>] {
        &self.chains
    }

    /// Splits the outline into one outline for each chain of connected edges.
    pub fn split(self) -> impl Iterator<Item = Self> {
        self.chains.into_iter().map(move |chain| Self::new(self.edges, vec![chain]))
    }

    /// Returns the outline as SVG path data, for a `d` attribute.
    pub fn path_data(&self) -> String {
        let mut data = String::new();
        for chain in &self.chains {
            let (start, end) = self.ends(chain);
            data.push('M');
            push_pair(&mut data, start);
            for used in chain {
                self.edges[used.edge()].push_path_data(&mut data, used.is_backwards());
            }
            if start == end {
                data.push('z');
            }
        }
        data
    }

    /// Returns the outline as a Bézier path, with its exact curves.
    pub fn path(&self) -> BezPath {
        let mut path = BezPath::new();
        for chain in &self.chains {
            let (start, end) = self.ends(chain);
            path.move_to(point(start));
            for used in chain {
                let segments = self.edges[used.edge()].segments();
                if used.is_backwards() {
                    path.extend(
                        segments.rev().map(|segment| segment.subsegment(1.0..0.0).as_path_el()),
                    );
                } else {
                    path.extend(segments.map(|segment| segment.as_path_el()));
                }
            }
            if start == end {
                path.close_path();
            }
        }
        path
    }

    /// Returns each closed loop of the outline flattened to a polygon, whose last point repeats its
    /// first.
    pub fn polygons(&self) -> Vec<Vec<Point>> {
        self.chains.iter().map(|chain| polygon(self.edges, chain)).collect()
    }

    /// Returns whether the point `at` is inside the outline and not in a hole.
    pub fn contains(&self, at: Point) -> bool {
        contains(&self.polygons(), at)
    }

    fn ends(&self, chain: &[EdgeUse]) -> (Vertex, Vertex) {
        (ends(self.edges, chain[0]).0, ends(self.edges, chain[chain.len() - 1]).1)
    }
}

/// Returns the start and end of the edge `used`, in the direction in which it is traversed.
pub(crate) fn ends(edges: &[Edge], used: EdgeUse) -> (Vertex, Vertex) {
    edges[used.edge()].ends(used.is_backwards())
}

/// Joins the directed edges in `uses` end to start into chains, using each edge once. The order of
/// `uses` does not matter.
///
/// The edges are sorted by start point, so a binary search finds the next edge of a chain. Around a
/// set of pieces, as many edges leave each corner as arrive at it. A chain can therefore stop only
/// where it began, as a closed loop.
pub(crate) fn chain(edges: &[Edge], uses: impl IntoIterator<Item = EdgeUse>) -> Vec<Vec<EdgeUse>> {
    let mut by_start: Vec<_> = uses.into_iter().map(|used| (ends(edges, used).0, used)).collect();
    sort_by_rank(&mut by_start, |([x, y], used)| [x, y, used.into()].map(i64::from));
    let mut taken = vec![false; by_start.len()];
    let mut chains = Vec::new();
    for first in 0..by_start.len() {
        let mut chain = Vec::new();
        let mut next = Some(first).filter(|&first| !taken[first]);
        while let Some(index) = next {
            taken[index] = true;
            chain.push(by_start[index].1);
            let end = ends(edges, by_start[index].1).1;
            let from = by_start.partition_point(|&(start, _)| start < end);
            next = (from..by_start.len())
                .take_while(|&other| by_start[other].0 == end)
                .find(|&other| !taken[other]);
        }
        if !chain.is_empty() {
            chains.push(chain);
        }
    }
    chains
}

/// Flattens the edges in `chain`, and returns their points in order as one polygon.
pub(crate) fn polygon(edges: &[Edge], chain: &[EdgeUse]) -> Vec<Point> {
    polygon_of(chain, |edge| edges[edge].flatten())
}

/// Like [`polygon`], with the points that `flatten` returns for the index of each edge.
pub(crate) fn polygon_of(chain: &[EdgeUse], flatten: impl Fn(usize) -> Vec<Point>) -> Vec<Point> {
    let mut points = Vec::new();
    for used in chain {
        let mut flat = flatten(used.edge());
        if used.is_backwards() {
            flat.reverse();
        }
        // Each edge starts at the last point of the previous edge, so drop the duplicate.
        points.pop();
        points.append(&mut flat);
    }
    points
}
