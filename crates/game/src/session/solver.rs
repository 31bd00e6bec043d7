use std::collections::VecDeque;

use jigsvg_geometry::Piece;

use super::{Session, Tray};
use crate::apply::Additions;
use crate::{Move, MoveError, MoveKind, Pose};

impl Session {
    /// Solves the puzzle by playing ordinary drops, in time linear in the number of pieces.
    ///
    /// The largest region is moved to its solved position, and the other regions are dropped on to
    /// it in breadth-first order, so each has a neighbour there to join. Fails if the pieces do not
    /// all connect, or if a drop is against the rules.
    pub fn solve(&mut self) -> Result<(), MoveError> {
        (self.view, self.tray) = Default::default();
        if let Some((anchor, _)) = self.hint(None) {
            self.drop_at(anchor, Pose::default())?;
            let mut queued = vec![false; self.game.keys.len()];
            let mut queue = VecDeque::from([anchor]);
            while let Some(piece) = queue.pop_front() {
                if self.game.key_of(piece) != self.game.key_of(anchor) {
                    self.drop_at(piece, self.game.region(anchor).pose)?;
                }
                let is_new = |&next: &Piece| !std::mem::replace(&mut queued[next as usize], true);
                queue.extend(self.game.cut.joinable(piece).into_iter().filter(is_new));
            }
        }
        if self.game.is_solved() { Ok(()) } else { Err(MoveError::Unfinishable) }
    }

    /// Drops the region containing `piece` at `pose`, snapping as a player's drop would.
    fn drop_at(&mut self, piece: Piece, pose: Pose) -> Result<(), MoveError> {
        let placement = self.snapped_placement(self.game.region(piece), pose);
        let played = Move::new(MoveKind::Drop, None, vec![placement]);
        // Looking for hidden pieces after each drop would take quadratic time, and none remain.
        let additions = Additions { joins: true, raises: false };
        self.act(Some(&played), Tray::default(), additions).map(drop)
    }
}
