//! The pages of a TIFF, of which only the first is ever shown.

use tiff::TiffError;
use tiff::tags::Tag;
use xxhash_rust::xxh3::{Xxh3, xxh3_64};

use super::frames::MOST_PIXELS;
use super::tiff::{Reader, reader, tag_value};

/// A hash of the pages after the first, if `file` is a TIFF that has any.
pub fn digest(file: &[u8]) -> Option<u64> {
    let mut reader = reader(file).ok()?;
    // Pages that cannot be decoded are compared as bytes.
    hash_later_pages(&mut reader).unwrap_or_else(|_| Some(xxh3_64(file)))
}

fn hash_later_pages(reader: &mut Reader<'_>) -> Result<Option<u64>, TiffError> {
    let (mut hash, mut pixels) = (Xxh3::new(), 0);
    while reader.more_images() {
        reader.next_image()?;
        let is_thumbnail = tag_value(reader, Tag::NewSubfileType).is_some_and(|kind| kind & 1 == 1);
        if is_thumbnail {
            continue;
        }
        let (width, height) = reader.dimensions()?;
        pixels += u64::from(width) * u64::from(height);
        // The decoder reads only the first plane of a page that has one for each channel.
        if pixels > MOST_PIXELS || tag_value(reader, Tag::PlanarConfiguration) == Some(2) {
            return Err(TiffError::LimitsExceeded);
        }
        let layout = (width, height, reader.colortype()?, tag_value(reader, Tag::Orientation));
        hash.update(format!("{layout:?}").as_bytes());
        hash.update(reader.read_image()?.as_buffer(0).as_bytes());
    }
    Ok((pixels > 0).then(|| hash.digest()))
}
