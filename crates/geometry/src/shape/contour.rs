//! Marching squares: tracing the contours along which a mask is half opaque.
//!
//! A window of 2×2 pixels visits every position in the mask, and one pixel beyond it so that all
//! contours close. Wherever a contour enters the window, the four pixels decide where it leaves.
//! Following these links yields closed loops. Each point is placed between its two pixels by linear
//! interpolation, so an anti-aliased mask is traced with sub-pixel accuracy.

use std::collections::BTreeMap;

use kurbo::Point;

/// The alpha threshold for tracing, which is half opaque. No integer alpha equals it, so every
/// pixel is either above or below.
const ALPHA_THRESHOLD: f64 = 127.5;

type Pixel = (i64, i64);

/// A closed loop of points about a pixel apart. Indices wrap around in both directions.
#[derive(Clone, Copy)]
pub(super) struct Contour<'a>(pub &'a [Point]);

impl Contour<'_> {
    pub fn len(self) -> isize {
        self.0.len() as isize
    }

    pub fn wrap(self, index: isize) -> usize {
        index.rem_euclid(self.len()) as usize
    }

    pub fn at(self, index: isize) -> Point {
        self.0[self.wrap(index)]
    }
}

/// Returns the contours of the mask `alpha` as closed polygons, which run clockwise around opaque
/// areas.
pub(super) fn trace(alpha: &[u8], width: usize, height: usize) -> Vec<Vec<Point>> {
    let value = |(x, y): Pixel| {
        let inside = (0..width as i64).contains(&x) && (0..height as i64).contains(&y);
        if inside { f64::from(alpha[y as usize * width + x as usize]) } else { 0.0 }
    };
    // A gate is a pair of adjacent pixels, one opaque and one transparent, between which a contour
    // passes. This maps each gate to the next gate along its contour.
    let mut onward: BTreeMap<(Pixel, Pixel), (Pixel, Pixel)> = BTreeMap::new();
    for y in -1..height as i64 {
        for x in -1..width as i64 {
            let corners = [(x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1)];
            let opaque = corners.map(|corner| value(corner) > ALPHA_THRESHOLD);
            for from in (0..4).filter(|&corner| opaque[corner] && !opaque[(corner + 1) % 4]) {
                // Leaving by the first gate keeps diagonally adjacent opaque pixels in the same
                // part.
                if let Some(to) =
                    (from + 2..from + 5).map(|corner| corner % 4).find(|&corner| opaque[corner])
                {
                    onward.insert(
                        (corners[from], corners[(from + 1) % 4]),
                        (corners[to], corners[(to + 3) % 4]),
                    );
                }
            }
        }
    }
    let place = |(opaque, clear): (Pixel, Pixel)| {
        let centre = |(x, y): Pixel| Point::new(x as f64 + 0.5, y as f64 + 0.5);
        let fraction = (value(opaque) - ALPHA_THRESHOLD) / (value(opaque) - value(clear));
        // Clamping keeps the point away from the pixel centres, so no two points of a contour
        // coincide.
        centre(opaque).lerp(centre(clear), fraction.clamp(0.1, 0.9))
    };
    let mut contours = Vec::new();
    while let Some((first, mut gate)) = onward.pop_first() {
        let mut contour = vec![place(first)];
        while let Some(next) = onward.remove(&gate) {
            contour.push(place(gate));
            gate = next;
        }
        contours.push(contour);
    }
    contours
}
