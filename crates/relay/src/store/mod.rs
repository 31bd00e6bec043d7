//! Stores a table in a folder: the puzzle in its starting state (`puzzle.svg`), the access tokens
//! and starting state (`table.json`), and the move log (`moves.jsonl`).

mod log_file;
mod record;

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use jigsvg_document::{Artwork, Document};
use jigsvg_game::{Tray, shared_log_header};
use tempfile::NamedTempFile;

pub use self::log_file::LogFile;
use self::record::TableRecord;
pub use self::record::Tokens;
use crate::{Log, Referee, error, limits};
use jigsvg_input::Error;

/// A table loaded from its folder: its access tokens, game, move log and the path of its puzzle
/// file.
pub struct StoredTable {
    pub tokens: Tokens,
    pub referee: Referee,
    pub log: LogFile,
    pub puzzle: PathBuf,
}

/// Loads the table stored in `folder`, or creates a table there from the game in `document`.
///
/// No existing file is modified until all the stored data has been validated.
pub fn open(
    folder: &Path,
    mut document: Document,
    artwork: &Artwork,
) -> Result<StoredTable, Error> {
    let [puzzle, record_path, log_path] =
        ["puzzle.svg", "table.json", "moves.jsonl"].map(|name| folder.join(name));
    fs::create_dir_all(folder).map_err(error::storage(folder))?;
    let max_length = limits::log_bytes(document.game().cut().piece_count());
    let (mut log, mut lines) = LogFile::open(&log_path, max_length)?;
    let record = match TableRecord::read(&record_path)? {
        Some(record) => record,
        None if lines.is_empty() => TableRecord::create(&record_path, &document)?,
        None => return Err(error::damaged(folder, "the folder has a log, and no table.json")),
    };
    document.set_state(record.start.get()).map_err(|error| error::damaged(&record_path, error))?;
    // Each player at a table has a tray of their own.
    document.session.set_tray(Tray::default());
    if lines.is_empty() {
        lines = shared_log_header(document.id());
        log.append(&lines).map_err(error::storage(&log_path))?;
    }

    let svg = document.to_svg(artwork, None);
    let referee =
        Referee::resume(document, &lines).map_err(|cause| error::damaged(&log_path, cause))?;
    log.truncate_partial_line().map_err(error::storage(&log_path))?;
    // Write the puzzle file only if it has changed, so that an existing table opens even on a full
    // disk.
    if !fs::read(&puzzle).is_ok_and(|old| old == svg.as_bytes()) {
        write_atomically(&puzzle, &svg).map_err(error::storage(&puzzle))?;
    }
    // A new file survives a power cut only once its folder has been synced. Errors are ignored,
    // since not every system can sync a folder.
    for folder in folder.ancestors().take(2) {
        File::open(folder).and_then(|folder| folder.sync_all()).ok();
    }
    Ok(StoredTable { tokens: record.tokens, referee, log, puzzle })
}

/// Writes `text` to `path` atomically and durably. Only the file's owner can read the file.
fn write_atomically(path: &Path, text: &str) -> io::Result<()> {
    let mut draft = NamedTempFile::new_in(path.parent().unwrap_or(Path::new(".")))?;
    draft.as_file_mut().write_all(text.as_bytes())?;
    draft.as_file().sync_all()?;
    draft.persist(path).map(drop).map_err(|error| error.error)
}
