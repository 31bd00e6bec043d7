//! Comparing two pictures pixel by pixel, and boxing the changes.
//!
//! The distance between two pixels is the largest difference in any channel. The pictures are
//! divided into square cells, and each cell keeps the bounding box of its changed pixels. A flood
//! fill then joins changed cells that touch (connected-component labelling), so that a reader gets
//! one box for each cluster of changes.

use std::fmt;

use multiversion::multiversion;
use serde::Serialize;

use super::antialiasing::is_antialiasing;
use crate::{Area, Picture, parallel};

/// The side of a cell, in pixels. One row of a cell must fit the bits of a `u32`.
const CELL: u32 = 32;

/// More boxes than this help nobody, so the rest are joined into one.
const MOST_AREAS: usize = 100;

/// How much two pictures may differ and still match. By default, not at all.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tolerance {
    /// A pixel has changed only if some channel differs by more than this.
    pub levels: u8,
    /// This many pixels may change.
    pub pixels: u64,
    /// Whether a pixel on an edge may change by a quarter of the contrast across that edge, as it
    /// does when a shape's numbers are rounded.
    pub ignores_antialiasing: bool,
}

impl Tolerance {
    /// A tolerance of `levels` in each channel, which `pixels` pixels may exceed.
    pub const fn new(levels: u8, pixels: u64) -> Self {
        Self { levels, pixels, ignores_antialiasing: false }
    }

    /// Sets [`ignores_antialiasing`](#structfield.ignores_antialiasing).
    #[must_use]
    pub const fn ignore_antialiasing(self, ignores_antialiasing: bool) -> Self {
        Self { ignores_antialiasing, ..self }
    }

    /// Whether a pixel that differs by more than [`levels`](#structfield.levels) is let pass.
    pub(super) fn excuses(self, a: &Picture, b: &Picture, x: usize, y: u32) -> bool {
        self.ignores_antialiasing && is_antialiasing(a, b, x as i32, y as i32)
    }
}

/// How two pictures differ.
///
/// Transparent differs from every colour, but two fully transparent pixels are equal. Where the
/// sizes differ, a pixel that only one picture has counts as changed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Diff {
    /// Whether the sizes are equal and the changes within the tolerance.
    pub matches: bool,
    /// How many pixels changed.
    pub pixels: u64,
    /// The largest difference in any channel, whatever the tolerance.
    pub levels: u8,
    /// The width and height of each picture.
    pub sizes: [(u32, u32); 2],
    /// Boxes around the changes.
    pub areas: Vec<Area>,
}

impl Diff {
    /// Compares two pictures, with their top left corners together.
    pub fn new(a: &Picture, b: &Picture, tolerance: Tolerance) -> Self {
        let common = a.area().intersection(b.area());
        let bands: Vec<u32> = (0..common.height).step_by(CELL as usize).collect();
        let bands = parallel::map(&bands, |&top| Band::compare(a, b, top, common, tolerance));
        // The strips that only the wider picture and only the taller one have.
        let right = Area::new(
            common.width as i32,
            0,
            a.width.abs_diff(b.width),
            if a.width > b.width { a.height } else { b.height },
        );
        let below = Area::new(
            0,
            common.height as i32,
            if a.height > b.height { a.width } else { b.width },
            a.height.abs_diff(b.height),
        );
        let unshared = a.area().pixels() + b.area().pixels() - 2 * common.pixels();

        let pixels = unshared + bands.iter().map(|band| band.pixels).sum::<u64>();
        let shared_levels = bands.iter().map(|band| band.levels).max().unwrap_or(0);
        let levels = if unshared > 0 { 255 } else { shared_levels };
        let mut areas = join_cells(bands.into_iter().map(|band| band.cells).collect());
        areas.extend([right, below].into_iter().filter(|area| area.pixels() > 0));
        let sizes = [(a.width, a.height), (b.width, b.height)];
        Self {
            matches: sizes[0] == sizes[1] && pixels <= tolerance.pixels,
            pixels,
            levels,
            sizes,
            areas,
        }
    }
}

impl fmt::Display for Diff {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [a, b] = self.sizes;
        if a != b {
            write!(out, "the sizes differ, {}×{} against {}×{}; ", a.0, a.1, b.0, b.1)?;
        }
        let Some(within) = self.areas.iter().copied().reduce(Area::union) else {
            return out.write_str(match self.levels {
                0 => "no pixel differs",
                _ => "no pixel differs by more than is allowed",
            });
        };
        let pixels = if self.pixels == 1 { "pixel differs" } else { "pixels differ" };
        write!(
            out,
            "{} {pixels}, by up to {} of 255 levels, within {within}",
            self.pixels, self.levels
        )
    }
}

/// The changes in one row of cells.
struct Band {
    pixels: u64,
    levels: u8,
    /// For each cell, the box around its changed pixels. It is empty if none changed.
    cells: Vec<Area>,
}

