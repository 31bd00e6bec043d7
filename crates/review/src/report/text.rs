//! Computes the line diff between two SVG texts.

use std::collections::{BTreeMap, BTreeSet};
use std::time::{Duration, Instant};

use similar::algorithms::{Capture, Compact, IdentifyDistinct, Replace, myers};
use similar::{ChangeTag, DiffOp, group_diff_ops};
use xxhash_rust::xxh3::xxh3_64;

/// The maximum length of a diff line, in bytes. A longer line, such as one with an embedded
/// picture, is truncated.
const LONGEST_LINE: usize = 400;

/// The maximum number of lines in a text diff. The rest is dropped, since nobody would read it.
const MOST_LINES: usize = 2000;

/// The timeout for computing a diff. After the timeout the diff is still valid, but may be longer
/// than necessary.
const TIME_LIMIT: Duration = Duration::from_secs(2);

#[derive(Default)]
pub struct TextChange {
    /// The lines of the diff. Each starts with `+` (added), `-` (removed), a space (unchanged) or
    /// `@` (the start of a hunk).
    pub lines: Vec<String>,
    pub edit: Option<Edit>,
}

/// A summary of the words that were added to or removed from an SVG text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Edit {
    /// A hash of the set of added and removed words, ignoring their positions and counts. One
    /// change to a chart library gives many charts the same hash.
    pub words: u64,
    /// The total number of words that were added or removed, counting repeats.
    pub count: u64,
}

impl TextChange {
    pub fn new(before: &str, after: &str) -> Self {
        // Generated SVG is often one long line, so split it between tags.
        let texts = [before, after].map(|text| text.replace("><", ">\n<").replace("\r\n", "\n"));
        let [before, after] =
            texts.each_ref().map(|text| text.split_inclusive(['\n', '\r']).collect::<Vec<_>>());
        let (mut lines, mut words, mut count) = (Vec::new(), BTreeSet::new(), 0);
        for hunk in group_diff_ops(diff_lines(&before, &after), 2) {
            lines.push(format!("@ {}", hunk[0].new_range().start + 1));
            for operation in &hunk {
                let changes = || {
                    operation.iter_changes(&before, &after).map(|line| (line.tag(), line.value()))
                };
                lines.extend(changes().map(|(tag, text)| signed_line(tag, text)));
                for (word, gain) in changed_words(changes()) {
                    words.insert(format!("{:+}{word}", gain.signum()));
                    count += gain.unsigned_abs();
                }
            }
        }
        if lines.len() > MOST_LINES {
            lines.splice(MOST_LINES.., [format!("@ and {} more lines", lines.len() - MOST_LINES)]);
        }
        let words = xxh3_64(Vec::from_iter(words).join(" ").as_bytes());
        Self { lines, edit: (count > 0).then_some(Edit { words, count }) }
    }
}

/// Returns the edits that turn the lines `old` into the lines `new`, using Myers' algorithm.
fn diff_lines(old: &[&str], new: &[&str]) -> Vec<DiffOp> {
    let deadline = Instant::now() + TIME_LIMIT;
    // Give each distinct line an integer id, since integers are quicker to compare than strings.
    let ids = IdentifyDistinct::<u32>::new(old, 0..old.len(), new, 0..new.len());
    let (old, new) = (ids.old_lookup(), ids.new_lookup());
    let mut edits = Compact::new(Replace::new(Capture::new()), old, new);
    let Ok(()) = myers::diff_deadline(
        &mut edits,
        old,
        ids.old_range(),
        new,
        ids.new_range(),
        Some(deadline),
    );
    edits.into_inner().into_inner().into_ops()
}

/// Returns the net change in each word's count across the diff's `lines`: positive if the word was
/// added, and negative if it was removed. Words with no net change are omitted.
fn changed_words<'a>(lines: impl Iterator<Item = (ChangeTag, &'a str)>) -> BTreeMap<&'a str, i64> {
    let mut gains = BTreeMap::<&str, i64>::new();
    for (tag, text) in lines.filter(|(tag, _)| *tag != ChangeTag::Equal) {
        for word in
            text.split(|character: char| character.is_whitespace() || "<>;".contains(character))
        {
            *gains.entry(word).or_default() += if tag == ChangeTag::Insert { 1 } else { -1 };
        }
    }
    gains.retain(|word, gain| !word.is_empty() && *gain != 0);
    gains
}

/// Formats one line of a text diff: `+`, `-` or a space, and then the text truncated to
/// [`LONGEST_LINE`] bytes.
fn signed_line(tag: ChangeTag, text: &str) -> String {
    let sign = match tag {
        ChangeTag::Delete => '-',
        ChangeTag::Insert => '+',
        ChangeTag::Equal => ' ',
    };
    let text = text.trim_end();
    let end = text.floor_char_boundary(LONGEST_LINE);
    format!("{sign}{}{}", &text[..end], if end < text.len() { "…" } else { "" })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_changed_line_is_shown_in_its_context_with_any_line_endings() {
        for ending in ["\n", "\r\n", "\r"] {
            let text = |middle: &str| ["a", "b", "c", middle, "e", "f", "g"].join(ending);
            let lines = TextChange::new(&text("old"), &text("new")).lines;
            assert_eq!(lines, ["@ 2", " b", " c", "-old", "+new", " e", " f"], "{ending:?}");
        }
    }

    #[test]
    fn one_edit_is_known_again_in_another_chart_unless_more_has_changed() {
        let chart = |colour: &str, ticks: &[u32]| -> String {
            ticks
                .iter()
                .map(|tick| {
                    format!("<path d='M0 {tick}h9' stroke='{colour}' /><text>{tick}</text>")
                })
                .collect()
        };
        let edit = |old: &[u32], new: &[u32]| {
            TextChange::new(&chart("#eee", old), &chart("#ccc", new)).edit.unwrap()
        };
        let (two, three) = (edit(&[1, 2], &[1, 2]), edit(&[5, 6, 7], &[5, 6, 7]));
        assert_eq!((two.words, two.count, three.count), (three.words, 4, 6));
        assert_ne!(two.words, edit(&[5, 6, 7], &[5, 7, 7]).words);
        assert_eq!(TextChange::new("<svg/>", "<svg/>").edit, None);
    }
}
