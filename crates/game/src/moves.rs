//! Moves, and the one function through which they change a game.
//!
//! A move is a transaction: it is applied step by step, and rolled back if it breaks a rule.
//! Regions are disjoint sets with union by size. A join relabels the pieces of the smaller region,
//! so no piece is relabelled more than log₂ n times in a game, and its region is one lookup away.

use jigsvg_geometry::Piece;
use serde::{Deserialize, Serialize};

use crate::history::Step;
use crate::{Expectation, Game, Pose, Table};

/// Leeway in pixels when a move is checked, since its poses have been rounded.
const LEEWAY: f64 = 0.1;

/// One thing that a player did, recorded by its outcome.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Move {
    /// What the player meant by it.
    #[serde(rename = "move")]
    pub kind: MoveKind,
    /// The player who made it, if it is a shared move.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub by: Option<String>,
    /// The new table, if it changed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub table: Option<Table>,
    /// The regions that were brought to the front and put down, in order.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub regions: Vec<Placement>,
    /// For a shared move: each region that it names, as its player saw it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub expects: Vec<Expectation>,
    /// For the first move of a game: the scatter that it was made on, since each window has its own.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub layout: Option<Box<Move>>,
}

impl Move {
    /// A move that is not shared.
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
    /// A region only came to the front. Undo passes over these.
    Raise,
    /// The table was laid out afresh. Nothing before it can be undone.
    Scatter,
    /// Loose pieces were put in rows, or regions were brought into view.
    Tidy,
    /// The last move was taken back.
    Undo,
    /// The last move taken back was made again.
    Redo,
    /// Every region was taken apart, and the pieces were scattered.
    Restart,
}

/// Where one region ended up.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Placement {
    /// Any piece of the region.
    pub piece: Piece,
    /// Its pose after joining.
    pub pose: Pose,
    /// A piece of each region that it joined.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub joins: Vec<Piece>,
    /// In a shared undo: the pieces that leave the region, and alone take this pose.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub parts: Vec<Piece>,
}

impl Placement {
    /// The region of `piece` at `pose`, joined to nothing.
    pub fn new(piece: Piece, pose: Pose) -> Self {
        Self { piece, pose, joins: Vec::new(), parts: Vec::new() }
    }

    /// A piece of each region that it names.
    pub(crate) fn named(&self) -> impl Iterator<Item = Piece> {
        [self.piece].into_iter().chain(self.joins.iter().copied())
    }
}

/// Why a [`Move`] is against the rules.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages document the variants")]
pub enum MoveError {
    #[error("there is no piece {piece}; this puzzle has pieces 0 to {last}")]
    UnknownPiece { piece: Piece, last: Piece },
    #[error("it names no piece; a move lists the regions that it places")]
    Empty,
    #[error("piece {0} is turned by a step that this puzzle's rules do not have")]
    Turn(Piece),
    #[error("it leaves piece {0} off the table")]
    OffTable(Piece),
    #[error(
        "pieces {0} and {1} cannot join: their regions must be neighbours, turned alike and close together"
    )]
    Join(Piece, Piece),
    #[error("it moves piece {0}, which is locked in its place")]
    Locked(Piece),
    #[error("there is no move to undo or redo")]
    NoHistory,
    #[error("the puzzle's pieces do not all connect, so it cannot be finished")]
    Unfinishable,
    #[error("it no longer applies, since the region of piece {0} has changed")]
    Stale(Piece),
    #[error("it does not say what it expects of piece {0}")]
    Unexpected(Piece),
    #[error("it splits the region of piece {0}, and is no undo of a join")]
    Split(Piece),
    #[error("it makes the table too large")]
    LargeTable,
}

impl Game {
    /// Makes a recorded move exactly as it stands, without snapping it again.
    ///
    /// Fails, and changes nothing, if the move is against the rules.
    pub fn play(&mut self, played: Move) -> Result<(), MoveError> {
        match (&played.by, &self.seat) {
            (Some(_), _) => self.play_shared(played),
            (None, Some(_)) => self.play_from_seat(played),
            (None, None) => self.play_alone(played),
        }
    }

    /// Makes a move that is not shared. Undo and redo then work on the game's own stacks.
    pub(crate) fn play_alone(&mut self, played: Move) -> Result<(), MoveError> {
        match played.kind {
            MoveKind::Undo => self.apply_undo()?,
            MoveKind::Redo => self.apply_redo()?,
            _ => {
                let steps = self.apply(&played)?;
                self.history.remember(&played, steps);
            }
        }
        self.count(&played);
        self.history.log.push(played);
        Ok(())
    }

