//! Reading within a limit, and writing whole or not at all.

use std::fs::{self, File};
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::{Error, Limit, Limits};

/// A stream longer than this waits on disk until its length is known to be within the limit.
const HELD_IN_MEMORY: u64 = 32 << 20;

/// Reads a whole file.
pub fn read(path: &Path, limits: &Limits) -> Result<Vec<u8>, Error> {
    let read = || {
        let metadata = fs::metadata(path).map_err(Error::Read)?;
        limits.check(Limit::FileBytes, metadata.len())?;
        match metadata.is_file() {
            true => fs::read(path).map_err(Error::Read),
            false => read_all(File::open(path).map_err(Error::Read)?, limits),
        }
    };
    read().map_err(|error| error.in_file(path))
}

/// Reads a stream, such as standard input, to its end.
pub fn read_all(stream: impl Read, limits: &Limits) -> Result<Vec<u8>, Error> {
    let mut stream = stream.take(limits.get(Limit::FileBytes).saturating_add(1));
    let mut bytes = Vec::new();
    let mut length =
        stream.by_ref().take(HELD_IN_MEMORY).read_to_end(&mut bytes).map_err(Error::Read)? as u64;
    if length == HELD_IN_MEMORY {
        let mut rest = tempfile::tempfile().map_err(Error::Read)?;
        length += io::copy(&mut stream, &mut rest).map_err(Error::Read)?;
        limits.check(Limit::FileBytes, length)?;
        rest.rewind().and_then(|()| rest.read_to_end(&mut bytes)).map_err(Error::Read)?;
    }
    limits.check(Limit::FileBytes, length)?;
    Ok(bytes)
}

/// Replaces a file in one step, so that a failure or an interrupt leaves the old one intact.
pub fn write(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    replace(path, bytes).map_err(|error| Error::Write(error).in_file(path))
}

/// Fails as [`write`] would for want of a folder or a permission, and changes nothing.
pub fn check_writable(path: &Path) -> Result<(), Error> {
    let trial = match fs::metadata(path) {
        Ok(old) if old.is_dir() => Err(io::ErrorKind::IsADirectory.into()),
        // Opening a pipe or a device could block.
        Ok(old) if !old.is_file() => Ok(()),
        _ => draft_for(path).map(drop),
    };
    trial.map_err(|error| Error::Write(error).in_file(path))
}

/// Guards an output that the user did not name: a file at `path` must be empty or pass `is_ours`.
pub fn check_ours(path: &Path, is_ours: impl FnOnce(&[u8]) -> bool) -> Result<(), Error> {
    let is_free = !path.exists()
        || path.is_file()
            && read(path, &Limits::default()).is_ok_and(|old| old.is_empty() || is_ours(&old));
    if is_free { Ok(()) } else { Err(Error::InTheWay.in_file(path)) }
}

/// The same for a PNG, which is ours if it has the `size` that our list of it gives.
pub fn check_our_png(path: &Path, size: Option<(u64, u64)>) -> Result<(), Error> {
    let header = size.map(|(width, height)| (width << 32 | height).to_be_bytes());
    check_ours(path, |old| header.is_some_and(|header| old.get(16..24) == Some(&header)))
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let old = fs::metadata(path).ok();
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
