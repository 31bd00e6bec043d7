//! Where a region comes to rest when it is let go, and what it joins.
//!
//! Every region's pose maps the same picture to the table. Two neighbours therefore fit exactly
//! when their poses are equal, and snapping compares poses and never outlines.

use jigsvg_geometry::{Piece, set_of};

use crate::{Board, Game, Placement, Pose, Region};

/// How far inside the room a dropped piece's centre stays, as a fraction of a side.
pub(crate) const RIM: f64 = 0.3;

impl Game {
    /// The outcome of letting one region go at `pose`. One that is hidden only lies there.
    pub(crate) fn landing(&self, key: Piece, pose: Pose) -> Placement {
        let region = self.region(key);
        if self.is_hidden(region) {
            return self.lying(region, pose);
        }
        let mut joined = self.visible_neighbours(region);
        joined.retain(|other| other.pose.is_near(pose, self.reach()));
        let settles =
            self.rules.board != Board::Free && pose.is_near(Pose::default(), self.reach());
        let Some(rest) =
            settles.then(Pose::default).or_else(|| self.still_pose(region, pose, &joined))
        else {
            return self.lying(region, pose);
        };
        joined.retain(|other| self.may_jump(other.pose, rest));
        if settles {
            joined.extend(self.met_on_the_board(region, &joined));
        }
        let joins = joined.iter().map(|other| other.key()).collect();
        Placement { joins, ..Placement::new(key, rest) }
    }

    /// `region` at `pose`, joined to nothing. If it has moved, it is kept off the rim.
    pub(crate) fn lying(&self, region: &Region, pose: Pose) -> Placement {
        let area = self.room().inflate(-RIM * self.side, -RIM * self.side);
        let offset = match pose == region.pose {
            true => (0.0, 0.0),
            false => self.offset_into(region.members.iter().copied(), pose, area),
        };
        Placement::new(region.key(), pose.shifted(offset))
    }

    /// The pose of the side that stays still in a join, if there is a join.
    ///
    /// That is the largest, and on a tie the one that was already lying there. A held region stays
    /// only where its neighbour may jump to it, and where the two are then on the table.
    fn still_pose(&self, held: &Region, pose: Pose, joined: &[&Region]) -> Option<Pose> {
        let largest = joined.iter().max_by_key(|other| other.piece_count())?;
        let pieces = held.members.iter().chain(&largest.members).copied();
        let held_stays = held.piece_count() > largest.piece_count()
            && self.may_jump(largest.pose, pose)
            && self.offset_into(pieces, pose, self.room()) == (0.0, 0.0);
        Some(if held_stays { pose } else { largest.pose })
    }

    /// Whether a replay accepts that a join takes a region from one pose to the other.
    fn may_jump(&self, from: Pose, to: Pose) -> bool {
        from.is_near(to, 2.0 * self.rules.snap)
    }

    /// The placed regions that `joined` come to lie against as `held` takes them on to the board.
    /// Left unjoined, two locked neighbours could never be joined at all.
    fn met_on_the_board<'a>(&'a self, held: &Region, joined: &[&Region]) -> Vec<&'a Region> {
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
