//! Pixel-perfect collision by bit masks.
//!
//! Two masks collide where both have a bit set, so one AND of two words tests 64 pixels. A mask is
//! stored in vertical strips, each one word wide, with the leftmost pixel in the lowest bit. At any
//! offset, a strip of one mask ("ours") lies over at most two strips of the other ("theirs"):
//!
//! ```text
//! ours               |<------ 64 ------>|
//! theirs   |<----- left ----->|<----- right ---->|
//!          |<-shift->|
//! ```
//!
//! The other mask's pixels under our strip are then `left >> shift | right << (64 - shift)`. The
//! shift is the same in every row, and a strip's rows are consecutive in memory, so the compiler
//! can vectorise the loop. Each strip also records the range of rows that have set bits, and rows
//! outside that range are never read.

use std::ops::Range;

use multiversion::multiversion;

/// The number of rows that the overlap test combines before checking for a hit, so that it can use
/// vector instructions.
const BATCH_ROWS: usize = 256;

/// One bit for each pixel of a picture, for testing quickly where two pictures overlap.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BitMask {
    width: u32,
    height: u32,
    /// The mask's bits, as consecutive vertical strips 64 pixels wide, with one word for each row.
    /// An empty strip at each end keeps shifted reads in bounds.
    words: Vec<u64>,
    /// For each vertical strip of 64 pixels, the range of rows from its first set bit to its last.
    occupied: Vec<Range<i64>>,
}

/// A summary of the pixels that are set in both of two [`BitMask`]s, in the first mask's
/// coordinates.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BitOverlap {
    /// The number of overlapping pixels.
    pub count: u64,
    /// The x and y of the leftmost overlapping pixel in the topmost row that has an overlap.
    pub first: (u32, u32),
    /// The smallest x and the smallest y of the overlapping pixels.
    pub min: (u32, u32),
    /// The largest x and the largest y of the overlapping pixels.
    pub max: (u32, u32),
}

/// Some rows of one 64-pixel-wide vertical strip of a first mask (`ours`), paired with the parts of
/// a second mask (`theirs`) that overlap them. Each row of a strip is one `u64`.
struct StripPair<'a> {
    ours: &'a [u64],
    /// The rows of the two adjacent 64-pixel-wide strips of the second mask that overlap `ours`,
    /// the first mask's strip. The left strip comes first.
    theirs: [&'a [u64]; 2],
    /// The distance in pixels, from 0 to 63, from the left edge of the second mask's strip
    /// `theirs[0]` to the left edge of the first mask's strip `ours`.
    shift: u32,
    /// The x and y, in the first mask, of the top left pixel of its strip `ours`. That pixel is the
    /// lowest bit of the first word.
    origin: (u32, u32),
}

impl BitMask {
    /// Creates a mask with a bit set for each value of `alpha` that exceeds `threshold`. `alpha`
    /// has one byte for each pixel, in rows of `width`.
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

