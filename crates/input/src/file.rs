//! Reading within a limit, and writing whole or not at all.

use std::fs::{self, File};
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::{Error, ErrorKind, Limit, Limits};

/// A stream longer than this waits on disk until its length is known to be within the limit.
const HELD_IN_MEMORY: u64 = 32 << 20;

/// Reads a whole file. Fails if the system refuses, or if the file is past the limit on bytes.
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

/// Reads a stream, such as standard input, to its end. It fails as [`read`] does.
pub fn read_all(stream: impl Read, limits: &Limits) -> Result<Vec<u8>, Error> {
    // One byte more than the limit is enough to show that the stream is past it.
    let mut stream = stream.take(limits.get(Limit::FileBytes).saturating_add(1));
    let mut bytes = Vec::new();
    let mut length =
        stream.by_ref().take(HELD_IN_MEMORY).read_to_end(&mut bytes).map_err(Error::read)? as u64;
    if length == HELD_IN_MEMORY {
        let mut rest = tempfile::tempfile().map_err(Error::read)?;
        length += io::copy(&mut stream, &mut rest).map_err(Error::read)?;
        limits.check(Limit::FileBytes, length)?;
        rest.rewind().and_then(|()| rest.read_to_end(&mut bytes)).map_err(Error::read)?;
    }
    limits.check(Limit::FileBytes, length)?;
    Ok(bytes)
}

/// Replaces a file in one step, so that a failure or an interrupt leaves the old one intact.
/// It fails if the system refuses any part of that.
pub fn write(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    replace(path, bytes).map_err(|error| Error::write(error).in_file(path))
}

/// Creates a folder and any missing folders above it.
pub fn create_folder(folder: &Path) -> Result<(), Error> {
    fs::create_dir_all(folder).map_err(|error| Error::write(error).in_file(folder))
}

/// Fails as [`write()`] would for want of a folder or a permission, and changes nothing.
pub fn check_writable(path: &Path) -> Result<(), Error> {
    let trial = match fs::metadata(path) {
        Ok(old) if old.is_dir() => Err(io::ErrorKind::IsADirectory.into()),
        // Opening a pipe or a device could block.
        Ok(old) if !old.is_file() => Ok(()),
        _ => draft_for(path).map(drop),
    };
    trial.map_err(|error| Error::write(error).in_file(path))
}

/// Guards an output that the user did not name. Fails if there is a file at `path` that is neither
/// empty nor passes `is_ours`.
pub fn check_ours(path: &Path, is_ours: impl FnOnce(&[u8]) -> bool) -> Result<(), Error> {
    let is_free = !path.exists()
        || path.is_file()
            && read(path, &Limits::default()).is_ok_and(|old| old.is_empty() || is_ours(&old));
    let message = "jigsvg did not write this file, so it stays; move it, or choose another output";
    if is_free { Ok(()) } else { Err(Error::new(ErrorKind::Write, message).in_file(path)) }
}

/// [`check_ours`] for a PNG, which is ours if it has the `size` that we recorded for it.
pub fn check_our_png(path: &Path, size: Option<(u64, u64)>) -> Result<(), Error> {
    // Bytes 16 to 24 of a PNG are its width and height, big-endian.
    let header = size.map(|(width, height)| (width << 32 | height).to_be_bytes());
    check_ours(path, |old| header.is_some_and(|header| old.get(16..24) == Some(&header)))
}

/// Writes a draft in the same folder, then renames it over the file, which is atomic.
fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let old = fs::metadata(path).ok();
    // A pipe or a device must be written to, and not replaced.
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return fs::write(path, bytes);
    }
    let (mut draft, path) = draft_for(path)?;
    draft.as_file_mut().write_all(bytes)?;
    if let Some(old) = old {
        draft.as_file().set_permissions(old.permissions())?;
        draft.as_file().sync_data()?;
    }
    draft.persist(path).map(drop).map_err(|error| error.error)
}

/// An empty file beside the one that `path` leads to, and that one's own path.
fn draft_for(path: &Path) -> io::Result<(NamedTempFile, PathBuf)> {
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let folder =
        path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    // Created by name, the draft gets the usual permissions and not those of a private file.
    let draft = tempfile::Builder::new()
        .prefix(".jigsvg-")
        .make_in(folder, |name| File::create_new(name))?;
    Ok((draft, path))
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
