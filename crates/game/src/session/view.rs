//! One player's view of the table: hidden pieces, the snap distance and the area for drops.
//!
//! The view decides which region a press picks and where a drop lands. A move records only that
//! outcome, so a replay does not need the view.

use std::collections::BTreeSet;

use jigsvg_geometry::Piece;
use kurbo::Rect;

use super::Session;
use crate::Region;
use crate::table::MAX_TABLE_MARGIN;

/// The maximum to which the snap distance is raised for a small screen, as a fraction of a piece's
/// side length.
const MAX_SNAP_FRACTION: f64 = 0.5;

/// The state of the local player's screen that affects picking and dropping. This state is not
/// saved or shared.
#[derive(Clone, Debug, Default)]
pub struct PlayerView {
    /// Whether the loose pieces that have no edge on the puzzle's border are hidden.
    pub edges_only: bool,
    /// The keys of the regions that other players hold.
    pub taken: BTreeSet<Piece>,
    /// The minimum snap distance that the player's screen needs, in pixels of the picture.
    pub least_reach: f64,
    /// The area in which regions may be dropped, or `None` to allow only the table. The table grows
    /// to contain regions that are dropped outside it.
    pub room: Option<Rect>,
    /// A piece of each region that a drop fitted exactly, but did not join because another player
    /// held the region.
    pub(super) postponed_joins: Vec<Piece>,
}

impl Session {
    /// Returns the local player's view.
    pub fn view(&self) -> &PlayerView {
        &self.view
    }

    /// Returns the local player's view for editing.
    pub fn view_mut(&mut self) -> &mut PlayerView {
        &mut self.view
    }

    /// Returns whether `region` is a loose piece that has no edge on the puzzle's border.
    pub fn is_inner(&self, region: &Region) -> bool {
        self.game.is_loose(region) && !self.game.cut.is_on_border(region.key())
    }

    /// Returns whether `region` is in the tray, filtered out or held by another player. Such a
    /// region cannot be picked, and this player's moves do not join it.
    pub fn is_hidden(&self, region: &Region) -> bool {
        self.tray.holds(region.key())
            || self.is_filtered_out(region)
            || self.view.taken.contains(&region.key())
    }

    pub(super) fn is_filtered_out(&self, region: &Region) -> bool {
        self.view.edges_only && self.is_inner(region)
    }

    /// Turns the edges-only filter off once the border is finished, since the filter would then
    /// leave no piece to play with.
    pub(super) fn end_finished_filter(&mut self) {
        if self.view.edges_only {
            let game = &self.game;
            let has_placed = game.live_regions().any(|region| game.is_placed(region));
            let is_movable = |region: &&Region| !self.is_inner(region) && !game.is_placed(region);
            let movable = game.live_regions().filter(is_movable).count();
            self.view.edges_only = movable + usize::from(has_placed) > 1;
        }
    }

    /// Returns the snap distance in pixels: the distance in the rules, or more if the player's view
    /// asks for more.
    pub(super) fn snap_distance(&self) -> f64 {
        self.game.rules.snap.max(self.view.least_reach.min(MAX_SNAP_FRACTION * self.game.side))
    }

    /// Returns the area in which a dropped region must have the centre of at least one piece. This
    /// is the area that the player's view allows, or else the table.
    pub(super) fn drop_area(&self) -> Rect {
        let picture = self.game.cut.picture();
        let most = MAX_TABLE_MARGIN * picture.size().max_side();
        let room = self.view.room.map(|room| room.intersect(picture.inflate(most, most)));
        room.filter(|room| room.area() > 0.0).unwrap_or(self.game.table.rect())
    }
}
