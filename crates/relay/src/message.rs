//! The messages on a table's socket, which are JSON with a `type`.

use jigsvg_game::Move;
use jigsvg_geometry::Piece;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use crate::{Reason, Refusal};

/// The version of these messages.
pub const VERSION: u32 = 1;

/// A message from a player.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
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
        #[schemars(schema_with = "move_schema")]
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
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Pointer {
    pub x: f64,
    pub y: f64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(with = "serde_json::Value", extend("tsType" = "Matrix"))]
    pub motion: Option<[f64; 6]>,
}

/// A player as everyone sees them.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Player {
    pub id: String,
    /// Empty until the player gives a name.
    pub name: String,
    /// Counts from 1, and chooses the player's colour.
    pub number: usize,
    pub host: bool,
    /// One piece of each region that the player holds.
    pub holds: Vec<Piece>,
}

#[derive(Serialize, JsonSchema)]
pub struct PlayerPointer {
    pub id: String,
    #[serde(flatten)]
    pub pointer: Pointer,
}

/// A message from the relay.
#[derive(Serialize, JsonSchema)]
#[serde(tag = "type", rename_all = "lowercase")]
pub enum Notice<'a> {
    Welcome {
        #[schemars(extend("const" = VERSION))]
        version: u32,
        you: &'a str,
        host: bool,
        #[schemars(schema_with = "state_schema")]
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
        #[schemars(schema_with = "move_schema")]
        played: &'a Move,
        time: u64,
    },
    Refused {
        #[serde(flatten)]
        refusal: &'a Refusal,
        #[schemars(schema_with = "move_schema")]
        #[serde(default, rename = "move", skip_serializing_if = "Option::is_none")]
        played: Option<&'a Move>,
    },
    Alive,
}

impl Notice<'_> {
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).unwrap_or_default()
    }
}

/// Adds the schemas of the messages, from which the element's TypeScript types are generated.
pub fn add_schemas(generator: &mut SchemaGenerator) {
    generator.subschema_for::<Request>();
    generator.subschema_for::<Notice<'_>>();
    generator.subschema_for::<Pointer>();
}

/// The TypeScript passes a move to the engine unread, and has its own type for one.
fn move_schema(_: &mut SchemaGenerator) -> Schema {
    json_schema!({ "tsType": "Move" })
}

/// The TypeScript reads only the clock of a game's state, and passes the rest to the engine.
fn state_schema(_: &mut SchemaGenerator) -> Schema {
    json_schema!({ "tsType": "{ clock: { milliseconds: number } }" })
}
