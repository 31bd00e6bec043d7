//! Shared moves: moves that are sent between players, and that every player with the same game
//! state accepts or rejects alike.
//!
//! A shared move records its player and its preconditions: the size and pose of each region that it
//! involves. If another move has changed one of those regions, the shared move is rejected. An undo
//! is recorded as an outcome like any other move, so a player who joins late needs only the regions
//! and not their history.

use jigsvg_geometry::{Piece, set_of};
use serde::{Deserialize, Serialize};

use crate::view::MAX_TABLE_MARGIN;
use crate::{Game, Move, MoveError, MoveKind, Placement, Pose, Region, Table};

/// A precondition of a shared move: the size and pose that one region must have for the move to
/// apply.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Expectation {
    /// Any piece of the region that the precondition applies to.
    pub piece: Piece,
    /// The number of pieces that the region must have. `None` allows any number, and is used for a
    /// region that stays still while another joins it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub size: Option<usize>,
    /// The rotation and translation that the region must have on the table.
    pub pose: Pose,
}

impl Game {
    /// Validates the shared move `played` without changing the game, and returns the move that
    /// would undo it.
    ///
    /// Fails if the move is against the rules, or if its preconditions no longer hold.
    pub fn judge(&mut self, played: &Move) -> Result<Move, MoveError> {
        let mut named = played.regions.iter().flat_map(Placement::named);
        named.try_for_each(|piece| self.check_piece(piece))?;
        // A drop can only enlarge the table, so its undo does not need to restore the table.
        let table = played.table.map(|_| self.table).filter(|_| played.kind != MoveKind::Drop);
        let mut undo = Move::new(MoveKind::Undo, table, self.undo_placements(played));
        let steps = self.apply(played)?;
        (undo.by, undo.expects) = (played.by.clone(), self.expectations(&undo));
        self.revert(&steps);
        Ok(undo)
    }

    /// Returns the keys of the regions that `played` would move, join or split. Regions that it
    /// only raises are excluded.
    pub fn disturbed_by(&self, played: &Move) -> Vec<Piece> {
        let disturbing = played.regions.iter().filter(|placed| self.disturbs(placed));
        let named = disturbing.flat_map(Placement::named);
        named.filter_map(|piece| self.region_of(piece)).map(Region::key).collect()
    }

    pub(crate) fn play_shared(&mut self, played: Move) -> Result<(), MoveError> {
        self.apply(&played)?;
        self.count_move(&played);
        self.history.log_shared(played);
        Ok(())
    }

    /// Checks the preconditions and table size of the shared move `played`, and returns the table
    /// as it will be after the move.
    pub(crate) fn check_shared(&self, played: &Move) -> Result<Table, MoveError> {
        self.check_expectations(&played.expects)?;
        if played.kind != MoveKind::Restart {
            let mut is_expected = vec![false; self.keys.len()];
            for expected in &played.expects {
                is_expected[self.region(expected.piece).key() as usize] = true;
            }
            for piece in played.regions.iter().flat_map(Placement::named) {
                self.check_piece(piece)?;
                if !is_expected[self.region(piece).key() as usize] {
                    return Err(MoveError::Unexpected(piece));
                }
            }
        }
        let Some(table) = played.table else { return Ok(self.table) };
        let picture = self.cut.picture();
        let most = 2.0 * MAX_TABLE_MARGIN * picture.size().max_side();
        if !picture.inflate(most, most).union(self.table.rect()).contains_rect(table.rect()) {
            return Err(MoveError::LargeTable);
        }
        // Another player's drop may have enlarged the table since this move was made.
        let grown = Table::around(table.rect().union(self.table.rect()));
        Ok(if played.kind == MoveKind::Drop { grown } else { table })
    }

    /// Fails unless every region in `expectations` has the expected size and pose.
    pub(crate) fn check_expectations(&self, expectations: &[Expectation]) -> Result<(), MoveError> {
        for expected in expectations {
            self.check_piece(expected.piece)?;
            let region = self.region(expected.piece);
            let is_resized = expected.size.is_some_and(|size| size != region.piece_count());
            if is_resized || region.pose != expected.pose {
                return Err(MoveError::Stale(expected.piece));
            }
        }
        Ok(())
    }

    /// Returns the preconditions that are sent to other players with `played`: the current piece
    /// count and pose of each region that the move involves. A restart has no preconditions.
    ///
    /// The piece count is omitted for a region that stays still while another joins it, so that
    /// several players can add to one large region at once.
    pub(crate) fn expectations(&self, played: &Move) -> Vec<Expectation> {
        let mut expectations = Vec::new();
        for placed in played.regions.iter().filter(|_| played.kind != MoveKind::Restart) {
            for piece in placed.named() {
                let Some(region) = self.region_of(piece) else { continue };
                let stays = piece != placed.piece && region.pose == placed.pose;
                let size = (!stays).then_some(region.piece_count());
                expectations.push(Expectation { piece, size, pose: region.pose });
            }
        }
        expectations
    }

    /// Returns `true` if play has not started: the move counter is zero, and no pieces are joined.
    pub(crate) fn is_unstarted(&self) -> bool {
        self.move_count == 0 && self.region_count() == self.keys.len()
    }

    /// Returns a move of this `kind` that reproduces the current table and the current pose of
    /// every region.
    pub(crate) fn layout(&self, kind: MoveKind) -> Move {
        let place = |region: &Region| Placement::new(region.key(), region.pose);
        Move::new(kind, Some(self.table), self.regions().into_iter().map(place).collect())
    }

    fn disturbs(&self, placed: &Placement) -> bool {
        let is_moved =
            self.region_of(placed.piece).is_some_and(|region| region.pose != placed.pose);
        is_moved || !placed.joins.is_empty() || !placed.parts.is_empty()
    }

    /// Returns the placements that would undo `played`, by restoring the regions that it moves or
    /// joins to their current state.
    ///
    /// For a join, the placement of every region but the largest lists the pieces to split off
    /// again. Each region is identified by the same piece as in `played`, since a region's key (its
    /// first piece) may differ between players.
    fn undo_placements(&self, played: &Move) -> Vec<Placement> {
        let mut placements = Vec::new();
        for (index, placed) in played.regions.iter().enumerate() {
            // The first placement is always kept, because a move must contain at least one.
            if index > 0 && !self.disturbs(placed) {
                continue;
            }
            let size = |&piece: &Piece| self.region(piece).piece_count();
            let largest = placed.named().max_by_key(size).unwrap_or(placed.piece);
            let mut listed = set_of([self.region(largest).key()].into_iter());
            for piece in placed.named().filter(|&piece| listed.insert(self.region(piece).key())) {
                let region = self.region(piece);
                placements.push(Placement {
                    parts: region.pieces(),
                    ..Placement::new(piece, region.pose)
                });
            }
            placements.push(Placement::new(largest, self.region(largest).pose));
        }
        placements
    }
}
