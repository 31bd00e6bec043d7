//! `moves.jsonl`, to which whole lines are added.

use std::fs::{File, TryLockError};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::Path;

use crate::{Log, error};
use jigsvg_input::Error;

pub struct LogFile {
    file: File,
    /// The bytes in its whole lines. A move counts once its line break is on disk.
    length: u64,
    /// Whether part of a line may lie beyond those.
    is_torn: bool,
    /// Its lock keeps a second relay from the table, and ends with the process.
    _lock: File,
}

impl LogFile {
    /// Opens or creates the log, and gives its whole lines.
    pub fn open(path: &Path) -> Result<(Self, String), Error> {
        let open = |path: &Path| {
            let file =
                File::options().read(true).write(true).create(true).truncate(false).open(path);
            file.map_err(error::storage(path))
        };
        // On Windows a lock on the log itself would keep `jigsvg replay` from reading it.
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
        let is_torn = length < bytes.len();
        bytes.truncate(length);
        let lines = String::from_utf8(bytes).map_err(|error| error::damaged(path, error))?;
        Ok((Self { file, length: length as u64, is_torn, _lock: lock }, lines))
    }

    /// Cuts off anything after the whole lines.
    pub fn cut_back(&mut self) -> io::Result<()> {
        if self.is_torn {
            self.file.set_len(self.length)?;
            self.file.seek(SeekFrom::Start(self.length))?;
            self.file.sync_data()?;
            self.is_torn = false;
        }
        Ok(())
    }
}

impl Log for LogFile {
    fn append(&mut self, line: &str) -> io::Result<()> {
        self.cut_back()?;
        let written = self.file.write_all(line.as_bytes()).and_then(|()| self.file.sync_data());
        match written {
            Ok(()) => self.length += line.len() as u64,
            Err(_) => {
                self.is_torn = true;
                // If this fails too, it is tried again before the next line.
                self.cut_back().ok();
            }
        }
        written
    }
}
