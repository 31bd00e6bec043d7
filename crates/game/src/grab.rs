//! Grabbing, dragging, turning and dropping.
//!
//! A [`Grab`] gathers the player's motion in one matrix, outside the game. Dropping rounds that to
//! poses, finds where they land, and plays the outcome as a [`Move`].

use jigsvg_geometry::{Matrix, Piece, sort_by_rank, sort_pieces};
use kurbo::Rect;

use crate::landing::RIM;
use crate::{Game, Move, MoveError, MoveKind, Placement, Pose, Region, Table};

/// Regions in a player's hand. The game changes only when they are dropped, so letting this go
/// puts them back.
#[derive(Clone, Debug)]
pub struct Grab {
    keys: Vec<Piece>,
    motion: Matrix,
    /// Steps turned since the grab, below `turns`.
    steps: i32,
    /// Steps in a full turn.
    turns: u16,
}

impl Grab {
    /// The keys of the regions held, back to front.
    pub fn keys(&self) -> &[Piece] {
        &self.keys
    }

    /// How far the regions have been moved and turned since they were grabbed.
    pub fn motion(&self) -> Matrix {
        self.motion
    }

    /// Moves the regions.
    pub fn drag(&mut self, dx: f64, dy: f64) {
        self.motion = self.motion.move_and_turn((dx, dy), 0.0, (0.0, 0.0));
    }

    /// Turns the regions by `steps` clockwise about a point of the table.
    pub fn turn(&mut self, steps: i32, pivot: (f64, f64)) {
        let steps = steps.rem_euclid(self.turns.into());
        self.steps = (self.steps + steps) % i32::from(self.turns);
        self.motion = self.motion.move_and_turn(
            (0.0, 0.0),
            f64::from(steps) * 360.0 / f64::from(self.turns),
            pivot,
        );
    }

    /// The pose that a held region has now.
    fn pose_of(&self, region: &Region) -> Pose {
        let turn = (region.pose.turn + self.steps as u16) % self.turns;
        Pose::rounded(turn, self.motion * region.pose.matrix(self.turns))
    }
}

impl Game {
    /// Takes hold of the regions of `pieces`. Numbers that are no piece are passed over, and so
    /// are locked regions.
    pub fn grab(&self, pieces: &[Piece]) -> Grab {
        let mut held: Vec<_> = pieces.iter().filter_map(|&piece| self.region_of(piece)).collect();
        held.retain(|region| !self.is_locked(region));
        sort_by_rank(&mut held, |region| [region.depth.into(), 0, 0]);
        held.dedup_by_key(|region| region.depth);
        let keys = held.into_iter().map(Region::key).collect();
        Grab { keys, motion: Matrix::IDENTITY, steps: 0, turns: self.rules.turns }
    }

    /// Puts the regions down in front, and gives a piece of each region that was joined.
    ///
    /// A single region joins every neighbour that is turned alike and within the snap distance,
    /// and the largest of them stays still. Near its true place, it settles there if the board
    /// says so. Several regions move together and join nothing. Regions that would be buried come
    /// to the front.
    ///
    /// Fails if nothing is held, or if the outcome is a move that [`Game::play`] refuses.
    pub fn drop(&mut self, grab: &Grab) -> Result<Vec<Piece>, MoveError> {
        let mut regions = self.landings(grab);
        let joins = regions.first().ok_or(MoveError::Empty)?.joins.clone();
        let moved = regions.iter().any(|placed| placed.pose != self.region(placed.piece).pose)
            || !joins.is_empty();
        let table = self.table_holding(&regions).filter(|_| moved);
        regions.extend(self.buried_by(&regions));
        self.play(Move::new(if moved { MoveKind::Drop } else { MoveKind::Raise }, table, regions))?;
        Ok(joins)
    }

    /// A press that did not move. It turns the region about `at`, unless it raises or snaps it.
    ///
    /// A region that is `selected` counts as raised already, whatever was lifted clear of it.
    /// It fails as [`Game::drop`] does, and if there is no such piece.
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

    /// Whether what is held would join a neighbour or lie on the board, if it were dropped now.
    pub fn would_snap(&self, grab: &Grab) -> bool {
        let snaps = |placed: &Placement| !placed.joins.is_empty() || self.is_on_board(placed.pose);
        self.landings(grab).iter().any(snaps)
    }

    fn landings(&self, grab: &Grab) -> Vec<Placement> {
        let held = grab.keys.iter().map(|&key| self.region(key));
        if grab.keys.len() == 1 {
            return held.map(|region| self.landing(region.key(), grab.pose_of(region))).collect();
        }
        let offset = self.offset_into_room(grab);
        held.map(|region| self.lying(region, grab.pose_of(region).shifted(offset))).collect()
    }

    /// A larger table, if the player has more room than the table and these placements use it.
    fn table_holding(&self, placements: &[Placement]) -> Option<Table> {
        self.view.room?;
        let bounds = placements.iter().map(|placed| {
            placed.pose.matrix(self.rules.turns).bounds(self.region(placed.piece).bounds)
        });
        let table = Table::around(bounds.fold(self.table.rect(), |all, one| all.union(one)));
        (table != self.table).then_some(table)
    }

    /// The one translation that keeps all the held regions in the room, as far as one can.
    fn offset_into_room(&self, grab: &Grab) -> (f64, f64) {
        let area = self.room().inflate(-RIM * self.side, -RIM * self.side);
        let held = grab.keys.iter().map(|&key| self.region(key));
        let offsets = held.filter(|region| grab.pose_of(region) != region.pose).map(|region| {
            self.offset_into(region.members.iter().copied(), grab.pose_of(region), area)
        });
        // On each axis, the largest push one way is added to the largest push the other way.
        let extremes = offsets.fold(Rect::ZERO, |extremes, offset| extremes.union_pt(offset));
        (extremes.x0 + extremes.x1, extremes.y0 + extremes.y1)
    }

    /// The regions that these placements would bury, each placed where it already is, so that it
    /// is raised. A region is buried if the centre of its key piece is under a larger region, or
    /// under one on the board.
    fn buried_by(&self, placements: &[Placement]) -> Vec<Placement> {
        let parts = |placed: &Placement| {
            [placed.piece].into_iter().chain(placed.joins.clone()).map(|key| self.region(key))
        };
        let covers: Vec<_> = placements
            .iter()
            .map(|placed| (placed.pose, parts(placed).collect::<Vec<_>>()))
            .collect();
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
