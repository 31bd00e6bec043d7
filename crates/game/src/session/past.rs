//! A session's recent past, which a stored game keeps so that it can still be rolled back.
//!
//! A peer's move may be on its way while the page reloads, and may belong before moves that the
//! stored game already has.

use super::seat::Entry;
use super::{Session, SyncMode};
use crate::{Game, Move};

/// The number of recent moves that a stored game keeps.
const KEPT_MOVES: usize = 32;

impl Session {
    /// Returns the most recent shared moves, and the game as it was before them. Returns `None` if
    /// there are none, or if no other player has moved in all that time.
    pub fn recent_past(&self) -> Option<(Game, Vec<Move>)> {
        let timeline = &self.seat.timeline;
        let recent = timeline.range(timeline.len().saturating_sub(KEPT_MOVES)..);
        let mut game = match (self.seat.mode, &self.seat.origin) {
            _ if timeline.is_empty() => return None,
            (SyncMode::Peers, _) => self.game.clone(),
            (SyncMode::Alone, Some((origin, _))) if timeline.len() <= KEPT_MOVES => origin.clone(),
            _ => return None,
        };
        for applied in recent.clone().rev().filter_map(|entry| entry.applied.as_ref()) {
            game.revert(applied);
        }
        Some((game, recent.map(|entry| entry.played.clone()).collect()))
    }

    /// Restores the result of [`Session::recent_past`], straight after the game has been resumed.
    /// The moves are applied again only when another player's move arrives.
    pub fn set_recent_past(&mut self, game: Game, moves: Vec<Move>) {
        if self.seat.mode == SyncMode::Alone {
            self.seat.unlogged_until = moves.last().and_then(|played| played.sequence);
            self.seat.origin = Some((game, self.log.len()));
            self.seat.timeline = moves.into_iter().map(Entry::new).collect();
        }
    }
}
