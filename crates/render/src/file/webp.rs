//! Checks the sizes inside a WebP file, which the decoder allocates before it compares them with
//! the file's length or the picture's size.

use crate::Error;

/// The length of the RIFF header, and of the fields that precede the chunks of an animation frame.
const FILE_HEADER: usize = 12;
const FRAME_HEADER: usize = 16;

/// Returns the number of pixels in the file's largest lossy frame. Fails if a chunk of metadata is
/// longer than the file.
pub(super) fn largest_frame(file: &[u8]) -> Result<u64, Error> {
    let (mut rest, mut largest) = (file.get(FILE_HEADER..).unwrap_or_default(), 0);
    while let Some((&[a, b, c, d, length @ ..], data)) = rest.split_first_chunk::<8>() {
        let mut length = u32::from_le_bytes(length) as usize;
        match (&[a, b, c, d], data) {
            // An animation frame contains chunks, so the search continues inside the frame.
            (b"ANMF", _) => length = FRAME_HEADER,
            (b"VP8 ", &[_, _, _, _, _, _, w0, w1, h0, h1, ..]) => {
                let [width, height] =
                    [[w0, w1], [h0, h1]].map(|side| u16::from_le_bytes(side) & 0x3fff);
                largest = largest.max(u64::from(width) * u64::from(height));
            }
            (b"ICCP" | b"EXIF", _) if length > file.len() => {
                return Err(Error::corrupt("a WebP chunk is longer than the file"));
            }
            _ => {}
        }
        rest = data.get(length.saturating_add(length % 2)..).unwrap_or_default();
    }
    Ok(largest)
}
