//! Reads and writes `table.json`, which holds a table's permanent data: its access tokens and the
//! game's starting state.

use std::path::Path;
use std::{fs, io};

use jigsvg_document::Document;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use crate::error;
use crate::identity::Token;
use jigsvg_input::Error;

const FORMAT: &str = "jigsvg-table";
const VERSION: u64 = 1;

#[derive(Serialize, Deserialize)]
pub struct TableRecord {
    format: String,
    version: u64,
    pub tokens: Tokens,
    /// The game state on which the move log is replayed. It is stored because the puzzle file given
    /// to the relay on a later run may be in a different state.
    pub start: Box<RawValue>,
}

#[derive(Serialize, Deserialize)]
pub struct Tokens {
    pub guest: Token,
    pub host: Token,
}

#[derive(Deserialize)]
struct FormatHeader {
    format: String,
    version: u64,
}

impl TableRecord {
    /// Reads the `table.json` file at `path`. Returns `None` if the file does not exist.
    pub fn read(path: &Path) -> Result<Option<Self>, Error> {
        let json = match fs::read(path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
            other => other.map_err(error::storage(path))?,
        };
        let damaged = |error| error::damaged(path, error);
        let FormatHeader { format, version } = serde_json::from_slice(&json).map_err(damaged)?;
        if format != FORMAT {
            return Err(error::damaged(path, "the file is not a record of a table"));
        }
        if version > VERSION {
            return Err(Error::new(
                jigsvg_input::ErrorKind::UnsupportedFormat,
                format!(
                    "{} has version {version}, which is newer than this jigsvg reads; upgrade jigsvg",
                    path.display()
                ),
            ));
        }
        serde_json::from_slice(&json).map_err(damaged)
    }

    /// Writes `table.json` for a new table, with new random tokens and the current state of
    /// `document`.
    pub fn create(path: &Path, document: &Document) -> Result<Self, Error> {
        let write = || {
            let tokens = Tokens { guest: Token::random()?, host: Token::random()? };
            let start = RawValue::from_string(document.state())?;
            let record = Self { format: FORMAT.to_owned(), version: VERSION, tokens, start };
            super::write_atomically(path, &(serde_json::to_string(&record)? + "\n"))?;
            Ok(record)
        };
        write().map_err(error::storage(path))
    }
}
