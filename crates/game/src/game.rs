use std::collections::BTreeSet;
use std::sync::Arc;

use jigsvg_geometry::{Cut, Matrix, Piece, sort_by_rank, sort_pieces};
use kurbo::Rect;
use serde::{Deserialize, Serialize};

use crate::{Board, Pose, Region, Table};

/// The rules of play that a puzzle's author chooses.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Rules {
    /// The number of rotation steps in a full turn, from 1 to 360. With 1, regions do not rotate.
    pub turns: u16,
    /// The snap distance: how near, in pixels, a region must be dropped to its correct position
    /// beside a neighbour to join it.
    pub snap: f64,
    /// Whether regions snap or lock to their solved positions. The default, for a file that omits
    /// this field, is `free`.
    #[serde(default)]
    pub board: Board,
}

/// The state of a puzzle that is being played. Every piece is in exactly one connected region.
#[derive(Clone, Debug)]
pub struct Game {
    pub(crate) cut: Arc<Cut>,
    pub(crate) side: f64,
    pub(crate) rules: Rules,
    pub(crate) table: Table,
    /// The regions, indexed by key (a region's first piece). A region that has been merged into
    /// another keeps its old entry, for undo.
    pub(crate) regions: Vec<Region>,
    /// For each piece, the key of the region that contains it.
    pub(crate) keys: Vec<Piece>,
    /// The highest stacking depth assigned so far. The next region to be raised gets this value
    /// plus one.
    pub(crate) front: u32,
    pub(crate) move_count: u64,
    /// The keys of the regions that have changed since the last call to `take_changed`, or `None`
    /// if all regions count as changed.
    pub(crate) changed: Option<BTreeSet<Piece>>,
}

/// The reason why a stored state cannot be resumed as a [`Game`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages document the variants")]
pub enum StateError {
    #[error("the game's rules or table are out of range")]
    Rules,
    #[error("piece {0} does not exist")]
    UnknownPiece(Piece),
    #[error("piece {0} is in no region")]
    Missing(Piece),
    #[error("piece {0} is in more than one region")]
    Doubled(Piece),
    #[error("the region of piece {0} is not connected, or is turned by a step that the rules lack")]
    Region(Piece),
}

impl Game {
    /// Creates a game in which every piece is in its solved position, and no pieces are joined.
    pub fn new(cut: impl Into<Arc<Cut>>, rules: Rules) -> Self {
        let cut = cut.into();
        let keys: Vec<Piece> = (0..cut.piece_count()).collect();
        let alone = |&key: &Piece| Region::new(&cut, vec![key], Pose::default(), key);
        let side = cut.side();
        let margin = side.max(cut.picture().size().max_side() / 8.0);
        Self {
            table: Table::around(cut.picture().inflate(margin, margin)),
            rules: Rules { turns: rules.turns.clamp(1, 360), ..rules },
            regions: keys.iter().map(alone).collect(),
            front: cut.piece_count() - 1,
            move_count: 0,
            changed: None,
            keys,
            side,
            cut,
        }
    }

    /// Restores a game from stored `regions`, each a list of pieces and a pose, ordered back to
    /// front.
    ///
    /// Fails if the rules or the table are out of range, if a piece is not in exactly one region,
    /// or if a region is disconnected or has a rotation that the rules do not allow.
    pub fn resume(
        cut: Arc<Cut>,
        rules: Rules,
        table: Table,
        regions: Vec<(Vec<Piece>, Pose)>,
    ) -> Result<Self, StateError> {
        if !(1..=360).contains(&rules.turns)
            || !(0.0..1e9).contains(&rules.snap)
            || table.rect().area() == 0.0
        {
            return Err(StateError::Rules);
        }
        let mut game = Self { table, ..Self::new(cut, rules) };
        let mut seen = vec![false; game.keys.len()];
        for (depth, (mut members, pose)) in
            (0..).zip(regions.into_iter().filter(|(members, _)| !members.is_empty()))
        {
            sort_pieces(&mut members);
            let key = members[0];
            for &piece in &members {
                let was_seen =
                    seen.get_mut(piece as usize).ok_or(StateError::UnknownPiece(piece))?;
                if std::mem::replace(was_seen, true) {
                    return Err(StateError::Doubled(piece));
                }
                game.keys[piece as usize] = key;
            }
            if pose.turn >= rules.turns || !game.cut.is_connected(&members) {
                return Err(StateError::Region(key));
            }
            game.regions[key as usize] = Region::new(&game.cut, members, pose, depth);
            game.front = depth;
        }
        match seen.iter().position(|seen| !seen) {
            Some(piece) => Err(StateError::Missing(piece as Piece)),
            None => Ok(game),
        }
    }

    /// Returns the cut, which defines the shapes of the game's pieces.
    pub fn cut(&self) -> &Cut {
        &self.cut
    }

