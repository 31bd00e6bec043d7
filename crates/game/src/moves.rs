//! Moves, and [`Game::play`], which validates a move and applies it to a game.
//!
//! A move is a transaction: it is applied step by step, and rolled back if it breaks a rule.
//! Regions are disjoint sets with union by size. A join reassigns the pieces of the smaller region,
//! so no piece is reassigned more than log₂ n times in a game, and finding a piece's region takes
//! one lookup.

use jigsvg_geometry::Piece;
use serde::{Deserialize, Serialize};

use crate::history::RollbackStep;
use crate::{Expectation, Game, Pose, Table};

/// The tolerance in pixels when a move's positions are validated, which allows for the rounding of
/// its poses.
const POSITION_TOLERANCE: f64 = 0.1;

/// One action of a player, recorded as its outcome (where regions ended up) and not as a gesture.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Move {
    /// The kind of action that the player took, such as a drop or an undo.
    #[serde(rename = "move")]
    pub kind: MoveKind,
    /// The id of the player who made the move, or `None` if the move is not shared with other
    /// players.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub by: Option<String>,
    /// The table's rectangle after the move, or `None` if the move does not change it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub table: Option<Table>,
    /// The regions that the move brings to the front and puts down, in order.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub regions: Vec<Placement>,
    /// The size and pose that each region in the move had when the player made it. Only moves that
    /// are shared with other players have these preconditions.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub expects: Vec<Expectation>,
    /// The move that scattered the pieces before this move was made. Each player's browser window
    /// starts with its own scatter, so the first move that is sent to other players includes the
    /// sender's scatter. Later moves have `None`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub layout: Option<Box<Move>>,
}

impl Move {
    /// Creates a local move, which has no player id and no preconditions.
    pub fn new(kind: MoveKind, table: Option<Table>, regions: Vec<Placement>) -> Self {
        Self { kind, by: None, table, regions, expects: Vec::new(), layout: None }
    }
}

/// The kinds of [`Move`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum MoveKind {
    /// Regions were moved or turned.
    Drop,
    /// A region was brought to the front without moving. Undo skips these moves.
    Raise,
    /// The unjoined pieces were scattered on a new table. No earlier move can be undone.
    Scatter,
    /// Unjoined pieces were put in rows, or regions were moved into the visible part of the table.
    Tidy,
    /// The last move was undone.
    Undo,
    /// The last undone move was made again.
    Redo,
    /// Every region was taken apart, and the pieces were scattered.
    Restart,
}

/// The outcome of a move for one region: its new pose, and the regions that it joined or split
/// from.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Placement {
    /// Any piece of the region that is placed, which identifies the region.
    pub piece: Piece,
    /// The region's rotation and translation on the table, after any joins.
    pub pose: Pose,
    /// One piece from each of the other regions that the placed region joined.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub joins: Vec<Piece>,
    /// The pieces that split off from the region when a join is undone in a shared game. Only these
    /// pieces take the new pose.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub parts: Vec<Piece>,
}

impl Placement {
    /// Creates a placement that puts the region containing `piece` at `pose`, without joining or
    /// splitting it.
    pub fn new(piece: Piece, pose: Pose) -> Self {
        Self { piece, pose, joins: Vec::new(), parts: Vec::new() }
    }

    /// Returns one piece from each region that the placement involves: the placed region, and then
    /// the regions that it joins.
    pub(crate) fn named(&self) -> impl Iterator<Item = Piece> {
        [self.piece].into_iter().chain(self.joins.iter().copied())
    }
}

