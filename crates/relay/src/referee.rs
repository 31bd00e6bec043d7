//! A table's game, and the only way in which it changes: a move is judged, stored and then made.

use std::collections::VecDeque;
use std::io;
use std::time::Duration;

use jigsvg_document::Document;
use jigsvg_game::{Game, Move, MoveError, MoveKind, read_log};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::limits::{COUNTED_GAP, UNDOS};
use crate::{Reason, Refusal};

/// Where a table's moves are kept.
pub trait Log {
    /// Adds a line for good, or fails and adds nothing.
    fn append(&mut self, line: &str) -> io::Result<()>;
}

/// A log in memory.
impl Log for String {
    fn append(&mut self, line: &str) -> io::Result<()> {
        self.push_str(line);
        Ok(())
    }
}

/// A line of the log: a move, and the milliseconds played when it was made.
#[derive(Serialize)]
struct Line<'a> {
    #[serde(flatten)]
    played: &'a Move,
    time: u64,
}

#[derive(Deserialize)]
struct Timed {
    time: u64,
}

/// A move that has been found legal, and the move that would take it back.
pub(crate) struct Judged<'a> {
    played: &'a Move,
    undo: Move,
}

/// The game at a table.
#[derive(Clone, Debug)]
pub struct Referee {
    document: Document,
    /// The hashes of the moves that would undo the latest ones. Each names its player.
    undos: VecDeque<[u8; 32]>,
    last_move: Option<Duration>,
}

impl Referee {
    /// The game that started as `document`, after the moves in `log`.
    ///
    /// Fails, with the cause, if that is no log of this puzzle or holds an illegal move.
    pub fn resume(document: Document, log: &str) -> Result<Self, String> {
        let moves = read_log(document.id(), log).map_err(|error| error.to_string())?;
        let lines: Vec<_> = log.lines().collect();
        let mut referee = Self { document, undos: VecDeque::new(), last_move: None };
        for (number, played) in moves {
            let illegal = |error| format!("the move on line {number} is illegal: {error}");
            let timed = serde_json::from_str::<Timed>(lines[number - 1]);
            let time = timed.map_or(referee.document.milliseconds, |timed| timed.time);
            let undo = referee.document.game.judge(&played).map_err(illegal)?;
            referee.make(&Judged { played: &played, undo }, time).map_err(illegal)?;
        }
        Ok(referee)
    }

    /// The puzzle as it is now.
    pub fn document(&self) -> &Document {
        &self.document
    }

    pub(crate) fn game(&self) -> &Game {
        &self.document.game
    }

    /// Decides whether the player with this `id` may make a move, and changes nothing.
    pub(crate) fn judge<'a>(
        &mut self,
        played: &'a Move,
        id: &str,
        is_host: bool,
    ) -> Result<Judged<'a>, Refusal> {
        let illegal = |message| Err(Reason::Illegal.because(message));
        if played.by.as_deref() != Some(id) {
            return illegal("a move must have the id of its sender as \"by\"");
        }
        if played.layout.is_some() {
            return illegal("a move at a table brings no layout");
        }
        match played.kind {
            // A raise could otherwise do all that a tidy does.
            MoveKind::Raise if played.table.is_some() => return illegal("a raise sets no table"),
            MoveKind::Drop | MoveKind::Raise | MoveKind::Undo => {}
            MoveKind::Tidy | MoveKind::Restart if is_host => {}
            MoveKind::Tidy | MoveKind::Restart => {
                return Err(Reason::HostOnly.because("only the host can tidy or restart"));
            }
            _ => return illegal("a table takes no scatter, and a redo as the move that it makes"),
        }
        let undo = self.document.game.judge(played)?;
        // An undo may split regions and unlock pieces, so a player cannot make one up.
        if played.kind == MoveKind::Undo && !self.undos.contains(&hash(played)) {
            return illegal("it undoes none of this player's recent moves");
        }
        Ok(Judged { played, undo })
    }

    /// Stores a move and then makes it. Gives the milliseconds played.
    pub(crate) fn commit(
        &mut self,
        judged: &Judged<'_>,
        log: &mut impl Log,
        now: Duration,
    ) -> Result<u64, Refusal> {
        let time = self.time_of(judged.played, now);
        let line = serde_json::to_string(&Line { played: judged.played, time });
        line.map_err(io::Error::from).and_then(|line| log.append(&(line + "\n"))).map_err(
            |error| {
                Reason::Storage.because(format!(
                    "the relay cannot store the move, and its disk may be full: {error}"
                ))
            },
        )?;
        self.make(judged, time)?;
        self.last_move = Some(now);
        Ok(time)
    }

    fn time_of(&self, played: &Move, now: Duration) -> u64 {
        if played.kind == MoveKind::Restart {
            return 0;
        }
        let since = self.last_move.filter(|_| !self.game().is_solved());
        let gap = since.map_or(Duration::ZERO, |last| now.saturating_sub(last).min(COUNTED_GAP));
        self.document.milliseconds.saturating_add(gap.as_millis() as u64)
    }

    fn make(&mut self, Judged { played, undo }: &Judged<'_>, time: u64) -> Result<(), MoveError> {
        self.document.game.play((*played).clone())?;
        self.document.game.forget_moves();
        self.document.milliseconds = time;
        match played.kind {
            MoveKind::Raise => {}
            MoveKind::Restart => {
                self.undos.clear();
                (self.document.hints, self.document.guided) = (0, false);
            }
            MoveKind::Undo => {
                let used = hash(played);
                let index = self.undos.iter().rposition(|undo| *undo == used);
                index.and_then(|index| self.undos.remove(index));
            }
            _ => {
                if self.undos.len() == UNDOS {
                    self.undos.pop_front();
                }
                self.undos.push_back(hash(undo));
            }
        }
        Ok(())
    }
}

/// A tidy's undo names every piece, so only its hash is kept.
fn hash(played: &Move) -> [u8; 32] {
    Sha256::digest(serde_json::to_vec(played).unwrap_or_default()).into()
}
