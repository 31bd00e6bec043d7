use jigsvg_game::MoveError;
use schemars::JsonSchema;
use serde::Serialize;

/// Why a message changed nothing.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Refusal {
    /// For programs.
    pub reason: Reason,
    /// For people, in English.
    pub message: String,
}

/// The kinds of [`Refusal`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Reason {
    /// Another move has changed a region that the move names.
    Stale,
    /// It is against the rules.
    Illegal,
    /// Another player holds the region.
    Held,
    /// Only the host may make the move.
    HostOnly,
    /// The move could not be stored.
    Storage,
    /// The player's hold has ended, since they did nothing with it.
    Idle,
    /// It is no message.
    Malformed,
    /// The message is too large. The socket is closed.
    TooLarge,
    /// Messages came too fast. The socket is closed.
    Flood,
    /// The table has no free place. The socket is closed.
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
        reason.because(format!("the move is refused: {error}"))
    }
}
