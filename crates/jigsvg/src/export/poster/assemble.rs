//! Chooses the pieces that a poster shows already assembled.

use std::collections::BTreeSet;

use jigsvg_geometry::{Cut, Piece, Random};
use kurbo::{Line, ParamCurveNearest, Point, Rect};

use super::{Frame, point_in};

/// The unit square, to which the puzzle's bounding box is mapped when measuring distances.
const UNIT_SQUARE: Rect = Rect::new(0.0, 0.0, 1.0, 1.0);

/// The line segment, in the unit square, from which a poster's assembled area grows. It runs from a
/// corner towards the middle, so that the picture's subject is likely to show.
const FOCUS: Line = Line { p0: Point::new(0.1, 0.1), p1: Point::new(0.36, 0.42) };

/// The factor that lowers a border piece's rank, so that a poster is more likely to show the piece
/// assembled. People start a puzzle with the border.
const BORDER_FACTOR: f64 = 0.48;

/// The number of random patches (Voronoi cells) into which the picture is divided, to make the
/// outline of a poster's assembled area irregular.
const PATCHES: usize = 48;

/// The maximum random penalty added to the ranks of all the pieces in one patch (Voronoi cell), as
/// a distance with the puzzle scaled to the unit square. A poster shows the lowest-ranked pieces
/// assembled.
const PATCH_PENALTY: f64 = 0.14;

/// The maximum random penalty added to one piece's rank, as a distance in piece sides. A poster
/// shows the lowest-ranked pieces assembled.
const PIECE_PENALTY: f64 = 1.6;

/// Returns a connected set of half the pieces, in ascending order, for a poster to show assembled.
///
/// The set grows as in Prim's algorithm: of all the pieces that touch it, the one with the lowest
/// rank joins next. So the set is connected whatever the ranks are.
pub(super) fn half(cut: &Cut, frame: Frame, random: &mut Random) -> Vec<Piece> {
    let ranks = ranks(cut, frame, random);
    let ranked = |piece: Piece| (ranks[piece as usize], piece);
    let border = (0..cut.piece_count()).filter(|&piece| cut.is_on_border(piece));
    let mut touching: BTreeSet<_> = border.map(ranked).min().into_iter().collect();
    let mut assembled = BTreeSet::new();
    while assembled.len() < ranks.len() / 2 {
        let Some((_, piece)) = touching.pop_first() else { break };
        assembled.insert(piece);
        let missing = cut.joinable(piece).into_iter().filter(|other| !assembled.contains(other));
        touching.extend(missing.map(ranked));
    }
    assembled.into_iter().collect()
}

/// Returns a rank for each piece. Pieces with lower ranks are assembled earlier in a poster.
///
/// Ranking only by distance from [`FOCUS`] would assemble an oval. A random penalty for each patch
/// of the picture makes the outline irregular, and another for each piece roughens the outline and
/// leaves a few holes.
fn ranks(cut: &Cut, frame: Frame, random: &mut Random) -> Vec<u64> {
    let Frame { space, piece_side, .. } = frame;
    let patches: Vec<(Point, f64)> = (0..PATCHES)
        .map(|_| (point_in(UNIT_SQUARE, random), random.between(0.0, PATCH_PENALTY)))
        .collect();
    let piece_penalty = PIECE_PENALTY * piece_side / space.area().sqrt();
    let rank = |piece| {
        let offset = cut.bounds(piece).center() - space.origin();
        let at = Point::new(offset.x / space.width(), offset.y / space.height());
        let distance = FOCUS.nearest(at, 0.0).distance_sq.sqrt();
        let distance_to = |point: Point| at.distance_squared(point);
        let patch = patches.iter().min_by(|a, b| distance_to(a.0).total_cmp(&distance_to(b.0)));
        let penalty =
            patch.map_or(0.0, |&(_, penalty)| penalty) + random.between(0.0, piece_penalty);
        let share = if cut.is_on_border(piece) { BORDER_FACTOR } else { 1.0 };
        // The bit patterns of non-negative floats sort in the same order as their values.
        (share * (distance + penalty)).to_bits()
    };
    (0..cut.piece_count()).map(rank).collect()
}