/// The reason why a [`Move`] is against the rules.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages document the variants")]
pub enum MoveError {
    #[error("there is no piece {piece}; this puzzle has pieces 0 to {last}")]
    UnknownPiece { piece: Piece, last: Piece },
    #[error("the move names no piece; a move lists the regions that it places")]
    Empty,
    #[error("piece {0} is turned by a step that this puzzle's rules do not have")]
    Turn(Piece),
    #[error("the move leaves piece {0} off the table")]
    OffTable(Piece),
    #[error(
        "pieces {0} and {1} cannot join: their regions must be neighbours, turned alike and close together"
    )]
    Join(Piece, Piece),
    #[error("piece {0} is locked in its place, and cannot be moved")]
    Locked(Piece),
    #[error("there is no move to undo or redo")]
    NoHistory,
    #[error("the puzzle's pieces do not all connect, so it cannot be finished")]
    Unfinishable,
    #[error("the move no longer applies, since the region of piece {0} has changed")]
    Stale(Piece),
    #[error("the move does not say what it expects of piece {0}")]
    Unexpected(Piece),
    #[error("the move splits the region of piece {0}, and is not the undo of a join")]
    Split(Piece),
    #[error("the move makes the table too large")]
    LargeTable,
}

impl Game {
    /// Applies the move `played` exactly as it was recorded, without snapping it again.
    ///
    /// Fails, and changes nothing, if the move is against the rules.
    pub fn play(&mut self, played: Move) -> Result<(), MoveError> {
        match (&played.by, &self.seat) {
            (Some(_), _) => self.play_shared(played),
            (None, Some(_)) => self.play_from_seat(played),
            (None, None) => self.play_alone(played),
        }
    }

    /// Applies and logs a move that is not shared with other players. Undo and redo moves use the
    /// game's own undo and redo stacks.
    pub(crate) fn play_alone(&mut self, played: Move) -> Result<(), MoveError> {
        match played.kind {
            MoveKind::Undo => self.apply_undo()?,
            MoveKind::Redo => self.apply_redo()?,
            _ => {
                let steps = self.apply(&played)?;
                self.history.remember(&played, steps);
            }
        }
        self.count_move(&played);
        self.history.log.push(played);
        Ok(())
    }

    /// Updates the move counter for `played`: a drop adds one, and a restart resets the counter.
    pub(crate) fn count_move(&mut self, played: &Move) {
        match played.kind {
            MoveKind::Drop => self.move_count = self.move_count.saturating_add(1),
            MoveKind::Restart => self.move_count = 0,
            _ => {}
        }
    }

    /// Applies `played` to the regions and the table, and returns the steps that would roll it
    /// back. Changes nothing on failure.
    pub(crate) fn apply(&mut self, played: &Move) -> Result<Vec<RollbackStep>, MoveError> {
        let mut steps = vec![RollbackStep::Table(self.table, self.front)];
        if let Err(error) = self.place_all(played, &mut steps) {
            self.revert(&steps);
            return Err(error);
        }
        if self.is_solved() {
            // When the puzzle is solved, move the picture upright on to the board.
            self.put(self.keys[0], Pose::default(), self.region(0).depth, &mut steps);
        }
        Ok(steps)
    }

    /// Sets the table and places each region as `played` says, recording in `steps` how to roll
    /// back. After a failure, the caller must revert `steps`.
    fn place_all(&mut self, played: &Move, steps: &mut Vec<RollbackStep>) -> Result<(), MoveError> {
        if let Some(layout) = played.layout.as_deref().filter(|_| self.is_unstarted()) {
            self.place_all(layout, steps)?;
        }
        self.table = match played.by {
            Some(_) => self.check_shared(played)?,
            None => played.table.unwrap_or(self.table),
        };
        if played.kind == MoveKind::Restart {
            self.split_all(steps);
        }
        for placement in &played.regions {
            self.check(placement, played.kind)?;
            self.split_off(placement, played.kind, steps)?;
            self.place(placement, played.by.is_some(), steps)?;
        }
        self.check_splits(steps)?;
        // A new table must still contain the regions that did not move.
        if played.table.is_some() {
            let stranded = self.live_regions().find(|region| !self.is_on_table(region.key()));
            if let Some(region) = stranded {
                return Err(MoveError::OffTable(region.key()));
            }
        }
        if played.regions.is_empty() {
            return Err(MoveError::Empty);
        }
        if self.table.rect().area() == 0.0 {
            return Err(MoveError::OffTable(0));
        }
        Ok(())
    }

