//! Sampling a transformed plane on the world's pixel grid.
//!
//! Source pixels are squares, and a world pixel takes the mean of what lies under it. So an
//! enlarged sprite has no halo, and a thin line survives turning and shrinking.

use jigsvg_geometry::Matrix;

use crate::picture::Plane;
use crate::{Area, Picture};

/// The most parts into which each side of a turned, shrunk world pixel is divided.
const MOST_PARTS: f64 = 64.0;

/// An overlap thinner than this is a rounding error.
const SLIVER: f64 = 1e-7;

#[derive(Clone, Copy, Debug)]
pub(super) struct Sampler {
    /// From the world to the plane.
    inverse: [f64; 6],
    /// Into how many parts a world pixel is divided, across and down.
    parts: (u32, u32),
    /// Half the width and height of the upright box that stands for one part, in the plane.
    reach: (f64, f64),
    /// The plane's corner, if it is only moved by whole pixels.
    pub offset: Option<(i64, i64)>,
    /// The world pixels that it can touch.
    pub bounds: Area,
}

impl Sampler {
    /// Gives `None` if `matrix` leaves nothing of the plane to see.
    pub fn new(plane: &Plane, matrix: Matrix) -> Option<Self> {
        let inverse @ [a, b, c, d, e, f] =
            matrix.invert().filter(|_| !plane.values.is_empty())?.coefficients();
        let length = |x: f64, y: f64| (x * x + y * y).sqrt();
        let upright = (b == 0.0 && c == 0.0) || (a == 0.0 && d == 0.0);
        let parts =
            |length: f64| if upright { 1.0 } else { (length - 1e-6).ceil().clamp(1.0, MOST_PARTS) };
        let (across, down) = (parts(length(a, b)), parts(length(c, d)));
        let whole = |value: f64| value == f64::from(value as i32);
        Some(Self {
            inverse,
            parts: (across as u32, down as u32),
            reach: (length(a / across, c / down) / 2.0, length(b / across, d / down) / 2.0),
            offset: ([a, b, c, d] == [1.0, 0.0, 0.0, 1.0] && whole(e) && whole(f))
                .then_some((-e as i64, -f as i64)),
            bounds: Area::around(matrix.bounds(plane.size().to_rect())),
        })
    }

    /// False if every pixel of `area` is sure to be empty.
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
        let (u, v) = self.locate(f64::from(area.x) + across, f64::from(area.y) + down);
        let (reach_u, reach_v) =
            (a.abs() * across + c.abs() * down, b.abs() * across + d.abs() * down);
        let span = |centre: f64, reach: f64| {
            (centre - reach) as i64..(centre + reach + (1.0 - SLIVER)) as i64
        };
        plane.bits().any_within(span(u, reach_u), span(v, reach_v))
    }

    /// The plane's value at a world pixel. Anything above nothing gives at least 1.
    #[inline]
    pub fn value(&self, plane: &Plane, x: i32, y: i32) -> u8 {
        let mut sum = 0.0;
        self.taps(plane, x, y, |index, weight| sum += f64::from(plane.values[index]) * weight);
        ((sum + 0.5) as u8).max(u8::from(sum > 0.0))
    }

    /// The colour of `picture`, whose alpha is `plane`, at a world pixel.
    pub fn colour(&self, plane: &Plane, picture: &Picture, x: i32, y: i32) -> [u8; 3] {
        let (mut sum, mut total) = ([0.0; 3], f64::MIN_POSITIVE);
        self.taps(plane, x, y, |index, weight| {
            let pixel = picture.pixels()[index].map(f64::from);
            sum = std::array::from_fn(|channel| sum[channel] + pixel[channel] * pixel[3] * weight);
            total += pixel[3] * weight;
        });
        sum.map(|channel| (channel / total + 0.5) as u8)
    }

    /// Calls `tap` with each source pixel under a world pixel, and its share of that pixel.
    #[inline(always)]
    fn taps(&self, plane: &Plane, x: i32, y: i32, mut tap: impl FnMut(usize, f64)) {
        if let Some((left, top)) = self.offset {
            let (column, row) = (i64::from(x) - left, i64::from(y) - top);
            if (0..plane.width.into()).contains(&column) && (0..plane.height.into()).contains(&row)
            {
                tap((row * i64::from(plane.width) + column) as usize, 1.0);
            }
            return;
        }
        let (across, down) = (f64::from(self.parts.0), f64::from(self.parts.1));
        let share = 1.0 / (4.0 * self.reach.0 * self.reach.1 * across * down);
        for (i, j) in (0..self.parts.1)
            .flat_map(|j| (0..self.parts.0).map(move |i| (f64::from(i), f64::from(j))))
        {
            let (u, v) =
                self.locate(f64::from(x) + (i + 0.5) / across, f64::from(y) + (j + 0.5) / down);
            for (row, tall) in overlaps(v, self.reach.1, plane.height) {
                for (column, wide) in overlaps(u, self.reach.0, plane.width) {
                    tap(row * plane.width as usize + column, tall * wide * share);
                }
            }
        }
    }

    #[inline(always)]
    fn locate(&self, x: f64, y: f64) -> (f64, f64) {
        let [a, b, c, d, e, f] = self.inverse;
        (a * x + c * y + e, b * x + d * y + f)
    }
}

/// The pixels within `reach` of `centre` along one axis, and how much of each.
#[inline(always)]
fn overlaps(centre: f64, reach: f64, count: u32) -> impl Iterator<Item = (usize, f64)> {
    let (low, high, sliver) = (centre - reach, centre + reach, SLIVER.min(reach / 2.0));
    let pixels = (low + sliver) as u32..((high + (1.0 - sliver)) as u32).min(count);
    pixels.map(move |at| (at as usize, high.min(f64::from(at) + 1.0) - low.max(f64::from(at))))
}
