//! Reads the tags of a TIFF's image file directories (IFDs). The `tiff` crate cannot do so for a
//! file whose first picture it does not support.
//!
//! A directory describes one picture. It is a count, that many entries, and the offset of the next
//! directory. An entry is a tag, a type, a count, and then the values or their offset.

use std::borrow::Cow;
use std::ops::Range;

use tiff::tags::Tag;

use crate::file::format::is_big_tiff;

#[derive(Clone, Copy)]
pub(super) struct Directory<'a> {
    pub file: &'a [u8],
    /// The directory's offset in the file.
    pub offset: usize,
    /// The number of bytes in an offset: 4, or 8 in a BigTIFF.
    word: usize,
    entries_start: usize,
    entries: usize,
}

/// The location of one tag's values in the file.
struct Values {
    start: usize,
    count: usize,
    bytes_each: usize,
}

impl<'a> Directory<'a> {
    /// Returns the file's chain of directories, which has one for each page. A damaged chain ends
    /// early, and a circular one does not end.
    pub fn chain(file: &'a [u8]) -> impl Iterator<Item = Self> {
        let word = if is_big_tiff(file) { 8 } else { 4 };
        let linked = move |link| Self::at(file, read(file, link, word)?, word);
        std::iter::successors(linked(word), move |last| linked(last.entry_start(last.entries)))
    }

    fn at(file: &'a [u8], offset: u64, word: usize) -> Option<Self> {
        let offset = usize::try_from(offset).ok().filter(|&offset| offset > 0)?;
        let count_bytes = if word == 8 { 8 } else { 2 };
        let entries = u16::try_from(read(file, offset, count_bytes)?).ok()?.into();
        let directory = Self { file, offset, word, entries_start: offset + count_bytes, entries };
        (directory.entry_start(entries) <= file.len()).then_some(directory)
    }

    /// Returns the directories that this one lists in its `SubIFDs` tag.
    pub fn children(&self) -> impl Iterator<Item = Self> + use<'a> {
        let Self { file, word, .. } = *self;
        self.numbers(Tag::SubIfd).filter_map(move |offset| Self::at(file, offset, word))
    }

    /// Returns whether the next directory, or a child, is named but cannot be read.
    pub fn has_broken_link(&self) -> bool {
        let next = read(self.file, self.entry_start(self.entries), self.word);
        let mut links = self.numbers(Tag::SubIfd).chain(next).filter(|&offset| offset > 0);
        links.any(|offset| Self::at(self.file, offset, self.word).is_none())
    }

    fn entry_start(&self, index: usize) -> usize {
        self.entries_start + index * (4 + 2 * self.word)
    }

    fn entry_starts(&self) -> impl Iterator<Item = usize> {
        (0..self.entries).map(|index| self.entry_start(index))
    }

    /// Returns whether any tag claims more values than the file has bytes. The decoder would
    /// allocate memory for the values before finding that they are missing.
    pub fn overclaims(&self) -> bool {
        let count = |entry| read(self.file, entry + 4, self.word);
        self.entry_starts().filter_map(count).any(|count| count > self.file.len() as u64)
    }

    /// Finds a tag's values. If the tag is repeated, the last entry counts, as in the decoder.
    fn find(&self, tag: Tag) -> Option<Values> {
        let is_tag = |&entry: &usize| read(self.file, entry, 2) == Some(tag.to_u16().into());
        let entry = self.entry_starts().filter(is_tag).last()?;
        let bytes_each = match read(self.file, entry + 2, 2)? {
            1 | 2 | 6 | 7 => 1,
            3 | 8 => 2,
            4 | 9 | 11 | 13 => 4,
            _ => 8,
        };
        let count = usize::try_from(read(self.file, entry + 4, self.word)?).ok()?;
        let (length, field) = (count.checked_mul(bytes_each)?, entry + 4 + self.word);
        let start = match length <= self.word {
            true => field,
            false => read(self.file, field, self.word)?.try_into().ok()?,
        };
        self.file.get(start..)?.get(..length).map(|_| Values { start, count, bytes_each })
    }

    pub fn has(&self, tag: Tag) -> bool {
        self.find(tag).is_some()
    }

    /// Returns a tag's values as whole numbers, or nothing if the tag is absent.
    pub fn numbers(&self, tag: Tag) -> impl Iterator<Item = u64> + use<'a> {
        let file = self.file;
        self.find(tag).into_iter().flat_map(move |Values { start, count, bytes_each }| {
            (0..count).filter_map(move |index| read(file, start + index * bytes_each, bytes_each))
        })
    }

    pub fn number(&self, tag: Tag) -> Option<u64> {
        self.numbers(tag).next()
    }

    pub fn fraction(&self, tag: Tag) -> Option<f64> {
        let start = self.find(tag).filter(|values| values.bytes_each == 8)?.start;
        Some(read(self.file, start, 4)? as f64 / read(self.file, start + 4, 4)? as f64)
    }

    pub fn bytes(&self, tag: Tag) -> Option<&'a [u8]> {
        self.find(tag).map(|values| &self.file[values.start..][..values.count * values.bytes_each])
    }

    /// Returns the picture's width and height in pixels.
    pub fn size(&self) -> Option<(u32, u32)> {
        let length = |tag| self.number(tag)?.try_into().ok();
        length(Tag::ImageWidth).zip(length(Tag::ImageLength))
    }

    /// Returns the byte range of each of the picture's strips or tiles, clipped to the file.
    pub fn chunks(&self) -> impl Iterator<Item = Range<usize>> + use<'a> {
        let offsets = self.numbers(Tag::StripOffsets).chain(self.numbers(Tag::TileOffsets));
        let lengths = self.numbers(Tag::StripByteCounts).chain(self.numbers(Tag::TileByteCounts));
        let end = self.file.len() as u64;
        offsets.zip(lengths).map(move |(offset, length)| {
            offset.min(end) as usize..offset.saturating_add(length).min(end) as usize
        })
    }

    /// Changes the first value of a tag in `copy`, which holds the same file.
    pub fn set(&self, tag: Tag, value: u64, copy: &mut Cow<'_, [u8]>) {
        if let Some(values) = self.find(tag).filter(|values| values.count > 0) {
            write(copy, values.start, values.bytes_each, value);
        }
    }

    /// Makes this the first directory of `copy`, which holds the same file.
    pub fn make_first(&self, copy: &mut Cow<'_, [u8]>) {
        write(copy, self.word, self.word, self.offset as u64);
    }
}

/// Reads a number of `length` bytes, in the byte order that the file's signature gives.
fn read(file: &[u8], start: usize, length: usize) -> Option<u64> {
    let bytes = file.get(start..)?.get(..length)?.iter();
    let append = |high: u64, &byte: &u8| high << 8 | u64::from(byte);
    Some(if file.starts_with(b"II") { bytes.rev().fold(0, append) } else { bytes.fold(0, append) })
}

/// Writes a number of `length` bytes. A borrowed file is copied only if the number changes.
fn write(file: &mut Cow<'_, [u8]>, start: usize, length: usize, value: u64) {
    if read(file, start, length) != Some(value) {
        let (little, big) = (value.to_le_bytes(), value.to_be_bytes());
        let bytes = if file.starts_with(b"II") { &little[..length] } else { &big[8 - length..] };
        file.to_mut()[start..start + length].copy_from_slice(bytes);
    }
}
