//! Telling flat artwork from a photograph. JPEG would blur the first, and PNG stores it in little
//! space.
//!
//! The test compares each pixel with its left neighbour, along a few hundred rows. Artwork has few
//! colours, or else long runs of one colour that end in a sharp step. A photograph can have even
//! areas too, but between them it changes by small steps.

use std::collections::BTreeSet;

use jigsvg_render::Picture;

/// At least this many rows are looked at, evenly spread.
const ROWS: u32 = 256;

/// No more columns are looked at, since not every browser has a wider canvas.
const COLUMNS: u32 = 16_384;

/// With no more colours than this a picture is flat, however they are spread.
const FEW_COLOURS: usize = 64;

/// A picture of no more pixels than this is as small in PNG, whatever it shows.
const TINY: u64 = 4096;

/// The largest difference between neighbours that counts as shading, and not as an edge.
const SMALL_STEP: u8 = 4;

/// The part of a picture by which its flatness is judged.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sample {
    /// The rows, from the top.
    pub rows: Vec<u32>,
    /// How many pixels of each, from the left.
    pub width: u32,
    picture_pixels: u64,
}

impl Sample {
    /// The sample of a picture of this size.
    pub fn new(width: u32, height: u32) -> Self {
        let rows = (0..height).step_by((height / ROWS).max(1) as usize).collect();
        Self {
            rows,
            width: width.min(COLUMNS),
            picture_pixels: u64::from(width) * u64::from(height),
        }
    }

    /// Judges a picture that holds only the sampled rows.
    pub(crate) fn is_flat(&self, rows: &Picture) -> bool {
        self.judge(rows.pixels().chunks(self.width.max(1) as usize))
    }

    fn judge<'a>(&self, rows: impl Iterator<Item = &'a [[u8; 4]]>) -> bool {
        let (mut pairs, mut equal, mut shaded) = (0u64, 0u64, 0u64);
        let mut colours = BTreeSet::new();
        for pair in rows.flat_map(|row| row.windows(2)) {
            let step =
                (0..3).map(|channel| pair[0][channel].abs_diff(pair[1][channel])).fold(0, u8::max);
            pairs += 1;
            equal += u64::from(step == 0);
            shaded += u64::from((1..=SMALL_STEP).contains(&step));
            if step > 0 && colours.len() <= FEW_COLOURS {
                colours.insert(pair[1]);
            }
        }
        // At least half the pairs are equal, and at most one in sixteen is shading.
        let has_runs_and_edges = equal * 2 >= pairs && shaded * 16 <= pairs;
        colours.len() <= FEW_COLOURS || self.picture_pixels <= TINY || has_runs_and_edges
    }
}

/// Judges a whole picture, which is opaque.
pub(crate) fn is_flat(picture: &Picture) -> bool {
    let sample = Sample::new(picture.width(), picture.height());
    let row = |&y: &u32| {
        &picture.pixels()[y as usize * picture.width() as usize..][..sample.width as usize]
    };
    sample.judge(sample.rows.iter().map(row))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fixture::{blocks, noise, picture};

    #[test]
    fn blocks_of_many_colours_are_flat() {
        assert!(is_flat(&blocks(128, 128)));
    }

    #[test]
    fn noise_is_flat_only_when_it_is_tiny() {
        assert!(is_flat(&noise(64, 64)));
        assert!(!is_flat(&noise(65, 64)));
    }

    #[test]
    fn a_gradient_is_not_flat_even_with_runs_of_one_colour() {
        assert!(!is_flat(&picture(512, 32, |x, y| [(x / 4) as u8, y as u8, 0])));
    }

    #[test]
    fn a_dither_of_two_colours_is_flat() {
        assert!(is_flat(&picture(128, 128, |x, y| [((x + y) % 2) as u8; 3])));
    }

    #[test]
    fn a_large_picture_is_sampled() {
        let sample = Sample::new(20_000, 1024);
        assert_eq!((sample.width, sample.rows.len()), (16_384, 256));
        assert_eq!(sample.rows[..3], [0, 4, 8]);
    }
}
