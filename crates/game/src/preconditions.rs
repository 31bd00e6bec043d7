//! The preconditions of shared moves, by which every player with the same game state accepts or
//! rejects a move alike.
//!
//! A shared move records the pieces and the pose of each region that it involves. If another move
//! has changed one of those regions, the shared move is stale.

use jigsvg_geometry::{Piece, set_of};
use serde::{Deserialize, Serialize};

use crate::{Game, Move, MoveError, MoveKind, Placement, Pose};

/// A precondition of a shared move: the state that one region must have for the move to apply.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Expectation {
    /// Any piece of the region that the precondition applies to.
    pub piece: Piece,
    /// The number of pieces that the region must have. `None` allows any number, and is used for a
    /// region that stays still while another joins it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub size: Option<usize>,
    /// A hash of the region's pieces, which tells apart two regions of one size. `None` allows any
    /// pieces.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub hash: Option<u32>,
    /// The rotation and translation that the region must have on the table.
    pub pose: Pose,
}

impl Game {
    /// Returns the keys of the regions that `played` would move, join or split. Regions that it
    /// only raises are excluded.
    pub fn disturbed_by(&self, played: &Move) -> Vec<Piece> {
        let disturbing = played.regions.iter().filter(|placed| self.disturbs(placed));
        let named = disturbing.flat_map(Placement::named);
        named.filter_map(|piece| self.region_of(piece)).map(|region| region.key()).collect()
    }

    /// Returns whether `placed` does more than raise its region.
    pub(crate) fn disturbs(&self, placed: &Placement) -> bool {
        let is_moved =
            self.region_of(placed.piece).is_some_and(|region| region.pose != placed.pose);
        is_moved || !placed.joins.is_empty() || !placed.parts.is_empty()
    }

    /// Fails unless the preconditions of the shared move `played` hold, and cover every region that
    /// it names. A restart needs no preconditions.
    pub(crate) fn check_preconditions(&self, played: &Move) -> Result<(), MoveError> {
        self.check_expectations(&played.expects)?;
        let expected = set_of(played.expects.iter().map(|expected| self.key_of(expected.piece)));
        match played.named().find(|&piece| !expected.contains(&self.key_of(piece))) {
            Some(piece) if played.kind != MoveKind::Restart => Err(MoveError::Unexpected(piece)),
            _ => Ok(()),
        }
    }

    /// Fails unless every region in `expectations` has the expected pieces and pose.
    pub(crate) fn check_expectations(&self, expectations: &[Expectation]) -> Result<(), MoveError> {
        for &Expectation { piece, size, hash, pose } in expectations {
            self.check_piece(piece)?;
            let region = self.region(piece);
            let has_same_pieces = size.is_none_or(|size| size == region.piece_count())
                && hash.is_none_or(|hash| hash == region.hash);
            if !has_same_pieces || region.pose != pose {
                return Err(MoveError::Stale(piece));
            }
        }
        Ok(())
    }

    /// Returns the preconditions for making `played` in the current state.
    ///
    /// A region that stays still while another joins it may have any pieces, so that several
    /// players can add to one large region at once.
    pub(crate) fn expectations(&self, played: &Move) -> Vec<Expectation> {
        let mut expectations = Vec::new();
        for placed in played.regions.iter().filter(|_| played.kind != MoveKind::Restart) {
            for piece in placed.named() {
                let stays = piece != placed.piece && self.region(piece).pose == placed.pose;
                expectations.push(self.expectation(piece, !stays));
            }
        }
        expectations
    }

    /// Returns a precondition that the region of `piece` keeps its pose and, if `fixes_pieces`, its
    /// pieces.
    pub(crate) fn expectation(&self, piece: Piece, fixes_pieces: bool) -> Expectation {
        let region = self.region(piece);
        let size = fixes_pieces.then_some(region.piece_count());
        let hash = size.filter(|&size| size > 1).map(|_| region.hash);
        Expectation { piece, size, hash, pose: region.pose }
    }
}
