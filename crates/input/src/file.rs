//! Reads files within a size limit, and writes files atomically.

use std::fs::{self, File};
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::{Error, ErrorKind, Limit, Limits};

/// The number of bytes of a stream that are read straight into memory. The rest is buffered in a
/// temporary file until the total length is known to be within the limit.
const MAX_BUFFERED_BYTES: u64 = 32 << 20;

/// Reads a whole file. Fails on an I/O error, or if the file exceeds the limit on bytes.
pub fn read(path: &Path, limits: &Limits) -> Result<Vec<u8>, Error> {
    let read = || {
        let metadata = fs::metadata(path).map_err(Error::read)?;
        limits.check(Limit::FileBytes, metadata.len())?;
        match metadata.is_file() {
            true => fs::read(path).map_err(Error::read),
            false => read_all(File::open(path).map_err(Error::read)?, limits),
        }
    };
    read().map_err(|error| error.in_file(path))
}

/// Reads a stream, such as standard input, to its end. Fails on an I/O error, or if the stream
/// exceeds the limit on bytes.
pub fn read_all(stream: impl Read, limits: &Limits) -> Result<Vec<u8>, Error> {
    // Reading one byte more than the limit is enough to show that the stream exceeds it.
    let mut stream = stream.take(limits.get(Limit::FileBytes).saturating_add(1));
    let mut bytes = Vec::new();
    let mut length =
        stream.by_ref().take(MAX_BUFFERED_BYTES).read_to_end(&mut bytes).map_err(Error::read)?
            as u64;
    if length == MAX_BUFFERED_BYTES {
        let mut rest = tempfile::tempfile().map_err(Error::read)?;
        length += io::copy(&mut stream, &mut rest).map_err(Error::read)?;
        limits.check(Limit::FileBytes, length)?;
        rest.rewind().and_then(|()| rest.read_to_end(&mut bytes)).map_err(Error::read)?;
    }
    limits.check(Limit::FileBytes, length)?;
    Ok(bytes)
}

/// Writes or replaces a file atomically, so that a failure or an interrupt leaves the old file
/// intact. Fails on any I/O error.
pub fn write(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    replace(path, bytes).map_err(|error| Error::write(error).in_file(path))
}

/// Creates a folder and any missing folders above it.
pub fn create_folder(folder: &Path) -> Result<(), Error> {
    fs::create_dir_all(folder).map_err(|error| Error::write(error).in_file(folder))
}

/// Checks that [`write()`] could write to `path`, without changing anything. Fails with the same
/// error if the folder is missing or permission is denied.
pub fn check_writable(path: &Path) -> Result<(), Error> {
    let trial = match fs::metadata(path) {
        Ok(old) if old.is_dir() => Err(io::ErrorKind::IsADirectory.into()),
        // Opening a pipe or a device could block.
        Ok(old) if !old.is_file() => Ok(()),
        _ => temporary_file_for(path).map(drop),
    };
    trial.map_err(|error| Error::write(error).in_file(path))
}

/// Checks that an output path that the user did not name is safe to overwrite. Fails if a file
/// exists at `path`, unless the file is empty or `is_ours` recognises its bytes as jigsvg's output.
pub fn check_ours(path: &Path, is_ours: impl FnOnce(&[u8]) -> bool) -> Result<(), Error> {
    let is_free = !path.exists()
        || path.is_file()
            && read(path, &Limits::default()).is_ok_and(|old| old.is_empty() || is_ours(&old));
    let message = "jigsvg did not write this file, so it stays; move it, or choose another output";
    if is_free { Ok(()) } else { Err(Error::new(ErrorKind::Write, message).in_file(path)) }
}

/// Checks that a PNG at `path` is safe to overwrite, as [`check_ours`] does. The PNG counts as
/// jigsvg's output if its width and height equal `size`, which an earlier run recorded.
pub fn check_our_png(path: &Path, size: Option<(u64, u64)>) -> Result<(), Error> {
    // Bytes 16 to 24 of a PNG are its width and height, big-endian.
    let header = size.map(|(width, height)| (width << 32 | height).to_be_bytes());
    check_ours(path, |old| header.is_some_and(|header| old.get(16..24) == Some(&header)))
}

/// Replaces the file at `path` atomically, by writing a temporary file in the same folder and
/// renaming it.
fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let old = fs::metadata(path).ok();
    // A pipe or a device must be written to, and not replaced.
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return fs::write(path, bytes);
    }
    let (mut temporary, path) = temporary_file_for(path)?;
    temporary.as_file_mut().write_all(bytes)?;
    if let Some(old) = old {
        temporary.as_file().set_permissions(old.permissions())?;
        temporary.as_file().sync_data()?;
    }
    temporary.persist(path).map(drop).map_err(|error| error.error)
}

/// Creates an empty temporary file in the same folder as the file at `path`, following symbolic
/// links. Returns the temporary file and the resolved `path`.
fn temporary_file_for(path: &Path) -> io::Result<(NamedTempFile, PathBuf)> {
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let folder =
        path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    // `File::create_new` gives the temporary file the usual permissions, whereas tempfile's default
    // would make it private.
    let temporary = tempfile::Builder::new()
        .prefix(".jigsvg-")
        .make_in(folder, |name| File::create_new(name))?;
    Ok((temporary, path))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn writing_replaces_the_file_and_leaves_no_draft() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("out.svg");
        check_writable(&path).unwrap();
        assert!(!path.exists());
        write(&path, b"the first text").unwrap();
        write(&path, b"second").unwrap();
        assert_eq!(fs::read(&path).unwrap(), b"second");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[test]
    fn a_missing_folder_is_an_error_that_names_the_file() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("missing/out.svg");
        for result in [check_writable(&path), write(&path, b"")] {
            assert_eq!(result.unwrap_err().path(), Some(&*path));
        }
    }

    #[test]
    fn only_a_file_that_is_not_ours_is_in_the_way() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("out");
        for (content, is_free) in [("", true), ("ours", true), ("theirs", false)] {
            fs::write(&path, content).unwrap();
            assert_eq!(check_ours(&path, |old| old == b"ours").is_ok(), is_free, "{content}");
        }
    }

    #[test]
    fn a_stream_is_read_up_to_the_limit_and_no_further() {
        let limits = Limits::default().with(Limit::FileBytes, 4);
        assert_eq!(read_all(&b"four"[..], &limits).unwrap(), b"four");
        let endless = read_all(io::repeat(0), &limits);
        assert_eq!(endless.unwrap_err().kind(), ErrorKind::Limit(Limit::FileBytes));
    }
}
