//! Undo and redo.
//!
//! Applying a move records a [`RollbackStep`] for each value that the move overwrites. Undo
//! restores those values in reverse order, so it costs no more than the move did, and redo applies
//! the move again. Undo and redo are themselves logged as moves, so that a replay passes through
//! the same states.

use jigsvg_geometry::Piece;
use kurbo::Rect;

use crate::{Game, Move, MoveError, MoveKind, Pose, Region, Table};

/// A rollback record, which holds a part of the game's state as it was before a move changed it.
#[derive(Clone, Debug)]
pub(crate) enum RollbackStep {
    /// The previous table, and the previous depth of the frontmost region.
    Table(Table, u32),
    /// The previous pose and depth of the region `key`.
    Put { key: Piece, pose: Pose, depth: u32 },
    /// The keys of two regions that were joined, and the previous bounding box of the larger
    /// region.
    Join { small: Piece, large: Piece, bounds: Rect },
    /// A region as it was before it was split, and the entries of `Game::regions` that its parts
    /// overwrote.
    Divide { whole: Region, overwritten: Vec<Region> },
}

#[derive(Clone, Debug, Default)]
pub(crate) struct History {
    /// Every move that was played, in order, including undos and redos.
    pub log: Vec<Move>,
    /// The undo stack: each move, with the steps that roll it back.
    done: Vec<(Move, Vec<RollbackStep>)>,
    /// The redo stack.
    undone: Vec<Move>,
}

impl History {
    /// Appends a multiplayer move to the log. Also clears the undo and redo stacks, since the moves
    /// before a multiplayer move cannot be rolled back.
    pub fn log_shared(&mut self, played: Move) {
        self.done.clear();
        self.undone.clear();
        self.log.push(played);
    }

    /// Updates the undo and redo stacks for the new move `played`, which `steps` roll back. A move
    /// that only raises a region does not clear the redo stack.
    pub fn remember(&mut self, played: &Move, steps: Vec<RollbackStep>) {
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
    /// Returns whether there is a move that can be undone.
    pub fn can_undo(&self) -> bool {
        match self.shared_seat() {
            Some(seat) => {
                seat.undo().is_some_and(|undo| self.check_expectations(&undo.expects).is_ok())
            }
            None => self.history.done.iter().any(|(played, _)| played.kind != MoveKind::Raise),
        }
    }

    /// Returns whether there is an undone move that can be redone.
    pub fn can_redo(&self) -> bool {
        match self.shared_seat() {
            Some(seat) => {
                seat.redo().is_some_and(|redo| self.check_expectations(&redo.expects).is_ok())
            }
            None => !self.history.undone.is_empty(),
        }
    }

    /// Undoes the last move. Fails if there is no move to undo.
    pub fn undo(&mut self) -> Result<(), MoveError> {
        self.play(Move::new(MoveKind::Undo, None, Vec::new()))
    }

    /// Redoes the move that was last undone. Fails if there is no move to redo.
    pub fn redo(&mut self) -> Result<(), MoveError> {
        self.play(Move::new(MoveKind::Redo, None, Vec::new()))
    }

    /// Rolls back the last move on the undo stack that did more than raise a region, and any raises
    /// after it. Fails if there is no such move.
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

    /// Rolls the game back by restoring the values recorded in `steps`, in reverse order.
    pub(crate) fn revert(&mut self, steps: &[RollbackStep]) {
        for step in steps.iter().rev() {
            match *step {
                RollbackStep::Table(table, front) => (self.table, self.front) = (table, front),
                RollbackStep::Put { key, pose, depth } => {
                    let region = &mut self.regions[key as usize];
                    (region.pose, region.depth) = (pose, depth);
                    self.changed.insert(key);
                }
                RollbackStep::Join { small, large, bounds } => {
                    // The smaller region's entry was left unchanged by the join, and its pieces are
                    // at the end of the larger region's list.
                    let leaving = self.regions[small as usize].piece_count();
                    let larger = &mut self.regions[large as usize];
                    larger.bounds = bounds;
                    for piece in larger.members.drain(larger.members.len() - leaving..) {
                        self.keys[piece as usize] = small;
                    }
                    self.changed.insert(small);
                }
                RollbackStep::Divide { ref whole, ref overwritten } => {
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
