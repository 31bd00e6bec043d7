//! The actions that lay out many regions at once.

use jigsvg_geometry::Piece;
use kurbo::Rect;

use super::Session;
use crate::apply::Additions;
use crate::{Game, Move, MoveKind};

impl Session {
    /// Shuffles and rotates the unjoined pieces, and lays them out without overlaps around a free
    /// space for the picture. The table is resized for a window whose width over height is
    /// `aspect`. No earlier action can then be undone.
    pub fn scatter(&mut self, seed: u64, aspect: f64) {
        self.lay_out(self.game.scattering(seed, aspect));
    }

    /// Splits every region into single pieces, empties the tray, and scatters the pieces as
    /// [`Session::scatter`] does.
    pub fn restart(&mut self, seed: u64, aspect: f64) {
        let mut fresh = Self::new(Game::new(self.game.shared_cut(), self.game.rules));
        fresh.scatter(seed, aspect);
        let restart = fresh.game.layout(MoveKind::Restart);
        if self.is_shared() {
            return self.lay_out(Some(restart));
        }
        // With no other players, the whole game is replaced, so the log starts again too.
        self.forget_moves();
        (self.game, self.log, self.tray) = (fresh.game, fresh.log, fresh.tray);
        self.prepare_to_share();
        self.share(&restart, None, None);
    }

    /// Lays the loose pieces out in rows, clear of the picture and of joined regions. `order` is
    /// the result of [`Game::sorted_pieces`]. Pieces that other players hold do not move.
    pub fn tidy(&mut self, order: &[Piece]) {
        let free = order.iter().copied().filter(|piece| !self.view.taken.contains(piece));
        self.lay_out(self.game.tidying(&free.collect::<Vec<_>>()));
    }

    /// Lays the table out again during a game, for a window whose width over height is `aspect`.
    ///
    /// Unjoined pieces keep their reading order, and joined regions are moved on to the new table.
    /// Anything that lies in the space for the picture stays there.
    pub fn reshape(&mut self, aspect: f64) {
        self.lay_out(self.game.reshaping(aspect));
    }

    /// Moves each region that is not in the tray into `area`, the part of the table that is visible
    /// after the screen has rotated. Regions that do not fit there go just outside it.
    pub fn bring_into(&mut self, area: Rect) {
        let mut regions = self.game.regions();
        regions.retain(|region| !self.tray.holds(region.key()));
        let parking = self.game.park(regions, area);
        let table = Some(self.game.table.union(parking.area));
        self.lay_out(Some(Move::new(MoveKind::Tidy, table, parking.placements)));
    }

    fn lay_out(&mut self, played: Option<Move>) {
        // A layout is illegal only if it moves nothing, or if a region was already off the table.
        self.act(played.as_ref(), self.tray.clone(), Additions::ALL).ok();
    }
}
