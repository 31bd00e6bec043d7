use std::collections::VecDeque;

use jigsvg_geometry::Piece;

use crate::{Game, Move, MoveError, MoveKind, Pose};

impl Game {
    /// Solves the puzzle by playing ordinary drops, in time linear in the number of pieces.
    ///
    /// The largest region is moved to its solved position, and the other regions are dropped on to
    /// it in breadth-first order, so each has a neighbour there to join. Fails if the pieces do not
    /// all connect, or if a drop is against the rules.
    pub fn solve(&mut self) -> Result<(), MoveError> {
        self.view = Default::default();
        let Some((anchor, _)) = self.hint(None, |_| true) else {
            return if self.is_solved() { Ok(()) } else { Err(MoveError::Unfinishable) };
        };
        self.drop_at(anchor, Pose::default())?;
        let mut queued = vec![false; self.keys.len()];
        let mut queue = VecDeque::from([anchor]);
        while let Some(piece) = queue.pop_front() {
            if self.keys[piece as usize] != self.keys[anchor as usize] {
                self.drop_at(piece, self.region(anchor).pose)?;
            }
            let first_visit = |&next: &Piece| !std::mem::replace(&mut queued[next as usize], true);
            queue.extend(self.cut.neighbours(piece).into_iter().filter(first_visit));
        }
        if self.is_solved() { Ok(()) } else { Err(MoveError::Unfinishable) }
    }

    /// Drops the region containing `piece` at `pose`, snapping as a player's drop would.
    fn drop_at(&mut self, piece: Piece, pose: Pose) -> Result<(), MoveError> {
        let placement = self.snapped_placement(self.keys[piece as usize], pose);
        self.play(Move::new(MoveKind::Drop, None, vec![placement]))
    }
}
