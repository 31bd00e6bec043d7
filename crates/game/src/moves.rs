//! Moves, in the form in which they are logged and sent between players.

use jigsvg_geometry::Piece;
use serde::{Deserialize, Serialize};

use crate::{Expectation, Pose, Table};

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
    /// The Lamport timestamp of a shared move: one more than that of any move that its player had
    /// made or received. Together with `by`, it identifies the move.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub sequence: Option<u32>,
    /// For a shared undo, the `sequence` of the player's move that it reverses.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub undoes: Option<u32>,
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
        let (by, sequence, undoes, expects, layout) = Default::default();
        Self { kind, by, sequence, undoes, table, regions, expects, layout }
    }

    /// Returns one piece from each region that the move places or joins.
    pub(crate) fn named(&self) -> impl Iterator<Item = Piece> {
        self.regions.iter().flat_map(Placement::named)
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
    /// One piece from each neighbour that the region does not join, although it fits exactly. Such
    /// a neighbour was hidden from the player, or lay unjoined there before an undone move.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub apart: Vec<Piece>,
    /// The pieces that split off from the region when a join is undone in a shared game. Only these
    /// pieces take the new pose.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub parts: Vec<Piece>,
}

impl Placement {
    /// Creates a placement that puts the region containing `piece` at `pose`, without joining or
    /// splitting it.
    pub fn new(piece: Piece, pose: Pose) -> Self {
        Self { piece, pose, joins: Vec::new(), apart: Vec::new(), parts: Vec::new() }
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
