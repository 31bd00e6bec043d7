//! Applying a move to a game.
//!
//! A move is a transaction: it is applied step by step, and rolled back if it breaks a rule. The
//! engine adds the joins and raises that its invariants require, and records them in the move's
//! outcome. A log holds outcomes, so replaying a log adds nothing.

use jigsvg_geometry::{Piece, set_of};

use crate::rollback::Rollback;
use crate::{Game, Move, MoveError, MoveKind, Placement, Pose};

/// What the engine may add to a move.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Additions {
    /// Whether placed regions join the neighbours that they fit exactly.
    pub joins: bool,
    /// Whether regions that the move would hide are brought to the front.
    pub raises: bool,
}

impl Additions {
    pub const ALL: Self = Self { joins: true, raises: true };
    pub const NONE: Self = Self { joins: false, raises: false };
}

/// The record of a move that was applied to a game.
#[derive(Clone, Debug)]
pub struct Applied {
    /// The move with the engine's own joins and raises added, and preconditions that cover them.
    pub outcome: Move,
    /// The move that reverses a drop or a tidy, even after other regions have moved.
    pub undo: Move,
    /// The numbers of placements and of preconditions that `outcome` had before the raises.
    lengths_before_raises: (usize, usize),
    pub(crate) rollback: Rollback,
}

impl Applied {
    /// Returns the outcome without the engine's raises. Every player's engine makes its own raises,
    /// and sending them would make the move depend on regions that it does not move.
    pub(crate) fn without_raises(&self) -> Move {
        let (mut played, (regions, expects)) = (self.outcome.clone(), self.lengths_before_raises);
        played.regions.truncate(regions);
        played.expects.truncate(expects);
        played
    }
}

impl Game {
    /// Applies the move `played`. Each region that it places also joins the neighbours that it then
    /// fits exactly, and any region that would be hidden under a larger one is raised.
    ///
    /// Fails, and changes nothing, if the move is against the rules or its preconditions fail.
    pub fn apply(&mut self, played: &Move) -> Result<Applied, MoveError> {
        self.apply_with(played, Additions::ALL)
    }

    /// Applies a logged outcome exactly as it was recorded. Fails as [`Game::apply`] does.
    pub fn apply_recorded(&mut self, outcome: &Move) -> Result<Applied, MoveError> {
        self.apply_with(outcome, Additions::NONE)
    }

    /// Restores the state from before a move, which must be the last move that is still applied.
    pub fn revert(&mut self, applied: &Applied) {
        self.roll_back(&applied.rollback);
    }

    pub(crate) fn apply_with(
        &mut self,
        played: &Move,
        additions: Additions,
    ) -> Result<Applied, MoveError> {
        let mut applied = Applied {
            outcome: played.clone(),
            undo: Move::new(MoveKind::Undo, None, Vec::new()),
            lengths_before_raises: (0, 0),
            rollback: Rollback::new(self),
        };
        if let Err(error) = self.complete(&mut applied, additions) {
            self.revert(&applied);
            return Err(error);
        }
        match played.kind {
            MoveKind::Drop => self.move_count = self.move_count.saturating_add(1),
            MoveKind::Restart => self.move_count = 0,
            _ => {}
        }
        Ok(applied)
    }

    /// Makes the move in `applied.outcome`, and fills in the rest of `applied`. After a failure,
    /// the caller must revert `applied`.
    fn complete(&mut self, applied: &mut Applied, additions: Additions) -> Result<(), MoveError> {
        let Applied { outcome, undo, lengths_before_raises, rollback } = applied;
        if let Some(layout) = outcome.layout.as_deref().filter(|_| self.is_unstarted()) {
            self.check_pieces(layout)?;
            self.place_all(layout, rollback)?;
        }
        self.check_pieces(outcome)?;
        if outcome.by.is_some() {
            self.check_preconditions(outcome)?;
        }
        let has_new_joins = additions.joins && self.add_exact_joins(outcome);
        if has_new_joins || outcome.by.is_none() {
            outcome.expects = self.expectations(outcome);
        }
        *lengths_before_raises = (outcome.regions.len(), outcome.expects.len());

        let (before, table) = (self.regions_before(outcome), self.table);
        self.place_all(outcome, rollback)?;
        if self.is_solved() {
            // When the puzzle is solved, move the picture upright on to the board.
            self.put(self.keys[0], Pose::default(), self.region(0).depth, rollback);
        }
        *undo = Move { by: outcome.by.clone(), ..self.inverse(&before, table) };

        if additions.raises {
            let raised = self.uncover(rollback.placed_keys(), rollback);
            self.record_raises(&raised, outcome);
        }
        Ok(())
    }

    /// Appends the regions `raised` to `outcome`, in such a way that it can be applied again.
    fn record_raises(&self, raised: &[Piece], outcome: &mut Move) {
        let expected = set_of(outcome.named().map(|piece| self.key_of(piece)));
        for &key in raised {
            outcome.regions.push(Placement::new(key, self.region(key).pose));
            outcome.expects.extend((!expected.contains(&key)).then(|| self.expectation(key, true)));
            // A raised region may lie outside the table that the move's player knew.
            outcome.table = outcome.table.map(|_| self.table);
        }
    }
}
