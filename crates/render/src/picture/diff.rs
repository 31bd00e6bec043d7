//! Compares two pictures pixel by pixel, and finds bounding boxes around the changes.
//!
//! The distance between two pixels is the largest difference in any channel. The pictures are
//! divided into square cells, and each cell records the bounding box of its changed pixels. A flood
//! fill then joins changed cells that touch (connected-component labelling), which gives one box
//! for each cluster of changes.

use std::fmt;

use multiversion::multiversion;
use serde::Serialize;

use super::antialiasing::is_antialiasing;
use crate::{Area, Picture, parallel};

/// The side length, in pixels, of the square cells in which changed pixels are grouped. It must not
/// exceed 32, since one row of a cell is stored in the bits of a `u32`.
const CELL: u32 = 32;

/// The maximum number of boxes around clusters of changed pixels. More would not help a reader, so
/// further clusters are merged into the last box.
const MAX_AREAS: usize = 100;

const MILLION: u64 = 1_000_000;

/// How much two pictures may differ and still match. The default allows no difference.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tolerance {
    /// A pixel counts as changed only if a channel differs by more than this many levels out of
    /// 255.
    pub levels: u8,
    /// The number of pixels that may change while the pictures still match.
    pub pixels: u64,
    /// The share of the picture's pixels that may change, in millionths. The larger of this share
    /// and [`pixels`](#structfield.pixels) applies.
    pub millionths: u32,
    /// Whether to ignore anti-aliasing: a pixel on an edge may then change by a quarter of the
    /// contrast across that edge, as happens when a shape's coordinates are rounded.
    pub ignores_antialiasing: bool,
}

impl Tolerance {
    /// Creates a tolerance that lets each channel differ by `levels`, and lets up to `pixels`
    /// pixels differ by more.
    pub const fn new(levels: u8, pixels: u64) -> Self {
        Self { levels, pixels, millionths: 0, ignores_antialiasing: false }
    }

    /// Lets `share` of the picture's pixels change, from 0 to 1, by setting
    /// [`millionths`](#structfield.millionths).
    #[must_use]
    pub fn share(self, share: f64) -> Self {
        Self { millionths: (share.clamp(0.0, 1.0) * MILLION as f64).round() as u32, ..self }
    }

    /// Returns the number of pixels that may change in a picture of `total` pixels.
    fn allowed_pixels(self, total: u64) -> u64 {
        self.pixels.max(total * u64::from(self.millionths) / MILLION)
    }

    /// Sets [`ignores_antialiasing`](#structfield.ignores_antialiasing).
    #[must_use]
    pub const fn ignore_antialiasing(self, ignores_antialiasing: bool) -> Self {
        Self { ignores_antialiasing, ..self }
    }

    /// Returns whether the difference between `a` and `b` at pixel `(x, y)` is ignored as
    /// anti-aliasing, even though it exceeds [`levels`](#structfield.levels).
    pub(super) fn ignores_pixel(self, a: &Picture, b: &Picture, x: usize, y: u32) -> bool {
        self.ignores_antialiasing && is_antialiasing(a, b, x as i32, y as i32)
    }
}

/// The result of comparing two pictures pixel by pixel.
///
/// A transparent pixel differs from every colour, but two fully transparent pixels are equal. If
/// the sizes differ, a pixel that only one picture has counts as changed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Diff {
    /// Whether the two pictures have the same size and their differences are within the tolerance.
    pub matches: bool,
    /// The number of pixels that changed.
    pub pixels: u64,
    /// The largest difference in any channel of any pixel, from 0 to 255, whatever the tolerance.
    pub levels: u8,
    /// The width and height of each of the two pictures, in pixels.
    pub sizes: [(u32, u32); 2],
    /// The bounding boxes of the clusters of changed pixels.
    pub areas: Vec<Area>,
}

