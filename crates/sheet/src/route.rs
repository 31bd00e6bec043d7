//! Ordering the strokes of a cut, so that the head travels little between them.
//!
//! This is the greedy heuristic for a travelling salesman. Each stroke starts as a route of its
//! own. The two nearest ends of different routes are linked, and so on until one route is left.
//! Links are made in rounds, each of which finds the nearest partner of every end that is still
//! free.

use jigsvg_geometry::Sets;
use kurbo::{BezPath, ParamCurve, Point};

/// Orders and turns the strokes within each of `groups`, which are cut one after another. Each
/// group ends near the start of the next.
pub(super) fn in_turn<const N: usize>(mut groups: [Vec<BezPath>; N]) -> [Vec<BezPath>; N] {
    let mut finish = Point::ZERO;
    for strokes in groups.iter_mut().rev() {
        *strokes = ordered(strokes, finish);
        finish = strokes.first().map_or(finish, |first| ends(first)[0]);
    }
    groups
}

fn ends(stroke: &BezPath) -> [Point; 2] {
    let start = stroke.segments().next().map(|segment| segment.start());
    [start, stroke.segments().last().map(|segment| segment.end())].map(Option::unwrap_or_default)
}

/// Returns `strokes` as one route, which ends at whichever of its ends is nearer to `finish`.
fn ordered(strokes: &[BezPath], finish: Point) -> Vec<BezPath> {
    // Stroke `n` has the ends `2n` and `2n + 1`.
    let places: Vec<_> = strokes.iter().flat_map(ends).collect();
    let links = link(&places);
    let distance = |&end: &usize| places[end].distance(finish);
    let free = (0..places.len()).filter(|&end| links[end].is_none());
    let first = free.max_by(|a, b| distance(a).total_cmp(&distance(b)));
    let starts = std::iter::successors(first, |&start| links[start ^ 1]);
    // A closed stroke keeps its direction, which tells a hole from an outline.
    let is_reversed = |start: usize| start % 2 == 1 && places[start] != places[start ^ 1];
    let stroke = |start: usize| match is_reversed(start) {
        true => strokes[start / 2].reverse_subpaths(),
        false => strokes[start / 2].clone(),
    };
    starts.map(stroke).collect()
}

/// Returns the end that each end in `places` is linked to. Only the route's own two ends have none.
fn link(places: &[Point]) -> Vec<Option<usize>> {
    let (mut links, mut routes) = (vec![None; places.len()], Sets::new(places.len() / 2));
    let mut free: Vec<_> = (0..places.len()).collect();
    free.sort_by(|&a, &b| places[a].x.total_cmp(&places[b].x));
    while free.len() > 2 {
        let mut pairs = Vec::new();
        for (index, &end) in free.iter().enumerate() {
            let (route, mut nearest) = (routes.root(end / 2), (f64::INFINITY, end));
            // The ends are sorted by x, so the search to each side stops once x alone is too far.
            let sides: [&mut dyn Iterator<Item = &usize>; 2] =
                [&mut free[..index].iter().rev(), &mut free[index + 1..].iter()];
            for side in sides {
                for &other in side {
                    let apart = places[other] - places[end];
                    if apart.x.abs() > nearest.0 {
                        break;
                    }
                    if apart.length() < nearest.0 && routes.root(other / 2) != route {
                        nearest = (apart.length(), other);
                    }
                }
            }
            pairs.push((nearest.0, end, nearest.1));
        }
        pairs.sort_by(|a, b| a.0.total_cmp(&b.0));
        for (_, a, b) in pairs {
            if links[a].is_none() && links[b].is_none() && routes.root(a / 2) != routes.root(b / 2)
            {
                (links[a], links[b]) = (Some(b), Some(a));
                routes.merge(a / 2, b / 2);
            }
        }
        free.retain(|&end| links[end].is_none());
    }
    links
}

#[test]
fn parallel_lines_are_cut_back_and_forth() {
    let line = |y: i32| BezPath::from_svg(&format!("M0 {y}L100 {y}")).unwrap();
    let [route] = in_turn([[30, 0, 20, 10].map(line).to_vec()]);
    let travel: f64 =
        route.windows(2).map(|pair| ends(&pair[0])[1].distance(ends(&pair[1])[0])).sum();
    assert!(route.len() == 4 && travel <= 40.0, "{travel}");
}
