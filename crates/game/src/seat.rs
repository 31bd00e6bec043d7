//! One player's side of a shared game.
//!
//! A move that is made from a seat shows at once, and goes to the outbox as a shared move. Where a
//! relay puts everyone's moves in order, it then *waits* until it comes back. A move from elsewhere
//! that arrives first belongs before it. So the waiting moves are rolled back, that move is made,
//! and they are made again. Any that no longer applies is dropped, as it will be by everyone.
//! Games call this client-side prediction with reconciliation.

use std::collections::VecDeque;

use crate::history::Step;
use crate::{Game, Move, MoveError, MoveKind};

/// Whom a player shares the game with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SyncMode {
    /// Nobody so far. The log and undo are as in any game, until a shared move arrives.
    Alone,
    /// Players whose moves are made as they arrive.
    Peers,
    /// Players whose moves all come back in one order, with this player's among them.
    Ordered,
}

/// A player's place at a game.
#[derive(Clone, Debug)]
pub struct Seat {
    player: String,
    sync_mode: SyncMode,
    outbox: Vec<Move>,
    waiting: VecDeque<Waiting>,
    /// This player's moves that can be undone, and those that have been, the latest last.
    done: Vec<Reversible>,
    undone: Vec<Reversible>,
    refusals: u32,
}

#[derive(Clone, Debug)]
struct Waiting {
    played: Move,
    steps: Vec<Step>,
    count_before: u64,
}

#[derive(Clone, Debug)]
struct Reversible {
    played: Move,
    undo: Move,
}

impl Seat {
    /// The seat of the player whose moves will say that they are by `player`.
    pub fn new(player: String, sync_mode: SyncMode) -> Self {
        let (outbox, waiting, done, undone) = Default::default();
        Self { player, sync_mode, outbox, waiting, done, undone, refusals: 0 }
    }

    /// The player's moves that have not come back yet, in order.
    pub fn waiting(&self) -> impl ExactSizeIterator<Item = &Move> {
        self.waiting.iter().map(|waiting| &waiting.played)
    }

    /// How many of the player's moves have been shown, and then taken back.
    pub fn refusals(&self) -> u32 {
        self.refusals
    }

    pub(crate) fn undo(&self) -> Option<&Move> {
        self.done.last().map(|last| &last.undo)
    }

    pub(crate) fn redo(&self) -> Option<&Move> {
        self.undone.last().map(|last| &last.played)
    }

