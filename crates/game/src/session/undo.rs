//! Undo and redo.
//!
//! While the player is alone, an undo is a rollback, which also restores the stacking order. In a
//! shared game other moves may have been made since, so an undo is a new move that reverses the
//! player's own, and a redo makes the original move again.

use super::Session;
use super::history::{OwnMove, Step};
use crate::apply::Additions;
use crate::{Move, MoveError, MoveKind, Placement};

impl Session {
    /// Returns whether there is an action that can be undone.
    pub fn can_undo(&self) -> bool {
        self.history.done.last().is_some_and(|step| self.applies(step, MoveKind::Undo))
    }

    /// Returns whether there is an undone action that can be redone.
    pub fn can_redo(&self) -> bool {
        self.history.undone.last().is_some_and(|step| self.applies(step, MoveKind::Redo))
    }

    /// Undoes the player's last action. Fails if there is none, or if another player has since
    /// changed a region that it moved.
    pub fn undo(&mut self) -> Result<(), MoveError> {
        self.step(MoveKind::Undo).map(drop)
    }

    /// Redoes the action that was last undone. Fails as [`Session::undo`] does.
    pub fn redo(&mut self) -> Result<(), MoveError> {
        self.step(MoveKind::Redo).map(drop)
    }

    /// Undoes or redoes steps up to the next one that has a move, since a log records only moves.
    pub(super) fn step_over_move(&mut self, direction: MoveKind) -> Result<(), MoveError> {
        if self.stack(direction).iter().rev().all(|step| step.made.is_none()) {
            return Err(MoveError::NoHistory);
        }
        while !self.step(direction)? {}
        Ok(())
    }

    fn applies(&self, step: &Step, direction: MoveKind) -> bool {
        step.made.as_ref().filter(|_| self.is_shared()).is_none_or(|made| {
            let played =
                if direction == MoveKind::Undo { &made.applied[0].undo } else { &made.sent };
            self.game.check_expectations(&played.expects).is_ok()
        })
    }

    /// Returns the stack from which an undo or a redo takes its step.
    fn stack(&mut self, direction: MoveKind) -> &mut Vec<Step> {
        if direction == MoveKind::Undo { &mut self.history.done } else { &mut self.history.undone }
    }

    /// Undoes or redoes one step, and returns whether it had a move.
    fn step(&mut self, direction: MoveKind) -> Result<bool, MoveError> {
        let mut step = self.stack(direction).pop().ok_or(MoveError::NoHistory)?;
        let (is_undo, had_filter) = (direction == MoveKind::Undo, self.view.edges_only);
        let result = match &mut step.made {
            Some(made) if is_undo => self.undo_move(made),
            Some(made) => self.redo_move(made),
            None => Ok(()),
        };
        if let Err(error) = result {
            self.stack(direction).push(step);
            return Err(error);
        }
        step.tray = self.revert_tray(&step.tray);
        if had_filter && !step.was_filtered && self.filters_out(&step) {
            self.view.edges_only = false;
        }
        self.view.edges_only |= step.restores_filter;
        step.restores_filter = is_undo && had_filter && !self.view.edges_only;
        let has_move = step.made.is_some();
        self.stack(if is_undo { MoveKind::Redo } else { MoveKind::Undo }).push(step);
        Ok(has_move)
    }

    /// Returns whether the edges-only filter hides a piece that `step` moves.
    fn filters_out(&self, step: &Step) -> bool {
        let placements = step.made.iter().flat_map(|made| &made.sent.regions);
        let mut pieces = placements.flat_map(Placement::named).chain(step.tray.pieces());
        pieces.any(|piece| self.is_filtered_out(self.game.region(piece)))
    }

    fn undo_move(&mut self, made: &mut OwnMove) -> Result<(), MoveError> {
        let undo = Move { undoes: Some(made.sequence), ..made.applied[0].undo.clone() };
        if self.is_shared() {
            made.last_sequence = self.make(&self.signed(undo), Additions::ALL)?.sequence;
            return Ok(());
        }
        let (layout, move_count) = (self.prepare_to_share(), self.game.move_count);
        made.applied.iter().rev().for_each(|applied| self.game.revert(applied));
        self.game.move_count = move_count;
        self.log.push(Move::new(MoveKind::Undo, None, Vec::new()));
        made.last_sequence = self.share(&undo, layout, None);
        Ok(())
    }

    fn redo_move(&mut self, made: &mut OwnMove) -> Result<(), MoveError> {
        if self.is_shared() {
            *made = self.make(&self.signed(made.sent.clone()), Additions::ALL)?;
            return Ok(());
        }
        let (layout, move_count) = (self.prepare_to_share(), self.game.move_count);
        for applied in &mut made.applied {
            // The outcome already lists its joins, but a region may have been raised since.
            let additions = Additions { joins: false, raises: true };
            *applied = self.game.apply_with(&applied.outcome, additions)?;
        }
        self.game.move_count = move_count;
        self.log.push(Move::new(MoveKind::Redo, None, Vec::new()));
        made.sequence = self.share(&made.sent, layout, None);
        made.last_sequence = made.sequence;
        Ok(())
    }
}
