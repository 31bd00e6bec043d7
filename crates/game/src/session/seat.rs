//! The local player's place in a shared game, called a seat, and sending that player's moves.
//!
//! A local move is applied at once, and put in the outbox for the other players. It also goes on the
//! timeline: the list of moves whose order is not final, since a move that belongs before them may
//! still arrive.

use std::collections::VecDeque;

use super::Session;
use crate::{Applied, Game, Move, MoveKind};

/// The way in which a player's moves are synchronised with other players.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum SyncMode {
    /// Moves are not sent to anyone.
    #[default]
    Private,
    /// Moves are sent, but no other player has made one. The log and undo work as in a
    /// single-player game until a shared move arrives, which changes the mode to `Peers`.
    Alone,
    /// Every player sorts the moves by their sequence numbers, whatever order they arrive in.
    Peers,
    /// A server sends all moves, including this player's own, to every player in the same order.
    Ordered,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Seat {
    pub player: String,
    pub mode: SyncMode,
    /// The highest sequence number of any move that the player has made or received.
    pub sequence: u32,
    pub outbox: Vec<Move>,
    /// With a server, the player's unconfirmed moves. Otherwise, every move since the game was
    /// started or resumed.
    pub timeline: VecDeque<Entry>,
    /// While the player is alone, the game and the length of the log before the timeline's first
    /// move. Undo is then a rollback, so the entries themselves cannot be rolled back.
    pub origin: Option<(Game, usize)>,
    /// The sequence number of the last move from before the game was resumed. Such moves may be on
    /// the timeline, but are not part of the log.
    pub unlogged_until: Option<u32>,
    pub refusals: u32,
}

/// A shared move on the timeline.
#[derive(Clone, Debug)]
pub(super) struct Entry {
    pub played: Move,
    /// The record of the move's current application, if it has one.
    pub applied: Option<Applied>,
    /// Whether the move did not apply when it was last tried.
    pub is_refused: bool,
}

impl Entry {
    pub fn new(played: Move) -> Self {
        Self { played, applied: None, is_refused: false }
    }
}

impl Seat {
    /// Returns the outcomes of the moves that peers have made so far, in their current order.
    pub fn provisional_log(&self) -> impl Iterator<Item = &Move> {
        let entries = self.timeline.iter().filter(|_| self.mode == SyncMode::Peers);
        let entries = entries.filter(|entry| entry.played.sequence > self.unlogged_until);
        entries.filter_map(|entry| Some(&entry.applied.as_ref()?.outcome))
    }

    pub fn forget_timeline(&mut self) {
        (self.timeline, self.origin, self.unlogged_until) = Default::default();
    }
}

impl Session {
    /// Shares all later moves under the id `player`.
    pub fn take_seat(&mut self, player: String, mode: SyncMode) {
        (self.seat.player, self.seat.mode) = (player, mode);
    }

    /// Returns whether other players take part in the game.
    pub fn is_shared(&self) -> bool {
        matches!(self.seat.mode, SyncMode::Peers | SyncMode::Ordered)
    }

    /// Returns the highest sequence number of any move that the player has made or received. A
    /// stored game must keep this number, or peers would sort its next move before earlier ones.
    pub fn sequence(&self) -> u32 {
        self.seat.sequence
    }

    /// Makes the player's later moves follow the move with this `sequence` number.
    pub fn continue_after(&mut self, sequence: u32) {
        self.seat.sequence = self.seat.sequence.max(sequence);
    }

    /// Removes and returns the local player's moves since the last call, as shared moves to send to
    /// the other players.
    pub fn take_outbox(&mut self) -> Vec<Move> {
        std::mem::take(&mut self.seat.outbox)
    }

    /// Returns the local player's moves that the server has not yet confirmed, oldest first.
    pub fn unconfirmed(&self) -> impl ExactSizeIterator<Item = &Move> {
        let count = if self.seat.mode == SyncMode::Ordered { usize::MAX } else { 0 };
        self.seat.timeline.iter().take(count).map(|entry| &entry.played)
    }

    /// Returns the number of the local player's moves that were applied, and later rolled back
    /// because another move came first or the server refused them.
    pub fn refusals(&self) -> u32 {
        self.seat.refusals
    }

    /// Returns `played` as a move of the local player, whose preconditions are then checked.
    pub(super) fn signed(&self, played: Move) -> Move {
        Move { by: Some(self.seat.player.clone()), ..played }
    }

    /// Must be called before the player's move changes the game. Returns the layout to send with
    /// the move, if play has not started, since each window scatters the pieces for itself.
    pub(super) fn prepare_to_share(&mut self) -> Option<Box<Move>> {
        if self.seat.mode == SyncMode::Alone && self.seat.origin.is_none() {
            self.seat.origin = Some((self.game.clone(), self.log.len()));
        }
        let has_own_layout = matches!(self.seat.mode, SyncMode::Alone | SyncMode::Peers);
        let is_opening = has_own_layout && self.game.is_unstarted();
        is_opening.then(|| Box::new(self.game.layout(MoveKind::Scatter)))
    }

    /// Queues the move `sent`, which has just changed the game, for the other players, and adds it
    /// to the timeline. Returns its sequence number.
    pub(super) fn share(
        &mut self,
        sent: &Move,
        layout: Option<Box<Move>>,
        applied: Option<&Applied>,
    ) -> u32 {
        let is_own_layout = sent.kind == MoveKind::Scatter && layout.is_some() && !self.is_shared();
        if self.seat.mode == SyncMode::Private || is_own_layout {
            self.seat.forget_timeline();
            return self.seat.sequence;
        }
        self.seat.sequence = self.seat.sequence.saturating_add(1);
        let stamped = |played: &Move| Move {
            sequence: Some(self.seat.sequence),
            // A drop brings its table, in case another player's move has made the table smaller.
            table: if played.kind == MoveKind::Drop { Some(self.game.table) } else { played.table },
            layout: layout.clone().filter(|_| played.kind != MoveKind::Restart),
            ..self.signed(played.clone())
        };
        let mut entry = Entry::new(stamped(sent));
        entry.applied = applied.filter(|_| self.is_shared()).cloned();
        entry.applied.iter_mut().for_each(|applied| applied.outcome = stamped(&applied.outcome));
        self.seat.outbox.push(entry.played.clone());
        self.seat.timeline.push_back(entry);
        self.seat.sequence
    }
}
