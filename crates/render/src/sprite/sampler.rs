//! Samples a transformed plane (a one-channel image: an alpha channel or a mask) at world pixels,
//! by inverse mapping with a box filter.
//!
//! Source pixels are squares, and a world pixel takes the mean of the source area under it. So an
//! enlarged sprite has no halo, and a thin line survives rotation and shrinking.
//!
//! The inverse matrix maps a world pixel to a parallelogram in the plane, called its footprint. If
//! the sprite is upright or rotated by right angles, the footprint is an axis-aligned box, and each
//! source pixel is weighted by exactly the area that it shares with the box. Otherwise a box only
//! approximates the footprint. The world pixel is then supersampled: divided into subsamples about
//! one source pixel long, each with its own box, so that the error stays about that small.
//!
//! A sprite that is only translated by whole pixels needs no filtering, and is read by index.
//!
//! Throughout, `(x, y)` is in world coordinates and `(u, v)` is in the plane's coordinates.

use jigsvg_geometry::Matrix;

use crate::picture::Plane;
use crate::{Area, Picture};

/// The maximum number of subsamples along each side of a world pixel, which bounds the work for a
/// tiny, rotated sprite.
const MAX_SUBSAMPLES: f64 = 64.0;

/// The tolerance subtracted from a length before it is rounded up to a number of subsamples. A
/// rotation can round a length of 1 to slightly more, which must not add a second subsample.
const LENGTH_SLACK: f64 = 1e-6;

/// An overlap with a source pixel that is thinner than this, in pixels, is ignored as a rounding
/// error.
const SLIVER: f64 = 1e-7;

/// Maps world pixels to the pixels of one transformed `Plane` (an alpha channel or a mask). A
/// sampler stores no pixels, so each method takes the plane.
#[derive(Clone, Copy, Debug)]
pub(super) struct Sampler {
    /// The transform from world coordinates to the source plane's, as SVG's `[a, b, c, d, e, f]`.
    inverse: [f64; 6],
    /// The number of subsamples into which a world pixel is divided, horizontally and vertically.
    subsamples: (u32, u32),
    /// Half the width and height, in source pixels, of the box that approximates the source area
    /// under one subsample.
    half_box: (f64, f64),
    /// Where the transform puts the sampled image's top left corner, or `None` if it is not
    /// a translation by whole pixels.
    pub offset: Option<(i64, i64)>,
    /// The bounding box of the sampled image after its transform, in the coordinates in which
    /// sprites are placed and tested for collision.
    pub bounds: Area,
}

impl Sampler {
    /// Creates a sampler for `plane`, which `matrix` maps to world coordinates. Returns `None` if
    /// the plane has no pixels or the matrix has no inverse.
    pub fn new(plane: &Plane, matrix: Matrix) -> Option<Self> {
        if plane.values.is_empty() {
            return None;
        }
        let inverse @ [a, b, c, d, e, f] = matrix.invert()?.coefficients();
        let length = |x: f64, y: f64| (x * x + y * y).sqrt();
        let is_axis_aligned = (b == 0.0 && c == 0.0) || (a == 0.0 && d == 0.0);
        let subsamples = |side: f64| {
            if is_axis_aligned {
                1.0
            } else {
                (side - LENGTH_SLACK).ceil().clamp(1.0, MAX_SUBSAMPLES)
            }
        };
        // `(a, b)` and `(c, d)` are a world pixel's horizontal and vertical sides, mapped into the
        // plane.
        let (across, down) = (subsamples(length(a, b)), subsamples(length(c, d)));
        let is_whole = |value: f64| value == f64::from(value as i32);
        let is_whole_translation =
            [a, b, c, d] == [1.0, 0.0, 0.0, 1.0] && is_whole(e) && is_whole(f);
        Some(Self {
            inverse,
            subsamples: (across as u32, down as u32),
            // Unlike the bounding box of the mapped subsample, this box does not grow as the sprite
            // rotates.
            half_box: (length(a / across, c / down) / 2.0, length(b / across, d / down) / 2.0),
            offset: is_whole_translation.then_some((-e as i64, -f as i64)),
            bounds: Area::around(matrix.bounds(plane.size().to_rect())),
        })
    }

    /// Returns whether `plane` may be non-zero anywhere in the world rectangle `area`. The test is
    /// conservative: false means that every pixel of `area` is certainly empty.
    ///
    /// It maps `area` into the plane, and looks for a non-zero pixel in the bounding box of the
    /// result.
    #[inline]
    pub fn may_cover(&self, plane: &Plane, area: Area) -> bool {
        if let Some((left, top)) = self.offset {
            return plane.bits().any_within(
                i64::from(area.x) - left..area.right() - left,
                i64::from(area.y) - top..area.bottom() - top,
            );
        }
        let [a, b, c, d, ..] = self.inverse;
        let (across, down) = (f64::from(area.width) / 2.0, f64::from(area.height) / 2.0);
        let (u, v) = self.plane_point(f64::from(area.x) + across, f64::from(area.y) + down);
        let (reach_u, reach_v) =
            (a.abs() * across + c.abs() * down, b.abs() * across + d.abs() * down);
        // In a hugely enlarged sprite, a whole world pixel is thinner than `SLIVER`.
        let sliver = SLIVER.min(self.half_box.0.min(self.half_box.1) / 2.0);
        let span = |centre: f64, reach: f64| {
            (centre - reach) as i64..(centre + reach + (1.0 - sliver)) as i64
        };
        plane.bits().any_within(span(u, reach_u), span(v, reach_v))
    }

