//! Grabbing, dragging, turning and dropping.
//!
//! A [`Grab`] accumulates the player's motion in one matrix, without changing the game. Dropping
//! rounds that motion to poses, applies snapping, and plays the outcome as a [`Move`].

use jigsvg_geometry::{Matrix, Piece, sort_by_rank, sort_pieces};
use kurbo::Rect;

use crate::{Game, Move, MoveError, MoveKind, Placement, Pose, Region, Table};

/// The regions that a player is holding, and their motion so far. The game changes only in
/// [`Game::drop`], so discarding a `Grab` cancels the drag.
#[derive(Clone, Debug)]
pub struct Grab {
    keys: Vec<Piece>,
    motion: Matrix,
    /// The number of clockwise rotation steps since the regions were grabbed, less than `turns`.
    steps: i32,
    /// The number of rotation steps in a full turn.
    turns: u16,
}

impl Grab {
    /// Returns the keys of the held regions, back to front.
    pub fn keys(&self) -> &[Piece] {
        &self.keys
    }

    /// Returns the transform, in table coordinates, by which the held regions have been moved and
    /// rotated since they were grabbed.
    pub fn motion(&self) -> Matrix {
        self.motion
    }

    /// Moves the held regions by `(dx, dy)`, in table coordinates.
    pub fn drag(&mut self, dx: f64, dy: f64) {
        self.motion = self.motion.move_and_turn((dx, dy), 0.0, (0.0, 0.0));
    }

    /// Rotates the held regions clockwise by `steps` rotation steps about `pivot`, a point on the
    /// table.
    pub fn turn(&mut self, steps: i32, pivot: (f64, f64)) {
        let steps = steps.rem_euclid(self.turns.into());
        self.steps = (self.steps + steps) % i32::from(self.turns);
        self.motion = self.motion.move_and_turn(
            (0.0, 0.0),
            f64::from(steps) * 360.0 / f64::from(self.turns),
            pivot,
        );
    }

    /// Returns the pose of the held `region` with the grab's motion applied.
    fn pose_of(&self, region: &Region) -> Pose {
        let turn = (region.pose.turn + self.steps as u16) % self.turns;
        Pose::rounded(turn, self.motion * region.pose.matrix(self.turns))
    }
}

impl Game {
    /// Starts a drag of the regions that contain `pieces`. Invalid piece numbers and locked regions
    /// are ignored.
    pub fn grab(&self, pieces: &[Piece]) -> Grab {
        let mut held: Vec<_> = pieces.iter().filter_map(|&piece| self.region_of(piece)).collect();
        held.retain(|region| !self.is_locked(region));
        sort_by_rank(&mut held, |region| [region.depth.into(), 0, 0]);
        held.dedup_by_key(|region| region.depth);
        let keys = held.into_iter().map(Region::key).collect();
        Grab { keys, motion: Matrix::IDENTITY, steps: 0, turns: self.rules.turns }
    }

    /// Puts the held regions down in front of all others, and returns one piece from each region
    /// that they joined.
    ///
    /// A single region joins every neighbour that has the same rotation and is within the snap
    /// distance, and the largest of the joined regions stays still. Near its solved position, the
    /// region snaps to that position if the board rule allows. Several held regions move together
    /// and join nothing. Smaller regions that the drop would cover are brought to the front.
    ///
    /// Fails if nothing is held, or if the outcome is a move that [`Game::play`] refuses.
    pub fn drop(&mut self, grab: &Grab) -> Result<Vec<Piece>, MoveError> {
        let mut regions = self.drop_placements(grab);
        let joins = regions.first().ok_or(MoveError::Empty)?.joins.clone();
        let moved = regions.iter().any(|placed| placed.pose != self.region(placed.piece).pose)
            || !joins.is_empty();
        let table = self.table_holding(&regions).filter(|_| moved);
        regions.extend(self.buried_by(&regions));
        self.play(Move::new(if moved { MoveKind::Drop } else { MoveKind::Raise }, table, regions))?;
        Ok(joins)
    }

