//! Marching squares: the lines along which a mask is half opaque.
//!
//! A window of 2×2 pixels visits every place in the mask, and one pixel beyond it so that all
//! contours close. Wherever a contour enters the window, the four pixels decide where it leaves.
//! Following these links gives the loops. Each point is placed between its two pixels by linear
//! interpolation, so an anti-aliased mask is traced more finely than its pixels.

use std::collections::BTreeMap;

use kurbo::Point;

/// Half opaque. No alpha equals it, so every pixel is on one side or the other.
const HALF: f64 = 127.5;

type Pixel = (i64, i64);

/// A closed line of points about a pixel apart. Its indices wrap around, both ways.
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

/// Closed polygons, clockwise around what is opaque.
pub(super) fn trace(alpha: &[u8], width: usize, height: usize) -> Vec<Vec<Point>> {
    let value = |(x, y): Pixel| {
        let inside = (0..width as i64).contains(&x) && (0..height as i64).contains(&y);
        if inside { f64::from(alpha[y as usize * width + x as usize]) } else { 0.0 }
    };
    // A contour passes between an opaque pixel and a clear one; each such gate leads to the next.
    let mut onward: BTreeMap<(Pixel, Pixel), (Pixel, Pixel)> = BTreeMap::new();
    for y in -1..height as i64 {
        for x in -1..width as i64 {
            let corners = [(x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1)];
            let opaque = corners.map(|corner| value(corner) > HALF);
            for from in (0..4).filter(|&corner| opaque[corner] && !opaque[(corner + 1) % 4]) {
                // Taking the first gate keeps pixels that touch at a corner in one part.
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
        let fraction = (value(opaque) - HALF) / (value(opaque) - value(clear));
        // Keeping off the pixels' centres keeps the points of different gates apart.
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