    /// Returns the mean value of `plane` under world pixel `(x, y)`. A mean above 0 returns at
    /// least 1, so that rounding never erases a thin line.
    #[inline]
    pub fn value(&self, plane: &Plane, x: i32, y: i32) -> u8 {
        let mut sum = 0.0;
        self.for_each_tap(plane, x, y, |index, weight| {
            sum += f64::from(plane.values[index]) * weight
        });
        ((sum + 0.5) as u8).max(u8::from(sum > 0.0))
    }

    /// Returns the RGB colour of `picture` at world pixel `(x, y)`. `plane` is the picture's alpha.
    ///
    /// Colours are weighted by alpha, so the colour of a transparent pixel does not bleed in.
    pub fn colour(&self, plane: &Plane, picture: &Picture, x: i32, y: i32) -> [u8; 3] {
        // The total weight starts just above 0, so that a transparent pixel gives black, not NaN.
        let (mut sum, mut total) = ([0.0; 3], f64::MIN_POSITIVE);
        self.for_each_tap(plane, x, y, |index, weight| {
            let pixel = picture.pixels()[index].map(f64::from);
            sum = std::array::from_fn(|channel| sum[channel] + pixel[channel] * pixel[3] * weight);
            total += pixel[3] * weight;
        });
        sum.map(|channel| (channel / total + 0.5) as u8)
    }

    /// Calls `tap` with the index and the weight of each pixel of `plane` under world pixel
    /// `(x, y)`. The weights sum to 1, minus the part of the world pixel that lies outside the
    /// plane.
    #[inline(always)]
    fn for_each_tap(&self, plane: &Plane, x: i32, y: i32, mut tap: impl FnMut(usize, f64)) {
        if let Some((left, top)) = self.offset {
            let (column, row) = (i64::from(x) - left, i64::from(y) - top);
            if (0..plane.width.into()).contains(&column) && (0..plane.height.into()).contains(&row)
            {
                tap((row * i64::from(plane.width) + column) as usize, 1.0);
            }
            return;
        }
        let (across, down) = (f64::from(self.subsamples.0), f64::from(self.subsamples.1));
        // The reciprocal of the total area of the subsamples' boxes, which normalises the weights.
        let share = 1.0 / (4.0 * self.half_box.0 * self.half_box.1 * across * down);
        for (i, j) in (0..self.subsamples.1)
            .flat_map(|j| (0..self.subsamples.0).map(move |i| (f64::from(i), f64::from(j))))
        {
            let (u, v) = self
                .plane_point(f64::from(x) + (i + 0.5) / across, f64::from(y) + (j + 0.5) / down);
            for (row, tall) in overlaps(v, self.half_box.1, plane.height) {
                for (column, wide) in overlaps(u, self.half_box.0, plane.width) {
                    tap(row * plane.width as usize + column, tall * wide * share);
                }
            }
        }
    }

    /// Maps the world point `(x, y)` to the source plane's coordinates.
    #[inline(always)]
    fn plane_point(&self, x: f64, y: f64) -> (f64, f64) {
        let [a, b, c, d, e, f] = self.inverse;
        (a * x + c * y + e, b * x + d * y + f)
    }
}

/// Returns the index of each pixel, in a line of `count` pixels, that overlaps the interval
/// `centre ± reach`, together with the length of the overlap.
#[inline(always)]
fn overlaps(centre: f64, reach: f64, count: u32) -> impl Iterator<Item = (usize, f64)> {
    let (low, high, sliver) = (centre - reach, centre + reach, SLIVER.min(reach / 2.0));
    // A cast to `u32` rounds down and saturates at 0, so adding nearly 1 first rounds up.
    let pixels = (low + sliver) as u32..((high + (1.0 - sliver)) as u32).min(count);
    pixels.map(move |at| (at as usize, high.min(f64::from(at) + 1.0) - low.max(f64::from(at))))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn row(values: &[u8], matrix: Matrix, count: i32) -> Vec<u8> {
        let plane = Plane::new(values.len() as u32, 1, values.to_vec());
        let sampler = Sampler::new(&plane, matrix).unwrap();
        (0..count).map(|x| sampler.value(&plane, x, 0)).collect()
    }

    #[test]
    fn a_pixel_takes_the_mean_of_what_lies_under_it() {
        assert_eq!(row(&[100, 200], Matrix::translate(1.0, 0.0), 4), [0, 100, 200, 0]);
        assert_eq!(row(&[100, 200], Matrix::translate(0.25, 0.0), 4), [75, 175, 50, 0]);
        assert_eq!(row(&[100, 200, 0, 40], Matrix::scale(0.5, 1.0), 3), [150, 20, 0]);
    }

    #[test]
    fn enlarging_leaves_no_halo() {
        assert_eq!(row(&[0, 255, 0], Matrix::scale(2.0, 1.0), 6), [0, 0, 255, 255, 0, 0]);
    }

    #[test]
    fn a_faint_pixel_survives_shrinking() {
        assert_eq!(row(&[0, 0, 1, 0], Matrix::scale(0.25, 0.25), 2), [1, 0]);
    }

    #[test]
    fn turning_keeps_the_total_alpha() {
        let plane = Plane::new(40, 40, vec![255; 1600]);
        let sampler = Sampler::new(&plane, Matrix::rotate(30.0) * Matrix::scale(0.5, 0.5)).unwrap();
        let alphas = sampler.bounds.points().map(|(x, y)| f64::from(sampler.value(&plane, x, y)));
        let area = alphas.sum::<f64>() / 255.0;
        assert!((area - 400.0).abs() < 2.0, "{area}");
    }

    #[test]
    fn a_flattened_plane_has_no_sampler() {
        assert!(Sampler::new(&Plane::new(1, 1, vec![255]), Matrix::scale(0.0, 1.0)).is_none());
    }
}
