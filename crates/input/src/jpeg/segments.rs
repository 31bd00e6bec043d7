//! Splits a JPEG file into its marker segments.

/// The JPEG start-of-scan (SOS) marker, which precedes each run of coded pixel data.
pub const START_OF_SCAN: u8 = 0xda;
/// The JPEG end-of-image (EOI) marker, which follows the last scan.
pub const END: u8 = 0xd9;

/// One segment of a JPEG file: a marker and its payload.
#[derive(Clone, Copy)]
pub struct Segment<'a> {
    /// The marker byte, which follows `0xff` and identifies the type of the JPEG segment.
    pub marker: u8,
    /// The segment's payload, which follows its two-byte length field.
    pub data: &'a [u8],
    /// The byte offset in the file just past the segment's payload.
    pub end: usize,
}

impl Segment<'_> {
    /// Returns the width and height in the frame header of a baseline, extended or progressive
    /// JPEG, or `None` for any other segment.
    pub fn frame_size(&self) -> Option<(u16, u16)> {
        match (self.marker, self.data) {
            (0xc0..=0xc2, &[_, h1, h0, w1, w0, ..]) => {
                Some((u16::from_be_bytes([w1, w0]), u16::from_be_bytes([h1, h0])))
            }
            _ => None,
        }
    }
}

/// Returns an iterator over the segments of a JPEG file. The segments of an embedded thumbnail lie
/// inside another segment's payload, and are skipped.
pub fn segments(file: &[u8]) -> impl Iterator<Item = Segment<'_>> {
    let mut end = 0;
    std::iter::from_fn(move || {
        let start = next_marker(file, end)?;
        let marker = file[start + 1];
        if marker == END {
            end = start + 2;
            return Some(Segment { marker, data: &[], end });
        }
        let length = u16::from_be_bytes([*file.get(start + 2)?, *file.get(start + 3)?]);
        end = start + 2 + usize::from(length);
        Some(Segment { marker, data: file.get(start + 4..end)?, end })
    })
}

/// Returns the offset of the next JPEG segment at or after `from`, or `None` if there is none.
/// Stuffed bytes, padding and restart markers are skipped.
fn next_marker(file: &[u8], mut from: usize) -> Option<usize> {
    loop {
        let start = from + file[from..].iter().position(|&byte| byte == 0xff)?;
        match file.get(start + 1)? {
            0x00 | 0x01 | 0xd0..=0xd8 | 0xff => from = start + 1,
            _ => return Some(start),
        }
    }
}

/// Returns the offset at which the JPEG scan data that starts at `from` ends. Returns `None` if the
/// data contains fewer than `restarts` restart markers, which means that it is truncated.
pub(super) fn scan_end(file: &[u8], mut from: usize, mut restarts: usize) -> Option<usize> {
    while let Some(offset) = file[from..].iter().position(|&byte| byte == 0xff) {
        let start = from + offset;
        let padding = file[start..].iter().take_while(|&&byte| byte == 0xff).count();
        match file.get(start + padding) {
            Some(0x00) if padding == 1 => {}
            Some(0xd0..=0xd7) if restarts > 0 => restarts -= 1,
            _ => return (restarts == 0).then_some(start),
        }
        from = start + padding;
    }
    (restarts == 0).then_some(file.len())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn markers_inside_data_or_among_pixels_start_no_segment() {
        let file = [
            &[0xff, 0xd8][..],
            &[0xff, 0xe1, 0, 4, 0xff, END], // A thumbnail's end.
            &[0xff, START_OF_SCAN, 0, 3, 7],
            &[1, 0xff, 0x00, 0xff, 0xd0, 2], // A stuffed byte, and a restart.
            &[0xff, END],
        ]
        .concat();
        let found: Vec<_> = segments(&file).map(|one| (one.marker, one.data, one.end)).collect();
        assert_eq!(found, [(0xe1, &[0xff, END][..], 8), (START_OF_SCAN, &[7], 13), (END, &[], 21)]);
        assert_eq!(segments(&file[..12]).count(), 1);
    }

    #[test]
    fn a_scan_ends_only_after_all_its_restarts() {
        let scan = [1, 0xff, 0x00, 0xff, 0xd0, 2, 0xff, END];
        assert_eq!(
            [0, 1, 2].map(|restarts| scan_end(&scan, 0, restarts)),
            [Some(3), Some(6), None]
        );
    }
}
