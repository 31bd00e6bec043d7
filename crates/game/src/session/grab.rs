//! Grabbing, dragging, turning and dropping.
//!
//! A [`Grab`] accumulates the player's motion in one matrix, without changing the game. Dropping
//! rounds that motion to poses, applies snapping, and plays the outcome as a [`Move`].

use jigsvg_geometry::{Matrix, Piece, sort_by_rank};
use kurbo::Rect;

use super::Session;
use crate::apply::Additions;
use crate::{Move, MoveError, MoveKind, Placement, Pose, Region, Table};

/// The regions that a player is holding, and their motion so far. The game changes only in
/// [`Session::drop`], so discarding a `Grab` cancels the drag.
#[derive(Clone, Debug)]
pub struct Grab {
    keys: Vec<Piece>,
    motion: Matrix,
    /// The number of clockwise rotation steps since the regions were grabbed, less than `turns`.
    steps: i32,
    /// The number of rotation steps in a full turn.
    turns: u16,
    /// The held piece, if it is being taken out of the tray.
    lifted: Option<Piece>,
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

    /// Returns the held piece if it is being taken out of the tray, which it leaves when it is
    /// dropped.
    pub fn lifted(&self) -> Option<Piece> {
        self.lifted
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

impl Session {
    /// Starts a drag of the regions that contain `pieces`. Invalid piece numbers and locked regions
    /// are ignored. A piece in the tray stays there, and can only be turned.
    pub fn grab(&self, pieces: &[Piece]) -> Grab {
        let game = &self.game;
        let mut held: Vec<_> = pieces.iter().filter_map(|&piece| game.region_of(piece)).collect();
        held.retain(|region| !game.is_locked(region));
        sort_by_rank(&mut held, |region| [region.depth.into(), 0, 0]);
        held.dedup_by_key(|region| region.depth);
        let keys = held.into_iter().map(Region::key).collect();
        Grab { keys, motion: Matrix::IDENTITY, steps: 0, turns: game.rules.turns, lifted: None }
    }

    /// Starts a drag that takes `piece` out of the tray.
    pub fn lift(&self, piece: Piece) -> Grab {
        Grab { lifted: Some(piece), ..self.grab(&[piece]) }
    }

    /// Puts the held regions down in front of all others, and returns one piece from each region
    /// that they joined.
    ///
    /// A single region joins every neighbour that has the same rotation and is within the snap
    /// distance, and the largest of the joined regions stays still. Near its solved position, the
    /// region snaps to that position if the board rule allows. Several held regions move together,
    /// and do not snap.
    ///
    /// Fails if nothing is held, or if the outcome is a move that [`Game::apply`] refuses.
    ///
    /// [`Game::apply`]: crate::Game::apply
    pub fn drop(&mut self, grab: &Grab) -> Result<Vec<Piece>, MoveError> {
        let regions = self.drop_placements(grab);
        let played = match regions.iter().any(|placed| self.game.disturbs(placed)) {
            true => self.drop_move(self.table_holding(&regions), regions, grab.lifted),
            false => Move::new(MoveKind::Raise, None, regions),
        };
        let tray = self.tray.keeping(&|piece| Some(piece) != grab.lifted);
        self.act(Some(&played), tray, Additions::ALL)
    }

    /// Handles a tap or click on the region containing `piece`. Rotates the region one step about
    /// the point `at` if it is already in front and would not snap, and otherwise only raises or
    /// snaps it. Returns one piece from each region that it joined.
    ///
    /// A region that is `selected` counts as being in front, even if smaller regions were raised
    /// above it. Fails as [`Session::drop`] does, or if `piece` does not exist.
    pub fn tap(
        &mut self,
        piece: Piece,
        at: (f64, f64),
        selected: bool,
    ) -> Result<Vec<Piece>, MoveError> {
        let mut grab = self.grab(&[piece]);
        let depth = self.game.region_of(piece).ok_or(MoveError::Empty)?.depth;
        let in_front = selected || self.game.live_regions().all(|other| other.depth <= depth);
        if in_front && !self.would_snap(&grab) {
            grab.turn(1, at);
        }
        self.drop(&grab)
    }

    /// Returns whether the held regions would join a neighbour or snap to their solved positions if
    /// they were dropped now.
    pub fn would_snap(&self, grab: &Grab) -> bool {
        let snaps =
            |placed: &Placement| !placed.joins.is_empty() || self.game.is_on_board(placed.pose);
        self.drop_placements(grab).iter().any(snaps)
    }

    /// Makes the joins that were postponed because another player held the neighbour, if that
    /// player has let go without moving it.
    pub fn join_released(&mut self) {
        for piece in std::mem::take(&mut self.view.postponed_joins) {
            let region = self.game.region(piece);
            if self.view.taken.contains(&region.key()) {
                self.view.postponed_joins.push(piece);
                continue;
            }
            let played = self.drop_move(None, vec![Placement::new(piece, region.pose)], None);
            if self.game.exact_fits(&played).iter().any(|fits| !fits.is_empty()) {
                self.act(Some(&played), self.tray.clone(), Additions::ALL).ok();
            }
        }
    }

    /// Returns the drop that makes `placements`, and keeps them apart from the hidden neighbours
    /// that they fit.
    fn drop_move(
        &mut self,
        table: Option<Table>,
        placements: Vec<Placement>,
        lifted: Option<Piece>,
    ) -> Move {
        let mut played = Move::new(MoveKind::Drop, table, placements);
        let fits = self.game.exact_fits(&played);
        for (placed, mut fits) in played.regions.iter_mut().zip(fits) {
            let is_hidden =
                |piece| Some(piece) != lifted && self.is_hidden(self.game.region(piece));
            fits.retain(|&other| is_hidden(placed.piece) || is_hidden(other));
            let is_taken = |&other: &Piece| self.view.taken.contains(&self.game.key_of(other));
            let taken: Vec<_> = fits.iter().copied().filter(is_taken).collect();
            self.view.postponed_joins.extend(taken);
            placed.apart = fits;
        }
        played
    }

    fn drop_placements(&self, grab: &Grab) -> Vec<Placement> {
        let held = grab.keys.iter().map(|&key| self.game.region(key));
        if let &[key] = &grab.keys[..] {
            let region = self.game.region(key);
            let pose = grab.pose_of(region);
            return vec![match grab.lifted.is_none() && self.is_hidden(region) {
                true => self.unsnapped_placement(region, pose),
                false => self.snapped_placement(region, pose),
            }];
        }
        let offset = self.offset_into_drop_area(grab);
        held.map(|region| self.unsnapped_placement(region, grab.pose_of(region).shifted(offset)))
            .collect()
    }

    /// Returns the table enlarged to contain `placements`. Returns `None` if the table already
    /// contains them, or if the player's view does not allow drops outside the table.
    fn table_holding(&self, placements: &[Placement]) -> Option<Table> {
        self.view.room?;
        let game = &self.game;
        let bounds = placements.iter().map(|placed| {
            placed.pose.matrix(game.rules.turns).bounds(game.region(placed.piece).bounds)
        });
        let table = bounds.fold(game.table, Table::union);
        (table != game.table).then_some(table)
    }

    /// Returns a single translation that keeps all the held regions inside the area where drops are
    /// allowed, as far as that is possible.
    fn offset_into_drop_area(&self, grab: &Grab) -> (f64, f64) {
        let held = grab.keys.iter().map(|&key| self.game.region(key));
        let offsets = held.map(|region| self.offset_into_margin(region, grab.pose_of(region)));
        // On each axis, add the largest correction in the positive direction to the largest in the
        // negative direction.
        let extremes = offsets.fold(Rect::ZERO, |extremes, offset| extremes.union_pt(offset));
        (extremes.x0 + extremes.x1, extremes.y0 + extremes.y1)
    }
}
