//! The WebSocket protocol between players and the relay. Each message is a JSON object with a
//! `type` field.

use jigsvg_game::Move;
use jigsvg_geometry::Piece;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use crate::{Reason, Refusal};

/// The version of the WebSocket protocol.
pub const VERSION: u32 = 1;

/// A message that a player sends to the relay.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(tag = "type", rename_all = "lowercase")]
#[allow(missing_docs, reason = "each field is what its variant says")]
pub enum Request {
    /// Sets the player's display name.
    Name { name: String },
    /// Reports the position of the player's pointer.
    Pointer(Pointer),
    /// Replaces the set of regions that the player holds. `pieces` has one piece of each region.
    Hold { pieces: Vec<Piece> },
    /// Submits a move that the player has made.
    Move {
        #[serde(rename = "move")]
        #[schemars(schema_with = "move_schema")]
        played: Move,
    },
}

impl Request {
    /// Parses a player's JSON message, or returns a `Malformed` refusal. Every number in the result
    /// is finite, since JSON cannot express any other.
    pub fn read(text: &str) -> Result<Self, Refusal> {
        serde_json::from_str(text).map_err(|error| {
            // The parser's error can quote any amount of the input, so truncate it.
            let cause: String = error.to_string().chars().take(200).collect();
            Reason::Malformed.because(format!("the message cannot be read: {cause}"))
        })
    }
}

/// A pointer's position in table coordinates, and the transform by which the regions that it drags
/// have moved.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Pointer {
    pub x: f64,
    pub y: f64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(with = "serde_json::Value", extend("tsType" = "Matrix"))]
    pub motion: Option<[f64; 6]>,
}

/// A player's public state, which is sent to everyone at the table.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Player {
    pub id: String,
    /// The player's display name, which is empty until the player sets one.
    pub name: String,
    /// The player's number at the table, starting at 1. It determines the player's colour.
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

/// A message that the relay sends to players.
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

/// Adds the JSON schemas of the protocol's messages to `generator`. The TypeScript types that
/// `<jig-svg>` uses are generated from these schemas.
pub fn add_schemas(generator: &mut SchemaGenerator) {
    generator.subschema_for::<Request>();
    generator.subschema_for::<Notice<'_>>();
    generator.subschema_for::<Pointer>();
}

/// Returns a schema that refers to the hand-written TypeScript type `Move`. No detail is needed,
/// since the TypeScript passes moves to the engine without reading them.
fn move_schema(_: &mut SchemaGenerator) -> Schema {
    json_schema!({ "tsType": "Move" })
}

/// Returns a schema of a game's state that declares only the clock. The TypeScript reads nothing
/// else, and passes the state on to the engine.
fn state_schema(_: &mut SchemaGenerator) -> Schema {
    json_schema!({ "tsType": "{ clock: { milliseconds: number } }" })
}
