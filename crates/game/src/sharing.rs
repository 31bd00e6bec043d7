//! Shared moves, which everyone who has the same game judges alike.
//!
//! A shared move says who made it, and what it expects: the size and pose of each region that it
//! names. If another move has changed one of those, it is refused. An undo is an outcome like any
//! other, so a player who joins late needs the regions and none of their history.

use jigsvg_geometry::{Piece, set_of};
use serde::{Deserialize, Serialize};

use crate::view::MOST_ROOM;
use crate::{Game, Move, MoveError, MoveKind, Placement, Pose, Region, Table};

/// What a shared move expects of one region.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Expectation {
    /// Any piece of the region.
    pub piece: Piece,
    /// How many pieces it has. A region that is only joined where it lies may have any number.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub size: Option<usize>,
    /// Where it lies.
    pub pose: Pose,
}

impl Game {
    /// Judges a shared move without making it, and gives the move that would then take it back.
    ///
    /// Fails if it is against the rules, or no longer applies.
    pub fn judge(&mut self, played: &Move) -> Result<Move, MoveError> {
        let mut named = played.regions.iter().flat_map(Placement::named);
        named.try_for_each(|piece| self.check_piece(piece))?;
        // A drop only ever adds to the table, and that can stay.
        let table = played.table.map(|_| self.table).filter(|_| played.kind != MoveKind::Drop);
        let mut undo = Move::new(MoveKind::Undo, table, self.as_they_lie(played));
        let steps = self.apply(played)?;
        (undo.by, undo.expects) = (played.by.clone(), self.expectations(&undo));
        self.revert(&steps);
        Ok(undo)
    }

    /// The keys of the regions that a move would shift, join or split, and not merely raise.
    pub fn disturbed_by(&self, played: &Move) -> Vec<Piece> {
        let disturbing = played.regions.iter().filter(|placed| self.disturbs(placed));
        let named = disturbing.flat_map(Placement::named);
        named.filter_map(|piece| self.region_of(piece)).map(Region::key).collect()
    }

    pub(crate) fn play_shared(&mut self, played: Move) -> Result<(), MoveError> {
        self.apply(&played)?;
        self.count(&played);
        self.history.log_shared(played);
        Ok(())
    }

    /// Refuses a shared move that no longer applies, and gives the table that it leaves.
    pub(crate) fn check_shared(&self, played: &Move) -> Result<Table, MoveError> {
        self.meets(&played.expects)?;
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
        let most = 2.0 * MOST_ROOM * picture.size().max_side();
        if !picture.inflate(most, most).union(self.table.rect()).contains_rect(table.rect()) {
            return Err(MoveError::LargeTable);
        }
        // Another player's drop may have enlarged the table since.
        let grown = Table::around(table.rect().union(self.table.rect()));
        Ok(if played.kind == MoveKind::Drop { grown } else { table })
    }

    /// Fails unless each region is as expected.
    pub(crate) fn meets(&self, expectations: &[Expectation]) -> Result<(), MoveError> {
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

    /// The regions that `played` names, as they are now. A restart expects nothing.
    ///
    /// Many players add to one large region at once, so one that stays still in a join may grow.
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

    /// Whether no region has been moved or joined.
    pub(crate) fn is_unbegun(&self) -> bool {
        self.move_count == 0 && self.region_count() == self.keys.len()
    }

    /// The move of this `kind` that lays the table out as it is now.
    pub(crate) fn layout(&self, kind: MoveKind) -> Move {
        let place = |region: &Region| Placement::new(region.key(), region.pose);
        Move::new(kind, Some(self.table), self.regions().into_iter().map(place).collect())
    }

    fn disturbs(&self, placed: &Placement) -> bool {
        let is_moved =
            self.region_of(placed.piece).is_some_and(|region| region.pose != placed.pose);
        is_moved || !placed.joins.is_empty() || !placed.parts.is_empty()
    }

    /// The placements that put what `played` disturbs back as it is now.
    ///
    /// Of regions that it joins, all but the largest are listed piece by piece. Players may know a
    /// region by different keys, so it is named as `played` names it.
    fn as_they_lie(&self, played: &Move) -> Vec<Placement> {
        let mut placements = Vec::new();
        for (index, placed) in played.regions.iter().enumerate() {
            // The first is always kept, since a move must name a region.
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