impl Diff {
    /// Compares two pictures pixel by pixel, with their top left corners aligned.
    pub fn new(a: &Picture, b: &Picture, tolerance: Tolerance) -> Self {
        let common = a.area().intersection(b.area());
        let bands: Vec<u32> = (0..common.height).step_by(CELL as usize).collect();
        let bands = parallel::map(&bands, |&top| Band::compare(a, b, top, common, tolerance));
        // The strips of pixels that only the wider picture has (`right`), and that only the taller
        // picture has (`below`).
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
            matches: sizes[0] == sizes[1] && pixels <= tolerance.allowed_pixels(common.pixels()),
            pixels,
            levels,
            sizes,
            areas,
        }
    }

    /// Returns a sentence that gives the smallest tolerances at which the pictures would match.
    /// Returns `None` if they match already, or differ in size, which no tolerance allows. The
    /// argument has the names by which the reader knows the two settings.
    pub fn tolerance_hint(&self, [tolerance, max_pixels]: [&str; 2]) -> Option<String> {
        let [size @ (width, height), other] = self.sizes;
        if self.matches || size != other || self.pixels == 0 {
            return None;
        }
        // Round up to two significant digits, so that the printed share is enough.
        let millionths = (self.pixels * MILLION).div_ceil(u64::from(width) * u64::from(height));
        let millionths =
            millionths.next_multiple_of(10u64.pow(millionths.ilog10().saturating_sub(1)));
        let by_levels = (self.levels < 255).then(|| format!("{tolerance} {}, ", self.levels));
        let (pixels, percent) = (self.pixels, millionths as f64 / 1e4);
        Some(format!(
            "it would pass with {}{max_pixels} {pixels} or {max_pixels} {percent}%",
            by_levels.unwrap_or_default()
        ))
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

/// The differences between two pictures in one horizontal band, which is one row of square cells.
struct Band {
    pixels: u64,
    levels: u8,
    /// For each square cell in this horizontal strip of the picture, the bounding box of the cell's
    /// changed pixels, which is empty if no pixel changed.
    cells: Vec<Area>,
}

impl Band {
    /// Compares `a` and `b` in the band of `CELL` pixel rows that starts at row `top`, within their
    /// `common` rectangle. Rows with identical bytes are skipped.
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
                    if *distance > allowed && tolerance.ignores_pixel(a, b, x, y) {
                        *distance = 0;
                    }
                }
            }
            for (column, (cell, run)) in
                (0..).zip(band.cells.iter_mut().zip(distances.chunks(CELL as usize)))
            {
                // Set a bit for each changed pixel. The bits give the number of changed pixels and
                // the positions of the first and the last.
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

/// Writes to `distances` the largest channel difference between each pixel of row `a` and the
/// corresponding pixel of row `b`.
#[multiversion(targets("x86_64+avx2"))]
fn measure(a: &[[u8; 4]], b: &[[u8; 4]], distances: &mut [u8]) {
    for (result, (&a, &b)) in distances.iter_mut().zip(a.iter().zip(b)) {
        *result = distance(a, b);
    }
}

/// Returns the largest difference in any channel between two RGBA pixels, or 0 if both are fully
/// transparent. The arithmetic is on 32-bit words, which vectorises well.
#[inline(always)]
pub(crate) fn distance(a: [u8; 4], b: [u8; 4]) -> u8 {
    let (a, b) = (u32::from_le_bytes(a), u32::from_le_bytes(b));
    let channel = |shift: u32| (a >> shift & 255).abs_diff(b >> shift & 255);
    // If both pixels are fully transparent, their colours are invisible and do not count.
    if (a | b) >> 24 == 0 {
        0
    } else {
        channel(0).max(channel(8)).max(channel(16)).max(channel(24)) as u8
    }
}

/// Returns one bounding box for each cluster of adjacent changed cells. `cells` is a grid that
/// holds the bounding box of each cell's changed pixels.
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
            // Visit the 3×3 block around this cell. An index below 0 wraps to an out-of-range
            // index.
            frontier.extend((0..9).map(|step| {
                ((row + step / 3).wrapping_sub(1), (column + step % 3).wrapping_sub(1))
            }));
        }
        match areas.get_mut(MAX_AREAS - 1) {
            Some(last) => *last = last.union(area),
            None => areas.extend((area.pixels() > 0).then_some(area)),
        }
    }
    areas
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Returns an opaque black picture with a red dot for each `(x, y, red level)` in `dots`.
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
    fn each_hinted_tolerance_is_enough_and_a_smaller_one_is_not() {
        let (before, after) =
            (dotted(70, 30, &[]), dotted(70, 30, &[(0, 0, 3), (1, 0, 9), (5, 5, 1)]));
        let diff = |tolerance| Diff::new(&before, &after, tolerance);
        let hint = "it would pass with levels 9, pixels 3 or pixels 0.15%";
        assert_eq!(diff(Tolerance::default()).tolerance_hint(["levels", "pixels"]).unwrap(), hint);
        assert_eq!(
            [0.0015, 0.0014].map(|share| diff(Tolerance::default().share(share)).matches),
            [true, false]
        );
        assert_eq!(diff(Tolerance::new(9, 0)).tolerance_hint(["levels", "pixels"]), None);
        assert_eq!(
            Diff::new(&before, &dotted(1, 1, &[]), Tolerance::default())
                .tolerance_hint(["levels", "pixels"]),
            None
        );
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
