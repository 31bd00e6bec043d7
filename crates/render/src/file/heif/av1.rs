//! Decodes one AV1 frame.

use re_rav1d::pixel::YUVRange;
use re_rav1d::{Decoder, PixelLayout, PlanarImageComponent as Component, Settings};

use super::container::FrameLimit;
use super::frame::{Coding, Frame, Samples};
use crate::Error;

/// The most frames in one picture. A progressive AVIF has a frame for each of up to four layers.
const MAX_FRAMES: usize = 4;

/// Decodes the last layer of an AV1 still picture. `coding` overrides the stream's colour coding.
pub(super) fn decode(
    stream: Vec<u8>,
    coding: Option<Coding>,
    limit: FrameLimit,
) -> Result<Frame, Error> {
    if !(1..=MAX_FRAMES).contains(&count_frames(&stream)) {
        return Err(Error::corrupt("the AV1 data is not one picture"));
    }
    let mut settings = Settings::new();
    // Tiles and files are already decoded in parallel.
    settings.set_n_threads(1);
    settings.set_all_layers(false);
    settings.set_frame_size_limit(limit.pixels.try_into().unwrap_or(u32::MAX));
    let decode = || {
        let mut decoder = Decoder::with_settings(&settings)?;
        match decoder.send_data(stream, None, None, None) {
            Ok(()) | Err(re_rav1d::Error::Again) => decoder.get_picture(),
            Err(error) => Err(error),
        }
    };
    let frame = decode().map_err(|error| match error {
        // The decoder has no name for its error code `ERANGE`, which it returns for the size limit.
        re_rav1d::Error::UnknownError(_) => limit.error(),
        _ => Error::corrupt("the AV1 data is invalid"),
    })?;
    let (width, height) = (frame.width() as usize, frame.height() as usize);
    let chroma_size = match frame.pixel_layout() {
        PixelLayout::I400 => None,
        PixelLayout::I420 => Some((width.div_ceil(2), height.div_ceil(2))),
        PixelLayout::I422 => Some((width.div_ceil(2), height)),
        PixelLayout::I444 => Some((width, height)),
    };
    Ok(Frame {
        luma: samples(&frame, Component::Y, (width, height)),
        chroma: chroma_size
            .map(|size| [Component::U, Component::V].map(|plane| samples(&frame, plane, size))),
        coding: coding.unwrap_or_else(|| Coding {
            primaries: frame.color_primaries() as u8,
            transfer: frame.transfer_characteristic() as u8,
            matrix: frame.matrix_coefficients() as u8,
            is_full_range: frame.color_range() == YUVRange::Full,
        }),
    })
}

/// Copies one plane of a decoded frame, whose rows are padded and whose samples take one byte or
/// two.
fn samples(
    frame: &re_rav1d::Picture,
    plane: Component,
    (width, height): (usize, usize),
) -> Samples {
    let bits = frame.bits_per_component().map_or(8, |bits| bits.0 as u8);
    let mut values = Vec::with_capacity(width * height);
    for row in frame.plane(plane).chunks(frame.stride(plane) as usize).take(height) {
        match bits {
            8 => values.extend(row[..width].iter().map(|&byte| u16::from(byte))),
            _ => values
                .extend(row.as_chunks().0[..width].iter().map(|&pair| u16::from_ne_bytes(pair))),
        }
    }
    Samples { width, height, bits, values }
}

/// Counts the frames in an AV1 stream, each of which the decoder would decode in full.
///
/// The stream is a series of open bitstream units (OBUs). A unit's first byte has its type, a flag
/// for an extension byte, and a flag for a length in LEB128. A unit with no length is the last.
fn count_frames(mut stream: &[u8]) -> usize {
    const FRAME_TYPES: [u8; 2] = [3, 6];
    let mut frames = 0;
    while let Some(&header) = stream.first() {
        frames += usize::from(FRAME_TYPES.contains(&(header >> 3 & 15)));
        let rest = stream.get(1 + usize::from(header >> 2 & 1)..).filter(|_| header & 2 != 0);
        let rest = rest.unwrap_or_default();
        let Some(last) = rest.iter().take(8).position(|byte| byte & 0x80 == 0) else { break };
        let length = rest[..=last].iter().rfold(0, |high, byte| high << 7 | u64::from(byte & 0x7f));
        stream = rest[last + 1..].get(length as usize..).unwrap_or_default();
    }
    frames
}
