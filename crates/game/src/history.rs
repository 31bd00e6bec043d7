//! Undo and redo.
//!
//! Applying a move records a [`Step`] for each value that it overwrites. Undo restores those in
//! reverse order, so it costs no more than the move did, and redo applies the move again. Both
//! are moves in the log themselves, so that a replay passes through the same states.

use jigsvg_geometry::Piece;
use kurbo::Rect;

use crate::{Game, Move, MoveError, MoveKind, Pose, Region, Table};

/// What something was before a move changed it.
#[derive(Clone, Debug)]
pub(crate) enum Step {
    /// The table, and the frontmost depth.
    Table(Table, u32),
    /// A region's pose and depth.
    Put { key: Piece, pose: Pose, depth: u32 },
    /// The keys of two regions that were joined, and the box that the larger had.
    Join { small: Piece, large: Piece, bounds: Rect },
    /// A region that was divided, and what lay under the key of each part.
    Divide { whole: Region, overwritten: Vec<Region> },
}

#[derive(Clone, Debug, Default)]
pub(crate) struct History {
    /// Every move in order, undos and redos included.
    pub log: Vec<Move>,
    /// The undo stack.
    done: Vec<(Move, Vec<Step>)>,
    /// The redo stack.
    undone: Vec<Move>,
}

impl History {
    /// Logs a shared move. Nothing before it can be rolled back.
    pub fn log_shared(&mut self, played: Move) {
        self.done.clear();
        self.undone.clear();
        self.log.push(played);
    }

    /// Updates both stacks for a new move. Merely raising a region leaves redo possible.
    pub fn remember(&mut self, played: &Move, steps: Vec<Step>) {
        if played.kind != MoveKind::Raise {
            self.undone.clear();
        }
        match played.kind {
            MoveKind::Scatter | MoveKind::Restart => self.done.clear(),
            _ => self.done.push((played.clone(), steps)),
        }
    }
}

impl Game {
    /// Whether there is a move to take back.
    pub fn can_undo(&self) -> bool {
        match self.shared_seat() {
            Some(seat) => seat.undo().is_some_and(|undo| self.meets(&undo.expects).is_ok()),
            None => self.history.done.iter().any(|(played, _)| played.kind != MoveKind::Raise),
        }
    }

    /// Whether there is a move to make again.
    pub fn can_redo(&self) -> bool {
        match self.shared_seat() {
            Some(seat) => seat.redo().is_some_and(|redo| self.meets(&redo.expects).is_ok()),
            None => !self.history.undone.is_empty(),
        }
    }

    /// Takes the last move back, or fails if there is none.
    pub fn undo(&mut self) -> Result<(), MoveError> {
        self.play(Move::new(MoveKind::Undo, None, Vec::new()))
    }

    /// Makes the move that was last taken back again, or fails if there is none.
    pub fn redo(&mut self) -> Result<(), MoveError> {
        self.play(Move::new(MoveKind::Redo, None, Vec::new()))
    }

    /// Reverts any raises on top of the undo stack, and the move below them.
    pub(crate) fn apply_undo(&mut self) -> Result<(), MoveError> {
        if !self.can_undo() {
            return Err(MoveError::NoHistory);
        }
        while let Some((played, steps)) = self.history.done.pop() {
            self.revert(&steps);
            if played.kind != MoveKind::Raise {
                self.history.undone.push(played);
                break;
            }
        }
        Ok(())
    }

    pub(crate) fn apply_redo(&mut self) -> Result<(), MoveError> {
        let played = self.history.undone.pop().ok_or(MoveError::NoHistory)?;
        let steps = self.apply(&played)?;
        self.history.done.push((played, steps));
        Ok(())
    }

    /// Restores what `steps` recorded, last first.
    pub(crate) fn revert(&mut self, steps: &[Step]) {
        for step in steps.iter().rev() {
            match *step {
                Step::Table(table, front) => (self.table, self.front) = (table, front),
                Step::Put { key, pose, depth } => {
                    let region = &mut self.regions[key as usize];
                    (region.pose, region.depth) = (pose, depth);
                    self.changed.insert(key);
                }
                Step::Join { small, large, bounds } => {
                    // The smaller region was kept as it was, and its pieces end the larger's list.
                    let leaving = self.regions[small as usize].piece_count();
                    let larger = &mut self.regions[large as usize];
                    larger.bounds = bounds;
                    for piece in larger.members.drain(larger.members.len() - leaving..) {
                        self.keys[piece as usize] = small;
                    }
                    self.changed.insert(small);
                }
                Step::Divide { ref whole, ref overwritten } => {
                    for region in overwritten {
                        self.regions[region.key() as usize] = region.clone();
                        self.changed.insert(region.key());
                    }
                    self.install(whole.clone());
                }
            }
        }
    }
}
