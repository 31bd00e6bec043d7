//! The move log, in JSON Lines format: a header, and then one move on each line.

use serde::{Deserialize, Serialize};

use crate::{Move, MoveKind};

const FORMAT: &str = "jigsvg-moves";
const VERSION: u64 = 2;

/// The format version that is written for a log with no shared move and no restart, so that every
/// release can read it.
const UNSHARED_VERSION: u64 = 1;

#[derive(Serialize, Deserialize)]
struct Header {
    format: String,
    version: u64,
    #[serde(default)]
    puzzle: String,
}

/// The reason why a text cannot be read as a puzzle's move log.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages document the variants")]
pub enum LogError {
    #[error(
        "the text is not a move log; its first line must be a header, as in the log that solving a puzzle gives"
    )]
    NoHeader,
    #[error("the log has version {0}, which is newer than this jigsvg reads; upgrade jigsvg")]
    Newer(u64),
    #[error(
        "the log belongs to puzzle {log:?}, not to {puzzle:?}; replay it on the puzzle that it was made with"
    )]
    OtherPuzzle { log: String, puzzle: String },
    #[error("line {line} is not a move ({cause}); correct or remove that line")]
    Line { line: usize, cause: String },
}

impl Move {
    /// Serialises the move as one line of JSON for the log, without a line break.
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).unwrap_or_default()
    }

    /// Parses one line of a log as a move. The error is a message that says why the line is
    /// invalid.
    pub fn from_json(line: &str) -> Result<Self, String> {
        // A line is parsed alone, so the parser's own line number is always 1.
        serde_json::from_str(line).map_err(|error| error.to_string().replace(" at line 1 ", " at "))
    }
}

/// Returns the text of a log of `moves`, for the puzzle whose id is `puzzle`.
pub fn write_log(puzzle: &str, moves: &[Move]) -> String {
    let is_shared = moves.iter().any(|one| one.by.is_some() || one.kind == MoveKind::Restart);
    let lines = moves.iter().map(|played| played.to_json() + "\n");
    header(puzzle, if is_shared { VERSION } else { UNSHARED_VERSION }) + &lines.collect::<String>()
}

/// Returns the header line, including its line break, for a log of shared moves in the puzzle whose
/// id is `puzzle`.
pub fn shared_log_header(puzzle: &str) -> String {
    header(puzzle, VERSION)
}

fn header(puzzle: &str, version: u64) -> String {
    let header = Header { format: FORMAT.to_owned(), version, puzzle: puzzle.to_owned() };
    serde_json::to_string(&header).unwrap_or_default() + "\n"
}

/// Parses `text` as the move log of the puzzle whose id is `puzzle`, and returns each move with its
/// line number, counted from 1.
///
/// Fails if the header is missing, has a newer version or is for another puzzle, or if a line is
/// not a move. In a shared log, a truncated last line with no line break is ignored.
pub fn read_log(puzzle: &str, text: &str) -> Result<Vec<(usize, Move)>, LogError> {
    let mut lines = (1..)
        .zip(jigsvg_input::without_bom(text).lines())
        .filter(|(_, line)| !line.trim().is_empty());
    let header = lines.next().and_then(|(_, line)| serde_json::from_str::<Header>(line).ok());
    let header = header.filter(|header| header.format == FORMAT).ok_or(LogError::NoHeader)?;
    if header.version > VERSION {
        return Err(LogError::Newer(header.version));
    }
    if header.puzzle != puzzle {
        return Err(LogError::OtherPuzzle { log: header.puzzle, puzzle: puzzle.to_owned() });
    }
    let read = |(line, text)| match Move::from_json(text) {
        Ok(played) => Ok((line, played)),
        Err(cause) => Err(LogError::Line { line, cause }),
    };
    // A relay may still be writing the log's last line, or may have been killed while writing it.
    let is_torn = |line: &str| {
        header.version > UNSHARED_VERSION
            && serde_json::from_str::<Move>(line).is_err_and(|error| error.is_eof())
    };
    let torn = text.rsplit('\n').next().is_some_and(is_torn).then(|| text.split('\n').count());
    lines.filter(|&(line, _)| Some(line) != torn).map(read).collect()
}
