//! Snapping: where a dropped region comes to rest, and which regions it joins.
//!
//! Every region's pose maps the same picture to the table. Two neighbours therefore fit exactly
//! when their poses are equal, so snapping compares poses and never outlines.

use jigsvg_geometry::{Piece, set_of};

use crate::{Board, Game, Placement, Pose, Region};

/// The minimum distance from a dropped piece's centre to the boundary of the area where drops are
/// allowed, as a fraction of a piece's side length.
const DROP_MARGIN: f64 = 0.3;

impl Game {
    /// Returns the outcome of dropping the region `key` at `pose`: its pose after snapping, and the
    /// regions that it joins. A hidden region neither snaps nor joins.
    pub(crate) fn snapped_placement(&self, key: Piece, pose: Pose) -> Placement {
        let region = self.region(key);
        if self.is_hidden(region) {
            return self.unsnapped_placement(region, pose);
        }
        let mut joined = self.visible_neighbours(region);
        joined.retain(|other| other.pose.is_near(pose, self.snap_distance()));
        let settles =
            self.rules.board != Board::Free && pose.is_near(Pose::default(), self.snap_distance());
        let Some(rest) =
            settles.then(Pose::default).or_else(|| self.joined_pose(region, pose, &joined))
        else {
            return self.unsnapped_placement(region, pose);
        };
        joined.retain(|other| self.may_jump(other.pose, rest));
        if settles {
            joined.extend(self.new_neighbours_on_board(region, &joined));
        }
        let joins = joined.iter().map(|other| other.key()).collect();
        Placement { joins, ..Placement::new(key, rest) }
    }

    /// Returns a placement of `region` at `pose` with no snapping or joins. If the region has
    /// moved, it is shifted as needed to keep a margin inside the area where drops are allowed.
    pub(crate) fn unsnapped_placement(&self, region: &Region, pose: Pose) -> Placement {
        Placement::new(region.key(), pose.shifted(self.offset_into_margin(region, pose)))
    }

    /// Returns the translation that keeps `region`, dropped at `pose`, a margin inside the area
    /// where drops are allowed. Returns zero if the region has not moved.
    pub(crate) fn offset_into_margin(&self, region: &Region, pose: Pose) -> (f64, f64) {
        let area = self.drop_area().inflate(-DROP_MARGIN * self.side, -DROP_MARGIN * self.side);
        match pose == region.pose {
            true => (0.0, 0.0),
            false => self.offset_into(region.members.iter().copied(), pose, area),
        }
    }

    /// Returns the common pose after `held`, dropped at `pose`, joins the regions in `joined`.
    /// Returns `None` if `joined` is empty.
    ///
    /// The result is normally the pose of the largest region in `joined`. It is `pose` only if
    /// `held` has more pieces than that region, that region is near enough to snap to `held`, and
    /// the pair would then lie in the area where drops are allowed.
    fn joined_pose(&self, held: &Region, pose: Pose, joined: &[&Region]) -> Option<Pose> {
        let largest = joined.iter().max_by_key(|other| other.piece_count())?;
        let pieces = held.members.iter().chain(&largest.members).copied();
        let held_stays = held.piece_count() > largest.piece_count()
            && self.may_jump(largest.pose, pose)
            && self.offset_into(pieces, pose, self.drop_area()) == (0.0, 0.0);
        Some(if held_stays { pose } else { largest.pose })
    }

    /// Returns whether the poses `from` and `to` are close enough for a join to move a region
    /// between them and still pass validation on replay.
    fn may_jump(&self, from: Pose, to: Pose) -> bool {
        from.is_near(to, 2.0 * self.rules.snap)
    }

    /// Returns the extra regions to join when a drop of `held` pulls the regions in `joined` to
    /// their solved positions: their neighbours that have already snapped to solved positions.
    /// These neighbours must be joined in the same move, because two locked regions could never be
    /// joined later.
    fn new_neighbours_on_board<'a>(&'a self, held: &Region, joined: &[&Region]) -> Vec<&'a Region> {
        let mut known = set_of(joined.iter().chain([&held]).map(|one| one.key()));
        let arriving = joined.iter().filter(|other| !self.is_placed(other));
        let met = arriving.flat_map(|other| self.visible_neighbours(other));
        met.filter(|other| self.is_placed(other) && known.insert(other.key())).collect()
    }

    fn visible_neighbours(&self, region: &Region) -> Vec<&Region> {
        let neighbours = self.neighbours(region).into_iter().map(|key| self.region(key));
        neighbours.filter(|other| !self.is_hidden(other)).collect()
    }
}
