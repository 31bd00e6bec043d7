//! Telling a change in anti-aliasing from a change in the drawing.
//!
//! A rasteriser samples each pixel in four rows, so the least nudge to an edge can change a pixel by
//! a quarter of the contrast across that edge. A change that small is anti-aliasing, unless it is
//! really a new colour. Thin lines and letters are all edge, so their colour is judged from the
//! pixels around: a new colour pushes many of them the same way, and the darkest or lightest too.

use super::colour::multiply;
use crate::{Area, Picture};

/// The most that a pixel may change, in hundredths of the contrast within two pixels of it.
const MOST_PERCENT: i32 = 27;

/// What rounding to bytes may change.
const ROUNDING: i32 = 2;

/// So few changed pixels in a window show no new colour.
const FEW: usize = 2;

/// Whether the change at a pixel that both pictures have is only one of anti-aliasing.
pub(super) fn is_antialiasing(a: &Picture, b: &Picture, x: i32, y: i32) -> bool {
    let common = a.area().intersection(b.area());
    let window = |reach: i32| {
        let side = 2 * reach as u32 + 1;
        Area::new(x - reach, y - reach, side, side).intersection(common).points()
    };
    (0..4).all(|channel| {
        // Premultiplied, since the colour of a nearly transparent pixel is mostly rounding.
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
        // In a narrow gap between two strokes, the background shows only two pixels away.
        let (before, after) = (extremes(a, 2), extremes(b, 2));
        let allowed = (before.1 - before.0).max(after.1 - after.0) * MOST_PERCENT / 100;
        if is_flat || change((x, y)).abs() > allowed + ROUNDING {
            return false;
        }
        let keeps_extremes = (before.0 - after.0).abs().max((before.1 - after.1).abs()) <= ROUNDING;
        let changes = || window(2).map(change).filter(|change| *change != 0);
        let is_balanced = 2 * changes().sum::<i32>().abs() <= changes().map(i32::abs).sum();
        keeps_extremes || is_balanced || changes().count() <= FEW
    })
}
