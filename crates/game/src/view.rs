//! What one player sees of the table.
//!
//! It decides what a press picks and where a drop lands. A move records only that outcome, so a
//! replay needs none of this.

use std::collections::BTreeSet;

use jigsvg_geometry::Piece;
use kurbo::Rect;

use crate::{Game, Region};

/// The furthest that a small screen extends the snap, as a fraction of a side.
const MOST_REACH: f64 = 0.5;

/// The table grows to at most this many times the picture's longest side around the picture.
pub(crate) const MOST_ROOM: f64 = 20.0;

/// How the table looks to the one who is playing.
#[derive(Clone, Debug, Default)]
pub struct PlayerView {
    /// Loose pieces that are filtered out or in the tray. They are not picked, and join nothing.
    pub hidden: BTreeSet<Piece>,
    /// The least distance, in the picture's pixels, at which a drop snaps.
    pub least_reach: f64,
    /// Where regions may be dropped, if not just on the table. The table grows to hold them.
    pub room: Option<Rect>,
}

impl Game {
    /// What the player sees. A game that is created or resumed starts with the default.
    pub fn view_mut(&mut self) -> &mut PlayerView {
        &mut self.view
    }

    pub(crate) fn is_hidden(&self, region: &Region) -> bool {
        self.view.hidden.contains(&region.key())
    }

    /// Whether a pointer can take hold of `region`.
    pub(crate) fn is_within_grasp(&self, region: &Region) -> bool {
        !self.is_hidden(region) && !self.is_locked(region)
    }

    /// How near a drop must be to snap.
    pub(crate) fn reach(&self) -> f64 {
        self.rules.snap.max(self.view.least_reach.min(MOST_REACH * self.side))
    }

    /// Where a dropped region must have the centre of a piece.
    pub(crate) fn room(&self) -> Rect {
        let picture = self.cut.picture();
        let most = MOST_ROOM * picture.size().max_side();
        let room = self.view.room.map(|room| room.intersect(picture.inflate(most, most)));
        room.filter(|room| room.area() > 0.0).unwrap_or(self.table.rect())
    }
}
