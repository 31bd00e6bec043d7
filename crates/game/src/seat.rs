//! The local player's state in a shared game, called a seat.
//!
//! A local move is applied at once, and put in the outbox to be sent to the other players. If a
//! relay orders everyone's moves, the move is then *pending* until the relay sends it back. A
//! remote move that arrives first comes earlier in that order, so the pending moves are rolled
//! back, the remote move is applied, and the pending moves are reapplied. A pending move that no
//! longer applies is dropped, and every other player rejects it too. This is client-side prediction
//! with reconciliation.

use std::collections::VecDeque;

use crate::history::RollbackStep;
use crate::{Game, Move, MoveError, MoveKind};

/// The way in which a player's moves are synchronised with other players.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SyncMode {
    /// No other player has made a move yet. The log and undo work as in a single-player game until
    /// a shared move arrives.
    Alone,
    /// Other players' moves are applied as they arrive, with no agreed order.
    Peers,
    /// A relay sends all moves, including this player's own, to every player in the same order.
    Ordered,
}

/// The local player's state in a shared game: the player's id, unsent and unconfirmed moves, and
/// undo and redo stacks.
#[derive(Clone, Debug)]
pub struct Seat {
    player: String,
    sync_mode: SyncMode,
    outbox: Vec<Move>,
    waiting: VecDeque<PendingMove>,
    /// The undo stack of this player's own moves, with the latest last.
    done: Vec<UndoableMove>,
    /// The redo stack of this player's own moves, with the most recently undone last.
    undone: Vec<UndoableMove>,
    refusals: u32,
}

#[derive(Clone, Debug)]
struct PendingMove {
    played: Move,
    steps: Vec<RollbackStep>,
    count_before: u64,
}

#[derive(Clone, Debug)]
struct UndoableMove {
    played: Move,
    undo: Move,
}

impl Seat {
    /// Creates the shared-game state for a local player, whose moves will carry the id `player`.
    pub fn new(player: String, sync_mode: SyncMode) -> Self {
        let (outbox, waiting, done, undone) = Default::default();
        Self { player, sync_mode, outbox, waiting, done, undone, refusals: 0 }
    }

    /// Returns the local player's moves that the relay server has not yet confirmed by sending them
    /// back, oldest first.
    pub fn waiting(&self) -> impl ExactSizeIterator<Item = &Move> {
        self.waiting.iter().map(|waiting| &waiting.played)
    }

    /// Returns the number of the local player's moves that were applied locally, and then rejected
    /// and rolled back.
    pub fn refusals(&self) -> u32 {
        self.refusals
    }

    pub(crate) fn undo(&self) -> Option<&Move> {
        self.done.last().map(|last| &last.undo)
    }

    pub(crate) fn redo(&self) -> Option<&Move> {
        self.undone.last().map(|last| &last.played)
    }

    /// Updates the player's undo and redo stacks for a new move of this `kind`.
    fn remember(&mut self, kind: MoveKind, undoable: UndoableMove) {
        match kind {
            MoveKind::Raise => {}
            MoveKind::Undo => self.undone.extend(self.done.pop()),
            MoveKind::Redo => self.done.extend(self.undone.pop()),
            MoveKind::Scatter | MoveKind::Restart => self.forget(),
            _ => {
                self.undone.clear();
                self.done.push(undoable);
            }
        }
    }

    fn forget(&mut self) {
        self.done.clear();
        self.undone.clear();
    }

    fn count_refusal(&mut self, played: &Move) {
        self.refusals += 1;
        self.done.retain(|one| one.played != *played);
    }
}

impl Game {
    /// Attaches `seat`, the local player's multiplayer state, so that later moves carry that
    /// player's id. The player's unconfirmed moves are reapplied if they are still valid.
    pub fn take_seat(&mut self, mut seat: Seat) {
        let waiting = seat.waiting.drain(..).map(|waiting| waiting.played).collect();
        self.seat = Some(seat);
        self.apply_pending(waiting);
    }

    /// Detaches and returns the local player's multiplayer state, if any, so that it can be
    /// attached to another `Game`. The player's unconfirmed moves are rolled back in this game.
    /// Except for restarts, they are kept in the result, to be reapplied.
    pub fn leave_seat(&mut self) -> Option<Seat> {
        let waiting = self.roll_back();
        let mut seat = self.seat.take()?;
        if seat.sync_mode == SyncMode::Alone {
            seat.forget();
        }
        // Discard unconfirmed restarts. A restart is always valid, so one that did reach the relay
        // would be applied twice.
        let kept = waiting.into_iter().filter(|played| played.kind != MoveKind::Restart);
        seat.waiting =
            kept.map(|played| PendingMove { played, steps: Vec::new(), count_before: 0 }).collect();
        Some(seat)
    }

    /// Returns the local player's multiplayer state, or `None` if the game is not being shared with
    /// other players.
    pub fn shared_seat(&self) -> Option<&Seat> {
        self.seat.as_ref().filter(|seat| seat.sync_mode != SyncMode::Alone)
    }

    /// Removes and returns the local player's moves since the last call, as shared moves to send to
    /// the other players.
    pub fn take_outbox(&mut self) -> Vec<Move> {
        self.seat.as_mut().map(|seat| std::mem::take(&mut seat.outbox)).unwrap_or_default()
    }

