//! What would be lost if a puzzle file were replaced.

use std::path::Path;

use crate::{Error, ErrorKind, Limits, Puzzle};

/// A message names this many of an author's additions.
const MOST_NAMED: usize = 5;

impl Puzzle {
    /// Names what its author added to the file that it was read from, if anything.
    pub(crate) fn additions(&self) -> Option<String> {
        let named = self.additions.iter().take(MOST_NAMED).map(String::as_str);
        let more = (self.additions.len() > MOST_NAMED).then_some("and more");
        Some(named.chain(more).collect::<Vec<_>>().join(", ")).filter(|list| !list.is_empty())
    }

    /// Refuses to write this puzzle over a file of itself that holds its author's additions.
    pub(crate) fn check_rewrite(&self, path: &Path) -> Result<(), Error> {
        // Only a puzzle that was read with additions has a file to guard, so others cost no reading.
        let old = self.additions().filter(|_| path.is_file());
        let old = old.and_then(|_| Self::open(path, &Limits::default()).ok());
        match old.filter(|old| old.id() == self.id()).and_then(|old| old.additions()) {
            Some(list) => {
                let cause = format!(
                    "rewriting it would drop what was added to it: {list}; write to another file, and copy those over"
                );
                Err(Error::new(ErrorKind::Write, cause).in_file(path))
            }
            None => Ok(()),
        }
    }
}
