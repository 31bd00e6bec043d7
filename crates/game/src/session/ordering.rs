//! Receiving other players' moves, so that every player ends with the same game.
//!
//! A move that arrives may belong before some that were already applied. Those later moves are
//! rolled back, the new move is applied, and the later moves are applied again. A move that no
//! longer applies is skipped, and every other player skips it too.
//!
//! With a server, a move that arrives belongs before all of the player's unconfirmed moves. Peers
//! have no server, and sort the moves by sequence number and then by player.

use std::borrow::Cow;
use std::collections::VecDeque;

use super::history::History;
use super::seat::Entry;
use super::{Session, SyncMode, Tray};
use crate::apply::Additions;
use crate::{Move, MoveError, MoveKind, Placement};

/// Returns the key that identifies a shared move, and by which peers sort it.
fn position_of(played: &Move) -> (Option<u32>, Option<&str>) {
    (played.sequence, played.by.as_deref())
}

impl Session {
    /// Applies a move from another player or a script. If the move is the local player's oldest
    /// unconfirmed move, marks it as confirmed instead.
    ///
    /// Fails with [`MoveError::Stale`] if the move conflicts with another, and otherwise if it is
    /// against the rules.
    pub fn receive(&mut self, played: Move) -> Result<(), MoveError> {
        let is_own = played.by.as_ref() == Some(&self.seat.player);
        let starts_again = played.kind == MoveKind::Restart && !is_own;
        let result = match self.seat.mode {
            SyncMode::Ordered => self.receive_in_order(played),
            _ if is_own => Ok(()),
            SyncMode::Peers => self.receive_from_peer(played),
            _ if played.by.is_some() => self.meet_first_peer(played),
            // Moves replayed from a log count as this player's, but are not sent.
            _ => {
                let unsent = self.seat.outbox.len();
                let result = self.act_as_logged(&played, Additions::ALL);
                self.seat.outbox.truncate(unsent);
                result
            }
        };
        if starts_again && result.is_ok() {
            self.set_tray(Tray::default());
        }
        self.refresh_tray_and_filter();
        result
    }

    /// Rolls back the local player's unconfirmed move `refused`, which the server will never
    /// confirm. Later moves that depend on `refused` are also rolled back.
    pub fn withdraw(&mut self, refused: &Move) {
        let Some(index) = self.index_of_unconfirmed(refused) else { return };
        let mut later = self.rewind(index);
        later.pop_front();
        self.count_refusal(refused);
        self.reapply(later);
        self.refresh_tray_and_filter();
    }

    /// Forgets the game's past before its state is replaced, and returns the unconfirmed moves.
    pub(super) fn take_unconfirmed(&mut self) -> VecDeque<Entry> {
        let is_ordered = self.seat.mode == SyncMode::Ordered;
        let mut unconfirmed = if is_ordered { self.rewind(0) } else { VecDeque::new() };
        // A restart is always valid, so one that did reach the server would be applied twice.
        unconfirmed.retain(|entry| entry.played.kind != MoveKind::Restart);
        // The server still accepts the undos of the player's earlier moves.
        let history =
            if is_ordered { std::mem::take(&mut self.history) } else { History::default() };
        self.forget_moves();
        self.history = history;
        unconfirmed
    }

    pub(super) fn reapply(&mut self, entries: VecDeque<Entry>) {
        entries.into_iter().for_each(|entry| _ = self.append(entry));
    }

    fn receive_in_order(&mut self, played: Move) -> Result<(), MoveError> {
        let own = self.index_of_unconfirmed(&played);
        if own == Some(0) {
            self.make_first_final();
            return Ok(());
        }
        let mut unconfirmed = self.rewind(0);
        own.map(|index| unconfirmed.remove(index));
        let is_refused = own.is_none();
        let result = self.append(Entry { is_refused, ..Entry::new(played) });
        self.make_first_final();
        self.reapply(unconfirmed);
        result
    }

    /// Moves the timeline's first move, if there is one, to the log.
    fn make_first_final(&mut self) {
        let applied = self.seat.timeline.pop_front().and_then(|entry| entry.applied);
        self.log.extend(applied.map(|applied| applied.outcome));
    }

    fn index_of_unconfirmed(&self, played: &Move) -> Option<usize> {
        self.unconfirmed().position(|own| position_of(own) == position_of(played))
    }