    /// Handles a tap or click on the region containing `piece`. Rotates the region one step about
    /// the point `at` if it is already in front and would not snap, and otherwise only raises or
    /// snaps it. Returns one piece from each region that it joined.
    ///
    /// A region that is `selected` counts as being in front, even if smaller regions were raised
    /// above it. Fails as [`Game::drop`] does, or if `piece` does not exist.
    pub fn tap(
        &mut self,
        piece: Piece,
        at: (f64, f64),
        selected: bool,
    ) -> Result<Vec<Piece>, MoveError> {
        let mut grab = self.grab(&[piece]);
        let region = self.region_of(piece).ok_or(MoveError::Empty)?;
        let in_front = selected || self.live_regions().all(|other| other.depth <= region.depth);
        if in_front && !self.would_snap(&grab) {
            grab.turn(1, at);
        }
        self.drop(&grab)
    }

    /// Returns whether the held regions would join a neighbour or snap to their solved positions if
    /// they were dropped now.
    pub fn would_snap(&self, grab: &Grab) -> bool {
        let snaps = |placed: &Placement| !placed.joins.is_empty() || self.is_on_board(placed.pose);
        self.drop_placements(grab).iter().any(snaps)
    }

    fn drop_placements(&self, grab: &Grab) -> Vec<Placement> {
        let held = grab.keys.iter().map(|&key| self.region(key));
        if grab.keys.len() == 1 {
            return held
                .map(|region| self.snapped_placement(region.key(), grab.pose_of(region)))
                .collect();
        }
        let offset = self.offset_into_drop_area(grab);
        held.map(|region| self.unsnapped_placement(region, grab.pose_of(region).shifted(offset)))
            .collect()
    }

    /// Returns the table enlarged to contain `placements`. Returns `None` if the table already
    /// contains them, or if the player's view does not allow drops outside the table.
    fn table_holding(&self, placements: &[Placement]) -> Option<Table> {
        self.view.room?;
        let bounds = placements.iter().map(|placed| {
            placed.pose.matrix(self.rules.turns).bounds(self.region(placed.piece).bounds)
        });
        let table = Table::around(bounds.fold(self.table.rect(), |all, one| all.union(one)));
        (table != self.table).then_some(table)
    }

    /// Returns a single translation that keeps all the held regions inside the area where drops are
    /// allowed, as far as that is possible.
    fn offset_into_drop_area(&self, grab: &Grab) -> (f64, f64) {
        let held = grab.keys.iter().map(|&key| self.region(key));
        let offsets = held.map(|region| self.offset_into_margin(region, grab.pose_of(region)));
        // On each axis, add the largest correction in the positive direction to the largest in the
        // negative direction.
        let extremes = offsets.fold(Rect::ZERO, |extremes, offset| extremes.union_pt(offset));
        (extremes.x0 + extremes.x1, extremes.y0 + extremes.y1)
    }

    /// Returns placements that raise, without moving, each region that `placements` would bury. A
    /// region is buried if the centre of its first piece is under a larger region, or under a
    /// region that has snapped to its solved position.
    fn buried_by(&self, placements: &[Placement]) -> Vec<Placement> {
        let parts = |placed: &Placement| placed.named().map(|key| self.region(key)).collect();
        let covers: Vec<(_, Vec<_>)> =
            placements.iter().map(|placed| (placed.pose, parts(placed))).collect();
        let mut moving: Vec<_> =
            covers.iter().flat_map(|(_, parts)| parts).map(|part| part.key()).collect();
        sort_pieces(&mut moving);
        let size = |pose: Pose, parts: &[&Region]| match self.is_on_board(pose) {
            true => usize::MAX,
            false => parts.iter().map(|part| part.piece_count()).sum(),
        };
        let large: Vec<_> = covers.iter().filter(|(pose, parts)| size(*pose, parts) > 1).collect();
        if large.is_empty() {
            return Vec::new();
        }
        let buried = |region: &&Region| {
            let centre = self.matrix(region) * self.cut.bounds(region.key()).center();
            let under = |(pose, parts): &&(Pose, Vec<&Region>)| {
                size(*pose, parts) > region.piece_count()
                    && parts.iter().any(|part| self.covers(part, *pose, centre))
            };
            moving.binary_search(&region.key()).is_err()
                && !self.is_placed(region)
                && !self.is_hidden(region)
                && large.iter().any(under)
        };
        let in_place = |region: &Region| Placement::new(region.key(), region.pose);
        self.regions().into_iter().filter(buried).map(in_place).collect()
    }
}
