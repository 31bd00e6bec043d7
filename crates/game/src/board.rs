//! The board: the space on the table where the finished picture goes.
//!
//! A region is in its solved position exactly when its pose is the identity, so the board needs no
//! state of its own.

use jigsvg_input::word_option;
use serde::{Deserialize, Serialize};

use crate::{Game, Pose, Region};

word_option! {
    /// The rule for a region that is dropped near its position in the finished picture.
    #[derive(Serialize, Deserialize)]
    #[serde(rename_all = "lowercase")]
    #[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
    Board {
        /// Regions snap only to their neighbours, and not to their solved positions.
        Free = "free",
        /// A region that is dropped near its solved position snaps to that position.
        Snap = "snap",
        /// A region that is dropped near its solved position snaps to that position, and cannot be
        /// moved again.
        Lock = "lock",
    }
}

impl Game {
    /// Returns whether `region` has snapped to its solved position on the board. Always `false`
    /// under [`Board::Free`].
    pub fn is_placed(&self, region: &Region) -> bool {
        self.is_on_board(region.pose)
    }

    /// Returns whether `region` is a single piece that has not snapped to its solved position.
    pub fn is_loose(&self, region: &Region) -> bool {
        region.piece_count() == 1 && !self.is_placed(region)
    }

    pub(crate) fn is_on_board(&self, pose: Pose) -> bool {
        self.rules.board != Board::Free && pose == Pose::default()
    }

    /// Returns whether `region` is locked in its solved position, and so can no longer be moved.
    pub fn is_locked(&self, region: &Region) -> bool {
        self.rules.board == Board::Lock && self.is_placed(region)
    }

    /// Returns whether every piece lies in its solved position, joined or not.
    pub fn is_all_in_place(&self) -> bool {
        self.live_regions().all(|region| region.pose == Pose::default())
    }

    /// Returns the number of pieces that count as done. The number reaches the piece count only
    /// when the puzzle is solved.
    ///
    /// Each join adds one, and so does each region that has snapped to its solved position. One
    /// more is added if any region of several pieces has not snapped there, so that the first join
    /// counts as two pieces.
    pub fn progress(&self) -> usize {
        let total = self.keys.len();
        if self.is_solved() {
            return total;
        }
        let joins = total - self.region_count();
        let placed = self.live_regions().filter(|region| self.is_placed(region)).count();
        let floats = |region: &Region| region.piece_count() > 1 && !self.is_placed(region);
        (joins + placed + usize::from(self.live_regions().any(floats))).min(total - 1)
    }
}
