//! Putting down the regions that a move lists, and validating each placement.
//!
//! Regions are disjoint sets with union by size. A join reassigns the pieces of the smaller region,
//! so no piece is reassigned more than log₂ n times in a game, and finding a piece's region takes
//! one lookup.

use jigsvg_geometry::Piece;

use crate::rollback::{Rollback, RollbackStep};
use crate::table::MAX_TABLE_MARGIN;
use crate::{Game, Move, MoveError, MoveKind, Placement, Pose, Region, Table};

/// The tolerance in pixels when a move's positions are validated, which allows for the rounding of
/// its poses.
const POSITION_TOLERANCE: f64 = 0.1;

impl Game {
    /// Sets the table and places each region as `played` says. After a failure, the caller must
    /// roll back.
    pub(crate) fn place_all(
        &mut self,
        played: &Move,
        rollback: &mut Rollback,
    ) -> Result<(), MoveError> {
        let (former_table, is_shared) = (self.table, played.by.is_some());
        self.table = self.table_after(played)?;
        if played.kind == MoveKind::Restart {
            self.split_all(rollback);
        }
        for (index, placement) in played.regions.iter().enumerate() {
            self.check(placement, played.kind)?;
            self.split_off(placement, played.kind, rollback)?;
            // Another player, or an earlier placement, may have joined two of the listed regions.
            self.place(placement, is_shared || index > 0, rollback)?;
        }
        if !self.table.rect().contains_rect(former_table.rect()) {
            let stranded = self.live_regions().map(Region::key).find(|&key| !self.is_on_table(key));
            match stranded {
                // The player could not know of a region that another player has just put there.
                Some(_) if is_shared => self.table = self.table.union(former_table.rect()),
                Some(key) => return Err(MoveError::OffTable(key)),
                None => {}
            }
        }
        self.check_splits(rollback)?;
        if played.regions.is_empty() {
            return Err(MoveError::Empty);
        }
        if self.table.rect().area() == 0.0 {
            return Err(MoveError::OffTable(0));
        }
        Ok(())
    }

    /// Fails if `played` names a piece that does not exist.
    pub(crate) fn check_pieces(&self, played: &Move) -> Result<(), MoveError> {
        for placed in &played.regions {
            for list in [&[placed.piece][..], &placed.joins, &placed.apart, &placed.parts] {
                list.iter().try_for_each(|&piece| self.check_piece(piece))?;
            }
        }
        Ok(())
    }

    pub(crate) fn check_piece(&self, piece: Piece) -> Result<(), MoveError> {
        let last = self.cut.piece_count() - 1;
        if piece > last { Err(MoveError::UnknownPiece { piece, last }) } else { Ok(()) }
    }

    /// Returns whether the region containing `piece` has the centre of at least one of its pieces
    /// on the table.
    pub(crate) fn is_on_table(&self, piece: Piece) -> bool {
        let region = self.region(piece);
        let table = self.table.rect().inflate(POSITION_TOLERANCE, POSITION_TOLERANCE);
        self.offset_into(region.members.iter().copied(), region.pose, table) == (0.0, 0.0)
    }

    /// Brings the region `key` to the front, at `pose`.
    pub(crate) fn put_in_front(&mut self, key: Piece, pose: Pose, rollback: &mut Rollback) {
        self.front += 1;
        self.put(key, pose, self.front, rollback);
    }

    /// Sets the pose and depth of the region `key`.
    pub(crate) fn put(&mut self, key: Piece, pose: Pose, depth: u32, rollback: &mut Rollback) {
        let region = &mut self.regions[key as usize];
        rollback.steps.push(RollbackStep::Put { key, pose: region.pose, depth: region.depth });
        (region.pose, region.depth) = (pose, depth);
        self.mark_changed(key);
    }

    /// Returns the table that `played` sets. Fails if a shared move makes the table too large.
    fn table_after(&self, played: &Move) -> Result<Table, MoveError> {
        let Some(table) = played.table else { return Ok(self.table) };
        if played.by.is_none() {
            return Ok(table);
        }
        let picture = self.cut.picture();
        let most = 2.0 * MAX_TABLE_MARGIN * picture.size().max_side();
        if !picture.inflate(most, most).union(self.table.rect()).contains_rect(table.rect()) {
            return Err(MoveError::LargeTable);
        }
        // Another player's drop may have enlarged the table since this move was made.
        Ok(if played.kind == MoveKind::Drop { self.table.union(table.rect()) } else { table })
    }

    /// Fails if `placement` has a rotation step that does not exist, or moves a locked region.
    fn check(&self, placement: &Placement, kind: MoveKind) -> Result<(), MoveError> {
        let &Placement { piece, pose, ref joins, .. } = placement;
        if pose.turn >= self.rules.turns {
            return Err(MoveError::Turn(piece));
        }
        // In a new game every piece lies in its solved position, and so may count as locked. A
        // scatter, restart or undo may therefore move locked pieces.
        let is_free = matches!(kind, MoveKind::Scatter | MoveKind::Restart | MoveKind::Undo);
        let leaves_the_board = pose != Pose::default() && !is_free;
        let mut moved = joins.iter().chain([&piece]).filter(|_| leaves_the_board);
        match moved.find(|&&piece| self.is_locked(self.region(piece))) {
            Some(&piece) => Err(MoveError::Locked(piece)),
            None => Ok(()),
        }
    }

    /// Brings the region in `placement` to the front at its new pose, and joins it to the regions
    /// that the placement lists.
    fn place(
        &mut self,
        placement: &Placement,
        may_be_joined_already: bool,
        rollback: &mut Rollback,
    ) -> Result<(), MoveError> {
        let &Placement { piece, pose, ref joins, .. } = placement;
        self.put_in_front(self.key_of(piece), pose, rollback);
        for &other in joins {
            let (ours, theirs) = (self.region(piece), self.region(other));
            if may_be_joined_already && ours.key() == theirs.key() {
                continue;
            }
            let (small, large) = if ours.piece_count() > theirs.piece_count() {
                (theirs, ours)
            } else {
                (ours, theirs)
            };
            // Both regions were within the snap distance of the drop position, so they are within
            // twice that distance of each other.
            if !theirs.pose.is_near(pose, 2.0 * self.rules.snap + POSITION_TOLERANCE)
                || !self.neighbours(small).iter().any(|&next| self.key_of(next) == large.key())
            {
                return Err(MoveError::Join(piece, other));
            }
            let (small, large, depth) = (small.key(), large.key(), large.depth);
            self.put(large, pose, depth, rollback);
            self.join(small, large, rollback);
        }
        if self.is_on_table(piece) { Ok(()) } else { Err(MoveError::OffTable(piece)) }
    }

    /// Merges the region `small` into the region `large`.
    fn join(&mut self, small: Piece, large: Piece, rollback: &mut Rollback) {
        let smaller = self.regions[small as usize].clone();
        let larger = &mut self.regions[large as usize];
        rollback.steps.push(RollbackStep::Join { small, large, bounds: larger.bounds });
        larger.bounds = larger.bounds.union(smaller.bounds);
        larger.hash = larger.hash.wrapping_add(smaller.hash);
        larger.members.extend(&smaller.members);
        smaller.members.iter().for_each(|&piece| self.keys[piece as usize] = large);
        self.mark_changed(small);
    }
}
