//! Prevents the rewriting of a puzzle file from destroying markup that its author added by hand.

use std::path::Path;

use crate::{Error, ErrorKind, Limits, Puzzle};

/// The maximum number of an author's hand-added elements that a message lists.
const MAX_LISTED: usize = 5;

impl Puzzle {
    /// Returns a comma-separated list of what an author added by hand to the file that the puzzle
    /// was read from, or `None` if nothing was added.
    pub(crate) fn additions(&self) -> Option<String> {
        let named = self.additions.iter().take(MAX_LISTED).map(String::as_str);
        let more = (self.additions.len() > MAX_LISTED).then_some("and more");
        Some(named.chain(more).collect::<Vec<_>>().join(", ")).filter(|list| !list.is_empty())
    }

    /// Fails if the file at `path` holds this same puzzle with markup that an author added by hand,
    /// which overwriting the file would lose.
    pub(crate) fn check_rewrite(&self, path: &Path) -> Result<(), Error> {
        // Read the existing file only if this puzzle was read with hand-added markup, so that
        // saving other puzzles costs no extra read.
        let old = self.additions().filter(|_| path.is_file());
        let old = old.and_then(|_| Self::open(path, &Limits::default()).ok());
        match old.filter(|old| old.id() == self.id()).and_then(|old| old.additions()) {
            Some(list) => {
                let cause = format!(
                    "rewriting the file would drop what was added to it: {list}; write to another file, and copy the additions over"
                );
                Err(Error::new(ErrorKind::Write, cause).in_file(path))
            }
            None => Ok(()),
        }
    }
}
