//! Decides whether a pixel differs between two pictures only because of anti-aliasing.
//!
//! A rasteriser samples each pixel in four rows, so the smallest shift of an edge can change a
//! pixel by a quarter of the contrast across that edge. A change that small counts as
//! anti-aliasing, unless the shape's colour changed. Thin lines and letters consist only of edge
//! pixels, so a change of colour is detected from the surrounding pixels: it shifts many of them in
//! the same direction, and also changes the darkest or lightest.

use super::colour::multiply;
use crate::{Area, Picture};

/// The largest change in a pixel that can count as anti-aliasing, as a percentage of the local
/// contrast: the range of values among the pixels up to two pixels away.
const MAX_CHANGE_PERCENT: i32 = 27;

/// The change in a channel, in levels out of 255, that rounding to bytes can cause.
const ROUNDING_LEVELS: i32 = 2;

/// If at most this many pixels of a 5×5 window changed much as its centre did, a small change can
/// count as anti-aliasing even if it alters the window's lightest or darkest value. A tiny hole has
/// four pixels, and a line that changes colour at least five.
const MAX_STRAY_PIXELS: usize = 4;

/// Returns whether pictures `a` and `b` differ at pixel `(x, y)` only because of anti-aliasing. The
/// pixel must lie inside both pictures.
pub(super) fn is_antialiasing(a: &Picture, b: &Picture, x: i32, y: i32) -> bool {
    let common = a.area().intersection(b.area());
    let window = |reach: i32| {
        let side = 2 * reach as u32 + 1;
        Area::new(x - reach, y - reach, side, side).intersection(common).points()
    };
    (0..4).all(|channel| {
        // Compare premultiplied values, since the colour of a nearly transparent pixel is mostly
        // rounding error.
        let level = |picture: &Picture, (x, y)| {
            let pixel = picture.pixel(x, y);
            i32::from(if channel == 3 { pixel[3] } else { multiply(pixel[channel], pixel[3]) })
        };
        let change = |point| level(b, point) - level(a, point);
        let extremes = |picture, reach| {
            let levels = window(reach).map(|point| level(picture, point));
            levels.fold((255, 0), |(least, most), level| (level.min(least), level.max(most)))
        };
        if change((x, y)) == 0 {
            return true;
        }
        let is_flat =
            [a, b].iter().map(|picture| extremes(picture, 1)).all(|(least, most)| least == most);
        // Measure the contrast within two pixels, because in a narrow gap between two strokes the
        // background shows only that far away.
        let (before, after) = (extremes(a, 2), extremes(b, 2));
        let allowed = (before.1 - before.0).max(after.1 - after.0) * MAX_CHANGE_PERCENT / 100;
        if is_flat || change((x, y)).abs() > allowed + ROUNDING_LEVELS {
            return false;
        }
        let keeps_extremes =
            (before.0 - after.0).abs().max((before.1 - after.1).abs()) <= ROUNDING_LEVELS;
        let changes = || window(2).map(change).filter(|change| *change != 0);
        let is_balanced = 2 * changes().sum::<i32>().abs() <= changes().map(i32::abs).sum();
        let own = change((x, y));
        let least = (own.abs() / 2).max(ROUNDING_LEVELS);
        let strays = changes().filter(|change| change * own.signum() > least);
        keeps_extremes || is_balanced || strays.count() <= MAX_STRAY_PIXELS
    })
}
