//! Which pieces a poster shows in place.

use std::collections::BTreeSet;

use jigsvg_geometry::{Cut, Piece, Random};
use kurbo::{Line, ParamCurveNearest, Point, Rect};

use super::{Frame, point_in};

/// Distances are measured in this square, which stands for the picture's space.
const UNIT_SQUARE: Rect = Rect::new(0.0, 0.0, 1.0, 1.0);

/// The work spreads from this line. It runs from a corner towards the middle, so that the picture's
/// subject is likely to show.
const FOCUS: Line = Line { p0: Point::new(0.1, 0.1), p1: Point::new(0.36, 0.42) };

/// A piece of the border counts as only this share of its distance, since people start with those.
const BORDER_SHARE: f64 = 0.48;

/// How many patches the space is divided into.
const PATCHES: usize = 48;

/// The most that a patch is put off, as a distance.
const PATCH_DELAY: f64 = 0.14;

/// The most that a single piece is put off, in pieces.
const PIECE_DELAY: f64 = 1.6;

/// Half of the pieces, connected, in ascending order.
///
/// The part grows as in Prim's algorithm: of all the pieces that touch it, the one of the lowest
/// rank joins next. So it is connected whatever the ranks are.
pub(super) fn half(cut: &Cut, frame: Frame, random: &mut Random) -> Vec<Piece> {
    let ranks = ranks(cut, frame, random);
    let ranked = |piece: Piece| (ranks[piece as usize], piece);
    let border = (0..cut.piece_count()).filter(|&piece| cut.is_on_border(piece));
    let mut touching: BTreeSet<_> = border.map(ranked).min().into_iter().collect();
    let mut assembled = BTreeSet::new();
    while assembled.len() < ranks.len() / 2 {
        let Some((_, piece)) = touching.pop_first() else { break };
        assembled.insert(piece);
        let missing = cut.neighbours(piece).into_iter().filter(|other| !assembled.contains(other));
        touching.extend(missing.map(ranked));
    }
    assembled.into_iter().collect()
}

/// For each piece, how late it is put in place.
///
/// Distance from the focus alone would give an oval. A random delay for each patch gives its edge
/// bays and headlands, and another for each piece frays it and leaves a few holes.
fn ranks(cut: &Cut, frame: Frame, random: &mut Random) -> Vec<u64> {
    let Frame { space, piece_side, .. } = frame;
    let patches: Vec<(Point, f64)> = (0..PATCHES)
        .map(|_| (point_in(UNIT_SQUARE, random), random.between(0.0, PATCH_DELAY)))
        .collect();
    let piece_delay = PIECE_DELAY * piece_side / space.area().sqrt();
    let rank = |piece| {
        let offset = cut.bounds(piece).center() - space.origin();
        let at = Point::new(offset.x / space.width(), offset.y / space.height());
        let distance = FOCUS.nearest(at, 0.0).distance_sq.sqrt();
        let distance_to = |point: Point| at.distance_squared(point);
        let patch = patches.iter().min_by(|a, b| distance_to(a.0).total_cmp(&distance_to(b.0)));
        let delay = patch.map_or(0.0, |&(_, delay)| delay) + random.between(0.0, piece_delay);
        let share = if cut.is_on_border(piece) { BORDER_SHARE } else { 1.0 };
        // Floats that are not negative sort as their bits do.
        (share * (distance + delay)).to_bits()
    };
    (0..cut.piece_count()).map(rank).collect()
}
