//! The authoritative game at a table. The game changes in only one way: a move is validated,
//! written to the log, and then applied.

use std::collections::VecDeque;
use std::io;
use std::time::Duration;

use jigsvg_document::Document;
use jigsvg_game::{Game, Move, MoveError, MoveKind, read_log};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::limits::{COUNTED_GAP, UNDOS};
use crate::{Reason, Refusal};

/// Append-only storage for a table's moves.
pub trait Log {
    /// Appends `line` durably. On failure, the log is left unchanged.
    fn append(&mut self, line: &str) -> io::Result<()>;
}

/// Keeps the move log in memory, in a string.
impl Log for String {
    fn append(&mut self, line: &str) -> io::Result<()> {
        self.push_str(line);
        Ok(())
    }
}

/// One line of the move log: a move, and the time played when it was made, in milliseconds.
#[derive(Serialize)]
struct LogLine<'a> {
    #[serde(flatten)]
    played: &'a Move,
    time: u64,
}

#[derive(Deserialize)]
struct LogLineTime {
    time: u64,
}

/// A move that has passed validation, together with the move that would undo it.
pub(crate) struct ValidatedMove<'a> {
    played: &'a Move,
    undo: Move,
}

/// The authoritative game at a table, which validates each move before applying it.
#[derive(Clone, Debug)]
pub struct Referee {
    document: Document,
    /// The hashes of the undo moves that are currently allowed, one for each recent move, oldest
    /// first. A hash covers the player's id, so players can undo only their own moves.
    undo_hashes: VecDeque<[u8; 32]>,
    last_move_at: Option<Duration>,
}

impl Referee {
    /// Rebuilds a game by replaying the moves in `log` on its starting state, `document`.
    ///
    /// Returns an error message if `log` is not a log of this puzzle, or contains an illegal move.
    pub fn resume(document: Document, log: &str) -> Result<Self, String> {
        let moves = read_log(document.id(), log).map_err(|error| error.to_string())?;
        let lines: Vec<_> = log.lines().collect();
        let mut referee = Self { document, undo_hashes: VecDeque::new(), last_move_at: None };
        for (number, played) in moves {
            let illegal = |error| format!("the move on line {number} is illegal: {error}");
            let timed = serde_json::from_str::<LogLineTime>(lines[number - 1]);
            let time = timed.map_or(referee.document.milliseconds, |timed| timed.time);
            let undo = referee.document.game.judge(&played).map_err(illegal)?;
            referee.apply(&ValidatedMove { played: &played, undo }, time).map_err(illegal)?;
        }
        Ok(referee)
    }

    /// Returns the puzzle with its current game state.
    pub fn document(&self) -> &Document {
        &self.document
    }

    pub(crate) fn game(&self) -> &Game {
        &self.document.game
    }

    /// Checks whether the player with `id` may make the move `played`, without changing the game.
    pub(crate) fn judge<'a>(
        &mut self,
        played: &'a Move,
        id: &str,
        is_host: bool,
    ) -> Result<ValidatedMove<'a>, Refusal> {
        let illegal = |message| Err(Reason::Illegal.because(message));
        if played.by.as_deref() != Some(id) {
            return illegal("a move must have the id of its sender as \"by\"");
        }
        if played.layout.is_some() {
            return illegal("a move at a table brings no layout");
        }
        match played.kind {
            // A raise (bringing a region to the front) must not resize the table, or a guest could
            // use one to do everything that the host-only tidy does.
            MoveKind::Raise if played.table.is_some() => return illegal("a raise sets no table"),
            MoveKind::Drop | MoveKind::Raise | MoveKind::Undo => {}
            MoveKind::Tidy | MoveKind::Restart if is_host => {}
            MoveKind::Tidy | MoveKind::Restart => {
                return Err(Reason::HostOnly.because("only the host can tidy or restart"));
            }
            _ => return illegal("a table takes no scatter, and a redo as the move that it makes"),
        }
        let undo = self.document.game.judge(played)?;
        // An undo can split regions and unlock pieces, so accept only one that reverses a recent
        // move.
        if played.kind == MoveKind::Undo && !self.undo_hashes.contains(&hash(played)) {
            return illegal("the move undoes none of this player's recent moves");
        }
        Ok(ValidatedMove { played, undo })
    }

    /// Writes a validated move to `log`, and then applies it to the game. Returns the total time
    /// played, in milliseconds.
    pub(crate) fn commit(
        &mut self,
        validated: &ValidatedMove<'_>,
        log: &mut impl Log,
        now: Duration,
    ) -> Result<u64, Refusal> {
        let time = self.time_played_after(validated.played, now);
        let line = serde_json::to_string(&LogLine { played: validated.played, time });
        line.map_err(io::Error::from).and_then(|line| log.append(&(line + "\n"))).map_err(
            |error| {
                let is_limit = error.kind() == io::ErrorKind::QuotaExceeded;
                let guess = if is_limit { "" } else { ", and its disk may be full" };
                Reason::Storage.because(format!("the relay cannot store the move{guess}: {error}"))
            },
        )?;
        self.apply(validated, time)?;
        self.last_move_at = Some(now);
        Ok(time)
    }

    fn time_played_after(&self, played: &Move, now: Duration) -> u64 {
        if played.kind == MoveKind::Restart {
            return 0;
        }
        let since = self.last_move_at.filter(|_| !self.game().is_solved());
        let gap = since.map_or(Duration::ZERO, |last| now.saturating_sub(last).min(COUNTED_GAP));
        self.document.milliseconds.saturating_add(gap.as_millis() as u64)
    }

    fn apply(
        &mut self,
        ValidatedMove { played, undo }: &ValidatedMove<'_>,
        time: u64,
    ) -> Result<(), MoveError> {
        self.document.game.play((*played).clone())?;
        self.document.game.forget_moves();
        self.document.milliseconds = time;
        match played.kind {
            MoveKind::Raise => {}
            MoveKind::Restart => {
                self.undo_hashes.clear();
                (self.document.hints, self.document.guided) = (0, false);
            }
            MoveKind::Undo => {
                let used = hash(played);
                let index = self.undo_hashes.iter().rposition(|undo| *undo == used);
                index.and_then(|index| self.undo_hashes.remove(index));
            }
            _ => {
                if self.undo_hashes.len() == UNDOS {
                    self.undo_hashes.pop_front();
                }
                self.undo_hashes.push_back(hash(undo));
            }
        }
        Ok(())
    }
}

/// Returns the SHA-256 hash of a move. Undo moves are remembered by hash to save memory, since the
/// undo of a tidy lists every piece.
fn hash(played: &Move) -> [u8; 32] {
    Sha256::digest(serde_json::to_vec(played).unwrap_or_default()).into()
}
