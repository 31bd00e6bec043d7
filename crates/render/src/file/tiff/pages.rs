//! Hashes the other pages of a multi-page TIFF, so that comparisons notice changes in them. Only
//! one page is ever drawn.

use tiff::tags::Tag;
use xxhash_rust::xxh3::{Xxh3, xxh3_64};

use super::directory::Directory;
use super::{choice, cost, reader};
use crate::Limits;
use crate::file::Format;
use crate::file::frames::MAX_HASHED_PIXELS;

/// The most pages that are decoded. The limit also ends a circular chain of pages.
const MAX_PAGES: usize = 1000;

/// Returns a hash of the pages that are not drawn, or `None` if `file` is not a multi-page TIFF. If
/// the pages are too large or cannot be decoded, the file's bytes are hashed instead.
pub fn digest(file: &[u8], limits: &Limits) -> Option<u64> {
    Format::of(file).filter(|&format| format == Format::Tiff)?;
    let drawn = choice::main_picture(file).ok()?;
    let pages: Vec<_> = Directory::chain(file).take(MAX_PAGES).collect();
    // The pages before the drawn one are thumbnails.
    let first = pages.iter().position(|page| page.offset == drawn.offset).unwrap_or(0) + 1;
    let later = pages.iter().enumerate().skip(first);
    let later: Vec<_> = later.filter(|(_, page)| !choice::is_marked_as_extra(page)).collect();
    let is_damaged = pages.len() == MAX_PAGES
        || pages.iter().any(|page| page.has_broken_link() || page.overclaims());
    match is_damaged {
        true => Some(xxh3_64(file)),
        false if later.is_empty() => None,
        false => hash_pages(file, &later, limits).or_else(|| Some(xxh3_64(file))),
    }
}

/// Hashes the pixels of `pages`, each of which comes with its index in the file's chain.
fn hash_pages(file: &[u8], pages: &[(usize, &Directory<'_>)], limits: &Limits) -> Option<u64> {
    let (mut reader, mut hash, mut pixels) = (reader(file).ok()?, Xxh3::new(), 0);
    for &(index, page) in pages {
        pixels += cost::check(page, limits).ok()?;
        // The decoder reads only the first of separate planes, and ignores the order of bits.
        if pixels > MAX_HASHED_PIXELS
            || page.number(Tag::PlanarConfiguration) == Some(2)
            || page.number(Tag::FillOrder) == Some(2)
        {
            return None;
        }
        reader.seek_to_image(index).ok()?;
        let (width, height) = page.size()?;
        let layout = (width, height, reader.colortype().ok()?, page.number(Tag::Orientation));
        hash.update(format!("{layout:?}").as_bytes());
        hash.update(reader.read_image().ok()?.as_buffer(0).as_bytes());
    }
    Some(hash.digest())
}
