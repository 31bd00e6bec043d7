//! Pixel-perfect collision by bit masks.
//!
//! Two masks collide where both have a bit set, so one AND of two words tests 64 pixels. A mask is
//! stored in vertical strips, each one word wide, with the leftmost pixel in the lowest bit. At
//! any offset, a strip of one mask lies over at most two strips of the other:
//!
//! ```text
//! ours               |<------ 64 ------>|
//! theirs   |<----- left ----->|<----- right ---->|
//!          |<-shift->|
//! ```
//!
//! Their pixels under ours are then `left >> shift | right << (64 - shift)`. The shift is the same
//! in every row, and a strip's rows are consecutive in memory, so the compiler can vectorise the
//! loop. Each strip also records which of its rows are occupied, and the others are never read.

use std::ops::Range;

use multiversion::multiversion;

/// Rows tested together before looking at the answer, so that the test can use vector instructions.
const BATCH: usize = 256;

/// One bit for each pixel of a picture, for testing quickly where two pictures overlap.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BitMask {
    width: u32,
    height: u32,
    /// Strip after strip, with an empty one at each end so that a shift never reads outside.
    words: Vec<u64>,
    /// For each strip, the rows from its first set bit to its last.
    occupied: Vec<Range<i64>>,
}

/// Where two [`BitMask`]s are both set, in the first one's pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BitOverlap {
    /// How many pixels.
    pub count: u64,
    /// The leftmost pixel of the topmost row.
    pub first: (u32, u32),
    /// The smallest x and y.
    pub min: (u32, u32),
    /// The largest x and y.
    pub max: (u32, u32),
}

/// The words of two masks that lie on each other in one strip.
struct Run<'a> {
    ours: &'a [u64],
    /// The other mask's strips under the left and the right part of ours.
    theirs: [&'a [u64]; 2],
    /// How many pixels to the right of their left strip ours starts, from 0 to 63.
    shift: u32,
    /// The x and y of the first word's lowest bit, in our mask.
    origin: (u32, u32),
}

impl BitMask {
    /// Sets the pixels of `alpha`, in rows of `width`, that exceed `threshold`.
    pub fn from_alpha(alpha: &[u8], width: u32, threshold: u8) -> Self {
        let row_bytes = (width as usize).max(1);
        let height = alpha.len() / row_bytes;
        let strips = width.div_ceil(64) as usize + 2;
        let mut words = vec![0; strips * height];
        for (y, row) in alpha.chunks_exact(row_bytes).enumerate() {
            for (strip, pixels) in row.chunks(64).enumerate() {
                words[(strip + 1) * height + y] = pack(pixels, threshold);
            }
        }
        let occupied =
            (0..strips).map(|strip| occupied_rows(&words[strip * height..][..height])).collect();
        Self { width, height: height as u32, words, occupied }
    }

    /// Whether any pixel is set in `columns` of `rows`. Either may reach outside the mask.
    #[inline]
    pub fn any_within(&self, columns: Range<i64>, rows: Range<i64>) -> bool {
        let (mut left, right) = (columns.start.max(0), columns.end.min(self.width.into()));
        while left < right {
            let (strip, next) = (left >> 6, (left | 63) + 1);
            // The bits of this strip from column `left` up to `right`.
            let bits = (u64::MAX << (left & 63)) & (u64::MAX >> (next - right).max(0));
            let occupied = &self.occupied[strip as usize + 1];
            let rows = rows.start.max(occupied.start)..rows.end.min(occupied.end);
            if !rows.is_empty() && self.strip(strip, rows).iter().any(|word| word & bits != 0) {
                return true;
            }
            left = next;
        }
        false
    }

    /// Whether any pixel is set in both, when `other`'s corner is at `offset`. Stops at the first.
    pub fn overlaps(&self, other: &Self, offset: (i64, i64)) -> bool {
        any_overlap(self, other, offset)
    }