    /// Receives the first move of another player. The player's own moves so far are applied again,
    /// as the other players applied them, so that they can be rolled back.
    fn meet_first_peer(&mut self, played: Move) -> Result<(), MoveError> {
        let alone = self.clone();
        self.seat.mode = SyncMode::Peers;
        if let Some((game, log_length)) = self.seat.origin.take() {
            self.game = game;
            self.game.changed = None;
            self.log.truncate(log_length);
            let own = std::mem::take(&mut self.seat.timeline);
            self.reapply(own);
        }
        let result = self.receive_from_peer(played);
        if is_illegal(&result) {
            *self = alone;
        }
        result
    }

    fn receive_from_peer(&mut self, mut played: Move) -> Result<(), MoveError> {
        let sequence = *played.sequence.get_or_insert(self.seat.sequence.saturating_add(1));
        let &Placement { piece, pose, .. } = played.regions.first().ok_or(MoveError::Empty)?;
        let (timeline, position) = (&self.seat.timeline, position_of(&played));
        let index = timeline.partition_point(|entry| position_of(&entry.played) <= position);
        if index > 0 && timeline[index - 1].played == played {
            return Err(MoveError::Stale(piece));
        }
        let pose_now = |session: &Self| session.game.region_of(piece).map(|region| region.pose);
        let (former_pose, later) = (pose_now(self), self.rewind(index));
        let result = self.append(Entry::new(played));
        if is_illegal(&result) {
            self.seat.timeline.pop_back();
        } else {
            self.continue_after(sequence);
        }
        let has_later = !later.is_empty();
        self.reapply(later);
        let is_overridden = has_later && former_pose != Some(pose) && pose_now(self) == former_pose;
        result.and(if is_overridden { Err(MoveError::Stale(piece)) } else { Ok(()) })
    }

    /// Rolls back the timeline's moves from `index` on, and removes and returns them.
    fn rewind(&mut self, index: usize) -> VecDeque<Entry> {
        let mut later = self.seat.timeline.split_off(index);
        for applied in later.iter_mut().rev().filter_map(|entry| entry.applied.take()) {
            self.game.revert(&applied);
        }
        later
    }

    /// Applies `entry` at the end of the timeline. Peers also keep a move that does not apply,
    /// since it may apply once an earlier move has arrived.
    fn append(&mut self, Entry { played, is_refused, .. }: Entry) -> Result<(), MoveError> {
        let rebased = self.rebased(&played);
        let result = self.game.apply(&rebased);
        if played.by.as_ref() == Some(&self.seat.player) {
            match &result {
                Ok(applied) => self.history.update(played.sequence.unwrap_or(0), applied),
                Err(_) if is_refused => {}
                Err(_) => self.count_refusal(&played),
            }
        }
        let error = result.as_ref().err().cloned();
        if result.is_ok() || self.seat.mode == SyncMode::Peers {
            let (is_refused, applied) = (result.is_err(), result.ok());
            self.seat.timeline.push_back(Entry { played, applied, is_refused });
        }
        error.map_or(Ok(()), Err)
    }

    /// Among peers, the later of two drops of one region wins, unless the region has snapped into
    /// place. Returns `played` with its preconditions relaxed to that effect.
    ///
    /// A peer that was out of touch has low sequence numbers. If the earlier drop won, one stray
    /// move of that peer would undo all that the others have since built on the region.
    fn rebased<'a>(&self, played: &'a Move) -> Cow<'a, Move> {
        let sets_layout = played.layout.is_some() && self.game.is_unstarted();
        if self.seat.mode != SyncMode::Peers || played.kind != MoveKind::Drop || sets_layout {
            return Cow::Borrowed(played);
        }
        let mut rebased = played.clone();
        let mut placements = played.regions.iter().peekable();
        // Each placement's own precondition comes before those of the regions that it joins.
        for expected in &mut rebased.expects {
            let Some(placed) = placements.next_if(|next| next.piece == expected.piece) else {
                continue;
            };
            let region = self.game.region_of(placed.piece);
            if let Some(region) = region.filter(|region| !self.game.is_placed(region))
                && placed.pose != expected.pose
            {
                expected.pose = region.pose;
            }
        }
        Cow::Owned(rebased)
    }

    /// Takes the player's move `refused` off the undo stack, and reverses its change to the tray.
    fn count_refusal(&mut self, refused: &Move) {
        self.seat.refusals += 1;
        if let Some(step) = refused.sequence.and_then(|sequence| self.history.remove(sequence)) {
            self.revert_tray(&step.tray);
        }
    }
}

fn is_illegal(result: &Result<(), MoveError>) -> bool {
    !matches!(result, Ok(()) | Err(MoveError::Stale(_)))
}
