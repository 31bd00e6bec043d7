//! Linking a puzzle's islands to the nearest land, so that all its pieces can become one region.
//!
//! This is Prim's algorithm for a minimum spanning tree, in which pieces that share an edge cost
//! nothing. A distance is measured from an island's middle to a few points on a piece's outline.

use kurbo::Point;

use crate::{Cut, Piece};

/// The number of points on a piece's outline that distances are measured to.
const COAST_POINTS: usize = 16;

/// Returns the fewest and shortest links that connect all the pieces of `cut`.
pub(super) fn between_islands(cut: &Cut) -> Vec<[Piece; 2]> {
    let mut is_reached = vec![false; cut.piece_count() as usize];
    let mut land = reach(cut, 0, &mut is_reached);
    // Each piece that is not reached yet, with its middle, and its nearest reached piece.
    let unreached = (0..cut.piece_count()).filter(|&piece| !is_reached[piece as usize]);
    let mut islands: Vec<(Piece, Point, (f64, Piece))> =
        unreached.map(|piece| (piece, cut.middle(piece), (f64::INFINITY, 0))).collect();
    let mut links = Vec::new();
    while !islands.is_empty() {
        for piece in land.into_iter().filter(|&piece| cut.is_on_border(piece)) {
            let outline = cut.main_part(piece);
            for point in outline.iter().step_by(outline.len().div_ceil(COAST_POINTS)) {
                for (_, middle, nearest) in &mut islands {
                    let distance = middle.distance_squared(*point);
                    if distance < nearest.0 {
                        *nearest = (distance, piece);
                    }
                }
            }
        }
        let Some(&(island, _, (_, coast))) = islands.iter().min_by(|a, b| a.2.0.total_cmp(&b.2.0))
        else {
            break;
        };
        links.push([island, coast]);
        land = reach(cut, island, &mut is_reached);
        islands.retain(|&(piece, ..)| !is_reached[piece as usize]);
    }
    links
}

/// Marks `start` and all the pieces that shared edges connect it to, and returns these pieces.
fn reach(cut: &Cut, start: Piece, is_reached: &mut [bool]) -> Vec<Piece> {
    is_reached[start as usize] = true;
    let (mut reached, mut next) = (vec![start], 0);
    while let Some(&piece) = reached.get(next) {
        reached.extend(
            cut.neighbours(piece)
                .into_iter()
                .filter(|&other| !std::mem::replace(&mut is_reached[other as usize], true)),
        );
        next += 1;
    }
    reached
}
