//! Finding where a JPEG's pixels end, when no marker says so.
//!
//! A scan is the last when all 64 coefficients of every channel have been given down to their last
//! bit. Its pixels end at the first marker that is not one of its own restarts.

use super::segments::{END, START_OF_SCAN, Segment, scan_end, segments};
use crate::Error;

/// The frame markers from here to [`PROGRESSIVE_FRAME`] are the Huffman-coded DCT ones.
const BASELINE_FRAME: u8 = 0xc0;
const PROGRESSIVE_FRAME: u8 = 0xc2;
const LINE_COUNT: u8 = 0xdc;
const RESTART_INTERVAL: u8 = 0xdd;

pub(super) struct LastScan {
    /// Where in the file its pixels end.
    pub end: usize,
    pub progressive: bool,
}

/// The last scan, unless the end marker follows it as it should.
pub(super) fn unmarked_end(file: &[u8]) -> Result<Option<LastScan>, Error> {
    let mut frame = Frame::default();
    let mut restart_interval = 0;
    for Segment { marker, data, end } in segments(file) {
        match (marker, data) {
            // A file may leave out its finer scans, but may also have been cut short and then marked.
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
                // A progressive scan gives coefficients `first..=last`, down to the bit that the
                // low half of `precision` names. Any other scan gives them all, in full.
                let finished = match (frame.progressive, precision & 15) {
                    (false, _) => u64::MAX,
                    (true, 0) => (first..=last.min(63)).map(|index| 1u64 << index).sum(),
                    (true, _) => 0,
                };
                for channel in frame.channels.iter_mut().filter(|one| ids.contains(&one.id)) {
                    channel.missing &= !finished;
                }
                // A frame that gives its height later is left to the decoder.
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
    /// Its blocks across and down in each coded unit.
    sampling: [usize; 2],
    /// A bit for each coefficient that is still to come.
    missing: u64,
}

impl Frame {
    /// Reads a frame header: precision, height, width, a count, and three bytes for each channel.
    fn new(marker: u8, data: &[u8]) -> Option<Self> {
        let &[_, h1, h0, w1, w0, _, ref channels @ ..] = data else { return None };
        let channel = |&[id, sampling, _]: &[u8; 3]| Channel {
            id,
            sampling: [sampling >> 4, sampling & 15].map(usize::from),
            missing: u64::MAX,
        };
        Some(Self {
            progressive: marker == PROGRESSIVE_FRAME,
            width: number(w1, w0),
            height: number(h1, h0),
            channels: channels.as_chunks().0.iter().map(channel).collect(),
        })
    }

    /// How many coded units a scan of these channels has. With one channel, a unit is one block.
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
