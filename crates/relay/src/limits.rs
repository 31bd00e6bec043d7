//! The relay's size limits, rate limits and timeouts.

use std::time::Duration;

/// The maximum number of tables that one relay serves.
pub const TABLES: usize = 1000;

/// The maximum number of players at one table.
pub const PLAYERS: usize = 32;

/// The maximum number of characters in a player's display name.
pub const NAME_LENGTH: usize = 24;

/// The sustained number of messages per second that a client may send on one socket. Holding down a
/// keyboard key produces about 100.
pub const MESSAGES_A_SECOND: u32 = 200;

/// The maximum number of messages that a client may send in one burst, such as when a stalled
/// connection recovers.
pub const MESSAGES_AT_ONCE: u32 = 1000;

/// The number of a table's most recent moves that can be undone.
pub const UNDOS: usize = 10_000;

/// The minimum time between two broadcasts of the players' pointer positions.
pub const POINTER_INTERVAL: Duration = Duration::from_millis(50);

/// The time after which a player's held regions are released, if the player has sent neither a
/// pointer message nor a hold message.
pub const IDLE_HOLD: Duration = Duration::from_secs(15);

/// The maximum time that the gap between two moves adds to the game's clock.
pub const COUNTED_GAP: Duration = Duration::from_secs(60);

/// The maximum time between two messages to a client. Regular messages let the client detect a lost
/// connection.
pub const HEARTBEAT: Duration = Duration::from_secs(5);

/// The time after which a client that makes no progress is dropped. Such a client has not finished
/// a request, has sent nothing on its WebSocket, or has read nothing of what waits for it.
pub const SILENCE: Duration = Duration::from_secs(45);

/// The maximum number of HTTP connections at a relay, not counting WebSockets.
pub const HTTP_CONNECTIONS: usize = 1024;

/// The maximum number of WebSockets at a relay: one for each seat of each table, and some for
/// players who are being refused or replaced.
pub const SOCKETS: usize = 40_000;

/// Returns the maximum size in bytes of a table's move log, for a puzzle with `pieces` pieces. A
/// move takes about 200 bytes.
pub fn log_bytes(pieces: u32) -> u64 {
    (64 << 20) + 4096 * u64::from(pieces)
}

/// Returns the maximum size in bytes of a client's message, for a puzzle with `pieces` pieces. The
/// limit is large enough for a move that lists every piece.
pub fn message_bytes(pieces: u32) -> usize {
    4096 + 200 * pieces as usize
}

/// Returns the maximum number of bytes that may be queued for one slow client, for a puzzle with
/// `pieces` pieces.
pub fn outbox_bytes(pieces: u32) -> usize {
    (1 << 20) + 8 * message_bytes(pieces)
}
