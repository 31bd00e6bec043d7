//! Hashes the later pages of a multi-page TIFF, so that comparisons notice changes in them. Only
//! the first page is ever drawn.

use tiff::TiffError;
use tiff::tags::Tag;
use xxhash_rust::xxh3::{Xxh3, xxh3_64};

use super::frames::MAX_HASHED_PIXELS;
use super::tiff::{Reader, reader, tag_value};

/// Returns a hash of the pages after the first, or `None` if `file` is not a multi-page TIFF.
pub fn digest(file: &[u8]) -> Option<u64> {
    let mut reader = reader(file).ok()?;
    // If the pages cannot be decoded, the file's raw bytes are hashed instead.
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
        // If a page stores each channel in a separate plane, the decoder reads only the first.
        if pixels > MAX_HASHED_PIXELS || tag_value(reader, Tag::PlanarConfiguration) == Some(2) {
            return Err(TiffError::LimitsExceeded);
        }
        let layout = (width, height, reader.colortype()?, tag_value(reader, Tag::Orientation));
        hash.update(format!("{layout:?}").as_bytes());
        hash.update(reader.read_image()?.as_buffer(0).as_bytes());
    }
    Ok((pixels > 0).then(|| hash.digest()))
}
