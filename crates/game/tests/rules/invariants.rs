//! Checks of the engine's two invariants. They use only the public interface and kurbo's geometry.

use jigsvg_game::{Game, Pose, Region};
use jigsvg_geometry::Piece;
use kurbo::{Affine, Shape};

/// Returns a piece whose centre lies under a larger region or a settled piece, if there is one.
/// Settled pieces are part of the board, and may lie under anything.
pub fn hidden_piece(game: &Game) -> Option<Piece> {
    let regions = game.regions();
    let transform = |region: &Region| Affine::from(game.matrix(region));
    for (index, cover) in regions.iter().enumerate() {
        let is_smaller = |region: &&&Region| {
            !game.is_placed(region)
                && (game.is_placed(cover) || region.piece_count() < cover.piece_count())
        };
        let mut smaller = regions[..index].iter().filter(is_smaller).peekable();
        if smaller.peek().is_none() {
            continue;
        }
        let outline = transform(cover) * game.cut().outline(&cover.pieces()).path();
        for region in smaller {
            let centre = |piece| transform(region) * game.cut().bounds(piece).center();
            if let Some(piece) = region.pieces().into_iter().find(|&p| outline.contains(centre(p)))
            {
                return Some(piece);
            }
        }
    }
    None
}

/// Returns every pair of neighbouring pieces that fit exactly and are not joined.
pub fn unjoined_fits(game: &Game) -> Vec<(Piece, Piece)> {
    let region = |piece| game.region_of(piece).unwrap();
    let fit = |&(one, other): &(Piece, Piece)| {
        let (a, b): (Pose, Pose) = (region(one).pose(), region(other).pose());
        one < other && a == b && region(one).key() != region(other).key()
    };
    let pairs = |piece| game.cut().neighbours(piece).into_iter().map(move |other| (piece, other));
    (0..game.cut().piece_count()).flat_map(pairs).filter(fit).collect()
}
