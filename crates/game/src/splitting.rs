//! Splitting regions, for a restart or for an undo in a shared game.
//!
//! In a single-player game, a join is undone by rolling it back. In a shared game other moves may
//! have been made since the join, so the undo move lists the pieces that split off.

use jigsvg_geometry::Piece;

use crate::rollback::{Rollback, RollbackStep};
use crate::{Game, MoveError, MoveKind, Placement, Region};

impl Game {
    /// Splits the pieces in `placement.parts`, if there are any, off into a new region. Fails
    /// unless the move is an undo and the pieces are a proper subset of the placed region that
    /// includes `placement.piece`.
    pub(crate) fn split_off(
        &mut self,
        placement: &Placement,
        kind: MoveKind,
        rollback: &mut Rollback,
    ) -> Result<(), MoveError> {
        let Placement { piece, parts, .. } = placement;
        if parts.is_empty() {
            return Ok(());
        }
        let whole = self.region(*piece);
        let (leaving, staying): (Vec<_>, Vec<_>) =
            whole.members.iter().partition(|member| parts.binary_search(member).is_ok());
        let is_proper =
            leaving.len() == parts.len() && leaving.contains(piece) && !staying.is_empty();
        if kind != MoveKind::Undo || !is_proper {
            return Err(MoveError::Split(*piece));
        }
        self.divide(whole.key(), vec![staying, leaving], rollback);
        Ok(())
    }

    /// Splits every region into single pieces.
    pub(crate) fn split_all(&mut self, rollback: &mut Rollback) {
        for key in 0..self.cut.piece_count() {
            let members = &self.region(key).members;
            if members.len() > 1 {
                let alone = members.iter().map(|&piece| vec![piece]).collect();
                self.divide(members[0], alone, rollback);
            }
        }
    }

    /// Fails if a split recorded in `rollback` has left a region disconnected or off the table.
    pub(crate) fn check_splits(&self, rollback: &Rollback) -> Result<(), MoveError> {
        for step in &rollback.steps {
            let RollbackStep::Divide { overwritten, .. } = step else { continue };
            for key in overwritten.iter().map(Region::key) {
                if !self.cut.is_connected(&self.region(key).pieces()) || !self.is_on_table(key) {
                    return Err(MoveError::Split(key));
                }
            }
        }
        Ok(())
    }

    /// Replaces the region `key` by one new region for each of the `groups` of pieces, all at the
    /// original pose.
    fn divide(&mut self, key: Piece, groups: Vec<Vec<Piece>>, rollback: &mut Rollback) {
        let whole = self.regions[key as usize].clone();
        let mut overwritten = Vec::new();
        for members in groups {
            overwritten.push(self.regions[members[0] as usize].clone());
            self.front += 1;
            self.install(Region::new(&self.cut, members, whole.pose, self.front));
        }
        rollback.steps.push(RollbackStep::Divide { whole: Box::new(whole), overwritten });
    }

    /// Stores `region` under its key, and assigns each of its pieces to it.
    pub(crate) fn install(&mut self, region: Region) {
        let key = region.key();
        region.members.iter().for_each(|&piece| self.keys[piece as usize] = key);
        self.regions[key as usize] = region;
        self.mark_changed(key);
    }
}
