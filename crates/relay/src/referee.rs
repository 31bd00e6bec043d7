//! The authoritative game at a table. The game changes in only one way: a move is applied and
//! validated, and then either written to the log or reverted.

use std::collections::VecDeque;
use std::io;
use std::time::Duration;

use jigsvg_document::Document;
use jigsvg_game::{Applied, Game, Move, MoveKind, read_log};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::limits::{COUNTED_GAP, UNDOS};
use crate::message::Player;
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
            let applied = referee.document.session.game_mut().apply_recorded(&played);
            referee.record(&played, &applied.map_err(illegal)?, time);
        }
        Ok(referee)
    }

    /// Returns the puzzle with its current game state.
    pub fn document(&self) -> &Document {
        &self.document
    }

    pub(crate) fn game(&self) -> &Game {
        self.document.game()
    }

    /// Makes the move `played` of the player `sender`, and writes its outcome to `log`. Returns the
    /// outcome, and the total time played in milliseconds.
    ///
    /// A move that is otherwise valid is refused with `objection`, if there is one. A refused move
    /// changes nothing.
    pub(crate) fn play(
        &mut self,
        played: &Move,
        sender: &Player,
        objection: Option<Refusal>,
        log: &mut impl Log,
        now: Duration,
    ) -> Result<(Move, u64), Refusal> {
        check_allowed(played, sender)?;
        let time = self.time_played_after(played, now);
        let applied = self.document.session.game_mut().apply(played)?;
        let verdict = self.check_undo(played).and(objection.map_or(Ok(()), Err));
        if let Err(refusal) = verdict.and_then(|()| store(&applied.outcome, time, log)) {
            self.document.session.game_mut().revert(&applied);
            return Err(refusal);
        }
        self.record(played, &applied, time);
        self.last_move_at = Some(now);
        Ok((applied.outcome, time))
    }

    /// An undo can split regions and unlock pieces, so only one that reverses a recent move of its
    /// player is accepted.
    fn check_undo(&self, played: &Move) -> Result<(), Refusal> {
        if played.kind != MoveKind::Undo || self.undo_hashes.contains(&hash(played)) {
            return Ok(());
        }
        // A player can undo a move before hearing that it was refused, or that it joined more.
        Err(match played.undoes {
            Some(_) => Reason::Stale.because("the undone move was refused, or had another outcome"),
            None => Reason::Illegal.because("the move undoes none of this player's recent moves"),
        })
    }

    fn time_played_after(&self, played: &Move, now: Duration) -> u64 {
        if played.kind == MoveKind::Restart {
            return 0;
        }
        let since = self.last_move_at.filter(|_| !self.game().is_solved());
        let gap = since.map_or(Duration::ZERO, |last| now.saturating_sub(last).min(COUNTED_GAP));
        self.document.milliseconds.saturating_add(gap.as_millis() as u64)
    }

    /// Updates the clock and the allowed undos after the move `played` has been accepted.
    fn record(&mut self, played: &Move, applied: &Applied, time: u64) {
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
                self.undo_hashes.push_back(hash(&applied.undo));
            }
        }
    }
}

/// Fails unless `sender` may make a move of this form, whatever the state of the game.
fn check_allowed(played: &Move, sender: &Player) -> Result<(), Refusal> {
    let illegal = |message| Err(Reason::Illegal.because(message));
    if played.by.as_ref() != Some(&sender.id) {
        return illegal("a move must have the id of its sender as \"by\"");
    }
    if played.layout.is_some() {
        return illegal("a move at a table brings no layout");
    }
    match played.kind {
        // A raise (bringing a region to the front) must not resize the table, or a guest could use
        // one to do everything that the host-only tidy does.
        MoveKind::Raise if played.table.is_some() => illegal("a raise sets no table"),
        MoveKind::Drop | MoveKind::Raise | MoveKind::Undo => Ok(()),
        MoveKind::Tidy | MoveKind::Restart if sender.host => Ok(()),
        MoveKind::Tidy | MoveKind::Restart => {
            Err(Reason::HostOnly.because("only the host can tidy or restart"))
        }
        _ => illegal("a table takes no scatter, and a redo as the move that it makes"),
    }
}

fn store(outcome: &Move, time: u64, log: &mut impl Log) -> Result<(), Refusal> {
    let line = serde_json::to_string(&LogLine { played: outcome, time });
    line.map_err(io::Error::from).and_then(|line| log.append(&(line + "\n"))).map_err(|error| {
        let is_limit = error.kind() == io::ErrorKind::QuotaExceeded;
        let guess = if is_limit { "" } else { ", and its disk may be full" };
        Reason::Storage.because(format!("the relay cannot store the move{guess}: {error}"))
    })
}

/// Returns the SHA-256 hash of an undo's player, placements and preconditions. Undos are remembered
/// by hash to save memory, since the undo of a tidy lists every piece.
///
/// The optional fields are left out, since none of them lets an undo do what a drop could not.
fn hash(undo: &Move) -> [u8; 32] {
    let placements: Vec<_> =
        undo.regions.iter().map(|one| (one.piece, one.pose, &one.joins, &one.parts)).collect();
    let expects: Vec<_> = undo.expects.iter().map(|one| (one.piece, one.size, one.pose)).collect();
    Sha256::digest(serde_json::to_vec(&(&undo.by, placements, expects)).unwrap_or_default()).into()
}
