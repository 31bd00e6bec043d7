//! The move that undoes another move in a shared game.
//!
//! Other moves may have been made since, so the undo cannot be a rollback. It is recorded as an
//! outcome like any other move, and a player who joins late needs only the regions and not their
//! history.

use std::collections::BTreeSet;

use jigsvg_geometry::{Piece, sort_by_rank, sort_pieces};

use crate::{Game, Move, MoveKind, Placement, Pose, Table};

/// The state of a region before a move.
#[derive(Clone, Copy)]
pub(crate) struct RegionBefore {
    /// The piece by which the move names the region. The undo uses the same piece, since a region's
    /// key may differ between players.
    piece: Piece,
    key: Piece,
    size: usize,
    pose: Pose,
}

impl Game {
    /// Returns the regions that `played` is about to move or join, if it is a move that can be
    /// undone.
    pub(crate) fn regions_before(&self, played: &Move) -> Vec<RegionBefore> {
        if !matches!(played.kind, MoveKind::Drop | MoveKind::Tidy) {
            return Vec::new();
        }
        let (mut before, mut listed) = (Vec::new(), BTreeSet::new());
        for (index, placed) in played.regions.iter().enumerate() {
            // The first placement is always kept, because a move must contain at least one.
            for piece in placed.named().filter(|_| index == 0 || self.disturbs(placed)) {
                let region = self.region(piece);
                let (key, size, pose) = (region.key(), region.piece_count(), region.pose);
                before.extend(listed.insert(key).then_some(RegionBefore {
                    piece,
                    key,
                    size,
                    pose,
                }));
            }
        }
        before
    }

    /// Returns the undo that restores `table` and the regions `before`, which the last move has
    /// moved or joined.
    ///
    /// Of the regions that were joined into one, all but the largest are split off again.
    pub(crate) fn inverse(&self, before: &[RegionBefore], table: Table) -> Move {
        let mut sorted = before.to_vec();
        sort_by_rank(&mut sorted, |region| [self.key_of(region.key).into(), region.size as i64, 0]);
        let mut split_off = BTreeSet::new();
        for pair in sorted.windows(2) {
            if self.key_of(pair[0].key) == self.key_of(pair[1].key) {
                split_off.insert(pair[0].key);
            }
        }
        let mut placements = Vec::new();
        for region in before.iter().filter(|region| split_off.contains(&region.key)) {
            // A join only appends to a region's list of pieces.
            let mut parts = self.regions[region.key as usize].members[..region.size].to_vec();
            sort_pieces(&mut parts);
            placements.push(Placement { parts, ..Placement::new(region.piece, region.pose) });
        }
        let whole = before.iter().filter(|region| !split_off.contains(&region.key));
        placements.extend(whole.map(|region| Placement::new(region.piece, region.pose)));

        let mut undo = Move::new(MoveKind::Undo, Some(table), placements);
        undo.expects = self.expectations(&undo);
        // A neighbour that the undo would fit already was not joined before the move either.
        for (index, apart) in self.exact_fits(&undo).into_iter().enumerate() {
            undo.regions[index].apart = apart;
        }
        undo
    }
}
