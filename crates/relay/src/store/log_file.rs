//! A table's move log on disk, `moves.jsonl`, to which only complete lines are appended.

use std::fs::{File, TryLockError};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::Path;

use crate::{Log, error};
use jigsvg_input::Error;

pub struct LogFile {
    file: File,
    /// The length in bytes of the log's complete lines. A move counts as stored once its line break
    /// is on disk.
    length: u64,
    /// The length in bytes beyond which no line is appended.
    max_length: u64,
    /// Whether the file may end with a partly written line.
    has_partial_line: bool,
    /// The open lock file, which stops a second relay from serving the same table. The lock is
    /// released when the process ends.
    _lock: File,
}

impl LogFile {
    /// Opens or creates the log file at `path`, and returns it with the text of its complete lines.
    /// Fails if another relay has locked the log. A log that is already longer than `max_length`
    /// opens, but takes no more lines.
    pub fn open(path: &Path, max_length: u64) -> Result<(Self, String), Error> {
        let open = |path: &Path| {
            let file =
                File::options().read(true).write(true).create(true).truncate(false).open(path);
            file.map_err(error::storage(path))
        };
        // Lock a separate file, because on Windows a lock on the log would stop `jigsvg replay`
        // from reading it.
        let lock = open(&path.with_file_name("lock"))?;
        lock.try_lock().map_err(|error| match error {
            TryLockError::WouldBlock => Error::invalid(format!(
                "another relay is serving {}; stop it, or use another data folder",
                path.parent().unwrap_or(path).display()
            )),
            TryLockError::Error(cause) => error::storage(path)(cause),
        })?;
        let (mut file, mut bytes) = (open(path)?, Vec::new());
        file.read_to_end(&mut bytes).map_err(error::storage(path))?;
        let length = bytes.iter().rposition(|&byte| byte == b'\n').map_or(0, |last| last + 1);
        let has_partial_line = length < bytes.len();
        bytes.truncate(length);
        let lines = String::from_utf8(bytes).map_err(|error| error::damaged(path, error))?;
        Ok((Self { file, length: length as u64, max_length, has_partial_line, _lock: lock }, lines))
    }

    /// Truncates the log file to its last complete line, if a partly written line may follow it.
    pub fn truncate_partial_line(&mut self) -> io::Result<()> {
        if self.has_partial_line {
            self.file.set_len(self.length)?;
            self.file.seek(SeekFrom::Start(self.length))?;
            self.file.sync_data()?;
            self.has_partial_line = false;
        }
        Ok(())
    }
}

impl Log for LogFile {
    fn append(&mut self, line: &str) -> io::Result<()> {
        if self.length + line.len() as u64 > self.max_length {
            return Err(io::Error::new(
                io::ErrorKind::QuotaExceeded,
                format!(
                    "the table's log has reached its limit of {} MiB; to go on, make a puzzle of it \
                 with `jigsvg replay`, and serve that from another data folder",
                    self.max_length >> 20
                ),
            ));
        }
        self.truncate_partial_line()?;
        let written = self.file.write_all(line.as_bytes()).and_then(|()| self.file.sync_data());
        match written {
            Ok(()) => self.length += line.len() as u64,
            Err(_) => {
                self.has_partial_line = true;
                // If truncating fails too, it is retried before the next line is appended.
                self.truncate_partial_line().ok();
            }
        }
        written
    }
}