    /// Updates both stacks for a move of this `kind`.
    fn remember(&mut self, kind: MoveKind, reversible: Reversible) {
        match kind {
            MoveKind::Raise => {}
            MoveKind::Undo => self.undone.extend(self.done.pop()),
            MoveKind::Redo => self.done.extend(self.undone.pop()),
            MoveKind::Scatter | MoveKind::Restart => self.forget(),
            _ => {
                self.undone.clear();
                self.done.push(reversible);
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
    /// Plays from `seat` from now on. Its waiting moves are made again, if they still apply.
    pub fn take_seat(&mut self, mut seat: Seat) {
        let waiting = seat.waiting.drain(..).map(|waiting| waiting.played).collect();
        self.seat = Some(seat);
        self.wait_again(waiting);
    }

    /// Gives up the seat, to take it at another state of the game. Its waiting moves go with it.
    pub fn leave_seat(&mut self) -> Option<Seat> {
        let waiting = self.roll_back();
        let mut seat = self.seat.take()?;
        if seat.sync_mode == SyncMode::Alone {
            seat.forget();
        }
        // A restart always applies, so one that did arrive would be made twice.
        let kept = waiting.into_iter().filter(|played| played.kind != MoveKind::Restart);
        seat.waiting =
            kept.map(|played| Waiting { played, steps: Vec::new(), count_before: 0 }).collect();
        Some(seat)
    }

    /// The seat that the game is played from, if others are playing too.
    pub fn shared_seat(&self) -> Option<&Seat> {
        self.seat.as_ref().filter(|seat| seat.sync_mode != SyncMode::Alone)
    }

    /// The moves that have been made from the seat since the last call, as shared moves.
    pub fn take_outbox(&mut self) -> Vec<Move> {
        self.seat.as_mut().map(|seat| std::mem::take(&mut seat.outbox)).unwrap_or_default()
    }

    /// Makes a move that has come from elsewhere, or takes note that one's own has come back.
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
            // A line of a log stands for a move of this player's, but is no news to anyone.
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
        self.wait_again(waiting);
        if let Some(seat) = self.seat.as_mut().filter(|seat| seat.sync_mode == SyncMode::Alone) {
            seat.sync_mode = if outcome.is_ok() { SyncMode::Peers } else { SyncMode::Alone };
        }
        outcome
    }

    /// Takes back a waiting move that will never come back, and any that depend on it.
    pub fn withdraw(&mut self, refused: &Move) {
        let Some(seat) = &mut self.seat else { return };
        let Some(index) = seat.waiting().position(|own| own == refused) else { return };
        seat.count_refusal(refused);
        let mut waiting = self.roll_back();
        waiting.remove(index);
        self.wait_again(waiting);
    }

    /// Takes every region apart, and scatters the pieces as [`Game::scatter`] does.
    pub fn restart(&mut self, seed: u64, aspect: f64) {
        let mut fresh = Self::new(self.cut.clone(), self.rules);
        fresh.scatter(seed, aspect);
        let restart = fresh.layout(MoveKind::Restart);
        if self.shared_seat().is_some() {
            self.play(restart).ok();
            return;
        }
        // Alone, the log starts again too.
        fresh.seat = self.leave_seat();
        if let Some(seat) = &mut fresh.seat {
            seat.outbox.push(Move { by: Some(seat.player.clone()), ..restart });
        }
        *self = fresh;
    }

    /// Makes a move as the seat's player.
    pub(crate) fn play_from_seat(&mut self, played: Move) -> Result<(), MoveError> {
        let kind = played.kind;
        let sync_mode = self.seat.as_ref().map_or(SyncMode::Alone, |seat| seat.sync_mode);
        let shared = self.as_shared(&played);
        // Each window scatters for itself. Others learn of that with the first move.
        let is_opening = sync_mode == SyncMode::Alone && self.is_unbegun();
        let is_news = !(is_opening && kind == MoveKind::Scatter);
        let layout = (is_opening && is_news).then(|| Box::new(self.layout(MoveKind::Scatter)));
        match sync_mode {
            SyncMode::Alone => self.play_alone(played)?,
            SyncMode::Peers => self.play_shared(shared.clone()?.played)?,
            SyncMode::Ordered => self.wait_again(vec![shared.clone()?.played]),
        }
        if let (Some(seat), Ok(shared)) = (&mut self.seat, shared) {
            seat.outbox.extend(is_news.then(|| Move { layout, ..shared.played.clone() }));
            seat.remember(kind, shared);
        }
        Ok(())
    }

    /// The shared move that stands for one of the player's, if that applies.
    fn as_shared(&mut self, played: &Move) -> Result<Reversible, MoveError> {
        let seat = self.seat.as_ref().ok_or(MoveError::NoHistory)?;
        let played = match played.kind {
            MoveKind::Undo => seat.undo().ok_or(MoveError::NoHistory)?.clone(),
            MoveKind::Redo => seat.redo().ok_or(MoveError::NoHistory)?.clone(),
            _ => {
                let (by, expects) = (Some(seat.player.clone()), self.expectations(played));
                Move { by, expects, ..played.clone() }
            }
        };
        Ok(Reversible { undo: self.judge(&played)?, played })
    }

    /// Takes back every waiting move, and gives them in order.
    fn roll_back(&mut self) -> Vec<Move> {
        let waiting = self.seat.as_mut().map(|seat| std::mem::take(&mut seat.waiting));
        let waiting = waiting.unwrap_or_default();
        for Waiting { steps, count_before, .. } in waiting.iter().rev() {
            self.revert(steps);
            self.move_count = *count_before;
        }
        waiting.into_iter().map(|waiting| waiting.played).collect()
    }

    /// Shows each of the player's moves that applies, until it comes back.
    fn wait_again(&mut self, moves: Vec<Move>) {
        let Some(mut seat) = self.seat.take() else { return };
        for played in moves {
            let count_before = self.move_count;
            match self.apply(&played) {
                Ok(steps) => {
                    self.count(&played);
                    seat.waiting.push_back(Waiting { played, steps, count_before });
                }
                Err(_) => seat.count_refusal(&played),
            }
        }
        self.seat = Some(seat);
    }
}
