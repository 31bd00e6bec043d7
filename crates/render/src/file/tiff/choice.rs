//! Chooses which of a TIFF's pictures to use: the first one that is not a thumbnail.

use tiff::tags::Tag;

use super::directory::Directory;
use crate::Error;
use crate::file::format::camera_raw;

/// The number of directories in the chain, and of children of each, that are searched. Thumbnails
/// lie beside the picture that they show.
const SEARCHED: usize = 8;
/// The longest side in pixels of a thumbnail that the file does not mark as one.
const THUMBNAIL_SIDE: u32 = 320;

/// Returns the directory of the file's main picture. Fails for camera raw.
pub(super) fn main_picture(file: &[u8]) -> Result<Directory<'_>, Error> {
    let with_children = |page| [page].into_iter().chain(Directory::children(&page).take(SEARCHED));
    let pictures: Vec<_> = Directory::chain(file).take(SEARCHED).flat_map(with_children).collect();
    if pictures.iter().any(is_sensor_data) {
        return Err(camera_raw());
    }
    let mut unmarked = pictures.iter().filter(|picture| !is_marked_as_extra(picture));
    let chosen = match (unmarked.next(), unmarked.next()) {
        (Some(first), Some(second)) if is_thumbnail_of(first, second) => Some(second),
        (Some(first), _) => Some(first),
        // A thumbnail must not stand in for a full picture that was cut off.
        (None, _) if pictures.iter().any(Directory::has_broken_link) => None,
        (None, _) => pictures.iter().rev().max_by_key(|picture| picture.size()),
    };
    chosen.copied().ok_or_else(|| Error::corrupt("the TIFF's list of pictures is damaged"))
}

/// Returns whether the file marks `picture` as a reduced copy or a mask of another picture.
pub(super) fn is_marked_as_extra(picture: &Directory<'_>) -> bool {
    const REDUCED_OR_MASK: u64 = 0b101;
    picture.number(Tag::NewSubfileType).is_some_and(|flags| flags & REDUCED_OR_MASK != 0)
        || picture.number(Tag::SubfileType) == Some(2)
}

/// Returns whether `small` is small, is not marked as a page, and has the proportions of `large` at
/// no more than a third of the size.
fn is_thumbnail_of(small: &Directory<'_>, large: &Directory<'_>) -> bool {
    const PAGE: u64 = 0b10;
    const PAGE_NUMBER: Tag = Tag::Unknown(297);
    let is_page = small.has(PAGE_NUMBER)
        || small.number(Tag::NewSubfileType).is_some_and(|flags| flags & PAGE != 0);
    let true_size = |picture: &Directory<'_>| {
        let (width, height) = picture.size()?;
        Some(
            super::resolution(picture)
                .map_or((width, height), |one| one.square_size(width, height)),
        )
    };
    let (Some(small), Some(large)) = (true_size(small), true_size(large)) else { return false };
    let scale = f64::from(large.0.max(large.1)) / f64::from(small.0.max(small.1));
    let is_scaled =
        |small: u32, large: u32| (f64::from(large) / scale - f64::from(small)).abs() <= 1.0;
    !is_page
        && small.0.max(small.1) <= THUMBNAIL_SIDE
        && scale >= 3.0
        && is_scaled(small.0, large.0)
        && is_scaled(small.1, large.1)
}

fn is_sensor_data(picture: &Directory<'_>) -> bool {
    /// The photometric interpretations for a colour filter array and for linear raw data.
    const MEANINGS: [u64; 2] = [32803, 34892];
    /// The compression codes of Sony, Epson, Samsung (two), Nikon, Kodak and Pentax.
    const COMPRESSIONS: [u64; 7] = [32767, 32769, 32770, 32772, 34713, 65000, 65535];
    /// The tag that gives the size of a colour filter array's pattern.
    const FILTER_PATTERN: Tag = Tag::Unknown(33421);
    let is_among =
        |tag, codes: &[u64]| picture.number(tag).is_some_and(|code| codes.contains(&code));
    // An editor may copy a raw file's tags into the RGB picture that it develops.
    let is_rgb = picture.number(Tag::SamplesPerPixel).is_some_and(|samples| samples >= 3);
    is_among(Tag::PhotometricInterpretation, &MEANINGS)
        || is_among(Tag::Compression, &COMPRESSIONS)
        || picture.has(FILTER_PATTERN) && !is_rgb
}
