//! JPEGs that give their height after the pixels. A sheet-fed scanner does not know a page's length
//! when it starts, so it writes a "define number of lines" (DNL) segment after a scan.

use super::segments::{END, Segment, segments};

/// The marker of the DNL segment.
pub(super) const LINE_COUNT: u8 = 0xdc;

/// Returns the height that a JPEG gives after its pixels, which replaces the header's height.
pub fn late_height(file: &[u8]) -> Option<u16> {
    line_count(file).map(|(height, _)| u16::from_be_bytes(height))
}

/// Returns a copy of the JPEG with the height moved into the frame header, or `None` if the height
/// is there already.
pub(super) fn with_early_height(file: &[u8]) -> Option<Vec<u8>> {
    let (height, end) = line_count(file)?;
    let frame = segments(&file[..end]).find(|segment| segment.frame_size().is_some())?;
    // The DNL segment is a marker, a length and the height, each of two bytes.
    let mut copy = [&file[..end - 6], &file[end..]].concat();
    copy[frame.end - frame.data.len() + 1..][..2].copy_from_slice(&height);
    Some(copy)
}

/// Returns the two bytes of the DNL segment's height, and the offset of the segment's end.
fn line_count(file: &[u8]) -> Option<([u8; 2], usize)> {
    let mut in_picture = segments(file).take_while(|segment| segment.marker != END);
    in_picture.find_map(|segment| match segment {
        Segment { marker: LINE_COUNT, data: &[high, low], end } => Some(([high, low], end)),
        _ => None,
    })
}