impl Band {
    /// Compares the row of cells that starts at `top`. Rows with equal bytes are skipped at once.
    fn compare(a: &Picture, b: &Picture, top: u32, common: Area, tolerance: Tolerance) -> Self {
        let (width, allowed) = (common.width as usize, tolerance.levels);
        let mut band = Self {
            pixels: 0,
            levels: 0,
            cells: vec![Area::default(); width.div_ceil(CELL as usize)],
        };
        let mut distances = vec![0; width];
        for y in
            (top..common.height.min(top + CELL)).filter(|&y| a.row(y)[..width] != b.row(y)[..width])
        {
            measure(a.row(y), b.row(y), &mut distances);
            band.levels = distances.iter().copied().fold(band.levels, u8::max);
            if tolerance.ignores_antialiasing {
                for (x, distance) in distances.iter_mut().enumerate() {
                    if *distance > allowed && tolerance.excuses(a, b, x, y) {
                        *distance = 0;
                    }
                }
            }
            for (column, (cell, run)) in
                (0..).zip(band.cells.iter_mut().zip(distances.chunks(CELL as usize)))
            {
                // A bit for each changed pixel, which gives their count, the first and the last.
                let changed = run
                    .iter()
                    .enumerate()
                    .fold(0u32, |bits, (x, &distance)| bits | u32::from(distance > allowed) << x);
                if changed != 0 {
                    let (first, last) = (changed.trailing_zeros(), changed.ilog2());
                    band.pixels += u64::from(changed.count_ones());
                    *cell = cell.union(Area::new(
                        (column * CELL + first) as i32,
                        y as i32,
                        last - first + 1,
                        1,
                    ));
                }
            }
        }
        band
    }
}

/// Writes the distance between each pair of pixels in two rows.
#[multiversion(targets("x86_64+avx2"))]
fn measure(a: &[[u8; 4]], b: &[[u8; 4]], distances: &mut [u8]) {
    for (result, (&a, &b)) in distances.iter_mut().zip(a.iter().zip(b)) {
        *result = distance(a, b);
    }
}

/// The largest difference in any channel. It works on whole words, which vectorises well.
#[inline(always)]
pub(crate) fn distance(a: [u8; 4], b: [u8; 4]) -> u8 {
    let (a, b) = (u32::from_le_bytes(a), u32::from_le_bytes(b));
    let channel = |shift: u32| (a >> shift & 255).abs_diff(b >> shift & 255);
    // Both are fully transparent, so their colours do not show.
    if (a | b) >> 24 == 0 {
        0
    } else {
        channel(0).max(channel(8)).max(channel(16)).max(channel(24)) as u8
    }
}

/// One box for each group of changed cells that touch.
fn join_cells(mut cells: Vec<Vec<Area>>) -> Vec<Area> {
    let mut areas: Vec<Area> = Vec::new();
    let columns = cells.first().map_or(0, Vec::len);
    for start in (0..cells.len()).flat_map(|row| (0..columns).map(move |column| (row, column))) {
        let (mut area, mut frontier) = (Area::default(), vec![start]);
        while let Some((row, column)) = frontier.pop() {
            let Some(cell) = cells
                .get_mut(row)
                .and_then(|row| row.get_mut(column))
                .filter(|cell| cell.pixels() > 0)
            else {
                continue;
            };
            // Taking the box empties the cell, which marks it as visited.
            area = area.union(std::mem::take(cell));
            // The 3×3 block around it. An index before 0 wraps to one that no cell has.
            frontier.extend((0..9).map(|step| {
                ((row + step / 3).wrapping_sub(1), (column + step % 3).wrapping_sub(1))
            }));
        }
        match areas.get_mut(MOST_AREAS - 1) {
            Some(last) => *last = last.union(area),
            None => areas.extend((area.pixels() > 0).then_some(area)),
        }
    }
    areas
}

#[cfg(test)]
mod tests {
    use super::*;

    /// An opaque black picture, with red of these levels at these places.
    fn dotted(width: u32, height: u32, dots: &[(u32, u32, u8)]) -> Picture {
        let mut picture = Picture::transparent(width, height);
        picture.pixels_mut().fill([0, 0, 0, 255]);
        for &(x, y, level) in dots {
            picture.pixels_mut()[(y * width + x) as usize][0] = level;
        }
        picture
    }

    #[test]
    fn changes_in_touching_cells_share_a_box() {
        let after = dotted(200, 70, &[(31, 31, 5), (33, 32, 9), (199, 69, 1)]);
        let diff = Diff::new(&dotted(200, 70, &[]), &after, Tolerance::default());
        assert_eq!((diff.matches, diff.pixels, diff.levels), (false, 3, 9));
        assert_eq!(diff.areas, [Area::new(31, 31, 3, 2), Area::new(199, 69, 1, 1)]);
    }

    #[test]
    fn a_tolerance_includes_its_bounds() {
        let (before, after) = (dotted(2, 1, &[]), dotted(2, 1, &[(0, 0, 3), (1, 0, 4)]));
        let matches =
            |(levels, pixels)| Diff::new(&before, &after, Tolerance::new(levels, pixels)).matches;
        assert_eq!([(4, 0), (3, 0), (3, 1), (2, 1)].map(matches), [true, false, true, false]);
    }

    #[test]
    fn pictures_of_different_sizes_never_match() {
        let diff = Diff::new(&dotted(3, 2, &[]), &dotted(2, 4, &[]), Tolerance::new(255, 99));
        assert_eq!((diff.matches, diff.pixels, diff.levels), (false, 6, 255));
        assert_eq!(diff.areas, [Area::new(2, 0, 1, 2), Area::new(0, 2, 2, 2)]);
    }

    #[test]
    fn colour_counts_unless_both_pixels_are_transparent() {
        assert_eq!(distance([200, 0, 0, 0], [0; 4]), 0);
        assert_eq!(distance([200, 0, 0, 0], [0, 0, 0, 1]), 200);
    }
}
