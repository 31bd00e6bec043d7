//! The tray, in which a player keeps loose pieces off the table.
//!
//! A piece in the tray keeps its pose in the game, and is only hidden from this player. Other
//! players and move logs therefore know nothing of the tray.

use std::collections::BTreeSet;

use jigsvg_geometry::{Piece, set_of};

use super::Session;
use super::history::History;
use crate::apply::Additions;
use crate::{Move, Region};

/// The pieces in a player's tray, and whether the tray is open.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tray {
    /// Whether the tray is open, and if not, how it was closed.
    pub state: TrayState,
    /// The pieces in an open tray, or those that return to a dismissed tray when it is opened.
    pub pieces: BTreeSet<Piece>,
}

/// Whether a [`Tray`] is open.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum TrayState {
    /// The tray is closed and empty. A small screen opens it by itself.
    #[default]
    Closed,
    /// The tray is open.
    Open,
    /// The player closed the tray on a small screen, so it stays closed until the player opens it.
    Dismissed,
}

impl Tray {
    /// Returns whether `piece` is in the tray, and so is not shown on the table.
    pub fn holds(&self, piece: Piece) -> bool {
        self.state == TrayState::Open && self.pieces.contains(&piece)
    }

    /// Returns this tray with only the pieces that `is_kept` accepts. Removing pieces in place would
    /// add the B-tree's rebalancing code to the player.
    pub(super) fn keeping(&self, is_kept: &dyn Fn(Piece) -> bool) -> Self {
        let pieces = set_of(self.pieces.iter().copied().filter(|&piece| is_kept(piece)));
        Self { state: self.state, pieces }
    }

    fn with_state(&self, state: TrayState) -> Self {
        Self { state, pieces: self.pieces.clone() }
    }
}

/// The difference between two states of the tray. Whole trays would take quadratic memory, and
/// would bring back pieces that other players have since taken.
#[derive(Clone, Debug)]
pub(super) struct TrayChange {
    former_state: TrayState,
    is_state_changed: bool,
    /// The pieces that entered the tray, in ascending order.
    entered: Vec<Piece>,
    left: Vec<Piece>,
    /// Whether any piece went from the table to the tray, or back.
    pub is_visible: bool,
}

impl TrayChange {
    fn between(before: &Tray, after: &Tray) -> Self {
        let only_in = |one: &Tray, other: &Tray| {
            one.pieces.iter().copied().filter(|piece| !other.pieces.contains(piece)).collect()
        };
        let mut pieces = before.pieces.iter().chain(&after.pieces);
        Self {
            former_state: before.state,
            is_state_changed: before.state != after.state,
            entered: only_in(after, before),
            left: only_in(before, after),
            is_visible: pieces.any(|&piece| before.holds(piece) != after.holds(piece)),
        }
    }

    /// Returns the pieces that entered or left the tray.
    pub fn pieces(&self) -> impl Iterator<Item = Piece> {
        self.entered.iter().chain(&self.left).copied()
    }
}

impl Session {
    /// Returns the player's tray.
    pub fn tray(&self) -> &Tray {
        &self.tray
    }

    /// Replaces the tray with a stored one, and clears the undo stack. Pieces that do not exist or
    /// are not loose are ignored.
    pub fn set_tray(&mut self, tray: Tray) {
        self.replace_tray(tray);
        self.history = History::default();
    }

    /// Opens the tray. A dismissed tray gets its pieces back. If the tray has no pieces and `fills`
    /// is set, it takes the loose pieces that lie around the picture.
    pub fn open_tray(&mut self, fills: bool) {
        match fills && self.tray.pieces.is_empty() {
            true => self.gather(false),
            false => self.change_tray(self.tray.with_state(TrayState::Open), None),
        }
    }

    /// Opens and fills the tray because the screen is too small for the pieces. That can be undone
    /// only in the middle of play, since a player who has done nothing has nothing to undo.
    pub fn open_tray_for_screen(&mut self) {
        let is_playing = self.history.has_move();
        self.open_tray(true);
        if !is_playing {
            self.history = History::default();
        }
    }

    /// Closes the tray. Its pieces reappear on the table where they lay before.
    pub fn close_tray(&mut self) {
        if self.tray.state == TrayState::Open {
            self.change_tray(Tray::default(), None);
        }
    }

    /// Closes the tray on a small screen, where other pieces may now lie in the places of its
    /// pieces. Unless the game is unplayed or shared, the pieces are therefore tidied in `order`
    /// or, if `aspect` is given, the table is laid out again as by [`Session::reshape`].
    pub fn dismiss_tray(&mut self, order: &[Piece], aspect: Option<f64>) {
        let order: Vec<_> = order.iter().copied().filter(|&piece| self.tray.holds(piece)).collect();
        let played = match aspect {
            _ if self.is_unplayed() || self.is_shared() => None,
            Some(aspect) => self.game.reshaping(aspect),
            None => self.game.tidying(&order),
        };
        self.change_tray(self.tray.with_state(TrayState::Dismissed), played);
    }

    /// Opens the tray, and puts the loose pieces among `pieces` in it.
    pub fn put_aside(&mut self, pieces: &[Piece]) {
        let mut tray = self.tray.with_state(TrayState::Open);
        tray.pieces.extend(pieces.iter().copied());
        self.change_tray(tray, None);
    }

    /// Puts the loose pieces in the tray. Those that lie on the picture stay, unless `all` is set.
    pub fn gather(&mut self, all: bool) {
        let game = &self.game;
        let is_taken = |region: &&Region| {
            all || !game.cut.picture().contains(game.bounds_on_table(region).center())
        };
        self.put_aside(&game.live_regions().filter(is_taken).map(Region::key).collect::<Vec<_>>());
    }

    /// Sets the tray to `tray`, less the pieces that are not loose, and returns what changed.
    pub(super) fn replace_tray(&mut self, tray: Tray) -> TrayChange {
        let before = std::mem::replace(&mut self.tray, tray);
        self.refresh_tray_and_filter();
        TrayChange::between(&before, &self.tray)
    }

    /// Reverses `change`, and returns the change that this makes.
    pub(super) fn revert_tray(&mut self, change: &TrayChange) -> TrayChange {
        let mut tray = self.tray.keeping(&|piece| change.entered.binary_search(&piece).is_err());
        tray.pieces.extend(change.left.iter().copied());
        if change.is_state_changed || !change.left.is_empty() {
            tray.state = change.former_state;
        }
        self.replace_tray(tray)
    }

    /// Takes the pieces that are no longer loose out of the tray, and turns off a filter that has
    /// nothing left to show. This must follow every change to the game.
    pub(super) fn refresh_tray_and_filter(&mut self) {
        if self.game.is_solved() || self.tray.state == TrayState::Closed {
            self.tray = Tray::default();
        }
        let game = &self.game;
        self.tray =
            self.tray.keeping(&|piece| game.region_of(piece).is_some_and(|one| game.is_loose(one)));
        self.end_finished_filter();
    }

    fn change_tray(&mut self, tray: Tray, played: Option<Move>) {
        // A layout is illegal only if a region was already off the table. The tray still changes.
        if self.act(played.as_ref(), tray.clone(), Additions::ALL).is_err() {
            self.change_tray(tray, None);
        }
    }
}
