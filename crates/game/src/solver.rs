use std::collections::VecDeque;

use jigsvg_geometry::Piece;

use crate::{Game, Move, MoveError, MoveKind, Pose};

impl Game {
    /// Finishes the puzzle by ordinary drops, in time linear in the number of pieces.
    ///
    /// The largest region goes to its place, and the others are dropped on to it, nearest first.
    pub fn solve(&mut self) -> Result<(), MoveError> {
        let Some((anchor, _)) = self.hint(None) else {
            return if self.is_solved() { Ok(()) } else { Err(MoveError::Unfinishable) };
        };
        self.drop_at(anchor, Pose::default())?;
        let mut queued = vec![false; self.keys.len()];
        let mut queue = VecDeque::from([anchor]);
        while let Some(piece) = queue.pop_front() {
            if self.keys[piece as usize] != self.keys[anchor as usize] {
                self.drop_at(piece, self.region(anchor).pose)?;
            }
            let fresh = |&next: &Piece| !std::mem::replace(&mut queued[next as usize], true);
            queue.extend(self.cut.neighbours(piece).into_iter().filter(fresh));
        }
        if self.is_solved() { Ok(()) } else { Err(MoveError::Unfinishable) }
    }

    fn drop_at(&mut self, piece: Piece, pose: Pose) -> Result<(), MoveError> {
        let placement = self.landing(self.keys[piece as usize], pose, true);
        self.play(Move { kind: MoveKind::Drop, table: None, regions: vec![placement] })
    }
}
