//! One player's side of a game.
//!
//! Every action of the player goes through [`Session::act`], which makes at most one move, updates
//! the tray, and records both as one step on the undo stack.

mod grab;
mod history;
mod landing;
mod layout;
mod ordering;
mod past;
mod pick;
mod seat;
mod solver;
mod tray;
mod undo;
mod view;

pub use grab::Grab;
pub use seat::SyncMode;
pub use tray::{Tray, TrayState};
pub use view::PlayerView;

use std::collections::BTreeSet;

use jigsvg_geometry::{Piece, set_of};

use self::history::{History, OwnMove, Step};
use self::seat::Seat;
use crate::apply::Additions;
use crate::{Board, Game, Move, MoveError, MoveKind};

/// A [`Game`] with one player's undo stack, tray and view, and that player's order of the moves
/// that are shared with others.
#[derive(Clone, Debug)]
pub struct Session {
    game: Game,
    tray: Tray,
    view: PlayerView,
    history: History,
    seat: Seat,
    /// The moves whose place in the game's order is final, including undos and redos.
    log: Vec<Move>,
}

impl Session {
    /// Starts a session on `game`, with a closed tray and no other players.
    pub fn new(game: Game) -> Self {
        let (tray, view, history, seat, log) = Default::default();
        Self { game, tray, view, history, seat, log }
    }

    /// Returns the game's current state.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Returns the game, for a caller that orders and logs moves itself. The session forgets its
    /// own moves, which could no longer be undone.
    pub fn game_mut(&mut self) -> &mut Game {
        self.forget_moves();
        &mut self.game
    }

    /// Replaces the game with another state of the same puzzle, such as a save or a relay's state.
    /// Moves that a relay has not confirmed are applied again if they are still valid.
    pub fn resume(&mut self, game: Game) {
        let unconfirmed = self.take_unconfirmed();
        self.game = game;
        self.game.uncover_all();
        self.reapply(unconfirmed);
        self.refresh_tray_and_filter();
    }

    /// Raises any piece that is hidden under a larger region. Only a stored game or an old log can
    /// leave one hidden. The log and the undo stack start again.
    pub fn uncover_all(&mut self) {
        self.game_mut().uncover_all();
    }

    /// Sets whether regions snap or lock to their solved positions. No region is moved.
    pub fn set_board(&mut self, board: Board) {
        self.game_mut().rules.board = board;
        self.refresh_tray_and_filter();
    }

    /// Applies one line of a move log exactly as it was recorded.
    ///
    /// Fails, and changes nothing, if the move is against the rules.
    pub fn replay(&mut self, logged: &Move) -> Result<(), MoveError> {
        if logged.by.is_none() {
            return self.act_as_logged(logged, Additions::NONE);
        }
        self.game.apply_recorded(logged)?;
        // The moves before another player's move can no longer be rolled back.
        self.history = History::default();
        self.log.push(logged.clone());
        self.refresh_tray_and_filter();
        Ok(())
    }

    /// Returns the moves that have been made since the game was started, resumed or restarted.
    pub fn log(&self) -> Vec<Move> {
        self.log.iter().chain(self.seat.provisional_log()).cloned().collect()
    }

    /// Clears the log and the undo stack, so that the current state becomes the starting state. The
    /// move counter is kept.
    pub fn forget_moves(&mut self) {
        (self.history, self.log) = Default::default();
        self.seat.forget_timeline();
    }

    /// Returns whether the pieces still lie as they were first scattered, so that scattering them
    /// again would lose no progress.
    pub fn is_unplayed(&self) -> bool {
        // Pieces that all lie in place were never scattered, and must stay as the author left them.
        self.game.is_unstarted() && !self.history.has_move() && !self.game.is_all_in_place()
    }

    /// Returns the keys of the regions that have moved, grown, appeared or disappeared since the
    /// last call, and clears that record.
    pub fn take_changed(&mut self) -> BTreeSet<Piece> {
        let changed = self.game.changed.replace(BTreeSet::new());
        changed.unwrap_or_else(|| set_of(0..self.game.cut.piece_count()))
    }

    /// Performs one action of the player: makes the move `played`, if any, and replaces the tray.
    /// Returns one piece from each region that was joined. Changes nothing on failure.
    fn act(
        &mut self,
        played: Option<&Move>,
        tray: Tray,
        additions: Additions,
    ) -> Result<Vec<Piece>, MoveError> {
        let made = played.map(|played| self.make(played, additions)).transpose()?;
        let placements = made.iter().flat_map(|made| &made.sent.regions);
        let joins = placements.flat_map(|placed| &placed.joins).copied().collect();
        let is_restart = played.is_some_and(|played| played.kind == MoveKind::Restart);
        let was_filtered = self.view.edges_only;
        let tray = self.replace_tray(if is_restart { Tray::default() } else { tray });
        self.history.record(Step { made, tray, was_filtered, restores_filter: false });
        Ok(joins)
    }

    /// Performs the action that an unshared line of a log records.
    fn act_as_logged(&mut self, logged: &Move, additions: Additions) -> Result<(), MoveError> {
        match logged.kind {
            MoveKind::Undo | MoveKind::Redo => self.step_over_move(logged.kind),
            _ => self.act(Some(logged), self.tray.clone(), additions).map(drop),
        }
    }

    /// Applies the player's own move, logs it, and queues it for the other players.
    fn make(&mut self, played: &Move, additions: Additions) -> Result<OwnMove, MoveError> {
        let layout = self.prepare_to_share();
        let applied = self.game.apply_with(played, additions)?;
        // A relay accepts an undo only in the form that it expects, without the engine's joins.
        let sent = if played.by.is_some() { played.clone() } else { applied.without_raises() };
        if !self.is_shared() {
            self.log.push(Move { expects: Vec::new(), ..applied.outcome.clone() });
        }
        let sequence = self.share(&sent, layout, Some(&applied));
        Ok(OwnMove { sent, sequence, last_sequence: sequence, applied: vec![applied] })
    }
}
