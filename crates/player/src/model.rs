//! What the TypeScript is told of a game.

use std::collections::BTreeMap;

use jigsvg_document::{Look, Text};
use jigsvg_game::{Rules, Table};
use serde::Serialize;
use tsify::Tsify;

/// What never changes during a game.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct About {
    pub id: String,
    pub id_prefix: String,
    /// How many pieces there are.
    pub pieces: u32,
    pub picture: Rect,
    /// The outline of the whole puzzle, as path data.
    pub shape: String,
    /// The length of a typical piece's side.
    pub side: f64,
    pub rules: Rules,
    pub look: Look,
    pub text: Text,
    /// The built-in strings of the text's language.
    pub translation: BTreeMap<String, String>,
}

/// What a move can change, apart from the regions.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Status {
    pub table: Table,
    /// The time played, as the engine was last told it.
    pub milliseconds: u64,
    pub moves: u64,
    pub hints: u64,
    /// Whether the guide has been on during play.
    pub guided: bool,
    /// How many pieces count as done.
    pub progress: usize,
    pub solved: bool,
    /// Whether the pieces lie as they were scattered, and so may be laid out again.
    pub unplayed: bool,
    pub can_undo: bool,
    pub can_redo: bool,
    /// Whether others are playing too, so that no window may lay the table out for itself.
    pub shared: bool,
    /// How many of this player's moves have not come back yet, and how many have been taken back.
    pub waiting: usize,
    pub refusals: u32,
}

/// The regions that have changed since the engine was last asked.
#[derive(Serialize, Tsify)]
pub struct Changes {
    /// The keys of those that have joined another.
    pub gone: Vec<u32>,
    pub regions: Vec<Region>,
}

#[derive(Serialize, Tsify)]
pub struct Region {
    /// The piece that names it until it joins a larger one.
    pub key: u32,
    pub pieces: Vec<u32>,
    /// Regions of greater depth lie in front.
    pub depth: u32,
    /// Steps clockwise.
    pub turn: u16,
    /// From the picture to the table.
    pub matrix: [f64; 6],
    /// That matrix as the file writes it, for the group's attribute.
    pub transform: String,
    /// Its box on the table.
    pub bounds: Rect,
    /// Whether it is one loose piece with no edge on the border, and is not on the board.
    pub inner: bool,
    /// Whether it has settled on the board.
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