    /// Returns whether any pixel is set in the rectangle of `columns` and `rows`. Both ranges may
    /// extend outside the mask.
    #[inline]
    pub fn any_within(&self, columns: Range<i64>, rows: Range<i64>) -> bool {
        let (mut left, right) = (columns.start.max(0), columns.end.min(self.width.into()));
        while left < right {
            let (strip, next) = (left >> 6, (left | 63) + 1);
            // Select the bits of this strip from column `left` up to column `right`.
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

    /// Returns whether any pixel is set in both masks, when the top left corner of `other` is at
    /// `offset` in this mask. Stops at the first such pixel.
    pub fn overlaps(&self, other: &Self, offset: (i64, i64)) -> bool {
        any_overlap(self, other, offset)
    }

    /// Returns the count and extent of the pixels that are set in both masks, when the top left
    /// corner of `other` is at `offset` in this mask. Returns `None` if there are no such pixels.
    pub fn overlap(&self, other: &Self, offset: (i64, i64)) -> Option<BitOverlap> {
        let mut found: Option<BitOverlap> = None;
        for pair in self.strip_pairs(other, offset) {
            for (y, word) in
                (pair.origin.1..).zip(pair.words(0..pair.ours.len())).filter(|&(_, word)| word != 0)
            {
                let (left, right) =
                    (pair.origin.0 + word.trailing_zeros(), pair.origin.0 + word.ilog2());
                let all = found.get_or_insert(BitOverlap {
                    count: 0,
                    first: (left, y),
                    min: (left, y),
                    max: (right, y),
                });
                all.count += u64::from(word.count_ones());
                // Strips are visited from left to right, so the first hit in a row is that row's
                // leftmost.
                if y < all.first.1 {
                    all.first = (left, y);
                }
                all.min = (all.min.0.min(left), all.min.1.min(y));
                all.max = (all.max.0.max(right), all.max.1.max(y));
            }
        }
        found
    }

    /// Returns the words for `rows` of the vertical strip with index `strip`. Strip -1 is the empty
    /// padding at the left.
    #[inline(always)]
    fn strip(&self, strip: i64, rows: Range<i64>) -> &[u64] {
        let start = (strip + 1) as usize * self.height as usize;
        &self.words[start + rows.start as usize..start + rows.end as usize]
    }

    /// Pairs each vertical strip of this mask with the words of `other`, offset by `(dx, dy)`, that
    /// lie under it. Only the rows in which both masks may have set bits are included.
    #[inline(always)]
    fn strip_pairs<'a>(
        &'a self,
        other: &'a Self,
        (dx, dy): (i64, i64),
    ) -> impl Iterator<Item = StripPair<'a>> {
        let (left, right) =
            (dx.max(0), dx.saturating_add(other.width.into()).min(self.width.into()));
        let strips = if left < right { left / 64..(right - 1) / 64 + 1 } else { 0..0 };
        strips.filter_map(move |strip| {
            // Unlike `/` and `%`, `>>` and `&` round down when our strip starts to the left of the
            // other mask.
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
            (!rows.is_empty()).then(|| StripPair {
                theirs: [under, under + 1]
                    .map(|strip| other.strip(strip, rows.start - dy..rows.end - dy)),
                origin: (strip as u32 * 64, rows.start as u32),
                ours: self.strip(strip, rows),
                shift,
            })
        })
    }
}

impl StripPair<'_> {
    /// Returns, for each of `rows`, a `u64` with one bit for each pixel across the strip. A bit is
    /// set where both masks are set.
    #[inline(always)]
    fn words(&self, rows: Range<usize>) -> impl Iterator<Item = u64> {
        // A shift by 64 is not defined, so when the strips are aligned, the right strip is masked
        // off instead.
        let (down, up, keep) =
            (self.shift, (64 - self.shift) & 63, if self.shift == 0 { 0 } else { u64::MAX });
        let theirs = self.theirs[0][rows.clone()].iter().zip(&self.theirs[1][rows.clone()]);
        self.ours[rows]
            .iter()
            .zip(theirs)
            .map(move |(ours, (left, right))| ours & (left >> down | right << up & keep))
    }
}

/// Returns whether any pixel is set in both masks, with `theirs` placed at `offset`. The function
/// is also compiled for AVX2, which tests four rows in one instruction.
#[multiversion(targets("x86_64+avx2"))]
fn any_overlap(ours: &BitMask, theirs: &BitMask, offset: (i64, i64)) -> bool {
    for pair in ours.strip_pairs(theirs, offset) {
        for start in (0..pair.ours.len()).step_by(BATCH_ROWS) {
            let mut all = 0;
            for word in pair.words(start..pair.ours.len().min(start + BATCH_ROWS)) {
                all |= word;
            }
            if all != 0 {
                return true;
            }
        }
    }
    false
}

/// Returns the range of rows from the first non-zero word of `strip` to the last, or `0..0` if all
/// are zero.
fn occupied_rows(strip: &[u64]) -> Range<i64> {
    let first = strip.iter().position(|&word| word != 0);
    let last = strip.iter().rposition(|&word| word != 0);
    first.zip(last).map_or(0..0, |(first, last)| first as i64..last as i64 + 1)
}

/// Packs up to 64 alpha values into a word, lowest bit first. A bit is set if its value exceeds
/// `threshold`.
fn pack(pixels: &[u8], threshold: u8) -> u64 {
    let set = pixels.iter().map(|&alpha| u64::from(alpha > threshold));
    set.enumerate().fold(0, |word, (x, bit)| word | bit << x)
}
