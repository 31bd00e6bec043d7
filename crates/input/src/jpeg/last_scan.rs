//! Finds where a JPEG's pixel data ends when the end-of-image marker is missing.
//!
//! A scan is the last one when all 64 DCT coefficients of every channel have been coded down to
//! their lowest bit. The scan's data ends at the first marker that is not one of its own restart
//! markers.

use super::line_count::LINE_COUNT;
use super::segments::{END, START_OF_SCAN, Segment, scan_end, segments};
use crate::Error;

/// The JPEG marker that starts a baseline frame. The markers from this one to [`PROGRESSIVE_FRAME`]
/// start the Huffman-coded DCT frames.
const BASELINE_FRAME: u8 = 0xc0;
const PROGRESSIVE_FRAME: u8 = 0xc2;
const RESTART_INTERVAL: u8 = 0xdd;

pub(super) struct LastScan {
    /// The byte offset in the JPEG file at which the last scan's pixel data ends.
    pub end: usize,
    pub progressive: bool,
}

/// Returns where a JPEG's last scan ends, so that the caller can test the scan for truncation.
/// Returns `None` if no test is needed, because the end-of-image marker follows a complete last
/// scan. Fails if the file stops before its last scan.
pub(super) fn unmarked_end(file: &[u8]) -> Result<Option<LastScan>, Error> {
    let mut frame = Frame::default();
    let mut restart_interval = 0;
    for Segment { marker, data, end } in segments(file) {
        match (marker, data) {
            // A picture is a blur until each coefficient has had its first scan.
            (END, _) if frame.progressive && frame.channels.iter().any(|one| one.unseen != 0) => {
                break;
            }
            // A progressive JPEG may omit its refinement scans, but it may also have been truncated
            // and then given an end marker, so the caller must test it.
            (END, _) if frame.progressive => {
                return Ok(Some(LastScan { end: end - 2, progressive: true }));
            }
            (END | LINE_COUNT, _) => return Ok(None),
            (RESTART_INTERVAL, &[high, low]) => restart_interval = number(high, low),
            (BASELINE_FRAME..=PROGRESSIVE_FRAME, _) => {
                frame = Frame::new(marker, data).unwrap_or_default()
            }
            (START_OF_SCAN, &[_, ref channels @ .., first, last, precision]) => {
                let ids: Vec<u8> = channels.iter().step_by(2).copied().collect();
                // A progressive scan codes the coefficients `first..=last`, down to the bit named
                // by the low four bits of `precision`. Any other scan codes all coefficients in
                // full.
                let coded = match frame.progressive {
                    true => (first..=last.min(63)).map(|index| 1u64 << index).sum(),
                    false => u64::MAX,
                };
                let finished = if frame.progressive && precision & 15 != 0 { 0 } else { coded };
                for channel in frame.channels.iter_mut().filter(|one| ids.contains(&one.id)) {
                    channel.unseen &= !coded;
                    channel.missing &= !finished;
                }
                // A height of 0 means that a later marker gives the height. The decoder judges such
                // a file.
                if frame.height > 0 && frame.channels.iter().all(|channel| channel.missing == 0) {
                    let restarts =
                        frame.units(&ids).saturating_sub(1).checked_div(restart_interval);
                    let Some(end) = scan_end(file, end, restarts.unwrap_or(0)) else { break };
                    let is_marked = file[end..].starts_with(&[0xff, END]);
                    let progressive = frame.progressive;
                    return Ok((!is_marked).then_some(LastScan { end, progressive }));
                }
            }
            _ => {}
        }
    }
    Err(Error::corrupt("the JPEG stops in mid-picture"))
}

#[derive(Default)]
struct Frame {
    progressive: bool,
    width: usize,
    height: usize,
    channels: Vec<Channel>,
}

struct Channel {
    id: u8,
    /// The channel's sampling factors: its number of blocks across and down in each minimum coded
    /// unit (MCU).
    sampling: [usize; 2],
    /// A bit mask of the channel's 64 DCT coefficients, with a bit set for each one that no scan
    /// has completed yet.
    missing: u64,
    /// A bit mask of the coefficients that no scan has coded at any precision.
    unseen: u64,
}

impl Frame {
    /// Parses a JPEG frame header: precision, height, width, channel count, and three bytes for
    /// each channel. Returns `None` if `data` is too short.
    fn new(marker: u8, data: &[u8]) -> Option<Self> {
        let &[_, h1, h0, w1, w0, _, ref channels @ ..] = data else { return None };
        let channel = |&[id, sampling, _]: &[u8; 3]| Channel {
            id,
            sampling: [sampling >> 4, sampling & 15].map(usize::from),
            missing: u64::MAX,
            unseen: u64::MAX,
        };
        Some(Self {
            progressive: marker == PROGRESSIVE_FRAME,
            width: number(w1, w0),
            height: number(h1, h0),
            channels: channels.as_chunks().0.iter().map(channel).collect(),
        })
    }

    /// Returns the number of minimum coded units (MCUs) in a JPEG scan of the channels `ids`. In a
    /// scan of one channel, each unit is one block.
    fn units(&self, ids: &[u8]) -> usize {
        let alone = self.channels.iter().find(|channel| ids == [channel.id]);
        let along = |axis: usize, length: usize| {
            let finest = self.channels.iter().map(|channel| channel.sampling[axis]).max();
            let own = alone.map_or(1, |channel| channel.sampling[axis]);
            (length * own).div_ceil(8 * finest.unwrap_or(1).max(1))
        };
        along(0, self.width) * along(1, self.height)
    }
}

fn number(high: u8, low: u8) -> usize {
    u16::from_be_bytes([high, low]).into()
}
