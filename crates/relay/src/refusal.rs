use jigsvg_game::MoveError;
use schemars::JsonSchema;
use serde::Serialize;

/// The relay's explanation of why it rejected a player's message.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Refusal {
    /// The machine-readable cause of the refusal.
    pub reason: Reason,
    /// A human-readable explanation of the refusal, in English.
    pub message: String,
}

/// The kinds of [`Refusal`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Reason {
    /// The move is out of date: another move has since changed a region that it refers to.
    Stale,
    /// The move or hold breaks the rules of the game.
    Illegal,
    /// Another player holds the region.
    Held,
    /// Only the host may make the move.
    HostOnly,
    /// The relay could not write the move to its log.
    Storage,
    /// The regions that the player held were released, because the player was inactive.
    Idle,
    /// The data received could not be parsed as a message.
    Malformed,
    /// The message exceeds the size limit. The relay closes the socket.
    TooLarge,
    /// The player exceeded the rate limit on messages. The relay closes the socket.
    Flood,
    /// The table already has the maximum number of players. The relay closes the socket.
    Full,
}

impl Reason {
    pub(crate) fn because(self, message: impl Into<String>) -> Refusal {
        Refusal { reason: self, message: message.into() }
    }
}

impl From<MoveError> for Refusal {
    fn from(error: MoveError) -> Self {
        let is_stale = matches!(error, MoveError::Stale(_));
        let reason = if is_stale { Reason::Stale } else { Reason::Illegal };
        reason.because(error.to_string())
    }
}
