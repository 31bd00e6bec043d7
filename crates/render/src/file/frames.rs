//! The frames of an animated picture, of which only the first is ever shown.

use std::io::Cursor;

use image::codecs::{gif::GifDecoder, png::PngDecoder, webp::WebPDecoder};
use image::{AnimationDecoder, Frames, ImageResult};
use xxhash_rust::xxh3::{Xxh3, xxh3_64};

use super::header::{Format, Header};

/// A file whose frames or pages have more pixels than this is told from another by its bytes.
pub(super) const MOST_PIXELS: u64 = 1 << 26;

/// A hash of every frame and its duration, if `file` is an animation.
pub fn digest(file: &[u8]) -> Option<u64> {
    let header = Header::read(file).ok()?;
    let frames = frames(file, header.format).ok()??;
    let (mut hash, mut count) = (Xxh3::new(), 0);
    let mut frames = frames.into_iter();
    loop {
        let frame = match ((count + 1) * header.pixels <= MOST_PIXELS).then(|| frames.next()) {
            Some(None) => return (count > 1).then(|| hash.digest()),
            Some(Some(Ok(frame))) => frame,
            None | Some(Some(Err(_))) => return Some(xxh3_64(file)),
        };
        hash.update(&std::time::Duration::from(frame.delay()).as_micros().to_le_bytes());
        hash.update(frame.buffer());
        count += 1;
    }
}

fn frames(file: &[u8], format: Format) -> ImageResult<Option<Frames<'_>>> {
    let file = Cursor::new(file);
    Ok(match format {
        Format::Gif => Some(GifDecoder::new(file)?.into_frames()),
        Format::Png => {
            let decoder = PngDecoder::new(file)?;
            if decoder.is_apng()? { Some(decoder.apng()?.into_frames()) } else { None }
        }
        Format::WebP => Some(WebPDecoder::new(file)?)
            .filter(WebPDecoder::has_animation)
            .map(WebPDecoder::into_frames),
        _ => None,
    })
}