    /// Fails if `placement` refers to a piece or a rotation step that does not exist, or moves a
    /// locked region.
    fn check(&self, placement: &Placement, kind: MoveKind) -> Result<(), MoveError> {
        let &Placement { piece, pose, ref joins, .. } = placement;
        joins.iter().chain([&piece]).try_for_each(|&piece| self.check_piece(piece))?;
        if pose.turn >= self.rules.turns {
            return Err(MoveError::Turn(piece));
        }
        // In a new game every piece lies in its solved position, and so may count as locked. A
        // scatter, restart or undo may therefore move locked pieces.
        let is_free = matches!(kind, MoveKind::Scatter | MoveKind::Restart | MoveKind::Undo);
        let leaves_the_board = pose != Pose::default() && !is_free;
        let mut moved = joins.iter().chain([&piece]).filter(|_| leaves_the_board);
        match moved.find(|&&piece| self.is_locked(self.region(piece))) {
            Some(&piece) => Err(MoveError::Locked(piece)),
            None => Ok(()),
        }
    }

    pub(crate) fn check_piece(&self, piece: Piece) -> Result<(), MoveError> {
        let last = self.cut.piece_count() - 1;
        if piece > last { Err(MoveError::UnknownPiece { piece, last }) } else { Ok(()) }
    }

    /// Brings the region in `placement` to the front at its new pose, and joins it to the regions
    /// that the placement lists.
    fn place(
        &mut self,
        placement: &Placement,
        is_shared: bool,
        steps: &mut Vec<RollbackStep>,
    ) -> Result<(), MoveError> {
        let &Placement { piece, pose, ref joins, .. } = placement;
        self.front += 1;
        self.put(self.keys[piece as usize], pose, self.front, steps);
        for &other in joins {
            let (ours, theirs) = (self.region(piece), self.region(other));
            // Another player may already have joined two of the listed regions to each other.
            if is_shared && ours.key() == theirs.key() {
                continue;
            }
            let (small, large) = if ours.piece_count() > theirs.piece_count() {
                (theirs, ours)
            } else {
                (ours, theirs)
            };
            // Both regions were within the snap distance of the drop position, so they are within
            // twice that distance of each other.
            if !theirs.pose.is_near(pose, 2.0 * self.rules.snap + POSITION_TOLERANCE)
                || !self.neighbours(small).contains(&large.key())
            {
                return Err(MoveError::Join(piece, other));
            }
            let (small, large, depth) = (small.key(), large.key(), large.depth);
            self.put(large, pose, depth, steps);
            self.join(small, large, steps);
        }
        if self.is_on_table(piece) { Ok(()) } else { Err(MoveError::OffTable(piece)) }
    }

    /// Returns whether the region containing `piece` has the centre of at least one of its pieces
    /// on the table.
    pub(crate) fn is_on_table(&self, piece: Piece) -> bool {
        let region = self.region(piece);
        let table = self.table.rect().inflate(POSITION_TOLERANCE, POSITION_TOLERANCE);
        self.offset_into(region.members.iter().copied(), region.pose, table) == (0.0, 0.0)
    }

    /// Sets the pose and depth of the region `key`, and records the old values in `steps`.
    fn put(&mut self, key: Piece, pose: Pose, depth: u32, steps: &mut Vec<RollbackStep>) {
        let region = &mut self.regions[key as usize];
        steps.push(RollbackStep::Put { key, pose: region.pose, depth: region.depth });
        (region.pose, region.depth) = (pose, depth);
        self.changed.insert(key);
    }

    /// Merges the region `small` into the region `large`, and records the join in `steps`.
    fn join(&mut self, small: Piece, large: Piece, steps: &mut Vec<RollbackStep>) {
        let smaller = self.regions[small as usize].clone();
        let larger = &mut self.regions[large as usize];
        steps.push(RollbackStep::Join { small, large, bounds: larger.bounds });
        larger.bounds = larger.bounds.union(smaller.bounds);
        larger.members.extend(&smaller.members);
        smaller.members.iter().for_each(|&piece| self.keys[piece as usize] = large);
        self.changed.insert(small);
    }
}
