//! What the relay allows, and how long it waits.

use std::time::Duration;

/// The most tables at one relay.
pub const TABLES: usize = 1000;

/// The most players at one table.
pub const PLAYERS: usize = 32;

/// The most characters in a name.
pub const NAME_LENGTH: usize = 24;

/// How many messages a socket may send each second. A key that is held down makes about 100.
pub const MESSAGES_A_SECOND: u32 = 200;

/// How many it may send at once, as it does when a stalled connection clears.
pub const MESSAGES_AT_ONCE: u32 = 1000;

/// How many of a table's latest moves can be undone.
pub const UNDOS: usize = 10_000;

/// A table sends pointers at most this often.
pub const POINTER_INTERVAL: Duration = Duration::from_millis(50);

/// A hold ends when its player has sent no pointer and no hold for this long.
pub const IDLE_HOLD: Duration = Duration::from_secs(15);

/// The most of a gap between two moves that counts as time played.
pub const COUNTED_GAP: Duration = Duration::from_secs(60);

/// A socket is sent something at least this often, so that its page can tell when it is cut off.
pub const HEARTBEAT: Duration = Duration::from_secs(5);

/// A connection from which nothing has come for this long is dropped.
pub const SILENCE: Duration = Duration::from_secs(45);

/// The most bytes in a message to a table of this many pieces. It admits a move of every piece.
pub fn message_bytes(pieces: u32) -> usize {
    4096 + 200 * pieces as usize
}

/// The most bytes that may wait for a slow reader at such a table.
pub fn outbox_bytes(pieces: u32) -> usize {
    (1 << 20) + 8 * message_bytes(pieces)
}
