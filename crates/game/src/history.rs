//! Undo and redo.

use jigsvg_geometry::Piece;
use kurbo::Rect;

use crate::{Game, Move, MoveError, MoveKind, Pose, Table};

/// What something was before a move changed it.
#[derive(Clone, Debug)]
pub(crate) enum Step {
    Table(Table, u32),
    Put { key: Piece, pose: Pose, depth: u32 },
    Join { small: Piece, large: Piece, bounds: Rect },
}

#[derive(Clone, Debug, Default)]
pub(crate) struct History {
    pub log: Vec<Move>,
    done: Vec<(Move, Vec<Step>)>,
    undone: Vec<Move>,
}

impl History {
    pub fn remember(&mut self, made: &Move, steps: Vec<Step>) {
        if made.kind != MoveKind::Raise {
            self.undone.clear();
        }
        match made.kind {
            MoveKind::Scatter => self.done.clear(),
            _ => self.done.push((made.clone(), steps)),
        }
    }
}

impl Game {
    /// Whether there is a move to take back.
    pub fn can_undo(&self) -> bool {
        self.history.done.iter().any(|(made, _)| made.kind != MoveKind::Raise)
    }

    /// Whether there is a move to make again.
    pub fn can_redo(&self) -> bool {
        !self.history.undone.is_empty()
    }

    /// Takes the last move back.
    pub fn undo(&mut self) -> Result<(), MoveError> {
        self.play(Move { kind: MoveKind::Undo, table: None, regions: Vec::new() })
    }

    /// Makes the last move that was taken back again.
    pub fn redo(&mut self) -> Result<(), MoveError> {
        self.play(Move { kind: MoveKind::Redo, table: None, regions: Vec::new() })
    }

    pub(crate) fn take_back(&mut self) -> Result<(), MoveError> {
        if !self.can_undo() {
            return Err(MoveError::NoHistory);
        }
        while let Some((made, steps)) = self.history.done.pop() {
            self.revert(&steps);
            if made.kind != MoveKind::Raise {
                self.history.undone.push(made);
                break;
            }
        }
        Ok(())
    }

    pub(crate) fn make_again(&mut self) -> Result<(), MoveError> {
        let made = self.history.undone.pop().ok_or(MoveError::NoHistory)?;
        let steps = self.apply(&made)?;
        self.history.done.push((made, steps));
        Ok(())
    }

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
                    let leaving = self.regions[small as usize].piece_count();
                    let host = &mut self.regions[large as usize];
                    host.bounds = bounds;
                    for piece in host.members.drain(host.members.len() - leaving..) {
                        self.keys[piece as usize] = small;
                    }
                    self.changed.insert(small);
                }
            }
        }
    }
}
