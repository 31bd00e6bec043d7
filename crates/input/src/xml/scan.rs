//! Measuring XML without building it.

use std::collections::BTreeMap;

use memchr::{memchr, memchr_iter, memchr3, memmem};

use crate::{Limit, LimitError, Limits};

#[derive(Clone, Copy, Default)]
struct Size {
    bytes: u64,
    elements: u64,
    depth: u64,
}

pub(super) fn check(text: &str, limits: &Limits) -> Result<(), LimitError> {
    let declarations = memmem::find_iter(text.as_bytes(), "<!ENTITY")
        .filter_map(|at| declaration(&text[at + 8..]));
    let mut entities = Entities { values: BTreeMap::new(), sizes: BTreeMap::new() };
    for (name, value) in declarations {
        entities.values.entry(name).or_insert(value);
    }
    let size = entities.expanded(text, 0);
    limits.check(Limit::InflatedBytes, size.bytes - text.len() as u64)?;
    limits.check(Limit::Depth, size.depth)?;
    limits.check(Limit::Elements, size.elements)
}

fn declaration(text: &str) -> Option<(&str, &str)> {
    let (name, rest) =
        text.trim_start().trim_start_matches('%').trim_start().split_once(char::is_whitespace)?;
    let quote = rest.trim_start().chars().next().filter(|quote| matches!(quote, '"' | '\''))?;
    Some((name, rest.trim_start()[1..].split_once(quote)?.0))
}

struct Entities<'a> {
    values: BTreeMap<&'a str, &'a str>,
    sizes: BTreeMap<&'a str, Size>,
}

impl<'a> Entities<'a> {
    fn expanded(&mut self, text: &'a str, level: u32) -> Size {
        let own = markup(text.as_bytes());
        let mut size = own;
        // The parser itself refuses entities nested deeper than ten.
        for at in memchr_iter(b'&', text.as_bytes()).take_while(|_| level <= 12) {
            let name = text[at + 1..].split([';', '&']).next().unwrap_or_default();
            let Some(&value) = self.values.get(name) else { continue };
            let inner =
                self.sizes.get(name).copied().unwrap_or_else(|| self.expanded(value, level + 1));
            self.sizes.insert(name, inner);
            size.bytes = size.bytes.saturating_add(inner.bytes);
            size.elements = size.elements.saturating_add(inner.elements);
            size.depth = size.depth.max(own.depth + inner.depth);
        }
        size
    }
}

/// Counts start tags and their nesting, passing over comments, CDATA and quoted values.
fn markup(text: &[u8]) -> Size {
    let mut size = Size { bytes: text.len() as u64, ..Size::default() };
    let (mut rest, mut depth) = (text, 0u64);
    while let Some(at) = memchr(b'<', rest) {
        rest = &rest[at + 1..];
        let past = |end: &str| memmem::find(rest, end.as_bytes()).map_or(&[][..], |at| &rest[at..]);
        rest = match rest {
            [b'!', b'-', b'-', ..] => past("-->"),
            [b'!', b'[', ..] => past("]]>"),
            [b'?', ..] => past("?>"),
            [b'!', ..] => &rest[tag_end(rest, b'[')..],
            [b'/', ..] => {
                depth = depth.saturating_sub(1);
                rest
            }
            _ => {
                let end = tag_end(rest, b'>');
                size.elements += 1;
                size.depth = size.depth.max(depth + 1);
                depth += u64::from(!rest[..end].ends_with(b"/"));
                &rest[end..]
            }
        };
    }
    size
}

/// Where the tag at the start of `text` reaches `>` or `other_end`, outside quotes.
fn tag_end(text: &[u8], other_end: u8) -> usize {
    let mut at = 0;
    while let Some(next) = memchr3(b'>', b'"', b'\'', &text[at..]) {
        if let Some(end) = memchr(other_end, &text[at..at + next]) {
            return at + end;
        }
        at += next;
        if text[at] == b'>' {
            return at;
        }
        at = memchr(text[at], &text[at + 1..]).map_or(text.len(), |close| at + close + 2);
    }
    text.len()
}
