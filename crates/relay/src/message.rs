//! The messages on a table's socket, which are JSON with a `type`.

use jigsvg_game::Move;
use jigsvg_geometry::Piece;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use crate::{Reason, Refusal};

/// The version of these messages.
pub const VERSION: u32 = 1;

/// A message from a player.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(tag = "type", rename_all = "lowercase")]
#[allow(missing_docs, reason = "each field is what its variant says")]
pub enum Request {
    /// What they are called.
    Name { name: String },
    /// Where they point.
    Pointer(Pointer),
    /// A piece of each region that they hold from now on.
    Hold { pieces: Vec<Piece> },
    /// A move that they have made.
    Move {
        #[serde(rename = "move")]
        played: Move,
    },
}

impl Request {
    /// Reads a message. JSON has no infinite numbers, so none is in the result.
    pub fn read(text: &str) -> Result<Self, Refusal> {
        serde_json::from_str(text).map_err(|error| {
            // The parser may quote the input at any length.
            let cause: String = error.to_string().chars().take(200).collect();
            Reason::Malformed.because(format!("the message cannot be read: {cause}"))
        })
    }
}

/// A place on the table, and the matrix by which what is held there has moved.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pointer {
    pub x: f64,
    pub y: f64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub motion: Option<[f64; 6]>,
}

/// A player as everyone sees them.
#[derive(Clone, Debug, Serialize)]
pub struct Player {
    pub id: String,
    pub name: String,
    pub number: usize,
    pub host: bool,
    pub holds: Vec<Piece>,
}

#[derive(Serialize)]
pub struct PlayerPointer {
    pub id: String,
    #[serde(flatten)]
    pub pointer: Pointer,
}

/// A message from the relay.
#[derive(Serialize)]
#[serde(tag = "type", rename_all = "lowercase")]
pub enum Notice<'a> {
    Welcome {
        version: u32,
        you: &'a str,
        host: bool,
        state: Option<&'a RawValue>,
        players: Vec<&'a Player>,
    },
    Player {
        player: &'a Player,
    },
    Left {
        id: &'a str,
    },
    Pointers {
        pointers: Vec<PlayerPointer>,
    },
    Move {
        #[serde(rename = "move")]
        played: &'a Move,
        time: u64,
    },
    Refused {
        #[serde(flatten)]
        refusal: &'a Refusal,
        #[serde(rename = "move", skip_serializing_if = "Option::is_none")]
        played: Option<&'a Move>,
    },
    Alive,
}

impl Notice<'_> {
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).unwrap_or_default()
    }
}
