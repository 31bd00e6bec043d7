use std::collections::BTreeSet;

use jigsvg_geometry::{Cut, Matrix, Piece, set_of, sort_by_rank, sort_pieces};
use kurbo::Rect;
use serde::{Deserialize, Serialize};

use crate::history::History;
use crate::{Board, Move, PlayerView, Pose, Region, Seat, Table};

/// What a puzzle's author decides about play.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Rules {
    /// Steps in a full turn, from 1 to 360. With 1, regions do not turn.
    pub turns: u16,
    /// How near, in pixels, a region must be dropped to join another.
    pub snap: f64,
    /// Whether regions settle in their true place. A file that does not say is free.
    #[serde(default)]
    pub board: Board,
}

/// A puzzle being played. Every piece is in exactly one connected region.
#[derive(Clone, Debug)]
pub struct Game {
    pub(crate) cut: Cut,
    pub(crate) side: f64,
    pub(crate) rules: Rules,
    pub(crate) table: Table,
    /// Indexed by key. A region that has joined another is kept as it was, for undo.
    pub(crate) regions: Vec<Region>,
    /// The key of each piece's region.
    pub(crate) keys: Vec<Piece>,
    /// The depth that was last given out. The next region to be raised gets one more.
    pub(crate) front: u32,
    pub(crate) history: History,
    pub(crate) move_count: u64,
    /// The keys for [`Game::take_changed`].
    pub(crate) changed: BTreeSet<Piece>,
    pub(crate) view: PlayerView,
    /// The place of the one who plays here, if others may hear of their moves.
    pub(crate) seat: Option<Seat>,
}

/// Why stored regions make no [`Game`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages document the variants")]
pub enum StateError {
    #[error("its rules or its table are out of range")]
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
    /// A game with every piece in place, and none joined.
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

    /// A game with these regions, back to front.
    ///
    /// Fails if the rules or the table are out of range, or unless every piece is in exactly one
    /// region, which is connected and turned by a step of the rules.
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

    /// The cut being played.
    pub fn cut(&self) -> &Cut {
        &self.cut
    }

    /// The cut, without the game.
    pub fn into_cut(self) -> Cut {
        self.cut
    }

    /// The length of a typical piece's side.
    pub fn side(&self) -> f64 {
        self.side
    }

    /// The rules in force.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The rectangle that the regions must stay on.
    pub fn table(&self) -> Table {
        self.table
    }

    /// Every region, back to front.
    pub fn regions(&self) -> Vec<&Region> {
        let mut regions: Vec<_> = self.live_regions().collect();
        sort_by_rank(&mut regions, |region| [region.depth.into(), 0, 0]);
        regions
    }

    /// How many regions there are.
    pub fn region_count(&self) -> usize {
        self.live_regions().count()
    }

    /// The region that holds `piece`, if there is such a piece.
    pub fn region_of(&self, piece: Piece) -> Option<&Region> {
        self.keys.get(piece as usize).map(|&key| &self.regions[key as usize])
    }

    /// A region's matrix, from the picture to the table.
    pub fn matrix(&self, region: &Region) -> Matrix {
        region.pose.matrix(self.rules.turns)
    }

    /// Whether one region holds every piece.
    pub fn is_solved(&self) -> bool {
        self.region(0).piece_count() == self.keys.len()
    }

    /// The moves made since the game was created or resumed.
    pub fn log(&self) -> &[Move] {
        &self.history.log
    }

    /// How many times regions have been moved or turned, by a player, a replay or the solver.
    /// Undoing a move does not lower it.
    pub fn move_count(&self) -> u64 {
        self.move_count
    }

    /// Carries on the count of a game that was stored.
    pub fn set_move_count(&mut self, count: u64) {
        self.move_count = count;
    }

    /// Makes the present state the start: the log is emptied, and nothing can be undone. The count
    /// of moves stays.
    pub fn forget_moves(&mut self) {
        self.history = History::default();
    }

    /// The keys of regions that have moved, grown, come or gone since the last call.
    pub fn take_changed(&mut self) -> BTreeSet<Piece> {
        std::mem::take(&mut self.changed)
    }

    /// The region that holds `piece`, which must exist.
    pub(crate) fn region(&self, piece: Piece) -> &Region {
        &self.regions[self.keys[piece as usize] as usize]
    }

    /// The regions that have not been joined into another, in the order of their keys.
    pub(crate) fn live_regions(&self) -> impl Iterator<Item = &Region> {
        self.regions.iter().filter(|region| self.keys[region.key() as usize] == region.key())
    }

    pub(crate) fn bounds_on_table(&self, region: &Region) -> Rect {
        self.matrix(region).bounds(region.bounds)
    }

    /// The keys of the other regions that share an edge with `region`.
    pub(crate) fn neighbours(&self, region: &Region) -> BTreeSet<Piece> {
        let pieces = region.members.iter().flat_map(|&piece| self.cut.neighbours(piece));
        set_of(pieces.map(|piece| self.keys[piece as usize]).filter(|&key| key != region.key()))
    }

    /// The shortest translation that brings the centre of one of `pieces`, at `pose`, inside
    /// `area`. It is zero if one is inside already.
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
