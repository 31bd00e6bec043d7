//! Snapping: where a dropped region comes to rest, and which regions it joins.
//!
//! Every region's pose maps the same picture to the table. Two neighbours therefore fit exactly
//! when their poses are equal, so snapping compares poses and never outlines.

use super::Session;
use crate::{Board, Placement, Pose, Region};

/// The minimum distance from a dropped piece's centre to the boundary of the area where drops are
/// allowed, as a fraction of a piece's side length.
const DROP_MARGIN: f64 = 0.3;

impl Session {
    /// Returns the outcome of dropping `region` at `pose`: its pose after snapping, and the visible
    /// regions that it joins.
    ///
    /// Each joined region is named by a piece that touches `region`. The join then stays valid even
    /// if another player has just split other pieces off that region.
    pub(super) fn snapped_placement(&self, region: &Region, pose: Pose) -> Placement {
        let (game, reach) = (&self.game, self.snap_distance());
        let mut joins = game.neighbours(region);
        joins.retain(|&piece| {
            game.region(piece).pose.is_near(pose, reach) && !self.is_hidden(game.region(piece))
        });
        let settles = game.rules.board != Board::Free && pose.is_near(Pose::default(), reach);
        let largest = joins.iter().map(|&piece| game.region(piece)).max_by_key(|r| r.piece_count());
        let rest = match largest {
            _ if settles => Pose::default(),
            Some(largest) => self.joined_pose(region, pose, largest),
            None => return self.unsnapped_placement(region, pose),
        };
        joins.retain(|&piece| self.may_jump(game.region(piece).pose, rest));
        Placement { joins, ..Placement::new(region.key(), rest) }
    }

    /// Returns a placement of `region` at `pose` with no snapping or joins. If the region has
    /// moved, it is shifted as needed to keep a margin inside the area where drops are allowed.
    pub(super) fn unsnapped_placement(&self, region: &Region, pose: Pose) -> Placement {
        Placement::new(region.key(), pose.shifted(self.offset_into_margin(region, pose)))
    }

    /// Returns the translation that keeps `region`, dropped at `pose`, a margin inside the area
    /// where drops are allowed. Returns zero if the region has not moved.
    pub(super) fn offset_into_margin(&self, region: &Region, pose: Pose) -> (f64, f64) {
        let margin = DROP_MARGIN * self.game.side;
        let area = self.drop_area().inflate(-margin, -margin);
        match pose == region.pose {
            true => (0.0, 0.0),
            false => self.game.offset_into(region.members.iter().copied(), pose, area),
        }
    }

    /// Returns the common pose after `held`, dropped at `pose`, joins regions of which `largest` is
    /// the largest.
    ///
    /// The result is normally the pose of `largest`. It is `pose` only if `held` has more pieces,
    /// `largest` is near enough to snap to `held`, and the pair would then lie in the area where
    /// drops are allowed.
    fn joined_pose(&self, held: &Region, pose: Pose, largest: &Region) -> Pose {
        let pieces = held.members.iter().chain(&largest.members).copied();
        let held_stays = held.piece_count() > largest.piece_count()
            && self.may_jump(largest.pose, pose)
            && self.game.offset_into(pieces, pose, self.drop_area()) == (0.0, 0.0);
        if held_stays { pose } else { largest.pose }
    }

    /// Returns whether the poses `from` and `to` are close enough for a join to move a region
    /// between them and still pass validation on replay.
    fn may_jump(&self, from: Pose, to: Pose) -> bool {
        from.is_near(to, 2.0 * self.game.rules.snap)
    }
}
