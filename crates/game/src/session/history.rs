//! The undo and redo stacks.
//!
//! A step is one action that the player could see: a move, a change to the tray, or both.

use super::tray::TrayChange;
use crate::{Applied, Move, MoveKind};

/// A move that the player has made, with all that is needed to undo and redo it.
#[derive(Clone, Debug)]
pub(super) struct OwnMove {
    /// The move with its preconditions, as other players receive it.
    pub sent: Move,
    /// The sequence number under which the move was last made or redone.
    pub sequence: u32,
    /// The sequence number of the move or, once it is undone, of its undo.
    pub last_sequence: u32,
    /// The record of the move, followed by those of any raises since. Undo skips raises, so they
    /// are rolled back and reapplied with the move.
    pub applied: Vec<Applied>,
}

#[derive(Clone, Debug)]
pub(super) struct Step {
    pub made: Option<OwnMove>,
    /// How the tray changed when the step was last done or undone.
    pub tray: TrayChange,
    /// Whether only edge pieces were shown when the step was first done.
    pub was_filtered: bool,
    /// Whether undoing the step turned that filter off, so that redoing it turns the filter on.
    pub restores_filter: bool,
}

#[derive(Clone, Debug, Default)]
pub(super) struct History {
    pub done: Vec<Step>,
    pub undone: Vec<Step>,
}

impl History {
    /// Records a new action. An action that changed nothing visible is not a step, and leaves the
    /// redo stack alone.
    pub fn record(&mut self, mut step: Step) {
        match step.made.as_ref().map(|made| made.sent.kind) {
            Some(MoveKind::Scatter | MoveKind::Restart) => return *self = Self::default(),
            Some(MoveKind::Raise) => {
                let last = self.done.iter_mut().rev().find_map(|step| step.made.as_mut());
                if let (Some(raise), Some(last)) = (step.made.take(), last) {
                    last.applied.extend(raise.applied);
                }
            }
            _ => {}
        }
        if step.made.is_some() || step.tray.is_visible {
            self.undone.clear();
            self.done.push(step);
        }
    }

    /// Returns whether any step that can be undone has a move.
    pub fn has_move(&self) -> bool {
        self.done.iter().any(|step| step.made.is_some())
    }

    /// Updates the undo of the move `sequence`, which was applied again in a new order and so may
    /// have had another outcome.
    pub fn update(&mut self, sequence: u32, applied: &Applied) {
        let moves = self.done.iter_mut().rev().filter_map(|step| step.made.as_mut());
        let mut earlier = moves.skip_while(|made| made.sequence > sequence);
        if let Some(made) = earlier.next().filter(|made| made.sequence == sequence) {
            made.applied = vec![applied.clone()];
        }
    }

    /// Removes and returns the step that was last done or undone by the move `sequence`.
    pub fn remove(&mut self, sequence: u32) -> Option<Step> {
        let matches =
            |step: &Step| step.made.as_ref().is_some_and(|made| made.last_sequence == sequence);
        [&mut self.done, &mut self.undone]
            .into_iter()
            .find_map(|stack| stack.iter().rposition(matches).map(|index| stack.remove(index)))
    }
}
