//! The data types in which the engine describes a game to the TypeScript.

use std::collections::BTreeMap;

use jigsvg_document::{Look, Text};
use jigsvg_game::{Rules, Table};
use serde::Serialize;
use tsify::Tsify;

/// The properties of a puzzle that stay constant throughout a game.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct PuzzleInfo {
    pub id: String,
    pub id_prefix: String,
    /// The number of pieces in the puzzle.
    pub pieces: u32,
    /// Each piece's name, which may be empty. The list is empty if no piece has a name.
    pub names: Vec<String>,
    /// Whether the cut has a word, for which the seams stay when the puzzle is finished.
    pub has_word: bool,
    pub picture: Rect,
    /// The outline of the whole puzzle, as SVG path data.
    pub shape: String,
    /// The length of a typical piece's side, in picture pixels.
    pub side: f64,
    pub rules: Rules,
    pub look: Look,
    pub text: Text,
    /// The player's built-in interface strings in the puzzle's language, by key.
    pub translation: BTreeMap<String, String>,
}

/// The state of a game that moves can change, apart from the regions.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Status {
    pub table: Table,
    /// The time played in milliseconds, as last set on the engine.
    pub milliseconds: u64,
    pub moves: u64,
    pub hints: u64,
    /// Whether the player has turned on the guide, a solving aid, at any time during this game.
    pub guided: bool,
    /// The number of pieces that count as done, by being joined or placed on the board.
    pub progress: usize,
    pub solved: bool,
    /// Whether the pieces are still where they were scattered, so that they may be laid out again.
    pub unplayed: bool,
    pub can_undo: bool,
    pub can_redo: bool,
    /// Whether this is a multiplayer game, in which a client must not rearrange the table to suit
    /// its own window.
    pub shared: bool,
    /// The number of this player's moves that await confirmation in a multiplayer game.
    pub waiting: usize,
    /// The number of this player's moves that were shown and then rolled back.
    pub refusals: u32,
    /// The highest sequence number of any move that this player has made or received.
    pub sequence: u32,
    /// Whether the loose pieces that have no edge on the puzzle's border are hidden.
    pub edges_only: bool,
    /// Whether the player closed the tray on a small screen, so that it must not open by itself.
    pub tray_dismissed: bool,
    /// The piece that is being dragged out of the tray, and that the tray therefore does not show.
    pub lifted: Option<u32>,
}

/// The regions that have changed since the previous call of `takeChanges`.
#[derive(Serialize, Tsify)]
pub struct Changes {
    /// The keys of the regions that no longer exist, because they were joined to another region.
    pub gone: Vec<u32>,
    pub regions: Vec<Region>,
}

#[derive(Serialize, Tsify)]
pub struct Region {
    /// The piece that identifies the region, until the region joins a larger one.
    pub key: u32,
    pub pieces: Vec<u32>,
    /// The region's stacking order. A region of greater depth is drawn in front.
    pub depth: u32,
    /// The region's clockwise rotation, in steps. The game's rules set the number of steps in a
    /// full turn.
    pub turn: u16,
    /// The affine transform from picture coordinates to table coordinates.
    pub matrix: [f64; 6],
    /// The region's matrix, formatted as a puzzle file writes it in the `transform` attribute of
    /// the region's SVG group.
    pub transform: String,
    /// The region's bounding box, in table coordinates.
    pub bounds: Rect,
    /// Whether the region is a single unjoined piece that has no edge on the puzzle's border and is
    /// not placed on the board.
    pub inner: bool,
    /// Whether the region has snapped into its correct place on the board.
    pub placed: bool,
    pub locked: bool,
}

#[derive(Serialize, Tsify)]
pub struct Rect {
    pub x: f64,
    pub y: f64,
    pub width: f64,
    pub height: f64,
}

impl From<kurbo::Rect> for Rect {
    fn from(rect: kurbo::Rect) -> Self {
        Self { x: rect.x0, y: rect.y0, width: rect.width(), height: rect.height() }
    }
}
