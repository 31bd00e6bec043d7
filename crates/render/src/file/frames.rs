//! Hashes the frames of an animated picture, so that comparisons notice changes in later frames.
//! Only the first frame is ever drawn.

use std::io::Cursor;

use image::codecs::{gif::GifDecoder, png::PngDecoder, webp::WebPDecoder};
use image::{AnimationDecoder, Frames, ImageDecoder, ImageFormat, ImageResult};
use xxhash_rust::xxh3::{Xxh3, xxh3_64};

use super::format::Format;
use super::header::Header;
use super::{heif, png};
use crate::Limits;

/// The maximum number of pixels to decode when hashing a file's frames or pages. A file with more
/// is hashed by its raw bytes instead.
pub(super) const MAX_HASHED_PIXELS: u64 = 1 << 26;
/// The most memory that a decoder may use for the frames that it composes.
const MAX_FRAME_BYTES: u64 = 128 << 20;

/// Returns a hash of the pixels and duration of every frame, or `None` if `file` is not an
/// animation. If the frames are too large or cannot be decoded, the file's bytes are hashed
/// instead.
pub fn digest(file: &[u8], limits: &Limits) -> Option<u64> {
    let header = Header::read(file, limits).ok()?;
    if header.format == Format::Heif {
        return heif::has_several_pictures(file, limits).then(|| xxh3_64(file));
    }
    let Ok(frames) = frames(file, header.format).transpose()? else { return Some(xxh3_64(file)) };
    let (mut hash, mut count) = (Xxh3::new(), 0);
    let mut frames = frames.into_iter();
    loop {
        let frame = match ((count + 1) * header.pixels <= MAX_HASHED_PIXELS).then(|| frames.next())
        {
            Some(None) => return (count > 1).then(|| hash.digest()),
            Some(Some(Ok(frame))) => frame,
            None | Some(Some(Err(_))) => return Some(xxh3_64(file)),
        };
        hash.update(&std::time::Duration::from(frame.delay()).as_micros().to_le_bytes());
        hash.update(frame.buffer());
        count += 1;
    }
}

/// Returns an iterator over the frames of a GIF, APNG or animated WebP, or `None` for other files.
fn frames(file: &[u8], format: Format) -> ImageResult<Option<Frames<'_>>> {
    let file = Cursor::new(file);
    // Some files' frames and profiles can be far larger than the picture.
    let mut buffers = image::Limits::no_limits();
    buffers.max_alloc = Some(MAX_FRAME_BYTES);
    Ok(match format {
        Format::Generic(ImageFormat::Gif) => {
            let mut decoder = GifDecoder::new(file)?;
            decoder.set_limits(buffers)?;
            Some(decoder.into_frames())
        }
        Format::Png if png::is_animated(file.get_ref()) => {
            Some(PngDecoder::with_limits(file, buffers)?.apng()?.into_frames())
        }
        Format::Generic(ImageFormat::WebP) => Some(WebPDecoder::new(file)?)
            .filter(WebPDecoder::has_animation)
            .map(WebPDecoder::into_frames),
        _ => None,
    })
}
