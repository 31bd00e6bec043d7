//! Grabbing, dragging, turning and dropping.
//!
//! A [`Grab`] gathers the player's motion in one matrix, outside the game. Dropping rounds that to
//! poses, snaps them to neighbours, keeps them on the table, and plays the outcome as a [`Move`].
//!
//! Every region's pose maps the same picture to the table. Two neighbours therefore fit exactly
//! when their poses are equal, and snapping compares poses and never outlines.

use jigsvg_geometry::{Matrix, Piece};
use kurbo::Rect;

use crate::{Game, Move, MoveError, MoveKind, Placement, Pose, Region};

/// How far inside the table a dropped piece's centre stays, as a fraction of a side.
const RIM: f64 = 0.3;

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
    /// Takes hold of the regions of `pieces`. Numbers that are no piece are passed over.
    pub fn grab(&self, pieces: &[Piece]) -> Grab {
        let mut held: Vec<_> = pieces.iter().filter_map(|&piece| self.region_of(piece)).collect();
        held.sort_unstable_by_key(|region| region.depth);
        held.dedup_by_key(|region| region.depth);
        let keys = held.into_iter().map(Region::key).collect();
        Grab { keys, motion: Matrix::IDENTITY, steps: 0, turns: self.rules.turns }
    }

    /// Puts the regions down in front, and gives a piece of each region that was joined.
    ///
    /// A single region joins every neighbour that is turned alike and within the snap distance,
    /// and the largest of them stays still. Several regions move together and join nothing.
    /// Smaller regions that would be hidden come to the front.
    ///
    /// Fails if nothing is held, or if the outcome is a move that [`Game::play`] refuses.
    pub fn drop(&mut self, grab: &Grab) -> Result<Vec<Piece>, MoveError> {
        let alone = grab.keys.len() == 1;
        let offset = if alone { (0.0, 0.0) } else { self.offset_onto_table(grab) };
        let place =
            |&key: &Piece| self.landing(key, grab.pose_of(self.region(key)).shifted(offset), alone);
        let mut regions: Vec<_> = grab.keys.iter().map(place).collect();
        let joins = regions.first().ok_or(MoveError::Empty)?.joins.clone();
        let moved = regions.iter().any(|placed| placed.pose != self.region(placed.piece).pose)
            || !joins.is_empty();
        regions.extend(self.hidden_by(&regions));
        self.play(Move {
            kind: if moved { MoveKind::Drop } else { MoveKind::Raise },
            table: None,
            regions,
        })?;
        Ok(joins)
    }

    /// A press that did not move. It turns the region about `at`, unless it raises or joins it.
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
        if in_front && self.landing(region.key(), region.pose, true).joins.is_empty() {
            grab.turn(1, at);
        }
        self.drop(&grab)
    }

    /// Where a region that is let go at `pose` comes to rest, and what it joins.
    pub(crate) fn landing(&self, key: Piece, pose: Pose, may_join: bool) -> Placement {
        let region = self.region(key);
        let fits = |other: &&Region| other.pose.is_near(pose, self.rules.snap);
        let neighbours = if may_join { self.neighbours(region) } else { Default::default() };
        let joined: Vec<_> =
            neighbours.into_iter().map(|key| self.region(key)).filter(fits).collect();
        // The largest region stays still, and on a tie the one that was already lying there.
        let largest = joined.iter().max_by_key(|other| other.piece_count());
        let pose = largest
            .filter(|other| other.piece_count() >= region.piece_count())
            .map_or(pose, |other| other.pose);

        // Only a region that moved and joined nothing is kept off the rim.
        let rim = if joined.is_empty() && pose != region.pose { -RIM * self.side } else { 0.0 };
        let pieces =
            joined.iter().chain([&region]).flat_map(|region| region.members.iter().copied());
        let pose =
            pose.shifted(self.offset_into(pieces, pose, self.table.rect().inflate(rim, rim)));
        Placement { piece: key, pose, joins: joined.iter().map(|other| other.key()).collect() }
    }

    /// The one translation that keeps all the held regions on the table, as far as one can.
    fn offset_onto_table(&self, grab: &Grab) -> (f64, f64) {
        let area = self.table.rect().inflate(-RIM * self.side, -RIM * self.side);
        let held = grab.keys.iter().map(|&key| self.region(key));
        let offsets = held.filter(|region| grab.pose_of(region) != region.pose).map(|region| {
            self.offset_into(region.members.iter().copied(), grab.pose_of(region), area)
        });
        // On each axis, the largest push one way is added to the largest push the other way.
        let extremes = offsets.fold(Rect::ZERO, |extremes, offset| extremes.union_pt(offset));
        (extremes.x0 + extremes.x1, extremes.y0 + extremes.y1)
    }

    /// The smaller regions that these placements would cover, each placed where it already is, so
    /// that it is raised. A region counts as covered if the centre of its key piece is.
    fn hidden_by(&self, placements: &[Placement]) -> Vec<Placement> {
        let parts = |placed: &Placement| {
            [placed.piece].into_iter().chain(placed.joins.clone()).map(|key| self.region(key))
        };
        let covers: Vec<_> = placements
            .iter()
            .map(|placed| (placed.pose, parts(placed).collect::<Vec<_>>()))
            .collect();
        let mut moving: Vec<_> =
            covers.iter().flat_map(|(_, parts)| parts).map(|part| part.key()).collect();
        moving.sort_unstable();
        let size = |parts: &[&Region]| parts.iter().map(|part| part.piece_count()).sum::<usize>();
        let large: Vec<_> = covers.iter().filter(|(_, parts)| size(parts) > 1).collect();
        if large.is_empty() {
            return Vec::new();
        }
        let hidden = |region: &&Region| {
            let centre = self.matrix(region) * self.cut.bounds(region.key()).center();
            let under = |(pose, parts): &&(Pose, Vec<&Region>)| {
                size(parts) > region.piece_count()
                    && parts.iter().any(|part| self.covers(part, *pose, centre))
            };
            moving.binary_search(&region.key()).is_err() && large.iter().any(under)
        };
        let in_place = |region: &Region| Placement {
            piece: region.key(),
            pose: region.pose,
            joins: Vec::new(),
        };
        self.regions().into_iter().filter(hidden).map(in_place).collect()
    }
}
