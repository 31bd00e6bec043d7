//! The board: the space on the table where the finished picture goes.
//!
//! A region is in its true place exactly when its pose is the identity, so nothing more is stored.

use jigsvg_input::word_option;
use serde::{Deserialize, Serialize};

use crate::{Game, Pose, Region};

word_option! {
    /// What happens to a region that is dropped near its true place.
    #[derive(Serialize, Deserialize)]
    #[serde(rename_all = "lowercase")]
    #[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
    Board {
        /// Nothing. Only neighbours attract each other.
        Free = "free",
        /// It settles there.
        Snap = "snap",
        /// It settles there, and cannot be moved again.
        Lock = "lock",
    }
}

impl Game {
    /// Changes the rule for the board, and moves nothing.
    pub fn set_board(&mut self, board: Board) {
        self.rules.board = board;
    }

    /// Whether `region` has settled on the board.
    pub fn is_placed(&self, region: &Region) -> bool {
        self.is_on_board(region.pose)
    }

    pub(crate) fn is_on_board(&self, pose: Pose) -> bool {
        self.rules.board != Board::Free && pose == Pose::default()
    }

    /// Whether `region` can no longer be moved.
    pub fn is_locked(&self, region: &Region) -> bool {
        self.rules.board == Board::Lock && self.is_placed(region)
    }

    /// Whether every piece lies in its true place, joined or not.
    pub fn is_all_in_place(&self) -> bool {
        self.live_regions().all(|region| region.pose == Pose::default())
    }

    /// How many pieces count as done. It is all of them only once the puzzle is solved.
    ///
    /// Each join counts one, and so does each region on the board. The first join off the board
    /// counts both of its pieces.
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
