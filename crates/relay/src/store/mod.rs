//! A table's folder: the puzzle as it started, its record and its log.

mod log_file;
mod record;

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use jigsvg_document::{Artwork, Document};
use jigsvg_game::shared_log_header;
use tempfile::NamedTempFile;

pub use self::log_file::LogFile;
use self::record::Record;
pub use self::record::Tokens;
use crate::{Log, Referee, error};
use jigsvg_input::Error;

/// A table, as its folder has it.
pub struct Stored {
    pub tokens: Tokens,
    pub referee: Referee,
    pub log: LogFile,
    pub puzzle: PathBuf,
}

/// Opens the table in `folder`, or starts one there with the game of `document`.
///
/// Nothing that is there is changed until all of it has been found sound.
pub fn open(folder: &Path, mut document: Document, artwork: &Artwork) -> Result<Stored, Error> {
    let [puzzle, record_path, log_path] =
        ["puzzle.svg", "table.json", "moves.jsonl"].map(|name| folder.join(name));
    fs::create_dir_all(folder).map_err(error::storage(folder))?;
    let (mut log, mut lines) = LogFile::open(&log_path)?;
    let record = match Record::read(&record_path)? {
        Some(record) => record,
        None if lines.is_empty() => Record::create(&record_path, &document)?,
        None => return Err(error::damaged(folder, "it has a log, and no table.json")),
    };
    document.set_state(record.start.get()).map_err(|error| error::damaged(&record_path, error))?;
    if lines.is_empty() {
        lines = shared_log_header(document.id());
        log.append(&lines).map_err(error::storage(&log_path))?;
    }

    let svg = document.to_svg(artwork, None);
    let referee =
        Referee::resume(document, &lines).map_err(|cause| error::damaged(&log_path, cause))?;
    log.cut_back().map_err(error::storage(&log_path))?;
    // A table that is unchanged is not written again, so it opens on a full disk too.
    if !fs::read(&puzzle).is_ok_and(|old| old == svg.as_bytes()) {
        replace(&puzzle, &svg).map_err(error::storage(&puzzle))?;
    }
    // A new file outlasts a power cut only once its folder has been synced. Not every system can.
    for folder in folder.ancestors().take(2) {
        File::open(folder).and_then(|folder| folder.sync_all()).ok();
    }
    Ok(Stored { tokens: record.tokens, referee, log, puzzle })
}

/// Writes a file whole and for good, or not at all. Only its owner can read it.
fn replace(path: &Path, text: &str) -> io::Result<()> {
    let mut draft = NamedTempFile::new_in(path.parent().unwrap_or(Path::new(".")))?;
    draft.as_file_mut().write_all(text.as_bytes())?;
    draft.as_file().sync_all()?;
    draft.persist(path).map(drop).map_err(|error| error.error)
}
