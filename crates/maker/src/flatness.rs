//! Distinguishes flat artwork, such as a logo or a diagram, from photographs. JPEG would blur flat
//! artwork, whereas PNG stores it compactly.
//!
//! The test compares each pixel with its left neighbour, along a few hundred rows. Flat artwork has
//! few colours, or else long runs of one colour that end in a sharp step. A photograph can have
//! uniform areas too, but between them its colour changes in small steps.

use std::collections::BTreeSet;

use jigsvg_render::Picture;

/// The minimum number of evenly spaced rows that are sampled to detect flat artwork, if the picture
/// has that many.
const MIN_ROWS: u32 = 256;

/// The maximum number of columns that are sampled, since some browsers do not support a wider
/// canvas.
const MAX_COLUMNS: u32 = 16_384;

/// The number of colours up to which a picture always counts as flat artwork, however the colours
/// are distributed.
const FEW_COLOURS: usize = 64;

/// The pixel count up to which a picture always counts as flat artwork, since PNG is then as small
/// as JPEG whatever the picture shows.
const TINY_PIXEL_COUNT: u64 = 4096;

/// The largest difference in a colour channel between adjacent pixels that counts as smooth shading
/// rather than a sharp edge.
const MAX_SHADING_STEP: u8 = 4;

/// The rows and columns of a picture that are examined to decide whether it is flat artwork or a
/// photograph.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sample {
    /// The y coordinates of the sampled rows, from top to bottom.
    pub rows: Vec<u32>,
    /// The number of pixels sampled in each row, starting at the left.
    pub width: u32,
    picture_pixels: u64,
}

impl Sample {
    /// Chooses the rows and columns to sample in a picture of `width` × `height` pixels.
    pub fn new(width: u32, height: u32) -> Self {
        let rows = (0..height).step_by((height / MIN_ROWS).max(1) as usize).collect();
        Self {
            rows,
            width: width.min(MAX_COLUMNS),
            picture_pixels: u64::from(width) * u64::from(height),
        }
    }

    /// Returns whether a picture is flat artwork rather than a photograph. `rows` contains only the
    /// picture's sampled rows.
    pub(crate) fn is_flat(&self, rows: &Picture) -> bool {
        self.are_rows_flat(rows.pixels().chunks(self.width.max(1) as usize))
    }

    fn are_rows_flat<'a>(&self, rows: impl Iterator<Item = &'a [[u8; 4]]>) -> bool {
        let (mut pairs, mut equal, mut shaded) = (0u64, 0u64, 0u64);
        let mut colours = BTreeSet::new();
        for pair in rows.flat_map(|row| row.windows(2)) {
            let step =
                (0..3).map(|channel| pair[0][channel].abs_diff(pair[1][channel])).fold(0, u8::max);
            pairs += 1;
            equal += u64::from(step == 0);
            shaded += u64::from((1..=MAX_SHADING_STEP).contains(&step));
            if step > 0 && colours.len() <= FEW_COLOURS {
                colours.insert(pair[1]);
            }
        }
        // Flat artwork has at least half of its adjacent pixel pairs equal, and at most one pair in
        // sixteen differing only slightly.
        let has_runs_and_edges = equal * 2 >= pairs && shaded * 16 <= pairs;
        colours.len() <= FEW_COLOURS
            || self.picture_pixels <= TINY_PIXEL_COUNT
            || has_runs_and_edges
    }
}

/// Returns whether an opaque picture is flat artwork, such as a logo, rather than a photograph.
pub(crate) fn is_flat(picture: &Picture) -> bool {
    let sample = Sample::new(picture.width(), picture.height());
    let row = |&y: &u32| {
        &picture.pixels()[y as usize * picture.width() as usize..][..sample.width as usize]
    };
    sample.are_rows_flat(sample.rows.iter().map(row))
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