    /// Applies a move that was received from the network or replayed from a log. If the move is the
    /// local player's oldest unconfirmed move, marks it as confirmed instead.
    ///
    /// Fails, and changes nothing, if the move is against the rules or no longer applies.
    pub fn receive(&mut self, played: Move) -> Result<(), MoveError> {
        let Some(seat) = &mut self.seat else { return self.play(played) };
        if seat.waiting.front().is_some_and(|first| first.played == played) {
            seat.waiting.pop_front();
            self.history.log_shared(played);
            return Ok(());
        }
        match (seat.sync_mode, &played.by) {
            (SyncMode::Ordered, _) => {}
            (_, Some(player)) if *player == seat.player => return Ok(()),
            // Moves replayed from a log count as this player's, but are not broadcast.
            (SyncMode::Alone, None) => {
                let unsent = seat.outbox.len();
                let outcome = self.play(played);
                self.seat.iter_mut().for_each(|seat| seat.outbox.truncate(unsent));
                return outcome;
            }
            _ => {}
        }
        let mut waiting = self.roll_back();
        waiting.retain(|own| *own != played);
        let outcome = self.play_shared(played);
        self.apply_pending(waiting);
        if let Some(seat) = self.seat.as_mut().filter(|seat| seat.sync_mode == SyncMode::Alone) {
            seat.sync_mode = if outcome.is_ok() { SyncMode::Peers } else { SyncMode::Alone };
        }
        outcome
    }

    /// Rolls back the local player's unconfirmed move `refused`, which the relay server will never
    /// confirm. Later moves that depend on `refused` are also rolled back.
    pub fn withdraw(&mut self, refused: &Move) {
        let Some(seat) = &mut self.seat else { return };
        let Some(index) = seat.waiting().position(|own| own == refused) else { return };
        seat.count_refusal(refused);
        let mut waiting = self.roll_back();
        waiting.remove(index);
        self.apply_pending(waiting);
    }

    /// Splits every region into single pieces, and scatters the pieces as [`Game::scatter`] does.
    pub fn restart(&mut self, seed: u64, aspect: f64) {
        let mut fresh = Self::new(self.cut.clone(), self.rules);
        fresh.scatter(seed, aspect);
        let restart = fresh.layout(MoveKind::Restart);
        if self.shared_seat().is_some() {
            self.play(restart).ok();
            return;
        }
        // With no other players, the whole game is replaced, so the log starts again too.
        fresh.seat = self.leave_seat();
        if let Some(seat) = &mut fresh.seat {
            seat.outbox.push(Move { by: Some(seat.player.clone()), ..restart });
        }
        *self = fresh;
    }

    /// Applies a move by the local player, and queues it in the outbox for the other players.
    pub(crate) fn play_from_seat(&mut self, played: Move) -> Result<(), MoveError> {
        let kind = played.kind;
        let sync_mode = self.seat.as_ref().map_or(SyncMode::Alone, |seat| seat.sync_mode);
        let shared = self.as_shared(&played);
        // Each window makes its own initial scatter, which is not broadcast but attached to the
        // first move.
        let is_opening = sync_mode == SyncMode::Alone && self.is_unstarted();
        let is_broadcast = !(is_opening && kind == MoveKind::Scatter);
        let layout = (is_opening && is_broadcast).then(|| Box::new(self.layout(MoveKind::Scatter)));
        match sync_mode {
            SyncMode::Alone => self.play_alone(played)?,
            SyncMode::Peers => self.play_shared(shared.clone()?.played)?,
            SyncMode::Ordered => self.apply_pending(vec![shared.clone()?.played]),
        }
        if let (Some(seat), Ok(shared)) = (&mut self.seat, shared) {
            seat.outbox.extend(is_broadcast.then(|| Move { layout, ..shared.played.clone() }));
            seat.remember(kind, shared);
        }
        Ok(())
    }

    /// Converts the local move `played` to a shared move, paired with the move that undoes it.
    /// Fails if the move is not valid in the current state.
    fn as_shared(&mut self, played: &Move) -> Result<UndoableMove, MoveError> {
        let seat = self.seat.as_ref().ok_or(MoveError::NoHistory)?;
        let played = match played.kind {
            MoveKind::Undo => seat.undo().ok_or(MoveError::NoHistory)?.clone(),
            MoveKind::Redo => seat.redo().ok_or(MoveError::NoHistory)?.clone(),
            _ => {
                let (by, expects) = (Some(seat.player.clone()), self.expectations(played));
                Move { by, expects, ..played.clone() }
            }
        };
        Ok(UndoableMove { undo: self.judge(&played)?, played })
    }

    /// Rolls back all of the local player's unconfirmed moves, and returns them, oldest first.
    fn roll_back(&mut self) -> Vec<Move> {
        let waiting = self.seat.as_mut().map(|seat| std::mem::take(&mut seat.waiting));
        let waiting = waiting.unwrap_or_default();
        for PendingMove { steps, count_before, .. } in waiting.iter().rev() {
            self.revert(steps);
            self.move_count = *count_before;
        }
        waiting.into_iter().map(|waiting| waiting.played).collect()
    }

    /// Applies each of the local player's `moves`, and queues it as unconfirmed. A move that is no
    /// longer valid is dropped and counted as refused.
    fn apply_pending(&mut self, moves: Vec<Move>) {
        let Some(mut seat) = self.seat.take() else { return };
        for played in moves {
            let count_before = self.move_count;
            match self.apply(&played) {
                Ok(steps) => {
                    self.count_move(&played);
                    seat.waiting.push_back(PendingMove { played, steps, count_before });
                }
                Err(_) => seat.count_refusal(&played),
            }
        }
        self.seat = Some(seat);
    }
}