    /// Returns the cut for use in another game, without copying it.
    pub fn shared_cut(&self) -> Arc<Cut> {
        Arc::clone(&self.cut)
    }

    /// Returns the side length of a typical piece, in pixels.
    pub fn side(&self) -> f64 {
        self.side
    }

    /// Returns the game's current rules.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// Returns the table: the rectangle that the regions must stay on.
    pub fn table(&self) -> Table {
        self.table
    }

    /// Returns every region, ordered back to front.
    pub fn regions(&self) -> Vec<&Region> {
        let mut regions: Vec<_> = self.live_regions().collect();
        sort_by_rank(&mut regions, |region| [region.depth.into(), 0, 0]);
        regions
    }

    /// Returns the number of regions, including those that are a single piece.
    pub fn region_count(&self) -> usize {
        self.live_regions().count()
    }

    /// Returns the region that contains `piece`, or `None` if the piece does not exist.
    pub fn region_of(&self, piece: Piece) -> Option<&Region> {
        self.keys.get(piece as usize).map(|&key| &self.regions[key as usize])
    }

    /// Returns the transform of `region` from picture coordinates to table coordinates.
    pub fn matrix(&self, region: &Region) -> Matrix {
        region.pose.matrix(self.rules.turns)
    }

    /// Returns whether all the pieces are joined into one region.
    pub fn is_solved(&self) -> bool {
        self.region(0).piece_count() == self.keys.len()
    }

    /// Returns the number of times that regions have been moved or rotated, by a player, a replay
    /// or the solver. Undoing a move does not lower the count.
    pub fn move_count(&self) -> u64 {
        self.move_count
    }

    /// Returns this game with its move counter set, so that a restored game continues from its
    /// stored count.
    #[must_use]
    pub fn with_move_count(self, move_count: u64) -> Self {
        Self { move_count, ..self }
    }

    /// Returns `true` if play has not started: the move counter is zero, and no pieces are joined.
    pub(crate) fn is_unstarted(&self) -> bool {
        self.move_count == 0 && self.region_count() == self.keys.len()
    }

    pub(crate) fn mark_changed(&mut self, key: Piece) {
        if let Some(changed) = &mut self.changed {
            changed.insert(key);
        }
    }

    /// Returns the region that contains `piece`. Panics if the piece does not exist.
    pub(crate) fn region(&self, piece: Piece) -> &Region {
        &self.regions[self.keys[piece as usize] as usize]
    }

    /// Returns the key of the region that contains `piece`. Panics if the piece does not exist.
    pub(crate) fn key_of(&self, piece: Piece) -> Piece {
        self.keys[piece as usize]
    }

    /// Returns the current regions in key order, skipping the old entries of regions that were
    /// merged into others.
    pub(crate) fn live_regions(&self) -> impl Iterator<Item = &Region> {
        self.regions.iter().filter(|region| self.keys[region.key() as usize] == region.key())
    }

    pub(crate) fn bounds_on_table(&self, region: &Region) -> Rect {
        self.matrix(region).bounds(region.bounds)
    }

    /// Returns one piece of each other region that `region` can join: the lowest-numbered piece
    /// that shares an edge or a link with it.
    pub(crate) fn neighbours(&self, region: &Region) -> Vec<Piece> {
        let pieces = region.members.iter().flat_map(|&piece| self.cut.joinable(piece));
        let outside = pieces.filter(|&piece| self.key_of(piece) != region.key());
        self.one_of_each_region(outside.collect(), BTreeSet::new())
    }

    /// Returns the lowest of `pieces` in each region, in ascending order. Skips the regions whose
    /// keys are in `skipped`.
    pub(crate) fn one_of_each_region(
        &self,
        mut pieces: Vec<Piece>,
        mut skipped: BTreeSet<Piece>,
    ) -> Vec<Piece> {
        sort_pieces(&mut pieces);
        pieces.retain(|&piece| skipped.insert(self.key_of(piece)));
        pieces
    }

    /// Returns the shortest translation that brings the centre of one of `pieces`, placed at
    /// `pose`, inside `area`. Returns zero if a centre is already inside.
    pub(crate) fn offset_into(
        &self,
        pieces: impl Iterator<Item = Piece>,
        pose: Pose,
        area: Rect,
    ) -> (f64, f64) {
        let matrix = pose.matrix(self.rules.turns);
        let mut shortest = kurbo::Vec2::new(f64::INFINITY, 0.0);
        for centre in pieces.map(|piece| matrix * self.cut.bounds(piece).center()) {
            let nearest = kurbo::Point::new(
                centre.x.max(area.x0).min(area.x1),
                centre.y.max(area.y0).min(area.y1),
            );
            let offset = nearest - centre;
            if offset.hypot2() < shortest.hypot2() {
                shortest = offset;
            }
            if offset.hypot2() == 0.0 {
                break;
            }
        }
        shortest.into()
    }
}