    /// Brings the count of moves up to date.
    pub(crate) fn count(&mut self, played: &Move) {
        match played.kind {
            MoveKind::Drop => self.move_count = self.move_count.saturating_add(1),
            MoveKind::Restart => self.move_count = 0,
            _ => {}
        }
    }

    /// Changes the regions, and gives the steps that would change them back.
    pub(crate) fn apply(&mut self, played: &Move) -> Result<Vec<Step>, MoveError> {
        let mut steps = vec![Step::Table(self.table, self.front)];
        if let Err(error) = self.place_all(played, &mut steps) {
            self.revert(&steps);
            return Err(error);
        }
        if self.is_solved() {
            // A finished picture goes upright into its own place.
            self.put(self.keys[0], Pose::default(), self.region(0).depth, &mut steps);
        }
        Ok(steps)
    }

    /// Sets the table and places each region. After a failure, the caller must revert `steps`.
    fn place_all(&mut self, played: &Move, steps: &mut Vec<Step>) -> Result<(), MoveError> {
        if let Some(layout) = played.layout.as_deref().filter(|_| self.is_unbegun()) {
            self.place_all(layout, steps)?;
        }
        self.table = match played.by {
            Some(_) => self.check_shared(played)?,
            None => played.table.unwrap_or(self.table),
        };
        if played.kind == MoveKind::Restart {
            self.take_apart(steps);
        }
        for placement in &played.regions {
            self.check(placement, played.kind)?;
            self.part(placement, played.kind, steps)?;
            self.place(placement, played.by.is_some(), steps)?;
        }
        self.check_parts(steps)?;
        // A new table must still hold the regions that did not move.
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

    /// Refuses a piece or a turn that does not exist, and moving what is locked.
    fn check(&self, placement: &Placement, kind: MoveKind) -> Result<(), MoveError> {
        let &Placement { piece, pose, ref joins, .. } = placement;
        joins.iter().chain([&piece]).try_for_each(|&piece| self.check_piece(piece))?;
        if pose.turn >= self.rules.turns {
            return Err(MoveError::Turn(piece));
        }
        // A new game's pieces all lie in place until they are scattered.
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

    /// Brings one region to the front at its new pose, and makes its joins.
    fn place(
        &mut self,
        placement: &Placement,
        is_shared: bool,
        steps: &mut Vec<Step>,
    ) -> Result<(), MoveError> {
        let &Placement { piece, pose, ref joins, .. } = placement;
        self.front += 1;
        self.put(self.keys[piece as usize], pose, self.front, steps);
        for &other in joins {
            let (ours, theirs) = (self.region(piece), self.region(other));
            // Another player may have joined two of these neighbours meanwhile.
            if is_shared && ours.key() == theirs.key() {
                continue;
            }
            let (small, large) = if ours.piece_count() > theirs.piece_count() {
                (theirs, ours)
            } else {
                (ours, theirs)
            };
            // Both were within one snap of where the region was let go, so within two of each other.
            if !theirs.pose.is_near(pose, 2.0 * self.rules.snap + LEEWAY)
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

    /// Whether the region of `piece` has the centre of any of its pieces on the table.
    pub(crate) fn is_on_table(&self, piece: Piece) -> bool {
        let region = self.region(piece);
        let table = self.table.rect().inflate(LEEWAY, LEEWAY);
        self.offset_into(region.members.iter().copied(), region.pose, table) == (0.0, 0.0)
    }

    /// Sets a region's pose and depth.
    fn put(&mut self, key: Piece, pose: Pose, depth: u32, steps: &mut Vec<Step>) {
        let region = &mut self.regions[key as usize];
        steps.push(Step::Put { key, pose: region.pose, depth: region.depth });
        (region.pose, region.depth) = (pose, depth);
        self.changed.insert(key);
    }

    /// Adds the pieces of region `small` to region `large`.
    fn join(&mut self, small: Piece, large: Piece, steps: &mut Vec<Step>) {
        let smaller = self.regions[small as usize].clone();
        let larger = &mut self.regions[large as usize];
        steps.push(Step::Join { small, large, bounds: larger.bounds });
        larger.bounds = larger.bounds.union(smaller.bounds);
        larger.members.extend(&smaller.members);
        smaller.members.iter().for_each(|&piece| self.keys[piece as usize] = large);
        self.changed.insert(small);
    }
}
