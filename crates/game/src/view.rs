//! One player's view of the table: hidden pieces, the snap distance and the area for drops.
//!
//! The view decides which region a press picks and where a drop lands. A move records only that
//! outcome, so a replay does not need the view.

use std::collections::BTreeSet;

use jigsvg_geometry::Piece;
use kurbo::Rect;

use crate::{Game, Region};

/// The maximum to which the snap distance is raised for a small screen, as a fraction of a piece's
/// side length.
const MAX_SNAP_FRACTION: f64 = 0.5;

/// The maximum distance beyond the picture to which drops can extend the table, as a multiple of
/// the picture's longer side.
pub(crate) const MAX_TABLE_MARGIN: f64 = 20.0;

/// The state of the local player's screen that affects picking and dropping. This state is not
/// saved or shared.
#[derive(Clone, Debug, Default)]
pub struct PlayerView {
    /// The unjoined pieces that are filtered out or in the tray. They cannot be picked, and do not
    /// join other pieces.
    pub hidden: BTreeSet<Piece>,
    /// The minimum snap distance that the player's screen needs, in pixels of the picture.
    pub least_reach: f64,
    /// The area in which regions may be dropped, or `None` to allow only the table. The table grows
    /// to contain regions that are dropped outside it.
    pub room: Option<Rect>,
}

impl Game {
    /// Returns the local player's view for editing. A game that is created or resumed starts with
    /// the default view.
    pub fn view_mut(&mut self) -> &mut PlayerView {
        &mut self.view
    }

    pub(crate) fn is_hidden(&self, region: &Region) -> bool {
        self.view.hidden.contains(&region.key())
    }

    /// Returns whether the player can pick up `region`, which must be neither hidden nor locked.
    pub(crate) fn is_pickable(&self, region: &Region) -> bool {
        !self.is_hidden(region) && !self.is_locked(region)
    }

    /// Returns the snap distance in pixels: the distance in the rules, or more if the player's view
    /// asks for more.
    pub(crate) fn snap_distance(&self) -> f64 {
        self.rules.snap.max(self.view.least_reach.min(MAX_SNAP_FRACTION * self.side))
    }

    /// Returns the area in which a dropped region must have the centre of at least one piece. This
    /// is the area that the player's view allows, or else the table.
    pub(crate) fn drop_area(&self) -> Rect {
        let picture = self.cut.picture();
        let most = MAX_TABLE_MARGIN * picture.size().max_side();
        let room = self.view.room.map(|room| room.intersect(picture.inflate(most, most)));
        room.filter(|room| room.area() > 0.0).unwrap_or(self.table.rect())
    }
}
