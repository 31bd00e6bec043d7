use std::collections::BTreeSet;

use jigsvg_geometry::{Cut, Matrix, Piece, set_of, sort_by_rank, sort_pieces};
use kurbo::Rect;
use serde::{Deserialize, Serialize};

use crate::history::History;
use crate::{Board, Move, PlayerView, Pose, Region, Seat, Table};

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
    pub(crate) cut: Cut,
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
    pub(crate) history: History,
    pub(crate) move_count: u64,
    /// The keys of the regions that have changed since the last call to [`Game::take_changed`].
    pub(crate) changed: BTreeSet<Piece>,
    pub(crate) view: PlayerView,
    /// The local player's state for sharing moves, or `None` if moves are never sent to other
    /// players.
    pub(crate) seat: Option<Seat>,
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
    pub fn new(cut: Cut, rules: Rules) -> Self {
        let keys: Vec<Piece> = (0..cut.piece_count()).collect();
        let alone = |&key: &Piece| Region::new(&cut, vec![key], Pose::default(), key);
        let side = cut.side();
        let margin = side.max(cut.picture().size().max_side() / 8.0);
        Self {
            table: Table::around(cut.picture().inflate(margin, margin)),
            rules: Rules { turns: rules.turns.clamp(1, 360), ..rules },
            regions: keys.iter().map(alone).collect(),
            front: cut.piece_count() - 1,
            history: History::default(),
            move_count: 0,
            changed: BTreeSet::new(),
            view: PlayerView::default(),
            seat: None,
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
        cut: Cut,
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

    /// Consumes the game, and returns its cut.
    pub fn into_cut(self) -> Cut {
        self.cut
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

    /// Returns the moves that have been made since the game was created or resumed.
    pub fn log(&self) -> &[Move] {
        &self.history.log
    }

    /// Returns the number of times that regions have been moved or rotated, by a player, a replay
    /// or the solver. Undoing a move does not lower the count.
    pub fn move_count(&self) -> u64 {
        self.move_count
    }

    /// Sets the move counter, so that a restored game continues from its stored count.
    pub fn set_move_count(&mut self, count: u64) {
        self.move_count = count;
    }

    /// Clears the log and the undo history, so that the current state becomes the starting state.
    /// The move counter is kept.
    pub fn forget_moves(&mut self) {
        self.history = History::default();
    }

    /// Returns the keys of the regions that have moved, grown, appeared or disappeared since the
    /// last call, and clears that record.
    pub fn take_changed(&mut self) -> BTreeSet<Piece> {
        std::mem::take(&mut self.changed)
    }

    /// Returns the region that contains `piece`. Panics if the piece does not exist.
    pub(crate) fn region(&self, piece: Piece) -> &Region {
        &self.regions[self.keys[piece as usize] as usize]
    }

    /// Returns the current regions in key order, skipping the old entries of regions that were
    /// merged into others.
    pub(crate) fn live_regions(&self) -> impl Iterator<Item = &Region> {
        self.regions.iter().filter(|region| self.keys[region.key() as usize] == region.key())
    }

    pub(crate) fn bounds_on_table(&self, region: &Region) -> Rect {
        self.matrix(region).bounds(region.bounds)
    }

    /// Returns the keys of the other regions that share an edge of the cut with `region`.
    pub(crate) fn neighbours(&self, region: &Region) -> BTreeSet<Piece> {
        let pieces = region.members.iter().flat_map(|&piece| self.cut.neighbours(piece));
        set_of(pieces.map(|piece| self.keys[piece as usize]).filter(|&key| key != region.key()))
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