    /// The pixels set in both, when `other`'s corner is at `offset`.
    pub fn overlap(&self, other: &Self, offset: (i64, i64)) -> Option<BitOverlap> {
        let mut found: Option<BitOverlap> = None;
        for run in self.runs(other, offset) {
            for (y, word) in
                (run.origin.1..).zip(run.words(0..run.ours.len())).filter(|&(_, word)| word != 0)
            {
                let (left, right) =
                    (run.origin.0 + word.trailing_zeros(), run.origin.0 + word.ilog2());
                let all = found.get_or_insert(BitOverlap {
                    count: 0,
                    first: (left, y),
                    min: (left, y),
                    max: (right, y),
                });
                all.count += u64::from(word.count_ones());
                // Strips come from left to right, so the first find in a row is its leftmost.
                if y < all.first.1 {
                    all.first = (left, y);
                }
                all.min = (all.min.0.min(left), all.min.1.min(y));
                all.max = (all.max.0.max(right), all.max.1.max(y));
            }
        }
        found
    }

    /// The words of some `rows` of a strip. Strip -1 is the empty one at the left.
    #[inline(always)]
    fn strip(&self, strip: i64, rows: Range<i64>) -> &[u64] {
        let start = (strip + 1) as usize * self.height as usize;
        &self.words[start + rows.start as usize..start + rows.end as usize]
    }

    /// A run for each of our strips in which both masks have occupied rows.
    #[inline(always)]
    fn runs<'a>(&'a self, other: &'a Self, (dx, dy): (i64, i64)) -> impl Iterator<Item = Run<'a>> {
        let (left, right) =
            (dx.max(0), dx.saturating_add(other.width.into()).min(self.width.into()));
        let strips = if left < right { left / 64..(right - 1) / 64 + 1 } else { 0..0 };
        strips.filter_map(move |strip| {
            // Unlike `/` and `%`, these round down where our strip starts left of their mask.
            let (under, shift) = ((strip * 64 - dx) >> 6, ((strip * 64 - dx) & 63) as u32);
            let [a, b] = [1, 2].map(|next| &other.occupied[(under + next) as usize]);
            // An empty range starts at 0, which must not count as the topmost row.
            let top = if a.is_empty() {
                b.start
            } else if b.is_empty() {
                a.start
            } else {
                a.start.min(b.start)
            };
            let ours = &self.occupied[strip as usize + 1];
            let rows = ours.start.max(top.saturating_add(dy))
                ..ours.end.min(a.end.max(b.end).saturating_add(dy));
            (!rows.is_empty()).then(|| Run {
                theirs: [under, under + 1]
                    .map(|strip| other.strip(strip, rows.start - dy..rows.end - dy)),
                origin: (strip as u32 * 64, rows.start as u32),
                ours: self.strip(strip, rows),
                shift,
            })
        })
    }
}

impl Run<'_> {
    /// For each of `rows`, the bits that are set in both masks.
    #[inline(always)]
    fn words(&self, rows: Range<usize>) -> impl Iterator<Item = u64> {
        // A shift by 64 is not defined, so an aligned right part is masked off instead.
        let (down, up, keep) =
            (self.shift, (64 - self.shift) & 63, if self.shift == 0 { 0 } else { u64::MAX });
        let theirs = self.theirs[0][rows.clone()].iter().zip(&self.theirs[1][rows.clone()]);
        self.ours[rows]
            .iter()
            .zip(theirs)
            .map(move |(ours, (left, right))| ours & (left >> down | right << up & keep))
    }
}

/// Compiled twice, so that a processor with AVX2 tests four rows in one instruction.
#[multiversion(targets("x86_64+avx2"))]
fn any_overlap(ours: &BitMask, theirs: &BitMask, offset: (i64, i64)) -> bool {
    for run in ours.runs(theirs, offset) {
        for start in (0..run.ours.len()).step_by(BATCH) {
            let mut all = 0;
            for word in run.words(start..run.ours.len().min(start + BATCH)) {
                all |= word;
            }
            if all != 0 {
                return true;
            }
        }
    }
    false
}

/// The rows of a strip from its first set bit to its last, or `0..0` if it has none.
fn occupied_rows(strip: &[u64]) -> Range<i64> {
    let first = strip.iter().position(|&word| word != 0);
    let last = strip.iter().rposition(|&word| word != 0);
    first.zip(last).map_or(0..0, |(first, last)| first as i64..last as i64 + 1)
}

/// One bit for each of up to 64 pixels.
fn pack(pixels: &[u8], threshold: u8) -> u64 {
    let set = pixels.iter().map(|&alpha| u64::from(alpha > threshold));
    set.enumerate().fold(0, |word, (x, bit)| word | bit << x)
}
